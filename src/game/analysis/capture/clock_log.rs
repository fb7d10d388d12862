//! Files with a running clock: a plain list, FRAPS's format, and the log of another program's loop.

use super::row::{Column, Row};
use super::table::Table;
use super::{Capture, Sample};
use anyhow::{Context, Result, bail, ensure};
use std::io::Read;

/// A usual frame or tick of under `MIN_LIKELY_MS` suggests that the times are in seconds. A file
/// that would then last under a second is refused sooner, since it could not be judged anyway.
const MIN_LIKELY_MS: f64 = 0.05;
const MIN_LIKELY_MS_IN_A_SHORT_FILE: f64 = 0.2;
/// A usual frame or tick of over this suggests microseconds, at up to 400 a second.
const MAX_LIKELY_MS: f64 = 2500.0;

pub struct ClockLog {
    format: &'static str,
    now: Column,
    ticks: Option<Column>,
    alpha: Option<Column>,
    x: Option<Column>,
}

impl ClockLog {
    pub const LIST: Self =
        Self { format: "a list of times", now: Column::FIRST, ticks: None, alpha: None, x: None };

    pub fn with_now_ms(heading: &Row) -> Option<Self> {
        // On its own, `now_ms` is the title of a plain list.
        let now = heading.find(&["now_ms"]).filter(|_| heading.width() > 1)?;
        let (ticks, alpha) = (heading.find(&["ticks"]), heading.find(&["alpha", "interpolation"]));
        let x = heading.find(&["x"]);
        let is_of_a_loop = ticks.or(alpha).or(x).is_some();
        let format = if is_of_a_loop { "a log of a game loop" } else { "a table of times" };
        Some(Self { format, now, ticks, alpha, x })
    }

    pub fn from_fraps(heading: &Row) -> Option<Self> {
        let now = heading.find(&["Frame"]).and(heading.find(&["Time (ms)"]))?;
        Some(Self { format: "a capture in FRAPS's format", now, ..Self::LIST })
    }

    pub fn read(self, table: &mut Table<impl Read>) -> Result<Capture> {
        let mut capture = Capture::new(self.format);
        // Either of the two columns shows that the file is meant as a loop's log.
        capture.ticks = self.ticks.or(self.alpha.filter(|_| self.x.is_none())).map(|_| Ok(vec![]));
        table.read_rows(self.now, |row| {
            let is_first = capture.times_ms.is_empty();
            let now_ms = capture.add_time(row.number(self.now)?)?;
            if let Some((ticks, alpha)) = self.ticks.zip(self.alpha) {
                add_sample(&mut capture.ticks, row, now_ms, || {
                    Ok([row.count(ticks)?, row.number(alpha)?])
                });
            }
            if let Some(x) = self.x {
                // A column of words that happens to be called `x` is the user's own.
                if is_first && row.number(x).is_ok() {
                    capture.positions = Some(Ok(vec![]));
                }
                add_sample(&mut capture.positions, row, now_ms, || Ok([0.0, row.number(x)?]));
            }
            Ok(())
        })?;
        check_unit(&capture)?;
        Ok(capture)
    }
}

/// `read` gives the row's ticks and value. A bad cell is kept as the samples' error, so that it
/// stops no command that ignores them.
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

/// Refuses times that are not milliseconds on a clock. A loop's ticks tell more than its frames,
/// since a loop with no frame limit may draw many frames in a millisecond.
fn check_unit(capture: &Capture) -> Result<()> {
    let samples = capture.ticks.iter().flatten().flat_map(|it| it.windows(2));
    let with_ticks = samples.filter(|pair| pair[1].ticks_so_far > pair[0].ticks_so_far);
    let tick_times: Vec<f64> = with_ticks.map(|pair| pair[1].now_ms).collect();
    let times = if tick_times.len() > 2 { &tick_times } else { &capture.times_ms };
    let mut gaps: Vec<f64> = times.windows(2).map(|pair| pair[1] - pair[0]).collect();
    if gaps.len() < 2 {
        return Ok(());
    }
    let length: f64 = gaps.iter().sum();
    let (mean, middle) = (length / gaps.len() as f64, (gaps.len() - 1) / 2);
    let median = *gaps.select_nth_unstable_by(middle, f64::total_cmp).1;
    ensure!(length > 0.0, "every time is the same, so they look like durations. Give a clock");
    let least = if length < 1000.0 { MIN_LIKELY_MS_IN_A_SHORT_FILE } else { MIN_LIKELY_MS };
    let (gap, unit) = match median {
        _ if mean < least => (format!("{mean:.4}"), "seconds"),
        ..=MAX_LIKELY_MS => return Ok(()),
        _ if median <= 1000.0 * MAX_LIKELY_MS => (format!("{median:.0}"), "microseconds"),
        _ => (format!("{median:.0}"), "nanoseconds"),
    };
    bail!("the times are about {gap} apart, so they look like {unit}. Give milliseconds")
}
