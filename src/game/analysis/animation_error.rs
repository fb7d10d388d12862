//! PresentMon's animation error: the time by which the picture advanced between two frames that
//! were shown, minus the time between their appearances.
//!
//! The time between two appearances is the time between the frames' starts, plus the change in
//! their latency. So the animation error is the loop's own error since the last frame that was
//! shown, minus that change in latency.

use crate::game::analysis::capture::Shown;
use crate::game::math::Mean;

#[derive(Clone, Copy, Default)]
pub struct AnimationError {
    last_latency_ms: Option<f64>,
    loop_error_ms: f64,
    squared: Mean,
}

impl AnimationError {
    /// `loop_error_ms` is this frame's error against the loop's own clock.
    pub fn add(&mut self, shown: Shown, loop_error_ms: f64) {
        self.loop_error_ms += loop_error_ms;
        let Shown::At { latency_ms, .. } = shown else { return };
        let latency_ms = f64::from(latency_ms);
        let loop_error_ms = std::mem::take(&mut self.loop_error_ms);
        if let Some(last_latency_ms) = self.last_latency_ms.replace(latency_ms) {
            let error_ms = loop_error_ms - (latency_ms - last_latency_ms);
            self.squared.add(error_ms * error_ms, 1.0);
        }
    }

    /// `None` if the capture does not say when its frames were shown.
    pub fn rms_ms(&self) -> Option<f64> {
        self.squared.get().map(f64::sqrt)
    }
}
