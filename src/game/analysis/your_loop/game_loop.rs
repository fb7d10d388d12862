//! The verdict on a loop, from each frame's time, ticks and interpolation value.

use super::books::{self, Books};
use super::faults::{self, Evidence, MAX_MADE_UP_MS, Recovery};
use super::log::Log;
use super::motion::Motion;
use super::report::{ANOTHER_CAP, Report, remarks};
use super::step::{Label, Step, total};
use super::{clock, labels};
use crate::game::analysis::capture::Sample;
use crate::game::analysis::{MAX_LISTED, MIN_FRAMES, Quality};

/// The tick's length is first guessed over spans of this many ticks.
const SPAN_TICKS: f64 = 4.0;
/// A value that is coarser than this is more likely exact, such as 0 or 0.5, than rounded.
const COARSEST_VALUE: f64 = 0.01;

const SUBJECT: &str = "your loop";
const NO_COLUMNS: &str =
    "log some rows with both `ticks` and `alpha`, outside the lab and the lesson";
const A_TOTAL: &str = "`ticks` only grows, so it seems to be a total. Log the ticks of each frame";
const TOO_SHORT: &str = "it needs a second of steady frames, ten frames and four ticks. Log more";
const ONE_VALUE: &str =
    "every frame had the same interpolation value, so the log cannot show the blend";
const UNEVEN_IN_SLOW_MOTION: &str =
    "its speed changes, which may be all that makes it uneven. Log it at one speed";
const MOSTLY_CATCHING_UP: &str =
    "it spends much of this log catching up, after its start or a stall. Log more steady play";
const RIGHT: &str = "Your loop is right: it moves evenly by the clock, and recovers from a stall.";
const RIGHT_WITHOUT_A_STALL: &str = "Your loop is right, as far as this log shows: it moves evenly \
    by the clock.\nThis log has no long stall. To test how it recovers, log a freeze of two seconds.";

/// `stopped_lines` are those of the rows that are known to have run no loop, in order.
pub fn judge(
    samples: &[Sample],
    stopped_lines: &[u32],
    expected_rate: Option<f64>,
    mut report: Report,
) -> Report {
    let mut log = Log::new(samples, &[COARSEST_VALUE]);
    if samples.is_empty() {
        return report.without_verdict(SUBJECT, NO_COLUMNS);
    } else if ticks_are_a_total(&log.steps) {
        return report.without_verdict(SUBJECT, A_TOTAL);
    }
    let tick_gap_ms = usual_tick_gap_ms(&log.steps);
    labels::mark_pauses(&mut log.steps, tick_gap_ms);
    for index in 0..log.steps.len() {
        if stopped_lines.binary_search(&log.steps[index].to.line).is_ok() {
            labels::mark_pause(&mut log.steps, index, index + 1);
        }
    }
    if let Some(clock) = clock::coarse_clock(&log).filter(|_| !log.is_too_short()) {
        return report.with_coarse_clock(SUBJECT, "Your loop reads", clock);
    }
    let Some(loses_time) = fit_tick(&mut log, tick_gap_ms) else {
        return report.without_verdict(SUBJECT, TOO_SHORT);
    };

    let motion = Motion::of(&log, loses_time);
    let evidence = Evidence::new(&motion, expected_rate);
    report.add("tick rate", format!("{:.1} a second", evidence.rate));
    report.add("value", format!("from {:.2} to {:.2}", evidence.lowest, evidence.highest));
    report.add_motion(&motion, &Books::of(log.steps.iter()));
    let stalls = || Recovery::all(&log).filter(|recovery| recovery.cause.label == Label::Stall);
    stalls().take(MAX_LISTED).for_each(|stall| report.add("stall", stall.describe()));

    let faults = faults::find(&evidence);
    if !faults.is_empty() {
        return report.with_verdict(format!("Your loop {}", faults.join("\nIt also ")));
    }
    if let Some(why) = what_is_missing(&evidence) {
        return report.without_verdict(SUBJECT, &why);
    }
    let is_tested = stalls().any(|stall| stall.cause.passed_ms() > MAX_MADE_UP_MS);
    let right = if is_tested { RIGHT } else { RIGHT_WITHOUT_A_STALL };
    report.with_verdict(format!("{right}{}", remarks(&motion)))
}

/// Why a log in which no fault was found still does not show that the loop is right.
fn what_is_missing(evidence: &Evidence) -> Option<String> {
    if !evidence.motion.is_even() {
        Some(UNEVEN_IN_SLOW_MOTION.into())
    } else if !evidence.log.is_nearly_all_judged() {
        Some(MOSTLY_CATCHING_UP.into())
    } else if evidence.is_on_ticks || evidence.lowest == evidence.highest {
        Some(format!("{ONE_VALUE}. {ANOTHER_CAP}"))
    } else {
        evidence.motion.doubt().map(|doubt| format!("{doubt}. {ANOTHER_CAP}"))
    }
}

fn ticks_are_a_total(steps: &[Step]) -> bool {
    let (Some(first), Some(last)) = (steps.first(), steps.last()) else { return false };
    steps.iter().map(Step::ticks).is_sorted() && last.ticks() > first.ticks() + MIN_FRAMES as f64
}

/// The median time from one frame that ticks to the next.
fn usual_tick_gap_ms(steps: &[Step]) -> f64 {
    let times_ms = steps.iter().filter(|step| step.ticks() > 0.0).map(|step| step.to.now_ms);
    let gaps_ms = times_ms.clone().zip(times_ms.skip(1)).map(|(before, after)| after - before);
    Quality::of(gaps_ms).percentile_ms(50)
}

/// Finds the tick's length and labels the frames by it. Returns whether hitches lose time, or
/// `None` if there is too little to go on.
fn fit_tick(log: &mut Log, tick_gap_ms: f64) -> Option<bool> {
    let set_tick = |log: &mut Log, tick_ms: f64| {
        if tick_ms.is_finite() && tick_ms > 0.0 {
            log.steps.iter_mut().for_each(|step| step.unit_ms = tick_ms);
        }
    };
    set_tick(log, books::usual_unit_ms(&log.steps, SPAN_TICKS));
    labels::mark_the_rest(log, tick_gap_ms);
    if log.is_too_short() || total(log.judged(), Step::ticks) < SPAN_TICKS {
        return None;
    }
    set_tick(log, books::fitted_unit_ms(log.steps.iter()));
    let loses_time = books::loses_time(log);
    if loses_time {
        let calm = books::calm_frames(&log.steps, books::CALM_FRAMES);
        set_tick(log, books::fitted_unit_ms(calm.into_iter()));
    }
    labels::mark_the_rest(log, tick_gap_ms);
    Some(loses_time)
}
