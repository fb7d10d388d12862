//! The time between two frames, and durations as milliseconds.

use std::time::Duration;

/// The time since the previous frame, by two clocks.
#[derive(Clone, Copy, Debug, Default)]
pub struct FrameDelta {
    /// Between the moments at which the two frames began.
    pub raw: Duration,
    /// Between the moments at which they reach the screen, as far as the pacer can tell.
    pub seen: Duration,
}

impl FrameDelta {
    pub const fn exactly(time: Duration) -> Self {
        Self { raw: time, seen: time }
    }
}

pub fn to_millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// Rounds to the nearest nanosecond.
pub fn from_millis(millis: f64) -> Duration {
    Duration::from_nanos((millis * 1e6).round() as u64)
}
