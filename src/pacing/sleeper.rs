//! Waits for an exact moment.
//!
//! A sleep ends late, by an amount that depends on the system. So the sleeper learns the usual
//! overshoot, wakes that much early, and spins for the rest.

use std::time::Duration;

/// The time spent spinning, beyond what sleeps usually overshoot by.
const SPIN_TIME: Duration = Duration::from_micros(150);
/// Windows and macOS overshoot by up to about this much.
const MAX_OVERSHOOT: Duration = Duration::from_millis(2);
/// The estimate rises by this after a longer overshoot, and falls by a tenth of it after a shorter
/// one. So it settles where one sleep in eleven is longer, and a rare long one costs no CPU.
const OVERSHOOT_STEP: Duration = Duration::from_micros(100);

#[derive(Clone, Debug, Default)]
pub struct Sleeper {
    usual_overshoot: Duration,
}

impl Sleeper {
    /// Learns the overshoot afresh, from above, so that waits are on time meanwhile.
    pub fn assume_the_worst(&mut self) {
        self.usual_overshoot = MAX_OVERSHOOT;
    }

    pub fn wait_until(
        &mut self,
        moment: Duration,
        mut clock: impl FnMut() -> Duration,
        sleep: impl FnOnce(Duration),
    ) {
        let start = clock();
        if let Some(length) = moment.checked_sub(start + self.usual_overshoot + SPIN_TIME) {
            sleep(length);
            self.learn(clock().saturating_sub(start + length));
        }
        while clock() < moment {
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
