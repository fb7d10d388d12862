//! Calling whichever loop was chosen.

use super::{Host, Loop, Timing, accumulator, article, naive, port};
use std::time::Duration;

/// The strict `>` of the article's gate runs a tick this long after `next_tick`.
const GATE_DELAY: Duration = Duration::from_millis(1);

/// A loop together with what it remembers between frames.
#[derive(Clone)]
pub enum Runner {
    Port { next_tick: i64 },
    Article { next_tick: i64 },
    Accumulator(accumulator::State),
    Naive,
}

impl Runner {
    pub fn new(kind: Loop) -> Self {
        match kind {
            Loop::Port => Self::Port { next_tick: 0 },
            Loop::Article => Self::Article { next_tick: 0 },
            Loop::Accumulator => Self::Accumulator(accumulator::State::default()),
            Loop::Naive => Self::Naive,
        }
    }

    /// A loop that takes over a match: its clock starts at the end of the latest tick.
    pub fn taking_over(timing: Timing) -> Self {
        let next_tick = (timing.step() - GATE_DELAY).as_millis() as i64;
        match timing.kind {
            Loop::Port => Self::Port { next_tick },
            Loop::Article => Self::Article { next_tick },
            Loop::Accumulator => Self::Accumulator(accumulator::State::started()),
            Loop::Naive => Self::Naive,
        }
    }

    pub fn run(&mut self, host: &mut impl Host) {
        match self {
            Self::Port { next_tick } => port::game_loop(next_tick, host),
            Self::Article { next_tick } => article::game_loop(next_tick, host),
            Self::Accumulator(state) => accumulator::game_loop(state, host),
            Self::Naive => naive::game_loop(host),
        }
    }

    pub fn next_tick(&self) -> Option<i64> {
        match self {
            Self::Port { next_tick } | Self::Article { next_tick } => Some(*next_tick),
            Self::Accumulator(_) | Self::Naive => None,
        }
    }

    /// How far `now` is into the coming tick, which is `step` long.
    pub fn lead(&self, now: Duration, step: Duration) -> Duration {
        match self {
            Self::Port { next_tick } | Self::Article { next_tick } => {
                let gate_opens = Duration::from_millis(*next_tick as u64) + GATE_DELAY;
                step.saturating_sub(gate_opens.saturating_sub(now))
            }
            Self::Accumulator(state) => state.unsimulated + state.unbanked(now),
            Self::Naive => Duration::ZERO,
        }
    }

    /// Time that has passed by `now`, and that the loop still means to simulate.
    pub fn owed(&self, now: Duration) -> Duration {
        match self {
            Self::Port { next_tick } | Self::Article { next_tick } => {
                now.saturating_sub(Duration::from_millis(*next_tick as u64))
            }
            Self::Accumulator(state) => state.unsimulated,
            Self::Naive => Duration::ZERO,
        }
    }
}
