//! The frame clock: the time that a game loop is given.
//!
//! While the refreshes are known, it advances by whole refreshes. The estimate of their period is
//! never exact, so the clock is also pulled towards real time, too gently to be seen.

use super::Frame;
use super::refresh::Refresh;
use std::time::Duration;

/// The fraction of its error that the clock corrects in each frame.
const PULL: f64 = 0.01;
/// The most by which a correction changes the clock's speed.
const MAX_SLEW: f64 = 0.005;
/// A larger error is cut to this at once.
const MAX_ERROR_MS: f64 = 30.0;

#[derive(Clone, Debug, Default)]
pub struct FrameClock {
    now_ms: f64,
    /// The refresh that the previous frame was for.
    last_refresh: Option<Refresh>,
}

impl FrameClock {
    /// For a frame that is meant for `refresh`.
    pub fn advance_to(&mut self, refresh: Refresh) -> Frame {
        let last = self.last_refresh.replace(refresh);
        let refreshes =
            last.map_or(1.0, |last| (refresh.time_ms - last.time_ms) / refresh.period_ms);
        // With vsync, a frame is seen at least one refresh after the one before.
        let step_ms = refreshes.round().max(1.0) * refresh.period_ms;
        self.advance(step_ms, refresh.time_ms - refresh.period_ms, PULL)
    }

    /// For a frame with no known refresh, which began at `real_ms`, `step_ms` after the last.
    pub fn advance_by(&mut self, step_ms: f64, real_ms: f64) -> Frame {
        self.last_refresh = None;
        self.advance(step_ms.max(0.0), real_ms, 1.0)
    }

    fn advance(&mut self, step_ms: f64, real_ms: f64, pull: f64) -> Frame {
        let stepped_ms = self.now_ms + step_ms;
        let max_correction_ms = MAX_SLEW * step_ms;
        let correction_ms =
            (pull * (real_ms - stepped_ms)).clamp(-max_correction_ms, max_correction_ms);
        let bounded_ms =
            (stepped_ms + correction_ms).clamp(real_ms - MAX_ERROR_MS, real_ms + MAX_ERROR_MS);
        let before = self.time();
        self.now_ms = self.now_ms.max(bounded_ms);
        Frame { time: self.time(), delta: self.time() - before }
    }

    fn time(&self) -> Duration {
        Duration::from_micros((self.now_ms * 1000.0).round() as u64)
    }
}
