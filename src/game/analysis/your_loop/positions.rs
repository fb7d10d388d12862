//! The verdict on a picture, from where something that moves at a steady speed was drawn.

use super::motion::{self, CLOCK_SLACK_MS, LONG_MS, Motion, Step, total};
use super::{Report, nearly_all};
use crate::game::analysis::Quality;
use crate::game::analysis::capture::Sample;
use crate::game::math::{mean, rms};
use crate::loops::port::MAX_TICKS;

/// A step of more than this share of the whole range is a wrap round, or a new serve.
const JUMP: f64 = 0.25;
/// Where motion is uneven, a flight's speed is itself off by up to this share.
const SPEED_ERROR: f64 = 0.05;
/// Each cause, with what its formula divides by.
const CAUSES: [(f64, &str); 2] = [
    (f64::INFINITY, "moves only by whole ticks.\n  Repair: blend the last two ticks"),
    (MAX_TICKS as f64, "has the article's slip.\n  Repair: divide by the tick's length, not by 5"),
];
const NO_CAUSE: &str = "The log does not show why. If the loop is right, check that the blend \
    starts from the previous tick's state, and not the previous frame's";

pub fn judge(samples: &[Sample]) -> Report {
    let mut steps = Step::all(samples);
    let frames = Quality::of(steps.iter().map(Step::passed_ms));
    let values = || samples.iter().map(|it| it.value);
    let range = values().fold(f64::MIN, f64::max) - values().fold(f64::MAX, f64::min);
    let hitch_ms = frames.hitch_threshold_ms();
    let stalls = steps.iter().filter(|it| it.passed_ms() > hitch_ms.max(LONG_MS)).count();

    let (stretches, pauses) = motion::unpaused(&mut steps, LONG_MS);
    let is_a_break = |it: &Step| it.change().abs() > JUMP * range || it.passed_ms() > hitch_ms;
    let stretches = stretches.into_iter().flat_map(|it| it.split_mut(is_a_break));
    let flights: Vec<&mut [Step]> = stretches.flat_map(flights).collect();
    let rounding = motion::rounding(samples, &[1.0, 0.1, 0.01]);
    let motion = Motion::of(&flights, &frames, rounding);
    let rounding_ms =
        rounding * mean(motion.steady.iter().map(|it| it.unit_ms.abs())).unwrap_or(0.0);
    let errors_ms = || motion.steady.iter().map(Step::error_ms);

    let why = if motion.is_too_short() {
        return Report::no_verdict(
            "x",
            "log some flights of half a second or more in one direction",
        );
    } else if motion.is_even() && rounding_ms > CLOCK_SLACK_MS.max(frames.percentile_ms(50) / 2.0) {
        return Report::no_verdict("x", "it is too coarse for its speed. Log it with decimals");
    } else if motion.is_even() {
        String::new()
    } else if motion.ignores_the_clock() {
        "\nIt moves equally far in every frame.\n  Repair: move it by the clock.".into()
    } else if let Some(cause) = cause(&motion.steady, 2.0 * CLOCK_SLACK_MS + rounding_ms) {
        cause
    } else if rms(errors_ms().zip(errors_ms().skip(1)).map(|(a, b)| a - b)) < rms(errors_ms()) {
        // Judder changes from frame to frame, and a speed changes slowly.
        return Report::no_verdict("x", "its speed changes. Log something that keeps its speed");
    } else {
        format!("\n{NO_CAUSE}.{}", motion.worst_frames())
    };
    let verdict = format!("Your motion is {}.{why}", motion.describe());
    let mut report = Report { figures: "How did x move?\n".into(), verdict };
    report.add_motion(&motion, pauses, stalls);
    report
}

/// The straight flights, each with its own speed. A frame belongs to one if `x` went the same way
/// in a whole span before it as in the span after, whichever way it went itself.
fn flights<'a>(steps: &'a mut [Step<'a>]) -> Vec<&'a mut [Step<'a>]> {
    let is_straight = |step: &Step| {
        let first = steps.partition_point(|it| it.from.now_ms < step.from.now_ms - LONG_MS);
        let last = steps.partition_point(|it| it.to.now_ms <= step.to.now_ms + LONG_MS) - 1;
        (step.from.value - steps[first].from.value) * (steps[last].to.value - step.to.value) > 0.0
            && first > 0
    };
    let mut straight = steps.iter().map(is_straight).collect::<Vec<bool>>().into_iter();
    let with_speed = |flight: &'a mut [Step<'a>]| {
        // The speed is that of the line of least squares.
        let middle_ms = mean(flight.iter().map(|it| it.to.now_ms))?;
        let spread = total(flight, |it| (it.to.now_ms - middle_ms).powi(2));
        let unit_ms = spread / total(flight, |it| (it.to.now_ms - middle_ms) * it.to.value);
        flight.iter_mut().for_each(|step| step.unit_ms = unit_ms);
        (total(flight, Step::passed_ms) > LONG_MS / 2.0 && unit_ms.is_finite()).then_some(flight)
    };
    steps.split_mut(|_| straight.next() == Some(false)).filter_map(with_speed).collect()
}

/// Tries each cause at 10 to 240 ticks a second. A frame ran one of two counts of ticks.
fn cause(steps: &[Step], slack_ms: f64) -> Option<String> {
    let miss_ms = |divisor_ms: f64, tick_ms: f64, step: &Step| {
        let (speed, due) = (tick_ms / divisor_ms, step.passed_ms() / tick_ms);
        let moved_ms = |ticks: f64| tick_ms * (ticks + speed * (due - ticks));
        let [a, b] = [due.floor(), due.ceil()].map(|it| (moved_ms(it) - step.moved_ms()).abs());
        a.min(b) - SPEED_ERROR * step.moved_ms().abs()
    };
    let lengths_ms =
        (10..=240).map(|rate| 1000.0 / f64::from(rate)).flat_map(|it| [it, it.floor()]);
    let misses = |((divisor_ms, _), tick_ms): &((f64, &str), f64)| {
        total(&steps[..steps.len().min(1000)], |it| miss_ms(*divisor_ms, *tick_ms, it))
    };
    let tries = lengths_ms.flat_map(|tick_ms| CAUSES.map(|cause| (cause, tick_ms)));
    let ((divisor_ms, words), tick_ms) = tries.min_by(|a, b| misses(a).total_cmp(&misses(b)))?;
    let uneven = steps.iter().filter(|it| it.error_ms().abs() > slack_ms);
    let is_predicted = |it: &&Step| miss_ms(divisor_ms, tick_ms, it) <= slack_ms / 2.0;
    let fits = tick_ms > 2.0 * slack_ms && nearly_all(uneven, is_predicted);
    fits.then(|| format!("\nAt about {:.0} ticks a second, it {words}.", 1000.0 / tick_ms))
}
