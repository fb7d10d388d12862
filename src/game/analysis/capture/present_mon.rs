//! PresentMon's format, which OCAT, CapFrameX and FrameView write too.
//!
//! Each row is the interval since a program's previous frame. Several programs' rows are mixed, so
//! each stream of frames is collected, and one is then chosen.

use super::present::{self, Present, Presents};
use super::row::{Column, Row};
use super::stream::{self, Stream};
use super::table::Table;
use super::{Capture, cell};
use anyhow::{Result, ensure};
use std::collections::BTreeMap;
use std::io::Read;

const FORMAT: &str = "a capture in PresentMon's format";
const MAX_STREAMS: usize = 1000;
/// The name of a row's start depends on PresentMon's version and options.
const STARTS: [&str; 8] = [
    "TimeInMs",
    "TimeInSeconds",
    "TimeInQPC",
    "CPUStartTime",
    "CPUStartTimeInMs",
    "CPUStartTimeInSeconds",
    "CPUStartQPC",
    "CPUStartQPCTimeInMs",
];

pub struct PresentMon {
    application: Option<Column>,
    process: Option<Column>,
    swap_chain: Option<Column>,
    start: Option<Column>,
    /// A frame's interval is one column, or the sum of two.
    interval: (Column, Option<Column>),
    frame_type: Option<Column>,
    multiplier: Option<Column>,
    dropped: Option<Column>,
    /// The time until a frame appeared: from its present, or else from its start.
    until_displayed: Option<Column>,
    display_latency: Option<Column>,
    cpu_busy: Option<Column>,
}

impl PresentMon {
    pub fn from_heading(heading: &Row) -> Option<Self> {
        let find = |name: &'static str| heading.find(&[name]);
        // MangoHud has a `frametime` column too, but no `Application`.
        let interval =
            match find("MsBetweenPresents").or(find("Application").and(find("FrameTime"))) {
                Some(whole) => (whole, None),
                None => (find("CPUBusy")?, Some(find("CPUWait")?)),
            };
        Some(Self {
            application: find("Application"),
            process: find("ProcessID"),
            swap_chain: find("SwapChainAddress"),
            start: heading.find(&STARTS),
            interval,
            frame_type: find("FrameType"),
            multiplier: find("Frame Gen Multiplier").filter(|_| find("FrameType").is_none()),
            dropped: find("Dropped"),
            until_displayed: find("MsUntilDisplayed"),
            display_latency: find("DisplayLatency"),
            cpu_busy: heading.find(&["MsCPUBusy", "CPUBusy", "CpuActive"]),
        })
    }

    pub fn read(self, table: &mut Table<impl Read>, wanted: Option<&str>) -> Result<Capture> {
        // A bad row is kept as its stream's error, so that it spoils no other stream.
        let mut streams: BTreeMap<Stream, (usize, Result<Presents>)> = BTreeMap::new();
        table.is_from_present_mon = true;
        table.read_rows(self.interval.0, |row| {
            let Some(stream) = self.stream_of(row) else { return Ok(()) };
            let (rows, entry) =
                streams.entry(stream).or_insert_with(|| (0, Ok(Presents::new(FORMAT))));
            *rows += 1;
            if let Ok(presents) = entry
                && let Err(error) = self.add(row, presents)
            {
                ensure!(row.line.has_ending, error);
                *entry = Err(error.context(format!("line {}", row.line.number)));
            }
            ensure!(
                streams.len() <= MAX_STREAMS,
                "there are more than {MAX_STREAMS} streams of frames"
            );
            Ok(())
        })?;
        let (chosen, note) =
            stream::choose(streams.iter().map(|(it, (rows, _))| (it, *rows)), wanted)?;
        let (_, presents) = streams.remove(&chosen).expect("it was chosen among them");
        Ok(Capture { notes: note.into_iter().collect(), ..presents?.finish() })
    }

    fn add(&self, row: &Row, presents: &mut Presents) -> Result<()> {
        let (interval, wait) = self.interval;
        let is_generated = self.frame_type.is_some_and(|it| present::is_generated(row.text(it)));
        if (is_generated || presents.rows == 0) && cell::is_missing(row.text(interval)) {
            return Ok(());
        }
        // A cell with no figure counts as 0, as in JSON.
        let figure = |column: Option<Column>| match column {
            Some(column) if !cell::is_missing(row.text(column)) => row.number(column),
            _ => Ok(0.0),
        };
        let interval_ms = row.millis(interval)? + wait.map_or(Ok(0.0), |it| row.millis(it))?;
        let displayed_ms = figure(self.until_displayed.or(self.display_latency))?;
        // Where latency counts from a frame's start, its interval does too.
        let (until_displayed_ms, latency_ms) = match self.until_displayed {
            Some(_) => (displayed_ms, figure(self.cpu_busy)? + displayed_ms),
            None => (displayed_ms - interval_ms, displayed_ms),
        };
        let is_set = |text: &str| text == "1" || text.eq_ignore_ascii_case("true");
        presents.add(Present {
            start: self.start.and_then(|column| row.number(column).ok()),
            interval_ms,
            is_generated,
            rows_a_frame: Some(figure(self.multiplier)?),
            is_dropped: self.dropped.map(|column| is_set(row.text(column))),
            until_displayed_ms: (displayed_ms != 0.0).then_some(until_displayed_ms),
            latency_ms,
        })
    }

    /// `None` for a row of units or totals, which has no process or swap chain number.
    fn stream_of(&self, row: &Row) -> Option<Stream> {
        let number = self.process.or(self.swap_chain).map(|column| row.text(column));
        let text = |column: Option<Column>| column.map_or("", |it| row.text(it)).to_string();
        number.is_none_or(|it| it.starts_with(|first: char| first.is_ascii_digit())).then(|| {
            Stream {
                application: text(self.application),
                process: text(self.process),
                swap_chain: text(self.swap_chain),
            }
        })
    }
}
