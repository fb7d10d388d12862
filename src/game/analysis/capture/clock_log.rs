//! Files with a running clock: a plain list, FRAPS's format, and the log of another program's loop.

use super::row::{Column, Row};
use super::table::Table;
use super::{Capture, Sample};
use crate::game::analysis::MIN_LENGTH_MS;
use crate::game::math::percentile;
use anyhow::{Context, Result, bail, ensure};
use std::io::Read;

/// If the usual frame or tick is shorter than this, the times are probably in seconds.
const MIN_LIKELY_MS: f64 = 0.05;
/// A file of under a second cannot be judged anyway, so less evidence is needed to refuse it.
const MIN_LIKELY_MS_IN_A_SHORT_FILE: f64 = 0.2;
/// If the usual frame or tick is longer than this, the times are probably in microseconds. That
/// catches any rate up to 400 a second.
const MAX_LIKELY_MS: f64 = 2500.0;

pub struct ClockLog {
    now: Column,
    ticks_and_alpha: Option<(Column, Column)>,
    x: Option<Column>,
    capture: Capture,
    /// This error waits until the end, since a wrong unit is the likelier cause.
    length_check: Result<()>,
}

impl ClockLog {
    fn new(format: &'static str, now: Column) -> Self {
        let capture = Capture::new(format);
        Self { now, ticks_and_alpha: None, x: None, capture, length_check: Ok(()) }
    }

    pub fn list() -> Self {
        Self::new("a list of times", Column::FIRST)
    }

    pub fn of_a_game(
        now: Column,
        ticks: Option<Column>,
        mut alpha: Option<Column>,
        x: Option<Column>,
        mut unread_columns: Vec<String>,
    ) -> Self {
        // With `x` and no `ticks`, the verdict is on `x` alone.
        if x.is_some() && ticks.is_none() {
            unread_columns.extend(alpha.take().map(|it| it.name.into()));
        }
        let is_of_a_loop = ticks.or(alpha).or(x).is_some();
        let format = if is_of_a_loop { "a log of a game loop" } else { "a table of times" };
        let capture = Capture {
            // Either of the two columns shows that the file is meant as a loop's log.
            ticks: ticks.or(alpha).map(|_| Ok(Vec::new())),
            positions: x.map(|_| Ok(Vec::new())),
            unread_columns,
            ..Capture::new(format)
        };
        Self { ticks_and_alpha: ticks.zip(alpha), x, capture, ..Self::new(format, now) }
    }

    /// The column of times, if the heading is FRAPS's.
    pub fn fraps_column(heading: &Row) -> Option<Column> {
        heading.find(&["Frame"]).and(heading.find(&["Time (ms)"]))
    }

    pub fn read_fraps(now: Column, table: &mut Table<impl Read>) -> Result<Capture> {
        let mut log = Self::new("a capture in FRAPS's format", now);
        table.read_rows(now, |row| log.add(row))?;
        log.finish()
    }

    pub fn add(&mut self, row: &Row) -> Result<()> {
        let capture = &mut self.capture;
        let now_ms = capture.add_time(row.number(self.now)?)?;
        if self.length_check.is_ok() {
            let place = || format!("line {}", row.line.number);
            self.length_check = capture.check_length().with_context(place);
        }
        if let Some((ticks, alpha)) = self.ticks_and_alpha {
            add_sample(&mut capture.ticks, row, now_ms, || {
                Ok([row.count(ticks)?, row.number(alpha)?])
            });
        }
        if let Some(x) = self.x {
            add_sample(&mut capture.positions, row, now_ms, || Ok([0.0, row.number(x)?]));
        }
        Ok(())
    }

    pub fn finish(self) -> Result<Capture> {
        check_unit(&self.capture)?;
        self.length_check?;
        Ok(self.capture)
    }
}

/// `read` gives the row's ticks and value. A bad cell becomes the samples' error, and not the
/// file's, so that `trace` and the lab can still use the times.
pub fn add_sample(
    samples: &mut Option<Result<Vec<Sample>>>,
    row: &Row,
    now_ms: f64,
    read: impl FnOnce() -> Result<[f64; 2]>,
) {
    let (Some(Ok(list)), line) = (samples.as_mut(), row.line.number) else { return };
    match read().with_context(|| format!("line {line}")) {
        // A last row with no line ending may have lost its last digits.
        _ if !row.line.has_ending => {}
        Ok([ticks, value]) => {
            let ticks_so_far = ticks + list.last().map_or(0.0, |it| it.ticks_so_far);
            list.push(Sample { line, now_ms, ticks_so_far, value });
        }
        Err(error) => *samples = Some(Err(error)),
    }
}

/// Refuses times that are not milliseconds on a clock.
fn check_unit(capture: &Capture) -> Result<()> {
    // Ticks are better evidence, since a loop with no frame limit may draw many frames in 1 ms.
    let tick_times = tick_times_ms(capture);
    let times = if tick_times.len() > 2 { &tick_times } else { &capture.times_ms };
    let [first_ms, _, .., last_ms] = times[..] else { return Ok(()) };
    let total_ms = last_ms - first_ms;
    ensure!(total_ms > 0.0, "every time is the same, so they look like durations. Give a clock");

    let mean = total_ms / (times.len() - 1) as f64;
    let median = percentile(times.windows(2).map(|pair| pair[1] - pair[0]), 50);
    let is_short = total_ms < MIN_LENGTH_MS;
    let min_likely = if is_short { MIN_LIKELY_MS_IN_A_SHORT_FILE } else { MIN_LIKELY_MS };
    let (gap, unit) = if mean < min_likely {
        (format!("{mean:.4}"), "seconds")
    } else if median <= MAX_LIKELY_MS {
        return Ok(());
    } else if median <= 1000.0 * MAX_LIKELY_MS {
        (format!("{median:.0}"), "microseconds")
    } else {
        (format!("{median:.0}"), "nanoseconds")
    };
    bail!("the times are about {gap} apart, so they look like {unit}. Give milliseconds")
}

/// The times of the frames that ran a tick.
fn tick_times_ms(capture: &Capture) -> Vec<f64> {
    let Some(Ok(samples)) = &capture.ticks else { return Vec::new() };
    let with_ticks = samples.windows(2).filter(|pair| pair[1].ticks_so_far > pair[0].ticks_so_far);
    with_ticks.map(|pair| pair[1].now_ms).collect()
}
