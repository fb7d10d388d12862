//! Choosing among the loops at run time.

use super::{Host, accumulator, article, port};
use crate::choice::Choice;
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
    /// The game time that one tick covers.
    pub fn step(self) -> Duration {
        match self {
            Self::Port | Self::Article => Duration::from_millis(port::TICK_MS as u64),
            Self::Accumulator => accumulator::STEP,
        }
    }
}

/// A loop, and whether its interpolation value is used.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Timing {
    pub kind: Loop,
    pub interpolate: bool,
}

impl Timing {
    /// The value to draw with. Without interpolation, a frame shows the latest tick.
    pub fn alpha(self, interpolation: f32) -> f32 {
        if self.interpolate { interpolation } else { 1.0 }
    }
}

/// A loop together with what it remembers between frames.
#[derive(Clone)]
pub enum Runner {
    Port { next_tick: i64 },
    Article { next_tick: i64 },
    Accumulator(accumulator::State),
}

impl Runner {
    pub fn new(kind: Loop) -> Self {
        match kind {
            Loop::Port => Self::Port { next_tick: 0 },
            Loop::Article => Self::Article { next_tick: 0 },
            Loop::Accumulator => Self::Accumulator(accumulator::State::default()),
        }
    }

    pub fn run(&mut self, host: &mut impl Host) {
        match self {
            Self::Port { next_tick } => port::game_loop(next_tick, host),
            Self::Article { next_tick } => article::game_loop(next_tick, host),
            Self::Accumulator(state) => accumulator::game_loop(state, host),
        }
    }

    /// Time that has passed by `now`, and that the loop still means to simulate.
    pub fn owed(&self, now: Duration) -> Duration {
        match self {
            Self::Port { next_tick } | Self::Article { next_tick } => {
                now.saturating_sub(Duration::from_millis(*next_tick as u64))
            }
            Self::Accumulator(state) => state.unsimulated,
        }
    }
}
