//! The frame limiter's schedule.

use std::time::Duration;

/// A delay longer than this is written off. A shorter one is repaid, to keep the mean rate.
const MAX_DEBT: Duration = Duration::from_millis(50);
/// The most by which a frame may come early to make up for a late one: too little to see.
const REPAYMENT: Duration = Duration::from_micros(60);

#[derive(Default)]
pub struct Limiter {
    /// When the latest frame was due on an unbroken schedule.
    due: Duration,
}

impl Limiter {
    /// When the next frame should begin, given when the latest one `began`.
    pub fn plan(&mut self, now: Duration, began: Duration, interval: Duration) -> Duration {
        self.due += interval;
        if now > self.due + MAX_DEBT {
            self.due = now;
        }
        let soonest = began + interval - REPAYMENT.min(interval / 8);
        self.due.max(soonest).max(now)
    }

    /// The next frame begins at once, and a later schedule starts from it.
    pub fn let_go(&mut self, now: Duration) -> Duration {
        self.due = now;
        now
    }
}
