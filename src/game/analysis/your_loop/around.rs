//! The frames on the two sides of a hitch: how fast they go, and whether they pay its time back.

use super::frame::{Frame, total};
use super::log::{CLOCK_STEP_MS, Log};
use std::ops::Range;

/// A side is this many frames.
pub const SIDE_FRAMES: usize = 4;
/// A smoothed clock pays a hitch back within this many frames.
pub const PAYBACK_FRAMES: usize = 16;
/// After one missed refresh, it then lengthens each step by twice this share or more.
const PAYBACK: f64 = 0.5 / PAYBACK_FRAMES as f64;

/// What the speed does from before a hitch to after it.
#[derive(Clone, Copy, PartialEq)]
pub enum Trend {
    Level,
    JumpsUp,
    /// It falls, or it rises all the way through.
    Changing,
}

/// In each pair, the first is before the hitch and the second after it.
pub struct Around<'a> {
    pub nearest: [&'a Frame<'a>; 2],
    sides: [&'a [Frame<'a>]; 2],
    beyond_the_sides: [&'a [Frame<'a>]; 2],
}

impl<'a> Around<'a> {
    /// `None` at a turn, a stop or an end of the log, where there is no one speed.
    pub fn of(log: &'a Log<'a>, hitch: &Range<usize>) -> Option<Self> {
        let mut earlier = log.frames[..hitch.start].rchunks(SIDE_FRAMES);
        let mut later = log.frames[hitch.end..].chunks(SIDE_FRAMES);
        let sides = [earlier.next()?, later.next()?];
        let beyond_the_sides = [earlier.next(), later.next()].map(Option::unwrap_or_default);
        let nearest = [sides[0].last()?, sides[1].first()?];
        let goes_on = nearest[0].step() * nearest[1].step() > 0.0;
        goes_on.then_some(Self { nearest, sides, beyond_the_sides })
    }

    /// The speed that both sides surely have.
    pub fn least_speed(&self, log: &Log) -> f64 {
        let least =
            |distance: f64, took_ms: f64| (distance - log.rounding) / (took_ms + CLOCK_STEP_MS);
        let of_side = |which: usize| {
            let (frame, side) = (self.nearest[which], self.sides[which]);
            // A frame may seem short only because the row before it was logged late.
            let frame_ms = frame.took_ms().max(log.usual_ms);
            // Rounding blurs a whole side less, but its speed may differ from the nearest frame's.
            let by_the_side = least(distance(side), total(side, Frame::took_ms));
            by_the_side.clamp(least(frame.distance(), frame_ms), frame.distance() / frame_ms)
        };
        of_side(0).min(of_side(1)).max(0.0)
    }

    pub fn trend(&self, rounding: f64) -> Trend {
        let ([before, after], [long_before, long_after]) = (self.sides, self.beyond_the_sides);
        let rises = |first: &[Frame], second: &[Frame]| {
            distance(second) > (1.0 + PAYBACK / 2.0) * distance(first) + rounding
        };
        // Single frames show a payback through jitter, and whole sides show it through rounding.
        let gains = |first: &[Frame], second: &[Frame]| {
            let pairs = first.chunks(1).flat_map(|a| second.chunks(1).map(move |b| (a, b)));
            pairs.chain([(first, second)]).any(|(a, b)| gains_on(a, b, rounding))
        };
        if rises(long_before, before) && rises(after, long_after) {
            Trend::Changing
        } else if gains(before, after) {
            Trend::JumpsUp
        } else if gains(after, before) {
            Trend::Changing
        } else {
            Trend::Level
        }
    }
}

fn distance(frames: &[Frame]) -> f64 {
    total(frames, Frame::distance)
}

/// Whether `second` goes both further and faster than `first`. On a plain clock it would go only as
/// fast, and with a fixed step only as far.
fn gains_on(first: &[Frame], second: &[Frame], rounding: f64) -> bool {
    let as_far = distance(first);
    let as_fast = as_far * total(second, Frame::took_ms) / total(first, Frame::took_ms);
    as_far > 0.0 && distance(second) - rounding > (1.0 + PAYBACK) * as_far.max(as_fast)
}
