//! A log's frames, with their usual length and the precision to which they were logged.

use super::frame::Frame;
use super::shares::MOST;
use crate::game::analysis::capture::Sample;
use crate::game::math::percentile;
use std::array::from_fn;

/// The loop's clock or the log's may be in whole milliseconds.
pub const CLOCK_STEP_MS: f64 = 1.0;
/// A frame is long if it takes more than this many usual frames. A missed refresh makes it two.
const LONG: f64 = 1.5;
/// A right loop may drop all of a hitch that is longer than this.
const DROPPABLE_MS: f64 = 100.0;
/// A long frame that takes more than this is a stall.
pub const STALL_MS: f64 = crate::loops::port::MAX_BACKLOG_MS as f64;
/// In a step of this many units of rounding, what a smoothed clock adds is one unit or more.
const PRECISE_DIGITS: f64 = 15.0;
/// Finer rounding than this is too small to matter.
const FINEST_DIGIT: f64 = 1e-6;

pub struct Log<'a> {
    samples: &'a [Sample],
    /// Rows with the same time are one frame. A fast loop on a clock in milliseconds has many.
    pub frames: Vec<Frame<'a>>,
    /// The median frame's time.
    pub usual_ms: f64,
    /// The unit to which the values were rounded, and so the most by which a step can be off.
    pub rounding: f64,
    /// From the lowest place that the picture reaches to the highest.
    range: f64,
}

impl<'a> Log<'a> {
    /// Values are taken to be exact beyond `coarsest_digit`, however round they look.
    pub fn new(samples: &'a [Sample], coarsest_digit: f64) -> Self {
        let rows = || samples.chunk_by(|a, b| a.now_ms == b.now_ms).map(|same_time| &same_time[0]);
        let frames: Vec<Frame> =
            rows().zip(rows().skip(1)).map(|(from, to)| Frame { from, to }).collect();
        let usual_ms = percentile(frames.iter().map(Frame::took_ms), 50);
        let places = || samples.iter().map(|row| row.ticks_so_far + row.value);
        let range = places().fold(f64::MIN, f64::max) - places().fold(f64::MAX, f64::min);
        Self { samples, frames, usual_ms, rounding: last_digit(samples, coarsest_digit), range }
    }

    /// The frames as the loop ran them, including those that took no time on the log's clock.
    pub fn rows(&self) -> impl Iterator<Item = Frame<'a>> + Clone {
        self.samples.windows(2).map(|pair| Frame { from: &pair[0], to: &pair[1] })
    }

    /// Each `N` rows that come one after another.
    pub fn runs_of_rows<const N: usize>(&self) -> impl Iterator<Item = [Frame<'a>; N]> {
        let frames =
            |run: &'a [Sample]| from_fn(|row| Frame { from: &run[row], to: &run[row + 1] });
        self.samples.windows(N + 1).map(frames)
    }

    pub fn is_long(&self, frame: &Frame) -> bool {
        frame.took_ms() > LONG * self.usual_ms + CLOCK_STEP_MS
    }

    pub fn is_droppable(&self, frame: &Frame) -> bool {
        self.is_long(frame) && frame.took_ms() > DROPPABLE_MS
    }

    pub fn is_a_stall(&self, frame: &Frame) -> bool {
        self.is_long(frame) && frame.took_ms() > STALL_MS
    }

    /// Whether the picture crossed most of its range at once, as when it wraps round.
    pub fn is_a_wrap(&self, frame: &Frame) -> bool {
        frame.distance() > MOST * self.range
    }

    pub fn is_precise(&self) -> bool {
        self.distance(50) >= PRECISE_DIGITS * self.rounding
    }

    /// This percentile of the steps in which something moved.
    pub fn distance(&self, percent: usize) -> f64 {
        percentile(self.frames.iter().filter(|it| !it.is_still()).map(Frame::distance), percent)
    }
}

/// The largest power of ten of which every value is a multiple.
fn last_digit(samples: &[Sample], coarsest: f64) -> f64 {
    let is_whole = |number: f64| (number - number.round()).abs() < 1e-3;
    let mut digit = coarsest;
    while digit > FINEST_DIGIT && !samples.iter().all(|row| is_whole(row.value / digit)) {
        digit /= 10.0;
    }
    // A step of one digit must not seem larger than that, once it has been through a subtraction.
    digit * (1.0 + 1e-6)
}
