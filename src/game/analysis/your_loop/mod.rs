//! Judges the program that wrote a log: its loop by `ticks` and `alpha`, and its picture by `x`.
//!
//! Both have one judge, `Motion`, which compares each frame with its neighbours and cuts the log
//! into spans. For a loop, the books then account for the spans' time, and a table names the fault.

mod around;
mod beat;
mod books;
mod coarse_clock;
mod faults;
mod frame;
mod game_loop;
mod hitches;
mod jerks;
mod judgement;
mod log;
mod logged_motion;
mod motion;
mod plot;
mod positions;
mod shares;
mod spans;
mod steps;
#[cfg(test)]
mod tests;

pub use faults::REPAIRED_FORMULA;
pub use judgement::Judgement;
pub use logged_motion::LoggedMotion;

use super::capture::{Capture, Sample};
use crate::game::timing::Loop;
use anyhow::{Result, anyhow};
use game_loop::Expectation;
use std::ops::Range;

/// A judgement of each thing that the capture logs. `tick_rate` is the rate that the user expects.
pub fn judge(capture: &Capture, tick_rate: Option<i64>) -> Result<Vec<Judgement>> {
    let mut judgements = Vec::new();
    if let Some(samples) = whole_rows(capture, &capture.ticks)? {
        judgements.push(judge_loop(capture, samples, tick_rate));
    }
    judgements.extend(whole_rows(capture, &capture.positions)?.map(positions::judge));
    Ok(judgements)
}

fn judge_loop(capture: &Capture, samples: &[Sample], tick_rate: Option<i64>) -> Judgement {
    let mut judgement = Judgement::titled("What did your loop do?");
    let run = longest_run(capture, samples.len());
    if run.is_empty() && !capture.logged.is_empty() {
        return judgement
            .without_verdict("your loop", "log a match, and not the lab or the lesson");
    }
    // Only the game's own log says which loop ran.
    let timing = capture.logged.get(run.clone()).and_then(<[_]>::first).map(|it| it.timing);
    if let Some(timing) = timing {
        let remark = if run.len() < samples.len() { ", the longest run in this log" } else { "" };
        judgement.add("loop", format!("{}:{}{remark}", timing.kind, timing.between()));
    }
    let own_rate = timing.map(|it| 1.0 / it.step().as_secs_f64());
    let expected = Expectation {
        tick_rate: own_rate.or(tick_rate.map(|it| it as f64)),
        is_blend_seen: timing.is_some() || capture.positions.is_some(),
        reads_the_clock: timing.is_some_and(|it| it.kind != Loop::Naive),
    };
    game_loop::judge(&samples[run], expected, judgement)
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
