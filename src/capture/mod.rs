//! Reads frame times from a plain list, the game's own log, or another tool's capture. Frames are
//! read one at a time, so memory does not grow with the file.

mod cell;
mod format;
mod mango_hud;
mod own_log;
mod present_mon;
mod summary;
mod table;
#[cfg(test)]
mod tests;

use crate::output::report;
use crate::timing::{from_millis, to_millis};
use anyhow::{Context, Result, bail, ensure};
use cell::MAX_TIME_MS;
use format::Format;
use std::fs::File;
use std::path::Path;
use std::time::Duration;
use summary::Summary;
use table::Table;

const EMPTY: &str = "the file is empty: it ends without one frame time";

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CapturedFrame {
    /// Real time.
    pub now: Duration,
    /// The time to give a loop. It differs from `now` only in the game's own log.
    pub clock: Duration,
    /// No loop ran in this frame, as in a pause.
    pub is_stopped: bool,
    pub restarts_loop: bool,
}

pub struct Capture {
    name: String,
    table: Table,
    format: Format,
    heading_width: usize,
    rows_read: u64,
    last: Option<CapturedFrame>,
    summary: Summary,
}

impl Capture {
    /// `-` is standard input. `stream` names a program or a swap chain.
    pub fn open(path: &Path, stream: Option<&str>) -> Result<Self> {
        let (name, file) = if path == Path::new("-") {
            ("standard input".into(), standard_input())
        } else {
            (path.display().to_string(), File::open(path))
        };
        let file = file.with_context(|| format!("cannot read {name}"))?;
        Self::new(name, file, stream)
    }

    fn new(name: String, file: File, stream: Option<&str>) -> Result<Self> {
        let mut table = Table::new(file);
        let mut format = Format::detect(&mut table).with_context(|| place(&name, &table))?;
        let heading_width = table.width();
        let first_pass = match &mut format {
            Format::PresentMon(reader) => table.look_ahead(|row| reader.count(row)),
            Format::MangoHud(reader) => table.look_ahead(|row| reader.add_to_totals(row)),
            _ => Ok(()),
        };
        first_pass.with_context(|| place(&name, &table))?;
        match &mut format {
            Format::PresentMon(reader) => reader.choose(stream).context(name.clone())?,
            _ if stream.is_some() => {
                bail!("{name}: --stream is for captures in PresentMon's format")
            }
            Format::MangoHud(reader) => reader.check_totals().context(name.clone())?,
            _ => {}
        }
        let summary = Summary::default();
        Ok(Self { name, table, format, heading_width, rows_read: 0, last: None, summary })
    }

    pub fn next_frame(&mut self) -> Result<Option<CapturedFrame>> {
        let frame = self.read_frame().with_context(|| place(&self.name, &self.table))?;
        match frame {
            Some(frame) if !frame.is_stopped => {
                let before = self.last.filter(|last| !last.is_stopped && !frame.restarts_loop);
                self.summary.add(before.map(|last| frame.now - last.now));
            }
            Some(_) => {}
            None => self.warn_of_wrong_unit(),
        }
        self.last = frame.or(self.last);
        Ok(frame)
    }

    /// Whether reading the next frame may have to wait for a pipe.
    pub fn may_block(&self) -> bool {
        self.table.may_block()
    }

    /// Says which stream is read, if there was a choice.
    pub fn note(&self) -> Option<String> {
        if let Format::PresentMon(reader) = &self.format { reader.note() } else { None }
    }

    /// Describes what has been read so far.
    pub fn describe(&self) -> String {
        format!("Read {}: {}.", self.format.name(), self.summary)
    }

    fn read_frame(&mut self) -> Result<Option<CapturedFrame>> {
        match (&self.format, self.last) {
            // PresentMon's first row is already an interval, so a frame at 0 comes before it.
            (Format::PresentMon(_), None) => return Ok(Some(CapturedFrame::default())),
            // A plain list is recognised by its first row, so that row has been read.
            (Format::List, None) => return self.frame_of_row(),
            _ => {}
        }
        while self.table.next_row()? {
            self.rows_read += 1;
            // OCAT adds notes about the machine to its first row.
            let may_be_wider = self.rows_read == 1 && matches!(self.format, Format::PresentMon(_));
            ensure!(
                self.table.width() <= self.heading_width || may_be_wider,
                "the row has more fields than the heading, probably from a decimal comma"
            );
            if let Some(frame) = self.frame_of_row()? {
                check_order(self.last.unwrap_or_default().now, frame.now)?;
                return Ok(Some(frame));
            }
        }
        ensure!(self.last.is_some(), EMPTY);
        Ok(None)
    }

    /// `None` if the row is not one of the frames wanted.
    fn frame_of_row(&mut self) -> Result<Option<CapturedFrame>> {
        let row = &self.table;
        let previous_ms = to_millis(self.last.unwrap_or_default().now);
        let millis = match &mut self.format {
            Format::List => cell::list_time(&row.line)?,
            Format::Log(reader) => return reader.frame(row).map(Some),
            Format::Fraps(column) => row.millis(*column)?,
            Format::PresentMon(reader) => match reader.time_ms(row, previous_ms)? {
                Some(millis) => millis,
                None => return Ok(None),
            },
            // MangoHud's first interval is from before the log began.
            Format::MangoHud(_) if self.last.is_none() => 0.0,
            Format::MangoHud(reader) => previous_ms + reader.interval_ms(row)?,
        };
        ensure!(millis <= MAX_TIME_MS, "the intervals add up to more than {MAX_TIME_MS} ms");
        let now = from_millis(millis);
        Ok(Some(CapturedFrame { now, clock: now, ..CapturedFrame::default() }))
    }

    /// A tool's unit is known, but a hand-made file may be in any.
    fn warn_of_wrong_unit(&self) {
        let is_hand_made = match &self.format {
            Format::List | Format::Fraps(_) => true,
            Format::Log(reader) => !reader.was_written_by_the_game(),
            Format::PresentMon(_) | Format::MangoHud(_) => false,
        };
        if let Some(mistake) = self.summary.likely_mistake().filter(|_| is_hand_made) {
            report(format_args!("warning: {}: {mistake}.", self.name));
        }
    }
}

fn place(name: &str, table: &Table) -> String {
    format!("{name}, line {}", table.line_number)
}

fn check_order(earlier: Duration, later: Duration) -> Result<()> {
    let (from, to) = (to_millis(earlier), to_millis(later));
    ensure!(
        from <= to,
        "time goes backwards, from {from} to {to}; give times since the start, not durations"
    );
    Ok(())
}

fn standard_input() -> std::io::Result<File> {
    #[cfg(unix)]
    let input = std::os::fd::AsFd::as_fd(&std::io::stdin()).try_clone_to_owned();
    #[cfg(windows)]
    let input = std::os::windows::io::AsHandle::as_handle(&std::io::stdin()).try_clone_to_owned();
    input.map(File::from)
}
