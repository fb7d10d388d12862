//! Calls whichever loop was chosen.

use super::{Loop, Timing};
use crate::loops::accumulator::{self, MAX_FRAME, STEP, State};
use crate::loops::{Host, article, naive, port};
use std::time::Duration;

const TICK_DELAY: Duration = Duration::from_millis(port::TICK_DELAY_MS as u64);

/// What a loop is given for one frame. This and its `Timing` are enough to repeat the frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct LoopInput {
    pub clock: Duration,
    /// When the next tick is due, on that clock.
    pub due: Duration,
}

/// A loop, and what it remembers between frames.
#[derive(Clone)]
pub struct Runner {
    kind: Loop,
    /// The state of `port` and `article`.
    pub next_tick: i64,
    accumulator: State,
}

impl Runner {
    pub fn new(kind: Loop) -> Self {
        Self { kind, next_tick: 0, accumulator: State::default() }
    }

    /// A loop that takes over a running match. Its clock's zero is the end of the latest tick.
    pub fn taking_over(timing: Timing) -> Self {
        let next_tick = (timing.step() - TICK_DELAY).as_millis() as i64;
        let accumulator = accumulator_at(Duration::ZERO, Duration::ZERO);
        Self { kind: timing.kind, next_tick, accumulator }
    }

    /// A loop in the state that `input` describes.
    pub fn restored(kind: Loop, input: LoopInput) -> Self {
        let backlog = (input.clock + STEP).saturating_sub(input.due);
        let delta = backlog.min(MAX_FRAME).min(input.clock);
        let accumulator = accumulator_at(input.clock - delta, backlog - delta);
        Self { kind, next_tick: input.due.as_millis() as i64, accumulator }
    }

    /// What the loop will be given if it runs at `clock`.
    pub fn input(&self, clock: Duration) -> LoopInput {
        let due = match self.kind {
            Loop::Port | Loop::Article => Duration::from_millis(self.next_tick as u64),
            Loop::Accumulator => clock + STEP - self.backlog(clock),
            Loop::Naive => clock,
        };
        LoopInput { clock, due }
    }

    pub fn run(&mut self, host: &mut impl Host) {
        match self.kind {
            Loop::Port => port::game_loop(&mut self.next_tick, host),
            Loop::Article => article::game_loop(&mut self.next_tick, host),
            Loop::Accumulator => accumulator::game_loop(&mut self.accumulator, host),
            Loop::Naive => naive::game_loop(host),
        }
    }

    /// How much of the next tick, which is `step` long, has passed by `now`.
    pub fn overstep(&self, now: Duration, step: Duration) -> Duration {
        let next_tick_runs = Duration::from_millis(self.next_tick as u64) + TICK_DELAY;
        match self.kind {
            Loop::Port | Loop::Article => step.saturating_sub(next_tick_runs.saturating_sub(now)),
            Loop::Accumulator | Loop::Naive => self.backlog(now),
        }
    }

    /// The time that has passed by `now` and that the loop has yet to simulate.
    pub fn backlog(&self, now: Duration) -> Duration {
        match self.kind {
            Loop::Port | Loop::Article => {
                now.saturating_sub(Duration::from_millis(self.next_tick as u64))
            }
            Loop::Accumulator => {
                let mut after = self.accumulator.clone();
                STEP * after.advance_to(now) + after.leftover()
            }
            Loop::Naive => Duration::ZERO,
        }
    }
}

/// The accumulator as a frame at `now` left it, with `leftover` still to simulate.
fn accumulator_at(now: Duration, leftover: Duration) -> State {
    let mut state = State::default();
    state.advance_to(now);
    state.advance(leftover);
    state
}
