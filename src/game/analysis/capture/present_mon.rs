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
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Read;

const FORMAT: &str = "a capture in PresentMon's format";
const MAX_STREAMS: usize = 1000;
/// The name of a row's start depends on PresentMon's version and options.
const STARTS: [&str; 11] = [
    "TimeInMs",
    "TimeInSeconds",
    "TimeInQPC",
    "CPUStartTime",
    "CPUStartTimeInMs",
    "CPUStartTimeInSeconds",
    "CPUStartQPC",
    "CPUStartQPCTime",
    "CPUStartQPCTimeInMs",
    "CPUStartDateTime",
    "TimeInDateTime",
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
    /// The time from a frame's present until it appeared.
    until_displayed: Option<Column>,
    /// The time from a frame's start until it appeared.
    display_latency: Option<Column>,
    cpu_busy: Option<Column>,
}

/// What has been read of one stream.
struct Collected {
    rows: usize,
    /// A bad row becomes its stream's error, so that it spoils no other stream.
    presents: Result<Presents>,
}

impl PresentMon {
    pub fn from_heading(heading: &Row) -> Option<Self> {
        let find = |name: &'static str| heading.find_respelt(&[name]);
        // MangoHud has a `frametime` column too, but no `Application`.
        let frame_time = find("Application").and(find("FrameTime"));
        let interval = match find("MsBetweenPresents").or(frame_time) {
            Some(whole) => (whole, None),
            None => (find("CPUBusy")?, Some(find("CPUWait")?)),
        };
        Some(Self {
            application: find("Application"),
            process: find("ProcessID"),
            swap_chain: find("SwapChainAddress"),
            start: heading.find_respelt(&STARTS),
            interval,
            frame_type: find("FrameType"),
            multiplier: find("Frame Gen Multiplier").filter(|_| find("FrameType").is_none()),
            dropped: find("Dropped"),
            until_displayed: find("MsUntilDisplayed"),
            display_latency: find("DisplayLatency"),
            cpu_busy: heading.find_respelt(&["MsCPUBusy", "CpuActive"]),
        })
    }

    pub fn read(self, table: &mut Table<impl Read>, wanted: Option<&str>) -> Result<Capture> {
        let mut streams: BTreeMap<Stream, Collected> = BTreeMap::new();
        let (mut stream, mut rows_with_no_process) = (Stream::default(), 0);
        table.is_from_present_mon = true;
        table.read_rows(self.interval.0, |row| {
            if !self.has_a_process(row) {
                rows_with_no_process += 1;
                return Ok(());
            }
            // This spoils every stream, since the row may have lost the name of its own.
            ensure!(!row.is_short, "the row is cut off: it has fewer fields than the others");
            self.read_stream(row, &mut stream);
            if let Some(collected) = streams.get_mut(&stream) {
                return self.collect(row, collected);
            }
            ensure!(
                streams.len() < MAX_STREAMS,
                "there are more than {MAX_STREAMS} streams of frames"
            );
            let new = Collected { rows: 0, presents: Ok(Presents::new(FORMAT)) };
            self.collect(row, streams.entry(stream.clone()).or_insert(new))
        })?;
        ensure!(
            !streams.is_empty(),
            "no row has a number in ProcessID or SwapChainAddress. If the program's name holds a \
             comma, put it in quotes"
        );

        let row_counts = streams.iter().map(|(stream, collected)| (stream, collected.rows));
        let (chosen, choice) = stream::choose(row_counts, wanted)?;
        let presents = streams.remove(&chosen).expect("it was chosen among them").presents?;
        ensure!(
            presents.has_frames(),
            "{chosen} has no frames: each of its rows is generated, or has no interval"
        );
        let skipped = match rows_with_no_process {
            0 => None,
            1 => Some("Skipped 1 row with no process number.".into()),
            many => Some(format!("Skipped {many} rows with no process number.")),
        };
        Ok(Capture { notes: choice.into_iter().chain(skipped).collect(), ..presents.finish() })
    }

    fn collect(&self, row: &Row, collected: &mut Collected) -> Result<()> {
        collected.rows += 1;
        if let Ok(presents) = &mut collected.presents
            && let Err(error) = self.add(row, presents)
        {
            // The table leaves out a last row that is cut off, if it is given the error.
            ensure!(row.line.has_ending, error);
            collected.presents = Err(error.context(format!("line {}", row.line.number)));
        }
        Ok(())
    }

    fn add(&self, row: &Row, presents: &mut Presents) -> Result<()> {
        let (interval, wait) = self.interval;
        let is_generated = self.frame_type.is_some_and(|it| present::is_generated(row.text(it)));
        let has_no_interval = cell::is_missing(row.text(interval));
        // A stream's first frame has no frame before it.
        if has_no_interval && presents.rows == 0 {
            return Ok(());
        }
        // A cell with no figure counts as 0, as in JSON.
        let figure = |column: Option<Column>| match column {
            Some(column) if !cell::is_missing(row.text(column)) => row.number(column),
            _ => Ok(0.0),
        };
        let interval_ms = if has_no_interval && is_generated {
            0.0
        } else {
            row.millis(interval)? + wait.map_or(Ok(0.0), |it| row.millis(it))?
        };
        let displayed_ms = figure(self.until_displayed.or(self.display_latency))?;
        // `DisplayLatency` counts from the frame's start, which is an interval before its present.
        let (until_displayed_ms, latency_ms) = match self.until_displayed {
            Some(_) => (displayed_ms, figure(self.cpu_busy)? + displayed_ms),
            None => (displayed_ms - interval_ms, displayed_ms),
        };
        let is_set = |text: &str| text == "1" || text.eq_ignore_ascii_case("true");
        let start = self.start.map(|it| row.text(it)).filter(|it| !cell::is_missing(it));
        presents.add(Present {
            start: start.map(|text| BuildHasherDefault::<DefaultHasher>::new().hash_one(text)),
            interval_ms,
            is_generated,
            rows_a_frame: Some(figure(self.multiplier)?),
            is_dropped: self.dropped.map(|column| is_set(row.text(column))),
            until_displayed_ms: (displayed_ms != 0.0).then_some(until_displayed_ms),
            latency_ms,
        })
    }

    /// A row of units or totals has no process number. With no such column, a swap chain's will do.
    fn has_a_process(&self, row: &Row) -> bool {
        let number = self.process.or(self.swap_chain).map(|column| row.text(column));
        number.is_none_or(|it| it.starts_with(|first: char| first.is_ascii_digit()))
    }

    /// Overwrites `stream`, which saves making three strings for every row.
    fn read_stream(&self, row: &Row, stream: &mut Stream) {
        let text = |column: Option<Column>| column.map_or("", |it| row.text(it));
        text(self.application).clone_into(&mut stream.application);
        text(self.process).clone_into(&mut stream.process);
        text(self.swap_chain).clone_into(&mut stream.swap_chain);
    }
}
