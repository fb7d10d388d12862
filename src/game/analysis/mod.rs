//! Reads other programs' frame times, and reports on them for `compare` and `trace`.

mod animation_error;
pub mod capture;
pub mod compare;
mod gaps;
pub mod judge;
mod quality;
mod screen;
pub mod trace;
mod your_loop;

pub use gaps::Gaps;
pub use quality::Quality;
pub use your_loop::{LoggedMotion, REPAIRED_FORMULA};

/// A shorter file gets no verdict, on its frames or on its loop.
const MIN_LENGTH_MS: f64 = 1000.0;
const MIN_FRAMES: usize = 10;
/// The most hitches or stalls that are given a line each.
const MAX_LISTED: usize = 8;
