//! Finds a wrong way of drawing between ticks, from positions alone.

use super::log::{CLOCK_SLACK_MS, Log, Rounding};
use super::step::Step;
use crate::game::math::mean;
use crate::loops::port::MAX_TICKS;

/// The tick's length is searched for on this many frames.
const SEARCHED_FRAMES: usize = 1000;
/// With so many lengths to try, one comes near any judder by chance. So a formula is named only if
/// it misses by less than this share of the judder.
const MAX_SHARE_MISSED: f64 = 0.03;

#[derive(Clone, Copy)]
struct Formula {
    divisor_ms: f64,
    words: &'static str,
}

const FORMULAS: [Formula; 2] = [
    Formula {
        divisor_ms: f64::INFINITY,
        words: "moves only by whole ticks.\n  Repair: blend the last two ticks",
    },
    Formula {
        divisor_ms: MAX_TICKS as f64,
        words: "has the article's slip.\n  Repair: divide by the tick's length, not by 5",
    },
];

/// A steady frame, at the speed of the straight line through its flight.
struct Move {
    passed_ms: f64,
    moved_ms: f64,
    rounding_ms: f64,
}

impl Formula {
    /// How far a frame's movement is from what this formula gives. The frame ran the whole ticks
    /// that fit in its time, or one more.
    fn miss_ms(self, tick_ms: f64, frame: &Move) -> f64 {
        let (speed, due) = (tick_ms / self.divisor_ms, frame.passed_ms / tick_ms);
        let predicted_ms = |ticks: f64| tick_ms * (ticks + speed * (due - ticks));
        let miss_ms = |ticks: f64| (predicted_ms(ticks) - frame.moved_ms).abs();
        (miss_ms(due.floor()).min(miss_ms(due.ceil())) - frame.rounding_ms).max(0.0)
    }
}

/// Whole values of `x` may be rounded, or they may be exact, as when a tick moves by three pixels.
pub fn find(log: &Log) -> Option<String> {
    let exact = Rounding { value: 0.0, ..log.rounding };
    best_fit(log, exact).or_else(|| best_fit(log, log.rounding))
}

/// Tries each formula at 10 to 240 ticks a second, with exact ticks and in whole milliseconds.
fn best_fit(log: &Log, rounding: Rounding) -> Option<String> {
    let moves = log.stretches().flat_map(|flight| steady_moves(flight, rounding));
    let moves: Vec<Move> = moves.take(SEARCHED_FRAMES).collect();
    let exact_ms = (10..=240).map(|rate| 1000.0 / f64::from(rate));
    let lengths_ms = exact_ms.flat_map(|tick_ms| [tick_ms, tick_ms.floor()]);
    let tries = lengths_ms.flat_map(|tick_ms| FORMULAS.map(|formula| (formula, tick_ms)));
    let with_misses = tries.map(|(formula, tick_ms)| {
        let misses_ms: f64 = moves.iter().map(|frame| formula.miss_ms(tick_ms, frame)).sum();
        (misses_ms, formula, tick_ms)
    });
    let (misses_ms, formula, tick_ms) = with_misses.min_by(|a, b| a.0.total_cmp(&b.0))?;

    let judder_ms: f64 = moves.iter().map(|it| (it.moved_ms - it.passed_ms).abs()).sum();
    let rounding_ms = mean(moves.iter().map(|frame| frame.rounding_ms))?;
    // A tick that is hardly longer than the rounding fits anything.
    let fits =
        tick_ms > 4.0 * CLOCK_SLACK_MS.max(rounding_ms) && misses_ms < MAX_SHARE_MISSED * judder_ms;
    let rate = 1000.0 / tick_ms;
    fits.then(|| format!("\nAt about {rate:.0} ticks a second, it {}.", formula.words))
}

fn steady_moves(flight: &[Step], rounding: Rounding) -> Vec<Move> {
    // Judder puts the two ends of a flight off, so its speed is taken from every point.
    let speed = least_squares_slope(flight.iter().map(|step| (step.to.now_ms, step.to.value)));
    let as_move = |step: &Step| Move {
        passed_ms: step.passed_ms(),
        moved_ms: step.change() / speed,
        rounding_ms: rounding.of_movement_ms(step),
    };
    flight.iter().filter(|step| step.is_steady() && speed.is_normal()).map(as_move).collect()
}

fn least_squares_slope(points: impl Iterator<Item = (f64, f64)> + Clone) -> f64 {
    let middle = mean(points.clone().map(|(x, _)| x)).unwrap_or_default();
    let covariance: f64 = points.clone().map(|(x, y)| (x - middle) * y).sum();
    let variance: f64 = points.map(|(x, _)| (x - middle).powi(2)).sum();
    covariance / variance
}
