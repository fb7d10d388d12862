//! The loop of "Rock steady frame rates with raylib", by The Developer's Cry.

use super::Host;
use std::time::Duration;

/// The length of a tick: 200 ticks a second.
pub const STEP: Duration = Duration::from_millis(5);
/// The most time that one frame may add; the rest of a stall is dropped.
pub(crate) const MAX_FRAME: Duration = Duration::from_millis(250);

/// What the loop remembers between frames. Start from the default: the first call starts the clock.
#[derive(Clone, Debug, Default)]
pub struct State {
    last_frame: Option<Duration>,
    pub(crate) unsimulated: Duration,
}

impl State {
    pub(crate) const fn at(last_frame: Duration, unsimulated: Duration) -> Self {
        Self { last_frame: Some(last_frame), unsimulated }
    }

    pub(crate) fn since_last_frame(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_frame.unwrap_or(now))
    }
}

/// Adds up the time that has passed, runs a tick for each whole step, and draws the remainder.
pub fn game_loop(state: &mut State, host: &mut impl Host) {
    let now = host.elapsed();
    state.unsimulated += state.since_last_frame(now).min(MAX_FRAME);
    state.last_frame = Some(now);

    while state.unsimulated >= STEP {
        host.update();
        state.unsimulated -= STEP;
    }

    host.draw(state.unsimulated.div_duration_f32(STEP));
}
