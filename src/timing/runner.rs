//! Calls whichever loop was chosen.

use super::{Loop, Timing};
use crate::loops::{Host, accumulator, article, naive, port};
use std::time::Duration;

const TICK_DELAY: Duration = Duration::from_millis(port::TICK_DELAY_MS as u64);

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

    /// A loop that takes over a running match. Its clock's zero is the end of the latest tick.
    pub fn taking_over(timing: Timing) -> Self {
        let next_tick = (timing.step() - TICK_DELAY).as_millis() as i64;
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

    /// How much of the next tick, which is `step` long, has passed by `now`.
    pub fn overstep(&self, now: Duration, step: Duration) -> Duration {
        match self {
            Self::Port { next_tick } | Self::Article { next_tick } => {
                let next_tick_runs = Duration::from_millis(*next_tick as u64) + TICK_DELAY;
                step.saturating_sub(next_tick_runs.saturating_sub(now))
            }
            Self::Accumulator(state) => state.unsimulated + state.since_last_frame(now),
            Self::Naive => Duration::ZERO,
        }
    }

    /// The time that has passed by `now` and that the loop has yet to simulate.
    pub fn backlog(&self, now: Duration) -> Duration {
        match self {
            Self::Port { next_tick } | Self::Article { next_tick } => {
                now.saturating_sub(Duration::from_millis(*next_tick as u64))
            }
            Self::Accumulator(state) => state.unsimulated,
            Self::Naive => Duration::ZERO,
        }
    }
}
