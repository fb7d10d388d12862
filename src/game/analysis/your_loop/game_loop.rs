//! The verdict on a loop, from each frame's time, ticks and interpolation value.

use super::Report;
use super::faults::{self, MAX_MADE_UP_MS};
use super::measures::{Measures, cost_ms};
use super::motion::{self, LONG_MS, Motion, Step, total};
use crate::game::analysis::capture::Sample;
use crate::game::analysis::{MAX_LISTED, MIN_FRAMES, Quality};

/// The tick's length is first guessed over spans of this many ticks.
const SPAN_TICKS: f64 = 4.0;

const NO_COLUMNS: &str =
    "log some rows with both `ticks` and `alpha`, outside the lab and the lesson";
const A_TOTAL: &str = "`ticks` only grows, so it seems to be a total. Log the ticks of each frame";
const TOO_SHORT: &str = "it needs a second of steady frames, ten frames and four ticks. Log more";
const ONE_PHASE: &str = "every frame falls at the same point of a tick. Log another frame rate";
const RIGHT: &str = "Your loop is right: it moves evenly by the clock, and recovers from a stall.";
const RIGHT_IF_STEADY: &str = "Your loop is right, as far as steady frames show: it moves evenly by \
    the clock.\nThis log has no long stall. To test how it recovers, log a freeze of two seconds.";

pub fn judge(samples: &[Sample], expected_rate: Option<f64>, mut report: Report) -> Report {
    let mut steps = Step::all(samples);
    let ticks: Vec<f64> = steps.iter().map(Step::ticks).collect();
    if samples.is_empty() {
        return Report::no_verdict("your loop", NO_COLUMNS);
    } else if ticks.is_sorted()
        && ticks.last().copied() > ticks.first().map(|it| it + MIN_FRAMES as f64)
    {
        return Report::no_verdict("your loop", A_TOTAL);
    }

    let frames = Quality::of(steps.iter().map(Step::passed_ms));
    let ticked = || steps.iter().filter(|step| step.ticks() > 0.0).map(|step| step.to.now_ms);
    let gap_ms = Quality::of(ticked().skip(1).zip(ticked()).map(|(b, a)| b - a)).percentile_ms(50);
    let (mut stretches, pauses) = motion::unpaused(&mut steps, LONG_MS.max(2.0 * gap_ms));
    // A coarser value is more likely exact, such as 0 or 0.5, than rounded.
    let rounding = motion::rounding(samples, &[0.01]);
    let mut tick_ms = usual_tick_ms(&stretches, frames.hitch_threshold_ms());
    let mut motion = Motion::default();
    // The first pass finds the steady frames, which give the tick's exact length for the second.
    for _ in 0..2 {
        stretches.iter_mut().flat_map(|it| it.iter_mut()).for_each(|step| step.unit_ms = tick_ms);
        motion = Motion::of(&stretches, &frames, rounding);
        if tick_ms == 0.0 || motion.is_too_short() {
            return Report::no_verdict("your loop", TOO_SHORT);
        }
        tick_ms *= total(&motion.steady, Step::passed_ms) / total(&motion.steady, Step::moved_ms);
    }

    let log = Measures::new(&stretches, &motion, rounding);
    report.add("tick rate", format!("{:.1} a second", log.rate));
    report.add("value", format!("from {:.2} to {:.2}", log.lowest, log.highest));
    report.add_motion(&motion, pauses, motion.stalls.len());
    for stall in motion.stalls.iter().take(MAX_LISTED) {
        let [leap, repaid, dropped] = cost_ms(stall).map(|millis| millis / 1000.0);
        let cost = format!("leapt {leap:.2} s, fast-forwarded {repaid:.2}, dropped {dropped:.2}");
        report.add("stall", format!("at line {}: {cost}", stall[0].to.line));
    }

    let faults = faults::all(&log, expected_rate);
    let has_equal_frames = frames.worst_ms() - frames.percentile_ms(0) < 0.01;
    report.verdict = if !faults.is_empty() {
        format!("Your loop {}", faults.join("\nIt also "))
    } else if log.is_on_ticks || (log.lowest == log.highest && has_equal_frames) {
        return Report::no_verdict("your loop", ONE_PHASE);
    } else {
        let is_tested = motion.stalls.iter().any(|stall| stall[0].passed_ms() > MAX_MADE_UP_MS);
        if is_tested { RIGHT } else { RIGHT_IF_STEADY }.into()
    };
    report
}

/// The median over short spans, so that fast-forward after a stall does not count. 0 if none.
fn usual_tick_ms(stretches: &[&mut [Step]], hitch_ms: f64) -> f64 {
    let (mut lengths_ms, mut passed_ms, mut moved) = (Vec::new(), 0.0, 0.0);
    for step in stretches.iter().flat_map(|it| it.iter()).filter(|it| it.passed_ms() <= hitch_ms) {
        (passed_ms, moved) = (passed_ms + step.passed_ms(), moved + step.ticks() + step.change());
        if passed_ms >= LONG_MS && moved >= SPAN_TICKS {
            lengths_ms.push(std::mem::take(&mut passed_ms) / std::mem::take(&mut moved));
        }
    }
    Quality::of(lengths_ms).percentile_ms(50)
}
