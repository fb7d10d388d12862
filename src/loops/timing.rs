//! Which loop runs, and how its frames are drawn.

use super::{accumulator, port};
use crate::choice::Choice;
use crate::clock::Passed;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Loop {
    #[default]
    Port,
    Article,
    Accumulator,
}

impl Choice for Loop {
    const ALL: &'static [Self] = &[Self::Port, Self::Article, Self::Accumulator];

    fn name(self) -> &'static str {
        match self {
            Self::Port => "port",
            Self::Article => "article",
            Self::Accumulator => "accumulator",
        }
    }
}

impl Loop {
    /// The article reads the raw clock, and so does its loop here.
    pub fn reads_raw_clock(self) -> bool {
        self == Self::Article
    }

    pub fn sees(self, passed: Passed) -> Duration {
        if self.reads_raw_clock() { passed.raw } else { passed.seen }
    }
}

/// How a frame is drawn when it falls between two ticks.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Between {
    /// The latest tick, as it is.
    Hold,
    /// Part of the way through the latest tick: smooth, but a tick old.
    Blend,
    /// Part of the way through the coming tick, run on a copy of the match.
    Predict,
}

impl Choice for Between {
    const ALL: &'static [Self] = &[Self::Hold, Self::Blend, Self::Predict];

    fn name(self) -> &'static str {
        match self {
            Self::Hold => "hold",
            Self::Blend => "blend",
            Self::Predict => "predict",
        }
    }
}

/// A loop, and what is made of its interpolation value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub kind: Loop,
    /// `None` leaves it to the loop.
    pub chosen_between: Option<Between>,
}

impl Timing {
    pub const fn of(kind: Loop) -> Self {
        Self { kind, chosen_between: None }
    }

    pub const fn with(self, between: Between) -> Self {
        Self { chosen_between: Some(between), ..self }
    }

    pub fn between(self) -> Between {
        let usual = if self.kind == Loop::Port { Between::Predict } else { Between::Blend };
        self.chosen_between.unwrap_or(usual)
    }

    /// The game time that one tick covers.
    pub fn step(self) -> Duration {
        match self.kind {
            Loop::Port | Loop::Article => Duration::from_millis(port::TICK_MS as u64),
            Loop::Accumulator => accumulator::STEP,
        }
    }

    /// The value to draw with. A held frame shows the whole of the latest tick.
    pub fn alpha(self, interpolation: f32) -> f32 {
        if self.between() == Between::Hold { 1.0 } else { interpolation }
    }
}
