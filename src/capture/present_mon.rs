//! PresentMon's format, which OCAT, CapFrameX and FrameView write too.
//!
//! Each row is the interval since a program's previous frame. Several programs' rows are mixed, so
//! a first pass finds the streams of frames, and one is chosen.

use super::table::Table;
use crate::output::quote;
use anyhow::{Result, bail, ensure};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt::{self, Display};

const MAX_STREAMS: usize = 1000;
const MAX_STREAMS_LISTED: usize = 8;
/// The Windows desktop, which is in most captures and is never the game.
const DESKTOP: &str = "dwm.exe";

/// The frames that one program presents to one swap chain.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Stream {
    application: String,
    swap_chain: String,
}

impl Stream {
    fn is_called(&self, name: &str) -> bool {
        let program = self.application.strip_suffix(".exe").unwrap_or_default();
        let names = [&self.application, program, &self.swap_chain];
        names.iter().any(|it| it.eq_ignore_ascii_case(name))
    }
}

impl Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} on swap chain {}", quote(&self.application), quote(&self.swap_chain))
    }
}

pub struct PresentMon {
    interval: usize,
    application: Option<usize>,
    swap_chain: Option<usize>,
    frames_by_stream: BTreeMap<Stream, u64>,
    chosen: Stream,
}

impl PresentMon {
    pub fn from_heading(heading: &Table) -> Option<Self> {
        let application = heading.find("Application");
        // MangoHud has a `frametime` column too, but no `Application`.
        let frame_time = heading.find("FrameTime").filter(|_| application.is_some());
        Some(Self {
            interval: heading.find("MsBetweenPresents").or(frame_time)?,
            application,
            swap_chain: heading.find("SwapChainAddress"),
            frames_by_stream: BTreeMap::new(),
            chosen: Stream::default(),
        })
    }

    /// The first pass: counts each stream's frames.
    pub fn count(&mut self, row: &Table) -> Result<()> {
        *self.frames_by_stream.entry(self.stream_of(row)).or_default() += 1;
        let streams = self.frames_by_stream.len();
        ensure!(streams <= MAX_STREAMS, "there are more than {MAX_STREAMS} streams of frames");
        Ok(())
    }

    /// Chooses the stream called `wanted`, or else the likeliest to be the game.
    pub fn choose(&mut self, wanted: Option<&str>) -> Result<()> {
        let mut streams: Vec<(&Stream, &u64)> = self.frames_by_stream.iter().collect();
        streams.sort_by_key(|(stream, frames)| (stream.is_called(DESKTOP), Reverse(**frames)));
        let found = streams.iter().find(|(it, _)| wanted.is_none_or(|name| it.is_called(name)));
        match (found, wanted) {
            (Some((stream, _)), _) => self.chosen = (*stream).clone(),
            (None, None) => bail!(super::EMPTY),
            (None, Some(name)) => {
                let listed = streams.iter().take(MAX_STREAMS_LISTED);
                let list: String = listed
                    .map(|(stream, frames)| format!("\n  {stream}, {frames} frames"))
                    .collect();
                bail!(
                    "no program or swap chain is called {}. The main streams are:{list}",
                    quote(name)
                )
            }
        }
        Ok(())
    }

    /// Says which stream is read, if there was a choice.
    pub fn note(&self) -> Option<String> {
        let (streams, chosen) = (self.frames_by_stream.len(), &self.chosen);
        (streams > 1).then(|| {
            format!("Of its {streams} streams, this is {chosen}; --stream chooses another.")
        })
    }

    /// The time of the row's frame, given the previous frame's. `None` if the row is not wanted.
    pub fn time_ms(&self, row: &Table, previous_ms: f64) -> Result<Option<f64>> {
        let has_no_frame_before = previous_ms == 0.0 && row.text(self.interval) == "NA";
        if has_no_frame_before || self.stream_of(row) != self.chosen {
            return Ok(None);
        }
        Ok(Some(previous_ms + row.millis(self.interval)?))
    }

    fn stream_of(&self, row: &Table) -> Stream {
        let text = |column: Option<usize>| column.map_or("", |it| row.text(it)).to_string();
        Stream { application: text(self.application), swap_chain: text(self.swap_chain) }
    }
}
