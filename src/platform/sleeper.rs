//! Waiting for an exact moment. A sleep overshoots, so the last of a wait is spent awake.

use std::time::{Duration, Instant};

/// The time spent awake, beyond what sleeps usually overshoot by.
const SPIN_TIME: Duration = Duration::from_micros(150);
/// Windows and macOS overshoot by up to about this much.
const MAX_OVERSHOOT: Duration = Duration::from_millis(2);
/// The estimate rises by this much after a longer overshoot, and falls by a tenth of it after a
/// shorter. So it settles where one sleep in eleven is longer, and a rare long one costs no CPU.
const OVERSHOOT_STEP: Duration = Duration::from_micros(100);

#[derive(Default)]
pub struct Sleeper {
    usual_overshoot: Duration,
}

impl Sleeper {
    pub fn wait_until(&mut self, moment: Instant) {
        let now = Instant::now();
        let wait = moment.saturating_duration_since(now);
        if let Some(sleep) = wait.checked_sub(self.usual_overshoot + SPIN_TIME) {
            std::thread::sleep(sleep);
            self.learn(now.elapsed().saturating_sub(sleep));
        }
        while Instant::now() < moment {
            std::hint::spin_loop();
        }
    }

    fn learn(&mut self, overshoot: Duration) {
        self.usual_overshoot = if overshoot > self.usual_overshoot {
            (self.usual_overshoot + OVERSHOOT_STEP).min(MAX_OVERSHOOT)
        } else {
            self.usual_overshoot.saturating_sub(OVERSHOOT_STEP / 10)
        };
    }
}
