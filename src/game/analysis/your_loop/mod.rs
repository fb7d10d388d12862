//! Judges the program that wrote a log: its loop by `ticks` and `alpha`, and its picture by `x`.
//!
//! A right loop moves by the time that passed, so a verdict is an account of real time. Each frame
//! gets one label, the books are balanced, and the motion is measured. A cause is named only if it
//! then predicts the log.

mod books;
mod clock;
mod faults;
mod flights;
mod formulas;
mod game_loop;
mod labels;
mod log;
mod motion;
mod positions;
mod report;
mod step;
#[cfg(test)]
mod tests;

pub use faults::REPAIRED_FORMULA;
pub use report::Report;

use super::capture::{Capture, Sample};
use anyhow::{Result, anyhow};
use std::ops::Range;

/// A cause is named only if it predicts this share of the frames.
const NEARLY_ALL: f64 = 0.9;

/// A report for each thing that the capture logs. `tick_rate` is the rate that the user expects.
pub fn reports(capture: &Capture, tick_rate: Option<i64>) -> Result<Vec<Report>> {
    let mut reports = Vec::new();
    if let Some(samples) = whole_rows(capture, &capture.ticks)? {
        reports.push(judge_loop(capture, samples, tick_rate));
    }
    reports.extend(whole_rows(capture, &capture.positions)?.map(positions::judge));
    Ok(reports)
}

fn judge_loop(capture: &Capture, samples: &[Sample], tick_rate: Option<i64>) -> Report {
    let mut report = Report::titled("What did your loop do?");
    let run = longest_run(capture, samples.len());
    // Only the game's own log says which loop ran, and in which rows none did.
    let logged = capture.logged.get(run.clone()).unwrap_or_default();
    let timing = logged.first().map(|logged| logged.timing);
    if let Some(timing) = timing {
        let remark = if run.len() < samples.len() { ", the longest run in this log" } else { "" };
        report.add("loop", format!("{}:{}{remark}", timing.kind, timing.between()));
    }
    let samples = &samples[run];
    let stopped = samples.iter().zip(logged).filter(|(_, logged)| logged.input.is_none());
    let stopped_lines: Vec<u32> = stopped.map(|(sample, _)| sample.line).collect();
    let rate = timing.map(|it| 1.0 / it.step().as_secs_f64()).or(tick_rate.map(|it| it as f64));
    game_loop::judge(samples, &stopped_lines, rate, report)
}

/// The last row is left out, since a game that was killed may not have finished it.
fn whole_rows<'a>(
    capture: &Capture,
    samples: &'a Option<Result<Vec<Sample>>>,
) -> Result<Option<&'a [Sample]>> {
    match samples {
        Some(Ok(samples)) => Ok(Some(&samples[..samples.len().min(capture.times_ms.len() - 1)])),
        Some(Err(error)) => Err(anyhow!("{}: {error:#}", capture.name)),
        None => Ok(None),
    }
}

/// The most rows in which one loop ran without a restart. Only the game's own log can have several.
fn longest_run(capture: &Capture, rows: usize) -> Range<usize> {
    let (mut longest, mut start, mut timing) = (0..0, 0, None);
    for (row, frame) in capture.frames().take(rows).enumerate() {
        let last_timing = std::mem::replace(&mut timing, frame.logged.map(|it| it.timing));
        if frame.logged.is_some_and(|it| it.is_in_a_lab) {
            start = row + 1;
        } else if frame.restarts_loop || timing != last_timing {
            start = row;
        }
        longest = std::cmp::max_by_key(longest, start..row + 1, Range::len);
    }
    longest
}

/// Whether `holds` for nearly all of `items`, of which there must be some.
fn nearly_all<T>(items: impl IntoIterator<Item = T>, holds: impl Fn(&T) -> bool) -> bool {
    let shares = items.into_iter().map(|item| f64::from(holds(&item)));
    crate::game::math::mean(shares) >= Some(NEARLY_ALL)
}
