//! Reads a plain list of frame times, a loop's log or another tool's capture into memory.

mod cap_frame_x;
mod cell;
mod clock_log;
mod frames;
mod lines;
mod mango_hud;
mod own_log;
mod present;
mod present_mon;
mod printed;
mod row;
mod skipped;
mod stream;
mod table;
#[cfg(test)]
mod tests;

pub use frames::CapturedFrame;
pub use own_log::LoggedLoop;

use anyhow::{Context, Result, bail, ensure};
use cell::MAX_LENGTH_MS;
use clock_log::ClockLog;
use encoding_rs_io::DecodeReaderBytes;
use lines::Lines;
use mango_hud::MangoHud;
use own_log::OwnLog;
use present_mon::PresentMon;
use printed::PrintedLog;
use row::{Column, Row};
use std::fs::File;
use std::io::Read;
use std::path::Path;
use table::{Heading, Table};

/// The unit tests have a lower limit, so that they reach it quickly.
const MAX_FRAMES: usize = if cfg!(test) { 100_000 } else { 10_000_000 };
/// After this many times in order, a file is taken to hold a clock and not durations.
const TIMES_THAT_SHOW_A_CLOCK: usize = 10;
const EMPTY: &str = "the file is empty: it ends without one frame time";
const NO_STREAMS: &str = "--stream is for captures in PresentMon's format";

#[derive(Default)]
pub struct Capture {
    pub name: String,
    pub format: &'static str,
    /// What the user should know of how the file was read.
    pub notes: Vec<String>,
    /// Each frame's real time. The clock may start anywhere.
    pub times_ms: Vec<f64>,
    /// Whether each frame reached the screen. It is empty unless PresentMon made the capture.
    pub shown: Vec<Shown>,
    /// The loop that ran in each frame. It is empty unless the file is the game's own log.
    pub logged: Vec<LoggedLoop>,
    /// How many frames a driver generated and showed, besides the game's own.
    pub generated: u64,
    /// When those frames appeared, if the capture has display times.
    pub generated_at_ms: Vec<f64>,
    /// The columns `ticks` and `alpha` of a loop's log, or the error in their first bad cell.
    pub ticks: Option<Result<Vec<Sample>>>,
    /// The same for the column `x`.
    pub positions: Option<Result<Vec<Sample>>>,
    /// The names of a log's other columns.
    pub unread_columns: Vec<String>,
}

/// One row of a loop's log.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub line: u32,
    /// The time since the first frame.
    pub now_ms: f64,
    pub ticks_so_far: f64,
    /// The interpolation value, or a position.
    pub value: f64,
}

/// Whether a frame reached the screen.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Shown {
    /// The capture does not say.
    #[default]
    Unknown,
    Never,
    Yes,
    /// It appeared `delay_ms` after its present, and `latency_ms` after the game began it.
    At {
        delay_ms: f32,
        latency_ms: f32,
    },
}

/// The files that a program writes for this purpose, with nothing around their rows.
enum Format {
    Own(OwnLog),
    PresentMon(PresentMon),
    MangoHud(MangoHud),
    Fraps(Column),
}

impl Format {
    fn from_heading(heading: &Row) -> Option<Self> {
        // The other columns of a game's log may have any names.
        if heading.texts().any(|name| name.to_lowercase().contains("now_ms")) {
            return OwnLog::from_heading(heading).map(Self::Own);
        }
        PresentMon::from_heading(heading)
            .map(Self::PresentMon)
            .or_else(|| MangoHud::from_heading(heading).map(Self::MangoHud))
            .or_else(|| ClockLog::fraps_column(heading).map(Self::Fraps))
    }

    fn read(
        self,
        name: &str,
        mut table: Table<impl Read>,
        stream: Option<&str>,
    ) -> Result<Capture> {
        let mut capture = match self {
            Self::PresentMon(format) => format.read(&mut table, stream),
            _ if stream.is_some() => bail!(NO_STREAMS),
            Self::Own(format) => format.read(&mut table),
            Self::MangoHud(format) => format.read(&mut table),
            Self::Fraps(time) => ClockLog::read_fraps(time, &mut table),
        }?;
        capture.notes.extend(table.skipped.finish(name));
        Ok(capture)
    }
}

impl Capture {
    /// `-` is standard input. `stream` names a program, a process or a swap chain.
    pub fn open(path: &Path, stream: Option<&str>) -> Result<Self> {
        if path == Path::new("-") {
            return Self::read("standard input", std::io::stdin(), stream);
        }
        let name = path.display().to_string();
        Self::read(&name, File::open(path).with_context(|| format!("cannot read {name}"))?, stream)
    }

    pub fn read(name: &str, bytes: impl Read, stream: Option<&str>) -> Result<Self> {
        let capture = Self::from_text(name, DecodeReaderBytes::new(bytes), stream);
        let capture = capture.with_context(|| name.to_string())?;
        capture.check_length().with_context(|| name.to_string())?;
        Ok(Self { name: name.into(), ..capture })
    }

    fn from_text(name: &str, mut text: impl Read, stream: Option<&str>) -> Result<Self> {
        let mut start = Vec::new();
        text.by_ref().take(cap_frame_x::BYTES_TO_RECOGNISE).read_to_end(&mut start)?;
        let text = start.as_slice().chain(text);
        if cap_frame_x::is_a_capture(&start) {
            return cap_frame_x::read(text, stream);
        }
        let (mut lines, mut log) = (Lines::new(text), PrintedLog::default());
        while let Some(line) = lines.take()? {
            if let Some(lines_above) = log.lines_above_a_heading()
                && let Some((heading, format)) = Heading::find(&line, Format::from_heading)?
            {
                return format.read(name, Table::new(lines, heading, lines_above), stream);
            }
            log.add(&line)?;
        }
        let capture = log.finish(name)?;
        ensure!(stream.is_none(), NO_STREAMS);
        Ok(capture)
    }

    fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    /// Adds a frame, and returns its time since the first.
    fn add_time(&mut self, now_ms: f64) -> Result<f64> {
        let last_ms = self.times_ms.last().copied().unwrap_or(now_ms);
        if now_ms < last_ms {
            bail!("{}; {}", time_falls(last_ms, now_ms), why_time_falls(self.times_ms.len()));
        }
        self.times_ms.push(now_ms);
        Ok(self.since_first_ms(now_ms))
    }

    pub fn length_ms(&self) -> f64 {
        self.times_ms.last().map_or(0.0, |last| self.since_first_ms(*last))
    }

    fn check_length(&self) -> Result<()> {
        ensure!(
            self.length_ms() <= MAX_LENGTH_MS,
            "its frames last more than {MAX_LENGTH_MS:e} ms"
        );
        Ok(())
    }

    /// The result is rounded to a microsecond, so that it is the same wherever the clock starts.
    fn since_first_ms(&self, now_ms: f64) -> f64 {
        ((now_ms - self.times_ms[0]) * 1000.0).round() / 1000.0
    }
}

/// Rounds a time for printing, so that it has at most six decimals.
pub fn to_the_nanosecond(millis: f64) -> f64 {
    (millis * 1e6).round() / 1e6
}

fn time_falls(from_ms: f64, to_ms: f64) -> String {
    let [from, to] = [from_ms, to_ms].map(to_the_nanosecond);
    format!("time goes backwards, from {from} to {to}")
}

fn why_time_falls(frames_before: usize) -> &'static str {
    if frames_before < TIMES_THAT_SHOW_A_CLOCK {
        "give one run's times on a clock, not durations"
    } else {
        "if a second run begins here, give each run a file of its own"
    }
}

fn check_frame_count(count: usize) -> Result<()> {
    ensure!(count <= MAX_FRAMES, "a file may have at most {MAX_FRAMES} frames");
    Ok(())
}
