//! Sets each long frame against the frames on its two sides, to see what became of its time.

use super::around::{Around, PAYBACK_FRAMES, SIDE_FRAMES, Trend};
use super::beat::OFF_BEAT;
use super::frame::Frame;
use super::log::{CLOCK_STEP_MS, Log};
use super::shares::SEVERAL;
use std::ops::Range;

/// A right loop may cap a frame's time at 50 ms, which a log may show as a little less.
pub const LOWEST_CAP_MS: f64 = 48.0;
/// A right loop drops no more than this share of all its time.
const MAX_SHARE_DROPPED: f64 = 0.1;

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
            if log.is_long(&run[0]) {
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

    /// Whether a smoothed clock is still making up for some hitch in this frame.
    pub fn are_being_paid_back(&self, index: usize) -> bool {
        let earlier = &self.0[..self.0.partition_point(|hitch| hitch.index <= index)];
        let mut recent = earlier.iter().rev().take_while(|it| index - it.index <= PAYBACK_FRAMES);
        recent.any(|hitch| hitch.outcome == Outcome::PaidBack)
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
    let Some(around) = Around::of(log, &run) else { return Vec::new() };
    let speed = around.least_speed(log);
    // The long step comes a frame early or late if the time is logged at the other end of the frame.
    let steps = log.frames[run.start - 1..=run.end].iter().map(Frame::distance);
    let longest_step = steps.fold(0.0, f64::max);
    let played_ms = (longest_step + log.rounding) / speed + CLOCK_STEP_MS;
    let shorter_side = around.nearest.map(Frame::distance).into_iter().fold(f64::MAX, f64::min);
    let is_longer = longest_step > shorter_side + 2.0 * log.rounding;
    let trend = around.trend(log.rounding);

    let judge = |index: usize| {
        let frame = &log.frames[index];
        let missed_ms = frame.took_ms() - played_ms;
        let owed = frame.took_ms() * speed - longest_step;
        let least_payback = owed * SIDE_FRAMES as f64 / PAYBACK_FRAMES as f64;
        let outcome = if missed_ms <= OFF_BEAT * log.usual_ms {
            // At a crawl, rounding lets any step seem long enough.
            is_longer.then_some(Outcome::Kept)?
        } else if trend == Trend::JumpsUp {
            Outcome::PaidBack
        } else if played_ms >= LOWEST_CAP_MS || log.is_droppable(frame) {
            Outcome::Dropped
        } else if trend == Trend::Changing || log.rounding > least_payback {
            Outcome::Unclear
        } else {
            Outcome::Lost
        };
        Some(Hitch { index, outcome, missed_ms })
    };
    run.filter(|index| !log.is_a_stall(&log.frames[*index])).filter_map(judge).collect()
}
