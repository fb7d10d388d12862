//! Game time. Pause and slow motion live here, so no loop knows of them and none bursts after one.

use std::time::Duration;

/// The time since the last frame, by two clocks.
#[derive(Clone, Copy, Debug, Default)]
pub struct Passed {
    /// Between the moments at which the two frames began.
    pub raw: Duration,
    /// Between the moments at which they are seen, as nearly as that is known.
    pub seen: Duration,
}

impl Passed {
    pub const fn exactly(time: Duration) -> Self {
        Self { raw: time, seen: time }
    }
}

pub struct Clock {
    now: Duration,
    pub paused: bool,
    /// How many real seconds one second of this clock lasts.
    pub slowdown: u32,
}

impl Clock {
    pub const START: Self = Self { now: Duration::ZERO, paused: false, slowdown: 1 };

    pub fn now(&self) -> Duration {
        self.now
    }

    /// Lets `real` time pass, and returns how much of it this clock saw.
    pub fn advance(&mut self, real: Duration) -> Duration {
        let seen = if self.paused { Duration::ZERO } else { real / self.slowdown };
        self.now += seen;
        seen
    }

    pub fn rewind(&mut self) {
        self.now = Duration::ZERO;
    }

    /// A single step: moves on to `time` and stays there.
    pub fn step_to(&mut self, time: Duration) {
        self.now = self.now.max(time);
        self.paused = true;
    }
}

/// A duration in milliseconds, with its fraction.
pub fn to_millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// The inverse of [`to_millis`], to the nearest nanosecond.
pub fn from_millis(millis: f64) -> Duration {
    Duration::from_nanos((millis * 1e6).round() as u64)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pause_slow_motion_and_single_step_decide_how_much_time_passes() {
        let mut clock = Clock::START;
        clock.advance(from_millis(10.0));
        clock.slowdown = 4;
        clock.advance(from_millis(10.0));
        assert_eq!(to_millis(clock.now()), 12.5);
        clock.step_to(from_millis(20.0));
        clock.advance(Duration::from_secs(3600));
        assert_eq!(to_millis(clock.now()), 20.0);
    }
}
