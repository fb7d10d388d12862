//! Whether the steps ignore the clock: in every frame, or in every frame beyond some length.
//!
//! Neither makes a jerk, since a smoothed clock also takes nearly equal steps in unequal frames.

use super::frame::{Frame, total};
use super::hitches::LOWEST_CAP_MS;
use super::log::{CLOCK_STEP_MS, Log};
use super::shares::{SEVERAL, most, nearly_all};
use crate::game::math::percentile;

/// Steps that differ by less than this share differ only by a `float`'s rounding.
const SAME: f64 = 0.001;
/// Steps are added up over this many frames, so that rounding cannot hide what a smoothed clock
/// adds to each.
const SIDE_FRAMES: usize = 8;

/// Whether nearly every step equals the one before, and the odd frames change nothing.
/// `off_the_beat` are the indices of frames, in order.
pub fn are_equal(log: &Log, off_the_beat: &[usize]) -> bool {
    if !nearly_all(straight_pairs(log), |(a, b)| is_same(*a, *b, log.rounding)) {
        return false;
    }
    let odd_lines: Vec<u32> = off_the_beat.iter().map(|it| log.frames[*it].to.line).collect();
    let is_odd =
        |row: &Frame| log.is_droppable(row) || odd_lines.binary_search(&row.to.line).is_ok();
    let usual_step = percentile(straight_pairs(log).map(|(step, _)| step.abs()), 50);

    // Each run is an odd frame, its two sides, and one more frame at each end that shows no turn.
    let runs = log.runs_of_rows::<{ 2 * SIDE_FRAMES + 3 }>();
    let runs = runs.filter(|run| is_odd(&run[SIDE_FRAMES + 1]));
    let runs = runs.filter(|run| run.iter().all(|row| row.step() * run[0].step() > 0.0));
    !most(runs, |run| {
        let side = |first: usize| total(&run[first..first + SIDE_FRAMES], Frame::step);
        !is_same(run[SIDE_FRAMES + 1].distance(), usual_step, log.rounding)
            || !is_same(side(1), side(SIDE_FRAMES + 2), 2.0 * log.rounding)
    })
}

/// Whether nearly every step equals the one before, with no allowance for rounding.
pub fn are_identical(log: &Log) -> bool {
    nearly_all(straight_pairs(log), |(a, b)| is_same(*a, *b, 0.0))
}

/// Each step with the next, away from the turns and stops that cut a step short.
fn straight_pairs(log: &Log) -> impl Iterator<Item = (f64, f64)> {
    // A row that took no time is no stop. That it did not move shows that the clock is read.
    let has_stopped = |row: &Frame| row.is_still() && row.took_ms() > 0.0;
    let is_straight = move |rows: &[Frame; 4]| {
        rows.windows(2).all(|pair| pair[0].step() * pair[1].step() >= 0.0)
            && !rows.iter().any(has_stopped)
    };
    let steps = log.runs_of_rows().filter(is_straight).map(|[_, a, b, _]| (a.step(), b.step()));
    steps.filter(|steps| *steps != (0.0, 0.0))
}

/// The cap, if nearly every frame moves by its own time or by one cap, whichever is less, and that
/// cap is lower than a right loop's.
pub fn cap_ms(log: &Log) -> Option<f64> {
    let frames = || log.frames.iter().filter(|it| !it.is_still() && !log.is_droppable(it));
    let mut longest: Vec<&Frame> = log.frames.iter().filter(|frame| !frame.is_still()).collect();
    if longest.len() <= SEVERAL {
        return None;
    }
    let longest =
        longest.select_nth_unstable_by(SEVERAL, |a, b| b.took_ms().total_cmp(&a.took_ms())).0;
    let capped_step = percentile(longest.iter().map(|frame| frame.distance()), 50);
    let is_capped = |frame: &&Frame| is_same(frame.distance(), capped_step, log.rounding);

    // The frames that the cap leaves whole give the speed. With too few, the steps are just equal.
    let is_whole = |frame: &&Frame| frame.distance() < capped_step && !is_capped(frame);
    let speed = percentile(frames().filter(is_whole).map(|frame| frame.speed().abs()), 50);
    let (cap_ms, rounding_ms) = (capped_step / speed, log.rounding / speed);
    let is_cut_short =
        |frame: &&Frame| frame.took_ms() > cap_ms + 2.0 * (CLOCK_STEP_MS + rounding_ms);
    let is_predicted = |frame: &&Frame| {
        let miss_ms = frame.distance() / speed - frame.took_ms().min(cap_ms);
        miss_ms.abs() <= CLOCK_STEP_MS / 2.0 + rounding_ms
    };
    let fits = cap_ms < LOWEST_CAP_MS
        && log.is_precise()
        && longest.iter().all(is_cut_short)
        && !nearly_all(frames(), |frame| !is_whole(frame))
        && nearly_all(frames(), is_predicted)
        && nearly_all(frames().filter(is_cut_short), is_capped);
    fits.then_some(cap_ms)
}

pub fn is_same(a: f64, b: f64, slack: f64) -> bool {
    (a - b).abs() <= slack + SAME * a.abs()
}
