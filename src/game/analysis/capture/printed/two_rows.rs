//! Refuses a log that has several rows in each frame, as when two objects are logged.
//!
//! A coarse clock and a very fast loop also give rows at about one time. But their values follow
//! one path, and the number of rows at each time varies.

use crate::game::analysis::MIN_FRAMES;
use crate::game::analysis::capture::{Capture, Sample};
use crate::game::math::percentile;
use anyhow::{Result, bail};

/// The rows of one frame are at most this far apart, and at most this share of a frame.
const MAX_APART_MS: f64 = 2.5;
const MAX_APART_FRAMES: f64 = 0.15;
/// A clock in whole milliseconds may well give a fast loop the same number of rows in each.
const MIN_FRAME_MS: f64 = 2.5;
/// The first and the last frame may have lost a row.
const MAX_ODD_FRAMES: usize = 2;
/// A loop's own clock may be coarser than the logged one, by up to this share of a tick.
const TICK_SLACK: f64 = 0.1;
/// A tick that is logged twice shows only in the frames that ran one, which may be few.
const NEARLY_ALL: f64 = 0.95;

pub fn check(capture: &Capture) -> Result<()> {
    for (samples, counts_ticks) in [(&capture.positions, false), (&capture.ticks, true)] {
        if let Some(Ok(samples)) = samples
            && let Some([first, second, ..]) = frame_with_two_rows(samples, counts_ticks)
        {
            let quote = |row: &Sample| format!("line {} has {}", row.line, row.value);
            bail!(
                "each frame seems to have two rows or more: at {} ms after the first row, {} and \
                 {}. Log one thing, once in each frame, with a clock that is finer than a frame",
                first.now_ms,
                quote(first),
                quote(second)
            );
        }
    }
    Ok(())
}

fn frame_with_two_rows(samples: &[Sample], counts_ticks: bool) -> Option<&[Sample]> {
    let gaps_ms = samples.windows(2).map(|pair| pair[1].now_ms - pair[0].now_ms);
    let frame_ms = percentile(gaps_ms, 95);
    let apart_ms = f64::min(MAX_APART_MS, MAX_APART_FRAMES * frame_ms);
    let frames = || samples.chunk_by(|a, b| b.now_ms - a.now_ms <= apart_ms);
    // Each frame that has several rows, and the first row of the next.
    let shared = || frames().zip(frames().skip(1)).filter(|(rows, _)| rows.len() > 1);
    let count = shared().count();
    if count < MIN_FRAMES {
        return None;
    }

    let place = |row: &Sample| row.ticks_so_far + row.value;
    let is_off_the_path = |(rows, next): &(&[Sample], &[Sample])| {
        let [from, second, to] = [&rows[0], &rows[1], &next[0]].map(place);
        second < from.min(to) || second > from.max(to)
    };
    if 2 * shared().filter(is_off_the_path).count() > count {
        return shared().find(is_off_the_path).map(|(rows, _)| rows);
    }

    // A second row that has moved by its own short time is a frame of its own. An `x` that is only
    // repeated is not known to be one, but a loop that ran no more ticks is.
    let is_a_frame = |(rows, next): &(&[Sample], &[Sample])| {
        let [from, second, to] = [&rows[0], &rows[1], &next[0]];
        let share = (second.now_ms - from.now_ms) / (to.now_ms - from.now_ms);
        let (moved, expected) = (place(second) - place(from), share * (place(to) - place(from)));
        let slack = expected.abs() / 2.0 + if counts_ticks { TICK_SLACK } else { 0.0 };
        (moved - expected).abs() < slack
    };
    let (usual, _) = shared().nth(count / 2)?;
    let is_regular = frames().filter(|rows| rows.len() != usual.len()).count() <= MAX_ODD_FRAMES;
    let are_frames = shared().filter(is_a_frame).count() as f64 >= NEARLY_ALL * count as f64;
    let may_be_fast = frame_ms < MIN_FRAME_MS && !counts_ticks;
    (is_regular && !may_be_fast && !are_frames).then_some(usual)
}
