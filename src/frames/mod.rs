//! Running the real loops over chosen frame times, and judging what they would show.

pub mod compare;
mod dry_run;
mod frame_times;
mod rate;
mod stats;
pub mod trace;

pub use dry_run::{DryRun, Frame};
pub use frame_times::FrameTimes;
pub use rate::{Rate, Recent};
pub use stats::Stats;

use crate::loops::{Between, Loop, Timing};
use std::time::Duration;

/// The four that the lab and `compare` set side by side.
pub const CONTENDERS: [(&str, Timing); 4] = [
    ("article", Timing::of(Loop::Article)),
    ("no interpolation", Timing::of(Loop::Port).with(Between::Hold)),
    ("port", Timing::of(Loop::Port)),
    ("accumulator", Timing::of(Loop::Accumulator)),
];

/// From half to one and a half times `interval`, so that the mean rate stays the same.
pub fn jittered(interval: Duration, rng: &mut fastrand::Rng) -> Duration {
    interval.mul_f64(0.5 + rng.f64())
}
