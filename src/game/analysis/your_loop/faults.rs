//! The known faults of a loop. Each predicts the logged values, and has a sentence and a repair.

use super::measures::{Measures, cost_ms};
use super::motion::{CLOCK_SLACK_MS, LONG_MS, Step, total};
use super::nearly_all;
use crate::game::analysis::MIN_FRAMES;
use crate::loops::port::MAX_TICKS;

/// The interpolation value, as `docs/repaired_loop.c` works it out.
pub const REPAIRED_FORMULA: &str = "(float)(now + TICK_MS - next_tick) / TICK_MS";
/// A right loop may make up this much of a stall, or a full frame's ticks if that is more.
pub const MAX_MADE_UP_MS: f64 = 2.0 * LONG_MS;
/// A divisor or a value may be off by this share of a tick, and a tick rate by the second share.
const TOLERANCE: f64 = 0.1;
const RATE_TOLERANCE: f64 = 0.02;

/// A repair's code, for a loop with `next_tick` and for one with an accumulator.
const FORMULA: [&str; 2] = [REPAIRED_FORMULA, "(float)accumulator / TICK_MS"];
const DROP: [&str; 2] = ["if (now - next_tick > 250) next_tick = now;", "add 250 ms at most"];
const CLAMP: [&str; 2] = ["if (interpolation > 1) interpolation = 1;", "the same"];
const WHILE: [&str; 2] = [
    "while (now > next_tick) { update(); next_tick += TICK_MS; }",
    "while (accumulator >= TICK_MS) { update(); accumulator -= TICK_MS; }",
];

fn fault(fits: bool, what: &str, repair: &str, [code, other]: [&str; 2]) -> Option<String> {
    fits.then(|| format!("{what}.\n  Repair: {repair}: {code}\n  With an accumulator: {other}"))
}

/// Each item completes "Your loop ...". The first is about the motion, unless that is right.
pub fn all(log: &Measures, expected_rate: Option<f64>) -> Vec<String> {
    let precision = RATE_TOLERANCE.max(1.0 / total(&log.motion.steady, Step::ticks));
    let missed_rate = expected_rate.filter(|it| (log.rate / it - 1.0).abs() > precision);
    let is_even = log.motion.is_even();
    let if_uneven = [whole_ticks, value_before_ticks, stale_value];
    let cause = tick_a_frame(log, !is_even || missed_rate.is_some())
        .or_else(|| if_uneven.iter().filter(|_| !is_even).find_map(|fault| fault(log)))
        .or_else(|| dropped_remainder(log));
    let divisor = wrong_divisor(log).filter(|_| cause.is_none());
    let cause = cause.or_else(|| divisor.clone()).or_else(|| if_for_while(log));
    let cause = cause.or_else(|| second_clock(log).filter(|_| !is_even));
    // Where the motion is wrong for another reason than its divisor, a clamp would only hide that.
    let is_right_so_far = is_even && cause.is_none();
    let clamp = unclamped(log).filter(|_| is_right_so_far || divisor.is_some());
    let range = clamp.or_else(|| out_of_range(log).filter(|_| is_right_so_far));
    let cause = cause.or_else(|| {
        let (size, worst) = (log.motion.describe(), log.motion.worst_frames());
        (!is_even).then(|| format!("moves unevenly, and no known fault fits. It is {size}.{worst}"))
    });
    let rate = missed_rate.and_then(|rate| {
        let what = format!("runs at {:.1} ticks a second, not {rate:.0}", log.rate);
        fault(true, &what, "give a tick its exact length", ["1000.0 / rate", "the same"])
    });
    [cause, range, bad_recovery(log), rate].into_iter().flatten().collect()
}

fn tick_a_frame(log: &Measures, is_off_the_clock: bool) -> Option<String> {
    let fits =
        is_off_the_clock && log.lowest == log.highest && log.all().all(|it| it.ticks() == 1.0);
    let what = "runs one tick a frame, so its speed follows the frame rate. It ignores the clock, \
                or it ticks under an `if` and cannot keep up: the log cannot tell which";
    fault(fits, what, "run every tick that is due", WHILE)
}

fn whole_ticks(log: &Measures) -> Option<String> {
    let what = match (log.lowest, log.highest) {
        (0.0, 0.0) => "has no interpolation, or divides whole numbers: the log cannot tell which",
        (lowest, highest) if lowest == highest => "has no interpolation: it draws only whole ticks",
        _ if log.is_on_ticks => "divides whole numbers: its value is only ever 0 or 1",
        _ => return None,
    };
    // A loop that cannot keep up runs its most ticks in every frame, whatever its formula.
    let keeps_up = log.motion.steady.iter().any(|it| it.ticks() < log.most_ticks);
    fault(keeps_up, what, "after the ticks, blend the last two by this fraction", FORMULA)
}

fn value_before_ticks(log: &Measures) -> Option<String> {
    let is_a_part = |value: f64| (0.0..=1.0).contains(&value);
    let is_predicted = |it: &&Step| is_a_part(it.to.value - it.ticks()) || it.to.value == 1.0;
    let fits = nearly_all(&log.motion.steady, is_predicted)
        && log.motion.steady.iter().any(|it| it.to.value > 1.0 || it.ticks() == 0.0)
        && nearly_all(log.ticking(true), |it| it.to.value >= 1.0);
    let what = "works out its value before its ticks, so a frame that ticks is drawn too far on";
    fault(fits, what, "work it out after them, since a clamp only hides this", FORMULA)
}

fn stale_value(log: &Measures) -> Option<String> {
    let fits = nearly_all(log.ticking(false), |it| it.change() == 0.0)
        && nearly_all(log.between(|it| it.ticks() > 0.0), |it| it.error_ms().abs() <= log.slack_ms);
    let what = "sets its value only when it ticks, so a frame with no tick does not move";
    fault(fits, what, "work it out in every frame, after the ticks", FORMULA)
}

/// The value wraps round at another moment than the tick runs, and each such leap is undone.
fn second_clock(log: &Measures) -> Option<String> {
    let errors = || log.motion.steady.iter().map(|it| it.error_ms() / log.tick_ms);
    let leaps = || errors().map(f64::round).filter(|ticks| *ticks != 0.0);
    let fits = log.lowest >= 0.0
        && nearly_all(errors(), |ticks| (ticks - ticks.round()).abs() < 2.0 * TOLERANCE)
        && nearly_all(leaps().zip(leaps().skip(1)), |(one, next)| *one == -next);
    let what = "reads the clock again for its value, so now and then it leaps by a tick and back";
    fault(fits, what, "read it once a frame, for the ticks and for this", FORMULA)
}

/// Each frame's time is `tick_ms * ticks + divisor_ms * change in value`, by least squares.
fn wrong_divisor(log: &Measures) -> Option<String> {
    // A value that may have been clamped says nothing of the formula.
    let steps = &log.between(|it| it.to.value != 0.0 && it.to.value != 1.0);
    let parts = |it: &Step| [it.ticks(), it.change(), it.passed_ms()];
    let product = |(a, b): (usize, usize)| total(steps, |it| parts(it)[a] * parts(it)[b]);
    let [tt, tc, tp, cc, cp] = [(0, 0), (0, 1), (0, 2), (1, 1), (1, 2)].map(product);
    let determinant = tt * cc - tc * tc;
    if determinant <= 1e-6 * tt * cc {
        return printed_formula(log);
    }
    let [tick_ms, divisor_ms] = [tp * cc - cp * tc, cp * tt - tp * tc].map(|it| it / determinant);
    let miss = |it: &Step| (tick_ms * it.ticks() + divisor_ms * it.change() - it.passed_ms()).abs();
    // The right formula must do clearly worse, in all and in more than a few frames.
    let is_better =
        |miss_ms: f64, right_miss_ms: f64| right_miss_ms.abs() > CLOCK_SLACK_MS.max(3.0 * miss_ms);
    let fits = (divisor_ms / tick_ms - 1.0).abs() > TOLERANCE
        && divisor_ms.abs() > CLOCK_SLACK_MS / 2.0
        && nearly_all(steps, |it| miss(it) <= log.slack_ms)
        && is_better(total(steps, miss), total(steps, |it| it.error_ms().abs()))
        && steps.iter().filter(|it| is_better(miss(it), it.error_ms())).count() >= MIN_FRAMES;
    fault(fits, &divides_by(divisor_ms, tick_ms), "divide by the tick's length", FORMULA)
}

/// Equal frames that each run five ticks fit any divisor, so the article's own is tried.
fn printed_formula(log: &Measures) -> Option<String> {
    let (five, step) = (MAX_TICKS as f64, log.motion.steady[0]);
    let tick_ms = step.passed_ms() / five - step.change();
    let fits = step.ticks() == five && step.change() > 0.0 && (tick_ms + 0.01).fract() < 0.02;
    let what = divides_by(five, tick_ms) + ". Or it only lacks a clamp: equal frames cannot tell";
    fault(fits && log.highest > 2.0, &what, "divide by the tick's length", FORMULA)
}

fn divides_by(divisor_ms: f64, tick_ms: f64) -> String {
    // A clock in whole milliseconds leaves the fit a little off.
    let divisor_ms = divisor_ms.round();
    let [divisor, tick, fast, slow] =
        [divisor_ms, tick_ms, tick_ms / divisor_ms, divisor_ms / tick_ms]
            .map(|it| (it * 10.0).round() / 10.0);
    let motion = match fast {
        4.0 => "four times too fast".into(),
        1.0.. => format!("{fast} times too fast"),
        0.0.. => format!("{slow} times too slowly"),
        _ => "backwards".into(),
    };
    format!("moves {motion} between ticks, so it divides by {divisor} ms where a tick lasts {tick}")
}

fn dropped_remainder(log: &Measures) -> Option<String> {
    let idle = &log.ticking(false).copied().collect::<Vec<Step>>();
    let (rate, meant) =
        (log.rate, 1000.0 * total(idle, Step::change) / total(idle, Step::passed_ms));
    let fits = rate < (1.0 - RATE_TOLERANCE) * meant
        && nearly_all(log.ticking(true), |it| it.to.value == 0.0)
        && nearly_all(idle, |it| {
            (1000.0 * it.change() / meant - it.passed_ms()).abs() <= log.slack_ms
        });
    let what = format!("drops the time left after a tick, so it runs at {rate:.0}, not {meant:.0}");
    fault(fits, &what, "keep it", WHILE)
}

fn if_for_while(log: &Measures) -> Option<String> {
    let due = |it: &Step| it.from.value + (it.passed_ms() - log.slack_ms) / log.tick_ms;
    let fits = (log.most_ticks == 1.0 && !log.is_on_ticks)
        && log.all().any(|it| due(it) > 2.0 && it.ticks() == 1.0 && it.to.value >= 1.0)
        && log.all().all(|it| it.ticks() == 1.0 || it.to.value <= 1.0 + TOLERANCE);
    let what = "runs one tick a frame at most, as with `if` for `while`, so long frames slow it";
    fault(fits, what, "run every tick that is due, since a clamp only hides this", WHILE)
}

/// The value passes 1 only in frames that reached the limit on ticks, and so left some still due.
fn unclamped(log: &Measures) -> Option<String> {
    let above = log.all().filter(|it| it.to.value > 1.0 + margin(log));
    let fits = log.most_ticks > 1.0 && nearly_all(above, |it| it.ticks() == log.most_ticks);
    let what = format!("has no clamp: its value reaches {:.1}, past the latest tick", log.highest);
    fault(fits, &what, "a long frame leaves ticks still due, so clamp it", CLAMP)
}

fn out_of_range(log: &Measures) -> Option<String> {
    let (lowest, highest) = (log.lowest, log.highest);
    let fits = lowest < -margin(log) || highest > 1.0 + margin(log);
    let what = format!("draws outside its last two ticks, from {lowest:.2} to {highest:.2}");
    fault(fits, &what, "make its value run from 0 to 1", FORMULA)
}

/// How far a right value may be outside its range.
fn margin(log: &Measures) -> f64 {
    TOLERANCE.max(CLOCK_SLACK_MS / log.tick_ms)
}

fn bad_recovery(log: &Measures) -> Option<String> {
    let allowed_ms = MAX_MADE_UP_MS.max((MAX_TICKS + 1) as f64 * log.tick_ms);
    let what = log.motion.stalls.iter().find_map(|stall| match cost_ms(stall) {
        [_, repaid_ms, _] if repaid_ms > allowed_ms => {
            Some("repays a stall in fast-forward".into())
        }
        [leap_ms, _, dropped_ms] if leap_ms > allowed_ms && dropped_ms < TOLERANCE * leap_ms => {
            Some(format!("has no limit on catching up: {} ticks in one frame", stall[0].ticks()))
        }
        _ => None,
    })?;
    fault(true, &what, "drop the time that a stall lost", DROP)
}
