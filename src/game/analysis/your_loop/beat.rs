//! Whether the frames truly differ in length, or keep a steady beat and are only logged unevenly.
//!
//! A time that is logged late makes one frame long and the next short, so the beat goes on.

use super::frame::{Frame, total};
use super::log::{CLOCK_STEP_MS, Log};
use std::ops::Range;

/// A frame is off the beat if it moves the beat by this share of a usual frame.
pub const OFF_BEAT: f64 = 0.25;
/// The beat on each side of a frame is found in this many frames.
const SIDE_FRAMES: usize = 4;
/// Small differences between frames are added up over this many.
const RUN_FRAMES: usize = 16;
/// Runs that differ by less than half a refresh look alike.
const MIN_DRIFT_MS: f64 = 8.0;

/// The indices of the frames that move the beat, so that it stays moved.
pub fn frames_off_it(log: &Log) -> Vec<usize> {
    let most_ms = OFF_BEAT * log.usual_ms + CLOCK_STEP_MS;
    // A row can be logged late but never early, so the earliest of several shows the beat.
    let beat_ms = |frames: Range<usize>| {
        let late_ms = |index: usize| log.frames[index].to.now_ms - index as f64 * log.usual_ms;
        frames.map(late_ms).fold(f64::MAX, f64::min)
    };
    let is_off = |&index: &usize| {
        let frame = &log.frames[index];
        let extra_ms = frame.took_ms() - log.usual_ms;
        let (start, end) = (index.saturating_sub(SIDE_FRAMES), index + SIDE_FRAMES);
        let moved_ms = || beat_ms(index..end.min(log.frames.len())) - beat_ms(start..index);
        extra_ms.abs() > most_ms
            && moved_ms() * extra_ms.signum() > most_ms
            && !frame.is_still()
            && !log.is_droppable(frame)
    };
    (1..log.frames.len().saturating_sub(1)).filter(is_off).collect()
}

/// Whether small differences add up, so that runs of frames differ far more than single ones do.
pub fn drifts(log: &Log) -> bool {
    let single_ms = spread_ms::<1>(log) + CLOCK_STEP_MS;
    spread_ms::<RUN_FRAMES>(log) > MIN_DRIFT_MS.max(2.0 * single_ms)
}

/// The longest that `N` usual frames in a row take, minus the shortest.
fn spread_ms<const N: usize>(log: &Log) -> f64 {
    let runs = || log.runs_of_rows::<N>().filter(|run| !run.iter().any(|row| log.is_long(row)));
    let took_ms = || runs().map(|run| total(&run, Frame::took_ms));
    took_ms().fold(0.0, f64::max) - took_ms().fold(f64::MAX, f64::min)
}
