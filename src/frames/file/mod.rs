//! Reads frame times as a stream, from a plain list, our own log, or another tool's capture.

mod cells;
mod format;
mod lines;
mod summary;
mod survey;
mod table;
#[cfg(test)]
mod tests;

use crate::clock::{from_millis, to_millis};
use crate::report::say;
use anyhow::{Context, Result, bail, ensure};
use cells::{MAX_MILLIS, plain_millis};
use format::Format;
use lines::Lines;
use std::path::Path;
use std::time::Duration;
use summary::Summary;
use survey::{MangoHudTotals, Stream};
use table::Table;

/// The screens of our own log on which no loop runs.
const STOPPED: [&str; 5] = ["paused", "countdown", "result", "options", "keys"];
/// The screens that lead back to a loop that has run before.
const RESUMING: [&str; 2] = ["countdown", "options"];

/// One frame of a file.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Moment {
    /// Real time.
    pub now: Duration,
    /// The time to give a loop. In our own log it stops in a pause, and starts again with a match.
    pub clock: Duration,
    pub is_stopped: bool,
    pub starts_afresh: bool,
}

pub struct FrameTimes {
    name: String,
    table: Table,
    /// Of a PresentMon capture: the stream to read, and how many there are.
    stream: Stream,
    streams: usize,
    /// The milliseconds in one unit of a capture's intervals.
    unit: f64,
    /// The latest frame, with its `screen` and `clock_ms` if it is from our own log.
    last: Option<Moment>,
    last_screen: String,
    last_reading: Duration,
    summary: Summary,
}

impl FrameTimes {
    /// `-` is standard input. `stream` names a program or a swap chain.
    pub fn open(path: &Path, stream: Option<&str>) -> Result<Self> {
        let name = if path == Path::new("-") {
            "standard input".into()
        } else {
            path.display().to_string()
        };
        let lines = Lines::open(path).with_context(|| format!("cannot read {name}"))?;
        Self::new(name, lines, stream)
    }

    fn new(name: String, lines: Lines, stream: Option<&str>) -> Result<Self> {
        let mut times = Self {
            name,
            table: Table::new(lines),
            stream: Stream::default(),
            streams: 0,
            unit: 1.0,
            last: None,
            last_screen: String::new(),
            last_reading: Duration::ZERO,
            summary: Summary::default(),
        };
        times.table.find_heading().with_context(|| times.place())?;
        times.survey(stream)?;
        Ok(times)
    }

    pub fn next_frame(&mut self) -> Result<Option<Moment>> {
        let moment = self.read_frame().with_context(|| self.place())?;
        match moment {
            Some(moment) => self.note(moment),
            None => self.warn_of_doubts(),
        }
        Ok(moment)
    }

    /// Whether the next frame may have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.table.lines.is_drained()
    }

    /// Which stream is read, where there is a choice.
    pub fn choice(&self) -> Option<String> {
        let Self { stream, streams, .. } = self;
        (*streams > 1).then(|| {
            format!("Of its {streams} streams, this is {stream}; --stream chooses another.")
        })
    }

    /// What has been read so far.
    pub fn describe(&self) -> String {
        format!("Read {}: {}.", self.table.heading.name, self.summary)
    }

    fn place(&self) -> String {
        format!("{}, line {}", self.name, self.table.lines.number)
    }

    fn survey(&mut self, wanted: Option<&str>) -> Result<()> {
        match self.table.heading.format {
            Format::PresentMon { application, swap_chain, .. } => {
                let streams =
                    self.first_pass(|table| survey::streams(table, [application, swap_chain]))?;
                self.stream = survey::choose(&streams, wanted).context(self.name.clone())?;
                self.streams = streams.len();
            }
            _ if wanted.is_some() => {
                bail!("{}: --stream is for captures in PresentMon's format", self.name)
            }
            Format::MangoHud { interval, fps, elapsed } => {
                let totals =
                    self.first_pass(|table| MangoHudTotals::read(table, interval, fps, elapsed))?;
                self.unit = totals.unit().context(self.name.clone())?;
            }
            Format::Plain | Format::Log { .. } | Format::Fraps { .. } => {}
        }
        Ok(())
    }

    fn first_pass<T>(&mut self, read: impl FnOnce(&mut Table) -> Result<T>) -> Result<T> {
        let bookmark = self.table.lines.bookmark().context(self.name.clone())?;
        self.table.restart(bookmark.read_from()?);
        let found = read(&mut self.table).with_context(|| self.place())?;
        self.table.restart(bookmark.read_from()?);
        Ok(found)
    }

    fn read_frame(&mut self) -> Result<Option<Moment>> {
        // PresentMon's first interval is a whole frame's, so a frame at 0 comes before it.
        if self.last.is_none() && self.streams > 0 {
            return Ok(Some(Moment::default()));
        }
        while self.table.next_row()? {
            if let Some(now) = self.time_of_row()? {
                self.check_order(now, self.last.map(|last| last.now))?;
                return self.moment_at(now).map(Some);
            }
        }
        ensure!(self.last.is_some(), "the file is empty: it ends without one frame time");
        Ok(None)
    }

    /// `None` if the row is not one of the frames wanted.
    fn time_of_row(&self) -> Result<Option<Duration>> {
        let cells = &self.table.heading.cells;
        let so_far = self.last.map_or(0.0, |last| to_millis(last.now));
        let millis = match self.table.heading.format {
            Format::Plain => plain_millis(&self.table.lines.text)?,
            Format::Log { now: time, .. } | Format::Fraps { time } => cells.millis(time)?,
            Format::PresentMon { interval, application, swap_chain } => {
                let has_no_frame_before = so_far == 0.0 && cells.get(interval) == "NA";
                if has_no_frame_before || !self.stream.has(cells, [application, swap_chain]) {
                    return Ok(None);
                }
                so_far + cells.millis(interval)?
            }
            // The first row's interval is from before the log began.
            Format::MangoHud { .. } if self.last.is_none() => 0.0,
            Format::MangoHud { interval, .. } => so_far + cells.millis(interval)? * self.unit,
        };
        ensure!(millis <= MAX_MILLIS, "the intervals add up to more than {MAX_MILLIS} ms");
        Ok(Some(from_millis(millis)))
    }

    fn check_order(&self, time: Duration, last: Option<Duration>) -> Result<()> {
        if let Some(last) = last.filter(|last| time < *last) {
            let (from, to) = (to_millis(last), to_millis(time));
            bail!(
                "time goes backwards, from {from} to {to}; give times since the start, not durations"
            );
        }
        Ok(())
    }

    /// Follows our own log's clock as the game did: only from one frame of play to the next.
    fn moment_at(&mut self, now: Duration) -> Result<Moment> {
        let Format::Log { clock, screen, .. } = self.table.heading.format else {
            return Ok(Moment { now, clock: now, ..Moment::default() });
        };
        let cells = &self.table.heading.cells;
        let reading = match clock {
            Some(column) => from_millis(cells.millis(column)?),
            None => now,
        };
        self.check_order(reading, Some(self.last_reading))?;
        let screen = screen.map_or("", |column| cells.get(column));

        let is_stopped = is_one_of(screen, &STOPPED);
        let has_arrived = self.last.is_some() && !screen.eq_ignore_ascii_case(&self.last_screen);
        let starts_afresh = has_arrived && !is_stopped && !is_one_of(&self.last_screen, &RESUMING);
        let so_far = self.last.unwrap_or_default().clock;
        let clock = if starts_afresh {
            Duration::ZERO
        } else if is_stopped || has_arrived {
            so_far
        } else {
            so_far + (reading - self.last_reading)
        };
        self.last_reading = reading;
        screen.clone_into(&mut self.last_screen);
        Ok(Moment { now, clock, is_stopped, starts_afresh })
    }

    fn note(&mut self, moment: Moment) {
        if !moment.is_stopped {
            let before = self.last.filter(|last| !last.is_stopped && !moment.starts_afresh);
            self.summary.add(before.map(|last| moment.now - last.now));
        }
        self.last = Some(moment);
    }

    /// A tool's own units are known, but a list that someone has made may be in any.
    fn warn_of_doubts(&self) {
        let format = self.table.heading.format;
        let is_home_made = matches!(
            format,
            Format::Plain | Format::Log { screen: None, .. } | Format::Fraps { .. }
        );
        if let Some(doubt) = self.summary.doubt().filter(|_| is_home_made) {
            say(format_args!("warning: {}: {doubt}.", self.name));
        }
    }
}

fn is_one_of(screen: &str, names: &[&str]) -> bool {
    names.iter().any(|name| name.eq_ignore_ascii_case(screen))
}
