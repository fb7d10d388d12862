//! How each fault of the ticks, the clock or the interpolation value shows in a log.

use super::evidence::TOLERANCE;
use super::{Evidence, divisor};
use crate::game::analysis::your_loop::books::Books;
use crate::game::analysis::your_loop::labels::LOWEST_LIMIT_MS;
use crate::game::analysis::your_loop::step::{Label, Step, total};
use crate::game::analysis::your_loop::{clock, nearly_all};

/// A tick rate may be off by this share.
const RATE_TOLERANCE: f64 = 0.02;

pub fn tick_a_frame(evidence: &Evidence) -> Option<String> {
    let is_off_the_clock = !evidence.motion.is_even() || wrong_rate(evidence).is_some();
    let never_varies =
        evidence.lowest == evidence.highest && evidence.running().all(|step| step.ticks() == 1.0);
    let words = "runs one tick a frame, so its speed follows the frame rate. It ignores the clock, \
                 or it ticks under an `if` and cannot keep up: the log cannot tell which. If each \
                 tick uses the frame's own time, log `x` instead";
    (is_off_the_clock && never_varies).then(|| words.into())
}

pub fn whole_ticks(evidence: &Evidence) -> Option<String> {
    let words = match (evidence.lowest, evidence.highest) {
        (0.0, 0.0) => "has no interpolation, or divides whole numbers: the log cannot tell which",
        (lowest, highest) if lowest == highest => "has no interpolation: it draws only whole ticks",
        _ if evidence.is_on_ticks => "divides whole numbers: its value is only ever 0 or 1",
        _ => return None,
    };
    // A loop that cannot keep up runs its most ticks in every frame, whatever its formula.
    let keeps_up = evidence.steady().any(|step| step.ticks() < evidence.most_ticks);
    (keeps_up && !evidence.motion.is_even()).then(|| words.into())
}

/// The value still holds the frame's own ticks, unless it was clamped to 1.
pub fn value_before_ticks(evidence: &Evidence) -> Option<String> {
    let is_predicted = |step: &&Step| {
        (0.0..=1.0).contains(&(step.to.value - step.ticks())) || step.to.value == 1.0
    };
    let fits = !evidence.motion.is_even()
        && nearly_all(evidence.steady(), is_predicted)
        && evidence.steady().any(|step| step.to.value > 1.0 || step.ticks() == 0.0)
        && nearly_all(evidence.steady_with_ticks(), |step| step.to.value >= 1.0);
    let words = "works out its value before its ticks, so a frame that ticks is drawn too far on";
    fits.then(|| words.into())
}

pub fn stale_value(evidence: &Evidence) -> Option<String> {
    let from_tick_to_tick = evidence.between(|step| step.ticks() > 0.0);
    let fits = !evidence.motion.is_even()
        && nearly_all(evidence.steady_without_ticks(), |step| step.change() == 0.0)
        && nearly_all(from_tick_to_tick, |step| step.error_ms().abs() <= evidence.slack_ms);
    fits.then(|| "sets its value only when it ticks, so a frame with no tick does not move".into())
}

pub fn dropped_remainder(evidence: &Evidence) -> Option<String> {
    // The frames with no tick show how long a tick is meant to be.
    let idle = || evidence.steady_without_ticks();
    let meant_tick_ms = total(idle(), Step::passed_ms) / total(idle(), Step::change);
    let is_predicted = |step: &&Step| {
        (step.change() * meant_tick_ms - step.passed_ms()).abs() <= evidence.slack_ms
    };
    let (rate, meant) = (evidence.rate, 1000.0 / meant_tick_ms);
    let fits = rate < (1.0 - RATE_TOLERANCE) * meant
        && nearly_all(evidence.steady_with_ticks(), |step| step.to.value == 0.0)
        && nearly_all(idle(), is_predicted);
    fits.then(|| {
        format!(
            "drops the time left after a tick, so it runs {rate:.0} ticks a second, not {meant:.0}"
        )
    })
}

pub fn if_for_while(evidence: &Evidence) -> Option<String> {
    let due =
        |step: &Step| step.from.value + (step.passed_ms() - evidence.slack_ms) / evidence.tick_ms;
    let leaves_a_tick = |pair: &[Step]| {
        let is_behind = |step: &Step| step.ticks() == 1.0 && step.to.value >= 1.0;
        due(&pair[0]) > 2.0 && is_behind(&pair[0]) && is_behind(&pair[1])
    };
    let fits = evidence.most_ticks == 1.0
        && !evidence.is_on_ticks
        && evidence.log.steps.windows(2).any(leaves_a_tick)
        && evidence.running().all(|step| step.ticks() == 1.0 || step.to.value <= 1.0 + TOLERANCE);
    let words = "runs one tick a frame at most, as with `if` for `while`, so long frames slow it";
    fits.then(|| words.into())
}

/// The loop reaches its limit on ticks: in every frame, or in each one that loses time.
pub fn cannot_keep_up(evidence: &Evidence) -> Option<String> {
    let (most, is_even) = (evidence.most_ticks, evidence.motion.is_even());
    let is_at_the_limit = |step: &&Step| step.ticks() == most;
    let leaves_ticks_due = |step: &&Step| is_at_the_limit(step) && step.to.value >= 1.0;
    let is_slow = evidence.log.pace.usual_ms > LOWEST_LIMIT_MS || evidence.highest > 2.0;
    if most > 1.0 && (is_slow || !is_even) && nearly_all(evidence.log.judged(), leaves_ticks_due) {
        return Some(format!(
            "cannot keep up: every frame runs {most} ticks, however long it takes, so the game's \
             speed follows the frame rate"
        ));
    }
    let short_hitches = || {
        evidence
            .log
            .labelled(Label::Hitch)
            .filter(|it| it.moved_ms() < it.scaled_ms() - evidence.slack_ms)
    };
    // A cap or a fixed step may also give one count of ticks, but it leaves none due.
    let has_another_limit = || fixed_step(evidence).or_else(|| capped_time(evidence)).is_some();
    let fits = evidence.motion.loses_time
        && (nearly_all(short_hitches(), leaves_ticks_due)
            || nearly_all(short_hitches(), is_at_the_limit) && !has_another_limit());
    fits.then(|| {
        format!(
            "cannot keep up with long frames: it stops at {most} ticks, and {}",
            slowed(evidence)
        )
    })
}

pub fn fixed_step(evidence: &Evidence) -> Option<String> {
    let words = "moves equally far in every frame, so its speed follows the frame rate. It adds a \
                 fixed time, or caps each frame's time below its length";
    (!evidence.motion.is_even() && clock::has_fixed_step(evidence.log)).then(|| words.into())
}

pub fn capped_time(evidence: &Evidence) -> Option<String> {
    if evidence.motion.is_even() {
        return None;
    }
    let cap_ms = clock::cap_ms(evidence.log)?;
    Some(format!("caps each frame's time at {cap_ms:.0} ms, so long frames slow it"))
}

/// The value wraps round at another moment than the tick runs, and each such leap is undone.
pub fn second_clock(evidence: &Evidence) -> Option<String> {
    let in_ticks = |step: &Step| (step.moved_ms() - step.scaled_ms()) / evidence.tick_ms;
    let errors_in_ticks = || evidence.log.judged().map(in_ticks);
    let is_whole = |ticks: &f64| (ticks - ticks.round()).abs() < 2.0 * TOLERANCE;
    let leaps = || errors_in_ticks().map(f64::round).filter(|ticks| *ticks != 0.0);
    let each_leap_and_the_next = leaps().zip(leaps().skip(1));
    let fits = !evidence.motion.is_even()
        && !evidence.log.changes_speed()
        && evidence.lowest >= 0.0
        && nearly_all(errors_in_ticks(), is_whole)
        && nearly_all(each_leap_and_the_next, |(leap, next)| *leap == -next);
    let words = "reads the clock again for its value, so now and then it leaps by a tick and back";
    fits.then(|| words.into())
}

pub fn unknown_loss(evidence: &Evidence) -> Option<String> {
    let words =
        || format!("loses time in long frames, and {}. No known fault fits", slowed(evidence));
    (evidence.motion.loses_time && !evidence.log.changes_speed()).then(words)
}

pub fn unknown_judder(evidence: &Evidence) -> Option<String> {
    let words =
        || format!("moves unevenly, and no known fault fits. It is {}", evidence.motion.describe());
    (!evidence.motion.is_even() && !evidence.log.changes_speed()).then(words)
}

pub fn out_of_range(evidence: &Evidence) -> Option<String> {
    let (lowest, highest, margin) = (evidence.lowest, evidence.highest, evidence.value_margin());
    let fits = (lowest < -margin || highest > 1.0 + margin) && unclamped(evidence).is_none();
    fits.then(|| format!("draws outside its last two ticks, from {lowest:.2} to {highest:.2}"))
}

pub fn wrong_rate(evidence: &Evidence) -> Option<String> {
    let (rate, expected) = (evidence.rate, evidence.expected_rate?);
    let precision = RATE_TOLERANCE.max(1.0 / total(evidence.log.judged(), Step::ticks));
    // In a log with slow motion, the usual speed need not be the normal one.
    let fits = !evidence.log.changes_speed() && (rate / expected - 1.0).abs() > precision;
    fits.then(|| format!("runs at {rate:.1} ticks a second, not {expected:.0}"))
}

/// The value passes 1 only in frames that reached the limit on ticks, and so left some still due.
pub fn unclamped(evidence: &Evidence) -> Option<String> {
    let above_one = evidence.running().filter(|step| step.to.value > 1.0 + evidence.value_margin());
    let is_at_the_limit = |step: &&Step| step.ticks() == evidence.most_ticks;
    // Where the motion is wrong for another reason than its divisor, a clamp would only hide that.
    let fits = evidence.most_ticks > 1.0
        && nearly_all(above_one, is_at_the_limit)
        && (evidence.motion.is_even()
            || divisor::wrong_divisor(evidence)
                .or_else(|| divisor::printed_formula(evidence))
                .is_some());
    fits.then(|| {
        format!("has no clamp: its value reaches {:.1}, past the latest tick", evidence.highest)
    })
}

/// Such as "runs at 77% of its speed". Pauses, stalls and slow motion do not count.
fn slowed(evidence: &Evidence) -> String {
    let books = Books::of(evidence.log.judged().filter(|step| step.speed == 1.0));
    format!("runs at {:.1}% of its speed", books.percent_of_real_time())
}
