//! The loop of "Rock steady frame rates with raylib", by The Developer's Cry, and its fixed-step
//! clock, which also works on its own.

use super::Host;
use std::time::Duration;

/// The length of a tick, unless [`State::with_step`] sets another: 200 ticks a second.
pub const STEP: Duration = Duration::from_millis(5);
/// The most time that one frame may add, unless [`State::with_max_frame`] sets another.
pub(crate) const MAX_FRAME: Duration = Duration::from_millis(250);
const ZERO_STEP: &str = "the accumulator's step must be longer than zero";

/// A fixed-step clock: the time that has passed, and that no tick has simulated yet.
///
/// Each frame, either call [`advance`](Self::advance) and run the ticks yourself, or give it to
/// [`game_loop`], whose first call starts the clock.
#[derive(Clone, Debug)]
pub struct State {
    step: Duration,
    max_frame: Duration,
    last_frame: Option<Duration>,
    leftover: Duration,
}

impl State {
    /// A state whose ticks are `step` long. For 60 Hz, give `Duration::from_secs(1) / 60`.
    ///
    /// # Panics
    ///
    /// If `step` is zero.
    pub const fn with_step(step: Duration) -> Self {
        assert!(!step.is_zero(), "{}", ZERO_STEP);
        Self { step, max_frame: MAX_FRAME, last_frame: None, leftover: Duration::ZERO }
    }

    /// Sets the most time that one frame may add, which is 250 ms otherwise. The rest of a longer
    /// frame is dropped, so that a stall is not followed by fast-forward.
    #[must_use]
    pub const fn with_max_frame(self, max_frame: Duration) -> Self {
        Self { max_frame, ..self }
    }

    /// Adds the time since the previous frame, and returns how many ticks to run now.
    pub fn advance(&mut self, delta: Duration) -> u32 {
        let nanos = self.leftover.as_nanos() + delta.min(self.max_frame).as_nanos();
        self.leftover = Duration::from_nanos((nanos % self.step.as_nanos()) as u64);
        (nanos / self.step.as_nanos()).try_into().unwrap_or(u32::MAX)
    }

    /// The same, given the time on a clock. The first call only notes that time.
    pub fn advance_to(&mut self, now: Duration) -> u32 {
        let last_frame = self.last_frame.replace(now).unwrap_or(now);
        self.advance(now.saturating_sub(last_frame))
    }

    /// The time that has passed and that no tick has simulated. It is less than a step.
    pub const fn leftover(&self) -> Duration {
        self.leftover
    }

    /// How much of the next tick has passed, from 0 to 1. Draw that far from the previous tick's
    /// state to the latest.
    pub fn interpolation(&self) -> f32 {
        self.leftover.div_duration_f32(self.step)
    }

    /// The length of a tick.
    pub const fn step(&self) -> Duration {
        self.step
    }

    /// Changes the length of a tick. The interpolation value is kept, so the picture does not jump.
    ///
    /// # Panics
    ///
    /// If `step` is zero.
    pub fn set_step(&mut self, step: Duration) {
        assert!(!step.is_zero(), "{ZERO_STEP}");
        self.leftover = step.mul_f64(self.leftover.div_duration_f64(self.step));
        self.step = step;
    }
}

impl Default for State {
    fn default() -> Self {
        Self::with_step(STEP)
    }
}

/// Adds up the time that has passed, runs a tick for each whole step, and then draws. The leftover
/// fraction of a step is the interpolation value.
///
/// One frame adds at most [250 ms](State::with_max_frame), so a stall is not followed by
/// fast-forward.
pub fn game_loop(state: &mut State, host: &mut (impl Host + ?Sized)) {
    for _ in 0..state.advance_to(host.elapsed()) {
        host.update();
    }
    host.draw(state.interpolation());
}
