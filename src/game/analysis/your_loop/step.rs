//! One frame of a log: how long it took, how far its picture moved, and its label.

use crate::game::analysis::capture::Sample;

/// What kind of frame a step is. Each has one label, which every figure and verdict reads.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    Steady,
    /// A frame that took clearly longer than usual.
    Hitch,
    /// A frame that pays back time which a hitch did not move by.
    Payback,
    /// A frame of slow motion, or of any other spell at another speed than the game's usual one.
    SpeedChange,
    /// A hitch of over a quarter of a second, which a right loop does not make up.
    Stall,
    /// A frame that catches up after a stall, a pause or the start of the log.
    Recovery,
    /// A frame of a pause or a hit-stop, or the frame on either side of one.
    Pause,
    /// On `x`: a frame outside the straight flights, as at a bounce or a new serve.
    Turn,
}

/// What happened from one row to a later one.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub from: &'a Sample,
    pub to: &'a Sample,
    pub label: Label,
    /// Whether the next row repeats `to`.
    pub is_repeated: bool,
    /// The milliseconds that one unit of movement stands for: a tick, or a unit of `x`.
    pub unit_ms: f64,
    /// The game's speed in this frame, as a share of its usual speed.
    pub speed: f32,
    /// The time that this frame need not move by, since it was paused, dropped or paid back later.
    /// It is negative in a frame that pays time back.
    pub excused_ms: f64,
}

impl<'a> Step<'a> {
    /// Rows that repeat the one before make no step: a fast loop on a clock in whole milliseconds
    /// has many.
    pub fn all(samples: &'a [Sample]) -> Vec<Self> {
        let state = |row: &Sample| (row.now_ms, row.ticks_so_far, row.value);
        let same_rows = || samples.chunk_by(|a, b| state(a) == state(b));
        let step = |(from, to): (&'a [Sample], &'a [Sample])| Self {
            from: &from[0],
            to: &to[0],
            label: Label::Steady,
            is_repeated: to.len() > 1,
            unit_ms: 1.0,
            speed: 1.0,
            excused_ms: 0.0,
        };
        same_rows().zip(same_rows().skip(1)).map(step).collect()
    }

    pub fn is_judged(&self) -> bool {
        matches!(self.label, Label::Steady | Label::Hitch | Label::Payback | Label::SpeedChange)
    }

    pub fn is_steady(&self) -> bool {
        self.label == Label::Steady
    }

    pub fn passed_ms(&self) -> f64 {
        self.to.now_ms - self.from.now_ms
    }

    pub fn ticks(&self) -> f64 {
        self.to.ticks_so_far - self.from.ticks_so_far
    }

    /// The change in the interpolation value, or in `x`.
    pub fn change(&self) -> f64 {
        self.to.value - self.from.value
    }

    /// How far the picture moved, in ticks or in units of `x`.
    pub fn movement(&self) -> f64 {
        self.ticks() + self.change()
    }

    pub fn moved_ms(&self) -> f64 {
        self.movement() * self.unit_ms
    }

    /// The time that passed, at the game's speed in this frame.
    pub fn scaled_ms(&self) -> f64 {
        self.passed_ms() * f64::from(self.speed)
    }

    /// How much further the picture moved than it should have.
    pub fn error_ms(&self) -> f64 {
        self.moved_ms() - (self.scaled_ms() - self.excused_ms)
    }
}

pub fn total<'s, 'a: 's>(
    steps: impl IntoIterator<Item = &'s Step<'a>>,
    of: impl Fn(&Step<'a>) -> f64,
) -> f64 {
    steps.into_iter().map(of).sum()
}

/// The highest of the values minus the lowest.
pub fn spread(values: impl Iterator<Item = f64> + Clone) -> f64 {
    values.clone().fold(f64::MIN, f64::max) - values.fold(f64::MAX, f64::min)
}
