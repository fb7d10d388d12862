//! Running the real loops over chosen frame times, and judging what they would show.

pub mod compare;
mod dry_run;
mod file;
mod rate;
mod stats;
pub mod trace;
mod verdict;

pub use dry_run::{DryRun, Frame};
pub use file::FrameTimes;
pub use rate::{Rate, Recent};
pub use stats::Stats;

use std::time::Duration;

/// From half to one and a half times `interval`, so that the mean rate stays the same.
pub fn jittered(interval: Duration, rng: &mut fastrand::Rng) -> Duration {
    interval.mul_f64(0.5 + rng.f64())
}
