//! Faults in what the interpolation formula divides by.
//!
//! Whatever the divisor, a frame's time is `tick_ms * ticks + divisor_ms * change in value`.

use super::Evidence;
use super::evidence::TOLERANCE;
use crate::game::analysis::MIN_FRAMES;
use crate::game::analysis::your_loop::frame::Frame;
use crate::game::analysis::your_loop::log::CLOCK_STEP_MS;
use crate::game::analysis::your_loop::shares::nearly_all;
use crate::loops::port::MAX_TICKS;

#[derive(Clone, Copy)]
struct Formula {
    tick_ms: f64,
    divisor_ms: f64,
}

impl Formula {
    fn miss_ms(self, frame: &Frame) -> f64 {
        (self.tick_ms * frame.ticks() + self.divisor_ms * frame.change() - frame.took_ms()).abs()
    }

    fn describe(self) -> String {
        // A clock in whole milliseconds leaves the fit a little off.
        let divisor = self.divisor_ms.round();
        let to_a_tenth = |number: f64| (number * 10.0).round() / 10.0;
        let motion = match to_a_tenth(self.tick_ms / divisor) {
            4.0 => "four times too fast".into(),
            times @ 1.0.. => format!("{times} times too fast"),
            _ => format!("{} times too slowly", to_a_tenth(divisor / self.tick_ms)),
        };
        let tick = to_a_tenth(self.tick_ms);
        format!(
            "moves {motion} between ticks, so it divides by {divisor} ms where a tick lasts {tick}"
        )
    }
}

pub fn reversed_blend(evidence: &Evidence) -> Option<String> {
    let words = "blends the wrong way round, as with 1 - alpha: it moves backwards between ticks";
    wrong_formula(evidence).filter(|formula| formula.divisor_ms < 0.0).map(|_| words.into())
}

pub fn wrong_divisor(evidence: &Evidence) -> Option<String> {
    wrong_formula(evidence).map(Formula::describe)
}

/// Equal frames that each run five ticks fit any divisor, so the article's own is tried.
pub fn printed_formula(evidence: &Evidence) -> Option<String> {
    let (five, frame) = (MAX_TICKS as f64, evidence.steady().next()?);
    let tick_ms = frame.took_ms() / five - frame.change();
    let is_whole = (tick_ms - tick_ms.round()).abs() < 0.01;
    let runs_away = frame.ticks() == five && frame.change() > 0.0 && evidence.highest > 2.0;
    let words = Formula { tick_ms, divisor_ms: five }.describe();
    (runs_away && is_whole && fitted_formula(evidence).is_none())
        .then(|| words + ". Or it only lacks a clamp: equal frames cannot tell")
}

/// A value that may have been clamped says nothing of the formula.
fn unclamped_frames<'a>(evidence: &Evidence<'a>) -> impl Iterator<Item = Frame<'a>> {
    evidence.between(|frame| frame.to.value != 0.0 && frame.to.value != 1.0)
}

fn fitted_formula(evidence: &Evidence) -> Option<Formula> {
    let point = |frame: Frame| [frame.ticks(), frame.change(), frame.took_ms()];
    let [tick_ms, divisor_ms] = least_squares(unclamped_frames(evidence).map(point))?;
    Some(Formula { tick_ms, divisor_ms })
}

/// The formula that predicts the log, if that is clearly not the right one.
fn wrong_formula(evidence: &Evidence) -> Option<Formula> {
    let formula = fitted_formula(evidence)?;
    let frames = || unclamped_frames(evidence);
    let is_wrong = (formula.divisor_ms / formula.tick_ms - 1.0).abs() > TOLERANCE
        && formula.divisor_ms.abs() > CLOCK_STEP_MS / 2.0;
    let predicts = || nearly_all(frames(), |frame| formula.miss_ms(frame) <= evidence.slack_ms);

    // The right formula must do clearly worse, both in all and in more than a few frames.
    let misses_ms = || {
        frames()
            .map(|frame| (formula.miss_ms(&frame), evidence.error(&frame).abs() * evidence.tick_ms))
    };
    let is_better =
        |(miss_ms, right_miss_ms): &(f64, f64)| *right_miss_ms > CLOCK_STEP_MS.max(3.0 * miss_ms);
    let in_all = || misses_ms().fold((0.0, 0.0), |sum, miss| (sum.0 + miss.0, sum.1 + miss.1));
    let beats_the_right_one =
        || is_better(&in_all()) && misses_ms().filter(is_better).count() >= MIN_FRAMES;
    (is_wrong && predicts() && beats_the_right_one()).then_some(formula)
}

/// The `[a, b]` with which `a * x + b * y` is nearest to `z`, over the points `[x, y, z]`. `None`
/// if `x` and `y` keep one ratio, since then many fit.
fn least_squares(points: impl Iterator<Item = [f64; 3]>) -> Option<[f64; 2]> {
    let (mut xx, mut xy, mut yy, mut xz, mut yz) = (0.0, 0.0, 0.0, 0.0, 0.0);
    for [x, y, z] in points {
        xx += x * x;
        xy += x * y;
        yy += y * y;
        xz += x * z;
        yz += y * z;
    }
    let determinant = xx * yy - xy * xy;
    let (a, b) = ((xz * yy - yz * xy) / determinant, (yz * xx - xz * xy) / determinant);
    (determinant > 1e-6 * xx * yy).then_some([a, b])
}
