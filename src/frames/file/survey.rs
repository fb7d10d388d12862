//! What can be known of a capture only after a first pass over all of it.

use super::cells::Cells;
use super::table::Table;
use crate::report::quote;
use anyhow::{Result, bail, ensure};
use std::collections::HashMap;
use std::fmt::{self, Display};

const MAX_STREAMS: usize = 1000;
const MOST_LISTED: usize = 8;
/// The Windows desktop, which is in most captures and is never the game.
const DESKTOP: &str = "dwm.exe";

/// The frames that one program presents to one swap chain.
#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Stream {
    application: String,
    swap_chain: String,
}

impl Stream {
    /// `columns` are the application's and the swap chain's.
    pub fn has(&self, cells: &Cells, columns: [Option<usize>; 2]) -> bool {
        identify(cells, columns) == [&self.application, &self.swap_chain]
    }

    fn is_called(&self, name: &str) -> bool {
        let program = self.application.strip_suffix(".exe").unwrap_or_default();
        [&self.application, program, &self.swap_chain]
            .iter()
            .any(|it| it.eq_ignore_ascii_case(name))
    }
}

impl Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} on swap chain {}", quote(&self.application), quote(&self.swap_chain))
    }
}

fn identify(cells: &Cells, columns: [Option<usize>; 2]) -> [&str; 2] {
    columns.map(|column| column.map_or("", |column| cells.get(column)))
}

/// Every stream with its number of frames, the likeliest to be the game first.
pub fn streams(table: &mut Table, columns: [Option<usize>; 2]) -> Result<Vec<(Stream, u64)>> {
    let mut counts: HashMap<Stream, u64> = HashMap::new();
    while table.next_row()? {
        let [application, swap_chain] = identify(&table.heading.cells, columns).map(String::from);
        *counts.entry(Stream { application, swap_chain }).or_default() += 1;
        ensure!(counts.len() <= MAX_STREAMS, "there are more than {MAX_STREAMS} streams of frames");
    }
    let mut streams: Vec<(Stream, u64)> = counts.into_iter().collect();
    streams.sort_by_cached_key(|(stream, frames)| {
        (stream.is_called(DESKTOP), std::cmp::Reverse(*frames), stream.clone())
    });
    Ok(streams)
}

pub fn choose(streams: &[(Stream, u64)], wanted: Option<&str>) -> Result<Stream> {
    let Some(name) = wanted else {
        return Ok(streams.first().map(|(stream, _)| stream.clone()).unwrap_or_default());
    };
    if let Some((stream, _)) = streams.iter().find(|(stream, _)| stream.is_called(name)) {
        return Ok(stream.clone());
    }
    let listed = streams.iter().take(MOST_LISTED);
    let lines: String =
        listed.map(|(stream, frames)| format!("\n  {stream}, {frames} frames")).collect();
    bail!("no program or swap chain is called {}. The main streams are:{lines}", quote(name))
}

/// What MangoHud's frame times come to, beside the clock that it logs with them.
#[derive(Default)]
pub struct MangoHudTotals {
    /// From the second row on, in the file's own unit.
    frame_times: f64,
    /// The first row's and the latest.
    elapsed: Option<[f64; 2]>,
    /// Rows whose `fps` says that `frametime` is in microseconds, less those that say milliseconds.
    votes_for_microseconds: i64,
}

impl MangoHudTotals {
    pub fn read(
        table: &mut Table,
        interval: usize,
        fps: usize,
        elapsed: Option<usize>,
    ) -> Result<Self> {
        let mut totals = Self::default();
        while table.next_row()? {
            let cells = &table.heading.cells;
            let frame_time = cells.millis(interval)?;
            // A thousand or a million, if the row is sound.
            let units_a_second = frame_time * cells.number(fps)?;
            totals.votes_for_microseconds += if units_a_second > 30_000.0 { 1 } else { -1 };
            if let Some(now) = elapsed.map(|column| cells.number(column)).transpose()? {
                totals.frame_times += if totals.elapsed.is_some() { frame_time } else { 0.0 };
                totals.elapsed.get_or_insert([now; 2])[1] = now;
            }
        }
        Ok(totals)
    }

    /// The milliseconds in one unit of `frametime`. Refuses a log whose rows are not frames.
    pub fn unit(&self) -> Result<f64> {
        let unit = if self.votes_for_microseconds > 0 { 0.001 } else { 1.0 };
        let Some([first, last]) = self.elapsed.filter(|[first, last]| last > first) else {
            return Ok(unit);
        };
        let (in_frames, in_all) = (self.frame_times * unit / 1000.0, (last - first) / 1e9);
        // `elapsed` is in nanoseconds, or in the oldest versions microseconds.
        let agrees = |seconds: f64| (0.9..1.1).contains(&(in_frames / seconds));
        ensure!(
            agrees(in_all) || agrees(in_all * 1000.0),
            "its rows are samples, not frames: their frame times add up to {in_frames:.2} s of \
             {in_all:.2} s. Record it again with log_interval=0"
        );
        Ok(unit)
    }
}
