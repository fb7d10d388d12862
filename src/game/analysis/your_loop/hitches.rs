//! Sets each long frame against the frames on its two sides, to see what became of its time.

use super::frame::Frame;
use super::log::{CLOCK_STEP_MS, Log};
use super::shares::SEVERAL;
use std::ops::Range;

/// A right loop may cap a frame's time at 50 ms, which a log may show as a little less.
pub const LOWEST_CAP_MS: f64 = 48.0;
/// A right loop drops no more than this share of all its time.
const MAX_SHARE_DROPPED: f64 = 0.1;
/// A clock that is smoothed over 16 frames lengthens each by twice this share, after one lost frame.
const PAYBACK: f64 = 0.03;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Outcome {
    /// The game moved by the hitch's time, in that frame or the one beside it.
    Kept,
    /// The next frames began to make the time up, as on a smoothed clock.
    PaidBack,
    /// The time is gone, but a right loop may drop it.
    Dropped,
    Lost,
    /// The hitch moved too little, and rounding or a changing speed would hide a payback.
    Unclear,
}

pub struct Hitch {
    /// The frame's index.
    pub index: usize,
    pub outcome: Outcome,
    /// The time that it did not move by.
    missed_ms: f64,
}

pub struct Hitches(pub Vec<Hitch>);

impl Hitches {
    /// Stalls are left out, and so are hitches at a turn or a stop, where there is no one speed.
    pub fn of(log: &Log, off_the_beat: &[usize]) -> Self {
        let (mut hitches, mut start) = (Vec::new(), 0);
        for run in log.frames.chunk_by(|a, b| log.is_long(a) == log.is_long(b)) {
            let end = start + run.len();
            if log.is_long(&run[0]) && start > 0 && end < log.frames.len() {
                hitches.extend(judge_run(log, start..end));
            }
            start = end;
        }
        // A frame that keeps the beat was not long. Its row was only logged late.
        hitches.retain(|hitch| {
            log.is_droppable(&log.frames[hitch.index])
                || off_the_beat.binary_search(&hitch.index).is_ok()
        });
        Self(hitches)
    }

    pub fn with(&self, outcome: Outcome) -> impl Iterator<Item = &Hitch> {
        self.0.iter().filter(move |hitch| hitch.outcome == outcome)
    }

    pub fn count(&self, outcome: Outcome) -> usize {
        self.with(outcome).count()
    }

    /// Whether the hitches lose time as a rule, or drop more of it than a right loop does.
    pub fn lose_time(&self, log: &Log) -> bool {
        let [kept, paid, lost] =
            [Outcome::Kept, Outcome::PaidBack, Outcome::Lost].map(|it| self.count(it));
        // A cap keeps the hitches that are shorter than it, so those say little against one.
        let is_the_rule = lost >= SEVERAL && lost > 2 * paid + kept / 10;
        let dropped_ms: f64 = self.with(Outcome::Dropped).map(|hitch| hitch.missed_ms).sum();
        let running = log.frames.iter().filter(|frame| !log.is_a_stall(frame));
        let drops_too_much = self.count(Outcome::Dropped) >= SEVERAL.max(paid)
            && dropped_ms > MAX_SHARE_DROPPED * running.map(Frame::took_ms).sum::<f64>();
        is_the_rule || drops_too_much
    }

    pub fn may_be_paid_back(&self) -> bool {
        self.count(Outcome::PaidBack) > self.count(Outcome::Lost) / SEVERAL
    }

    /// Whether too many hitches may have lost time for the log to pass.
    pub fn are_in_doubt(&self) -> bool {
        let [kept, paid, lost, unclear] =
            [Outcome::Kept, Outcome::PaidBack, Outcome::Lost, Outcome::Unclear]
                .map(|it| self.count(it));
        SEVERAL * lost + unclear > kept + paid
    }
}

/// Judges long frames that come one after another, against the frames around them all.
fn judge_run(log: &Log, run: Range<usize>) -> Vec<Hitch> {
    let (earlier, later) = (&log.frames[..run.start], &log.frames[run.end..]);
    let sides = [&earlier[earlier.len() - 1], &later[0]];
    if sides[0].step() * sides[1].step() <= 0.0 {
        return Vec::new();
    }
    let least_speed = |side: &Frame| {
        (side.distance() - log.rounding).max(0.0)
            / (side.took_ms().max(log.usual_ms) + CLOCK_STEP_MS)
    };
    let speed = least_speed(sides[0]).min(least_speed(sides[1]));
    // The long step comes a frame early or late if the time is logged at the other end of the frame.
    let steps = log.frames[run.start - 1..=run.end].iter().map(Frame::distance);
    let played_ms = (steps.fold(0.0, f64::max) + log.rounding) / speed + CLOCK_STEP_MS;

    let (before, after) =
        (&earlier[earlier.len().saturating_sub(SEVERAL)..], &later[..later.len().min(SEVERAL)]);
    let gains = |first: &[Frame], second: &[Frame]| {
        first.iter().any(|a| second.iter().any(|b| gains_on(a, b, log.rounding)))
    };
    let speeds_up = is_rising(before, log.rounding) && is_rising(after, log.rounding);
    let is_paid_back = gains(before, after) && !speeds_up;
    let hides_a_payback =
        speeds_up || gains(after, before) || log.rounding > PAYBACK * sides[0].distance();
    let judge = |index: usize| {
        let took_ms = log.frames[index].took_ms();
        let outcome = if played_ms >= took_ms {
            Outcome::Kept
        } else if is_paid_back {
            Outcome::PaidBack
        } else if played_ms >= LOWEST_CAP_MS || log.is_droppable(&log.frames[index]) {
            Outcome::Dropped
        } else if hides_a_payback {
            Outcome::Unclear
        } else {
            Outcome::Lost
        };
        Hitch { index, outcome, missed_ms: took_ms - played_ms }
    };
    run.filter(|index| !log.is_a_stall(&log.frames[*index])).map(judge).collect()
}

/// Whether `second` goes both further and faster than `first`. On a plain clock it would go only as
/// fast, and with a fixed step only as far.
fn gains_on(first: &Frame, second: &Frame, rounding: f64) -> bool {
    let as_fast = first.distance() * second.took_ms() / first.took_ms();
    let as_before = first.distance().max(as_fast);
    !first.is_still() && second.distance() - rounding > (1.0 + PAYBACK) * as_before
}

fn is_rising(frames: &[Frame], rounding: f64) -> bool {
    frames.windows(2).all(|pair| pair[1].distance() > pair[0].distance() + rounding)
}
