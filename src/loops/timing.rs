//! Which loop runs, and how its frames are drawn.

use super::{accumulator, port};
use crate::choice::Choice;
use crate::clock::{Passed, to_millis};
use std::str::FromStr;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Loop {
    #[default]
    Port,
    Article,
    Accumulator,
    Naive,
}

impl Choice for Loop {
    const ALL: &'static [Self] = &[Self::Port, Self::Article, Self::Accumulator, Self::Naive];

    fn name(self) -> &'static str {
        match self {
            Self::Port => "port",
            Self::Article => "article",
            Self::Accumulator => "accumulator",
            Self::Naive => "naive",
        }
    }
}

impl Loop {
    /// Whether it has the article's gate, and so a tick rate and a catch-up cap to choose.
    pub fn has_a_gate(self) -> bool {
        matches!(self, Self::Port | Self::Article)
    }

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
    /// On from the latest tick in a straight line, whatever is in the way.
    Extrapolate,
}

impl Choice for Between {
    const ALL: &'static [Self] = &[Self::Hold, Self::Blend, Self::Predict, Self::Extrapolate];

    fn name(self) -> &'static str {
        match self {
            Self::Hold => "hold",
            Self::Blend => "blend",
            Self::Predict => "predict",
            Self::Extrapolate => "extrapolate",
        }
    }
}

/// The two numbers of the article's gate.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Gate {
    /// Ticks a second.
    pub tick_rate: i64,
    pub max_ticks: i64,
}

impl Gate {
    pub const AS_PRINTED: Self =
        Self { tick_rate: 1000 / port::TICK_MS, max_ticks: port::MAX_TICKS };

    /// Truncated, as C would: 29 ticks a second are 34 ms each.
    pub const fn tick_ms(self) -> i64 {
        1000 / self.tick_rate
    }
}

/// A loop, and what is made of its interpolation value.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub kind: Loop,
    /// `None` leaves it to the loop.
    pub chosen_between: Option<Between>,
    pub gate: Gate,
}

impl Timing {
    pub const fn of(kind: Loop) -> Self {
        Self { kind, chosen_between: None, gate: Gate::AS_PRINTED }
    }

    pub const fn with(self, between: Between) -> Self {
        Self { chosen_between: Some(between), ..self }
    }

    pub fn between(self) -> Between {
        match self.kind {
            // Its frames never fall between ticks.
            Loop::Naive => Between::Hold,
            Loop::Port => self.chosen_between.unwrap_or(Between::Predict),
            Loop::Article | Loop::Accumulator => self.chosen_between.unwrap_or(Between::Blend),
        }
    }

    /// The game time that one tick covers.
    pub fn step(self) -> Duration {
        match self.kind {
            Loop::Port | Loop::Article => Duration::from_millis(self.gate.tick_ms() as u64),
            Loop::Accumulator => accumulator::STEP,
            Loop::Naive => Duration::from_millis(port::TICK_MS as u64),
        }
    }

    /// The longest frame that the loop can fill with ticks.
    pub fn longest_frame(self) -> Duration {
        match self.kind {
            Loop::Port | Loop::Article => self.step() * self.gate.max_ticks as u32,
            Loop::Accumulator => accumulator::MAX_FRAME,
            Loop::Naive => self.step(),
        }
    }

    /// The value to draw with. A held frame shows the whole of the latest tick.
    pub fn alpha(self, interpolation: f32) -> f32 {
        if self.between() == Between::Hold { 1.0 } else { interpolation }
    }

    /// The milliseconds of game time from one picture to the next, given the ticks between them.
    pub fn advance(self, last_alpha: f32, ticks: u32, alpha: f32) -> f64 {
        let steps = f64::from(ticks) + f64::from(alpha) - f64::from(last_alpha);
        steps * to_millis(self.step())
    }

    /// Whether it changes how hard the game is, so that a match under it sets no record.
    pub fn is_an_experiment(self) -> bool {
        self.kind == Loop::Naive || self.gate != Gate::AS_PRINTED
    }
}

/// A loop's name, and if wanted a colon and a way to draw between ticks: `port:hold`.
impl FromStr for Timing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':') {
            None => Loop::from_name(text).map(Self::of),
            Some((kind, between)) => {
                Ok(Self::of(Loop::from_name(kind)?).with(Between::from_name(between)?))
            }
        }
    }
}
