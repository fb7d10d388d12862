//! The pacer on a fake clock. `tests/monitor.rs` puts the whole game before a simulated monitor.

mod frame_clock;
mod late_start;
mod machine;
mod random_machines;
mod refreshes;
mod reports;
mod sleeping;
mod vsync_detector;

use super::refresh::{Refresh, RefreshEstimator};
use super::*;

/// Repeatable random numbers from 0 to 1. The library's tests use no other crate.
struct Random(u64);

impl Random {
    /// Neighbouring seeds give unrelated numbers.
    fn new(seed: u64) -> Self {
        Self((seed + 1).wrapping_mul(0x9e37_79b9_7f4a_7c15).rotate_left(29))
    }

    fn between(&mut self, low: f64, high: f64) -> f64 {
        low + (high - low) * self.next()
    }

    fn pick<T: Copy>(&mut self, options: &[T]) -> T {
        options[(self.next() * options.len() as f64) as usize]
    }

    fn next(&mut self) -> f64 {
        self.0 =
            self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 11) as f64 / (1_u64 << 53) as f64
    }
}

fn period(hertz: u32) -> Duration {
    Duration::from_secs(1) / hertz
}

/// The first refresh after `time`. Times in these tests are in milliseconds.
fn next_refresh(time: f64, hertz: f64) -> f64 {
    (time * hertz / 1000.0 + 1e-6).ceil() * 1000.0 / hertz
}

#[track_caller]
fn assert_near(figure: f64, expected: f64) {
    assert!((figure - expected).abs() < 1e-6, "{figure} is not {expected}");
}
