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
    pub(super) unsimulated: Duration,
}

impl State {
    /// With the clock started at 0, and not at the first call.
    pub(super) const fn started() -> Self {
        Self { last_frame: Some(Duration::ZERO), unsimulated: Duration::ZERO }
    }

    /// The time since the last frame.
    pub(super) fn unbanked(&self, now: Duration) -> Duration {
        now.saturating_sub(self.last_frame.unwrap_or(now))
    }
}

/// Banks the time since the last frame, spends it in whole ticks, and draws the remainder.
pub fn game_loop(state: &mut State, host: &mut impl Host) {
    let now = host.elapsed();
    state.unsimulated += state.unbanked(now).min(MAX_FRAME);
    state.last_frame = Some(now);

    while state.unsimulated >= STEP {
        host.update();
        state.unsimulated -= STEP;
    }

    host.draw(state.unsimulated.div_duration_f32(STEP));
}
