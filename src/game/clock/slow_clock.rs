//! A clock that can be paused, slowed down and stepped. The loops see only this clock's time, so
//! they have nothing to catch up on after a pause.

use crate::game::math::cycle;
use std::time::Duration;

const SLOWDOWNS: [u32; 3] = [1, 5, 25];

#[derive(Clone)]
pub struct SlowClock {
    now: Duration,
    pub paused: bool,
    /// How many real seconds one second of this clock lasts.
    pub slowdown: u32,
}

impl SlowClock {
    pub const START: Self = Self { now: Duration::ZERO, paused: false, slowdown: 1 };

    pub fn now(&self) -> Duration {
        self.now
    }

    /// Lets `real` time pass, and returns how much of it this clock saw.
    pub fn advance(&mut self, real: Duration) -> Duration {
        let scaled = if self.paused { Duration::ZERO } else { real / self.slowdown };
        self.now += scaled;
        scaled
    }

    pub fn seek(&mut self, time: Duration) {
        self.now = time;
    }

    pub fn change_speed(&mut self) {
        self.slowdown = self.next_slowdown();
    }

    pub fn next_slowdown(&self) -> u32 {
        cycle(&SLOWDOWNS, self.slowdown, 1)
    }

    /// Whether frames pass slowly enough to look at the ticks behind them.
    pub fn is_slowed(&self) -> bool {
        self.paused || self.slowdown > 1
    }

    /// A single step: moves on to `time` and stays there.
    pub fn step_to(&mut self, time: Duration) {
        self.now = self.now.max(time);
        self.paused = true;
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::clock::{from_millis, to_millis};

    #[test]
    fn pause_slow_motion_and_single_step_decide_how_much_time_passes() {
        let mut clock = SlowClock::START;
        clock.advance(from_millis(10.0));
        clock.slowdown = 4;
        clock.advance(from_millis(10.0));
        assert_eq!(to_millis(clock.now()), 12.5);
        clock.step_to(from_millis(20.0));
        clock.advance(Duration::from_secs(3600));
        assert_eq!(to_millis(clock.now()), 20.0);
    }
}
