//! Waiting for an exact moment. A sleep overshoots, so the last of a wait is spent awake.

use std::time::{Duration, Instant};

/// The time spent awake, beyond what sleeps usually overshoot by.
const SPARE: Duration = Duration::from_micros(150);
/// Windows and macOS overshoot by up to about this much.
const MOST_OVERSHOOT: Duration = Duration::from_millis(2);
/// The estimate rises by this much after a longer overshoot, and falls by a tenth of it after a
/// shorter. So it settles where one sleep in eleven is longer, and a rare long one costs no CPU.
const RISE: Duration = Duration::from_micros(100);

#[derive(Default)]
pub struct Sleeper {
    usual_overshoot: Duration,
}

impl Sleeper {
    pub fn wait_until(&mut self, moment: Instant) {
        let now = Instant::now();
        let wait = moment.saturating_duration_since(now);
        if let Some(nap) = wait.checked_sub(self.usual_overshoot + SPARE) {
            std::thread::sleep(nap);
            self.learn(now.elapsed().saturating_sub(nap));
        }
        while Instant::now() < moment {
            std::hint::spin_loop();
        }
    }

    fn learn(&mut self, overshoot: Duration) {
        self.usual_overshoot = if overshoot > self.usual_overshoot {
            (self.usual_overshoot + RISE).min(MOST_OVERSHOOT)
        } else {
            self.usual_overshoot.saturating_sub(RISE / 10)
        };
    }
}
