//! One frame of a log: how long it took, and how far its picture moved.

use crate::game::analysis::capture::Sample;

/// What happened from one row to a later one.
#[derive(Clone, Copy)]
pub struct Frame<'a> {
    pub from: &'a Sample,
    pub to: &'a Sample,
}

impl Frame<'_> {
    pub fn took_ms(&self) -> f64 {
        self.to.now_ms - self.from.now_ms
    }

    pub fn ticks(&self) -> f64 {
        self.to.ticks_so_far - self.from.ticks_so_far
    }

    /// The change in the interpolation value, or in `x`.
    pub fn change(&self) -> f64 {
        self.to.value - self.from.value
    }

    /// How far the picture moved, in ticks or in units of `x`. It is negative for one direction.
    pub fn step(&self) -> f64 {
        self.ticks() + self.change()
    }

    pub fn distance(&self) -> f64 {
        self.step().abs()
    }

    pub fn speed(&self) -> f64 {
        self.step() / self.took_ms()
    }

    pub fn is_still(&self) -> bool {
        self.ticks() == 0.0 && self.change() == 0.0
    }

    /// The ticks that the game played. A value that has run past 0 or 1 adds nothing to them.
    pub fn played(&self) -> f64 {
        self.ticks() + self.to.value.clamp(0.0, 1.0) - self.from.value.clamp(0.0, 1.0)
    }
}

pub fn total<'f, 'a: 'f>(
    frames: impl IntoIterator<Item = &'f Frame<'a>>,
    of: impl Fn(&Frame<'a>) -> f64,
) -> f64 {
    frames.into_iter().map(of).sum()
}
