//! Which tool wrote a file, and where its columns are, from its heading.

use super::cells::{Cells, SEPARATORS};
use anyhow::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    /// One time a line, and no columns.
    Plain,
    /// Our own log or trace.
    Log {
        now: usize,
        clock: Option<usize>,
        screen: Option<usize>,
    },
    /// A running clock.
    Fraps {
        time: usize,
    },
    /// Intervals, perhaps of several programs at once. OCAT, CapFrameX and FrameView write it too.
    PresentMon {
        interval: usize,
        application: Option<usize>,
        swap_chain: Option<usize>,
    },
    MangoHud {
        interval: usize,
        fps: usize,
        elapsed: Option<usize>,
    },
}

pub struct Heading {
    pub format: Format,
    pub name: &'static str,
    pub columns: usize,
    /// Set for the file's separator.
    pub cells: Cells,
}

impl Heading {
    pub fn none() -> Self {
        Self { format: Format::Plain, name: "a list of times", columns: 1, cells: Cells::new(',') }
    }

    /// `None` unless the line names the columns of a known format.
    pub fn read(line: &str) -> Result<Option<Self>> {
        for separator in SEPARATORS {
            let mut cells = Cells::new(separator);
            cells.split(line)?;
            if let Some((format, name)) = recognise(&cells) {
                return Ok(Some(Self { format, name, columns: cells.filled(), cells }));
            }
        }
        Ok(None)
    }
}

fn recognise(cells: &Cells) -> Option<(Format, &'static str)> {
    let (application, swap_chain) = (cells.find("Application"), cells.find("SwapChainAddress"));
    // MangoHud has a `frametime` too.
    let frame_time = cells.find("FrameTime").filter(|_| application.is_some());
    if let Some(interval) = cells.find("MsBetweenPresents").or(frame_time) {
        let name = "a capture in PresentMon's format";
        return Some((Format::PresentMon { interval, application, swap_chain }, name));
    }
    if let (Some(interval), Some(fps)) = (cells.find("frametime"), cells.find("fps")) {
        let elapsed = cells.find("elapsed");
        return Some((Format::MangoHud { interval, fps, elapsed }, "a MangoHud log"));
    }
    if let (Some(_), Some(time)) = (cells.find("Frame"), cells.find("Time (ms)")) {
        return Some((Format::Fraps { time }, "a capture in FRAPS's format"));
    }
    // Alone, it heads a plain list.
    let now = cells.find("now_ms").filter(|_| cells.filled() > 1)?;
    let (clock, screen) = (cells.find("clock_ms"), cells.find("screen"));
    Some((Format::Log { now, clock, screen }, "a tickpong log"))
}
