//! Reads a plain list of frame times, a loop's log or another tool's capture, once, into lists.

mod cap_frame_x;
mod cell;
mod clock_log;
mod frames;
mod lines;
mod mango_hud;
mod own_log;
mod present;
mod present_mon;
mod row;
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
use mango_hud::MangoHud;
use own_log::OwnLog;
use present_mon::PresentMon;
use row::Row;
use std::fs::File;
use std::io::Read;
use std::path::Path;
use table::Table;

const MAX_FRAMES: usize = 10_000_000;
const EMPTY: &str = "the file is empty: it ends without one frame time";

#[derive(Default)]
pub struct Capture {
    pub name: String,
    pub format: &'static str,
    /// What the user should know of how the file was read.
    pub notes: Vec<String>,
    /// Each frame's real time. The clock may start anywhere.
    pub times_ms: Vec<f64>,
    /// Each of these two is empty, or has an item for each frame.
    pub shown: Vec<Shown>,
    pub logged: Vec<LoggedLoop>,
    /// The frames that a driver generated and showed, besides the game's own.
    pub generated: u64,
    /// What a loop's log has in `ticks` and `alpha`, and in `x`. An error is that of a bad cell.
    pub ticks: Option<Result<Vec<Sample>>>,
    pub positions: Option<Result<Vec<Sample>>>,
}

/// One row of a loop's log.
#[derive(Clone, Copy, Debug)]
pub struct Sample {
    pub line: u32,
    /// Since the first frame.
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
    /// It appeared `delay_ms` after its time in the list, and `latency_ms` after it began.
    At {
        delay_ms: f32,
        latency_ms: f32,
    },
}

enum Format {
    Own(OwnLog),
    Clock(ClockLog),
    PresentMon(PresentMon),
    MangoHud(MangoHud),
}

impl Format {
    /// A log with `now_ms` comes first, since its other columns may have any names.
    fn from_heading(heading: &Row) -> Option<Self> {
        OwnLog::from_heading(heading)
            .map(Self::Own)
            .or_else(|| ClockLog::with_now_ms(heading).map(Self::Clock))
            .or_else(|| PresentMon::from_heading(heading).map(Self::PresentMon))
            .or_else(|| MangoHud::from_heading(heading).map(Self::MangoHud))
            .or_else(|| ClockLog::from_fraps(heading).map(Self::Clock))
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
        let length_ms = capture.since_first_ms(capture.times_ms[capture.times_ms.len() - 1]);
        ensure!(
            length_ms <= MAX_LENGTH_MS,
            "{name}: its frames last more than {MAX_LENGTH_MS:e} ms"
        );
        Ok(Self { name: name.into(), ..capture })
    }

    fn from_text(name: &str, mut text: impl Read, stream: Option<&str>) -> Result<Self> {
        let mut start = Vec::new();
        text.by_ref().take(1024).read_to_end(&mut start)?;
        let text = start.as_slice().chain(text);
        if cap_frame_x::is_json(&start) {
            return cap_frame_x::read(text, stream);
        }
        let table = &mut Table::new(name, text);
        let format = table.find_heading(Format::from_heading)?;
        let mut capture = match format.unwrap_or(Format::Clock(ClockLog::LIST)) {
            Format::PresentMon(format) => format.read(table, stream),
            _ if stream.is_some() => bail!("--stream is for captures in PresentMon's format"),
            Format::Own(format) => format.read(table),
            Format::Clock(format) => format.read(table),
            Format::MangoHud(format) => format.read(table),
        }?;
        match table.skipped {
            0 => {}
            1 => capture.notes.push("Skipped 1 line that is not a row.".into()),
            many => capture.notes.push(format!("Skipped {many} lines that are not rows.")),
        }
        Ok(capture)
    }

    fn new(format: &'static str) -> Self {
        Self { format, ..Self::default() }
    }

    /// Adds a frame, and returns its time since the first.
    fn add_time(&mut self, now_ms: f64) -> Result<f64> {
        let last_ms = self.times_ms.last().copied().unwrap_or(now_ms);
        ensure!(
            last_ms <= now_ms,
            "time goes backwards, from {last_ms} to {now_ms}; give times on a clock, not durations"
        );
        self.times_ms.push(now_ms);
        Ok(self.since_first_ms(now_ms))
    }

    /// Rounded to a microsecond, so that it is the same wherever the clock starts.
    fn since_first_ms(&self, now_ms: f64) -> f64 {
        ((now_ms - self.times_ms[0]) * 1000.0).round() / 1000.0
    }
}

fn check_frame_count(count: usize) -> Result<()> {
    ensure!(count <= MAX_FRAMES, "a file may have at most {MAX_FRAMES} frames");
    Ok(())
}
