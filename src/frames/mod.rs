//! Runs the loops over given frame times, and works out how smooth each would look.

pub mod compare;
mod displayed;
mod dry_run;
pub mod judge;
mod mean;
mod quality;
mod stats;
pub mod trace;

pub use dry_run::{DryRun, Frame};
pub use mean::{LiveMean, Mean};
pub use quality::Quality;
pub use stats::Stats;

use std::time::Duration;

/// A random interval from 0.5 to 1.5 times `interval`, so that the mean rate stays the same.
pub fn jittered(interval: Duration, rng: &mut fastrand::Rng) -> Duration {
    interval.mul_f64(0.5 + rng.f64())
}
