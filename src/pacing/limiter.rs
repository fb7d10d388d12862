//! The frame limiter.
//!
//! Waiting one interval after each frame would lose time whenever a frame was late. Keeping to a
//! fixed schedule would follow a late frame with a burst. So the limiter keeps a schedule, and
//! returns to it gradually: each frame makes up a small fraction of the time that was lost.

/// The fraction of the lost time that one frame makes up.
const CATCH_UP_FRACTION: f64 = 1.0 / 16.0;
/// No frame is earlier than this fraction of an interval, so there is never a burst.
const MAX_CATCH_UP_FRACTION_OF_INTERVAL: f64 = 0.1;
/// A longer delay is a stall, and is not made up.
const MAX_DELAY_MS: f64 = 250.0;

#[derive(Clone, Debug, Default)]
pub struct Limiter {
    /// When the latest frame was due on the schedule.
    due_ms: f64,
}

impl Limiter {
    pub fn next_start_ms(&self, last_began_ms: f64, interval_ms: f64) -> f64 {
        let delay_ms = last_began_ms - self.due_ms;
        let max_catch_up_ms = interval_ms * MAX_CATCH_UP_FRACTION_OF_INTERVAL;
        last_began_ms + interval_ms - (delay_ms * CATCH_UP_FRACTION).min(max_catch_up_ms)
    }

    /// Notes a frame that begins at `now_ms`. `interval_ms` is `None` while nothing is limited.
    pub fn begin(&mut self, now_ms: f64, interval_ms: Option<f64>) {
        let on_schedule = interval_ms.map(|interval_ms| self.due_ms + interval_ms);
        let is_close = |due_ms: &f64| (0.0..=MAX_DELAY_MS).contains(&(now_ms - due_ms));
        self.due_ms = on_schedule.filter(is_close).unwrap_or(now_ms);
    }
}
