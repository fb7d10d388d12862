//! Whether vsync works. A driver may accept it and ignore it, for good or while a window is hidden.
//!
//! The rate that a display reports is no proof either way: it is rounded, stale or missing. So
//! vsync is trusted for as long as frames are no faster than that, or fall on a steady refresh of their own.

use crate::timing::to_millis;
use std::time::Duration;

/// Frames this quick, so many times in a row, are not waiting for any usual monitor.
const QUICK: Duration = Duration::from_micros(2600);
const MAX_QUICK_FRAMES: u32 = 6;
/// Twice as many frames as it takes to find a steady refresh.
const MAX_SUSPECT_FRAMES: u32 = 80;
/// Vsync gets another try after this many limited frames for each that its last try took.
const RETRY_RATIO: u32 = 60;
const BATCH: usize = 15;

pub enum VsyncDetector {
    Trusting(Trust),
    Limiting(Distrust),
}

#[derive(Default)]
pub struct Trust {
    quick: u32,
    suspect_frames: u32,
}

pub struct Distrust {
    frames_left: u32,
    /// The milliseconds that the latest frames took, and the lowest median of such a batch.
    work: [f64; BATCH],
    usual_work: f64,
}

impl VsyncDetector {
    pub fn new() -> Self {
        Self::Trusting(Trust::default())
    }

    pub fn trusts_vsync(&self) -> bool {
        matches!(self, Self::Trusting(_))
    }

    /// `work` is from a frame's beginning to the end of its swap.
    pub fn observe(&mut self, work: Duration, reported_period: Duration, on_a_grid: bool) {
        match self {
            Self::Trusting(trust) => {
                let too_fast = work < reported_period * 7 / 8;
                trust.quick = if too_fast && work < QUICK { trust.quick + 1 } else { 0 };
                let is_suspect = too_fast && !on_a_grid;
                trust.suspect_frames = if is_suspect {
                    trust.suspect_frames + 1
                } else {
                    trust.suspect_frames.saturating_sub(1)
                };
                if trust.quick >= MAX_QUICK_FRAMES {
                    *self = Self::limiting(MAX_QUICK_FRAMES);
                } else if trust.suspect_frames >= MAX_SUSPECT_FRAMES {
                    *self = Self::limiting(MAX_SUSPECT_FRAMES);
                }
            }
            Self::Limiting(distrust) => {
                if distrust.is_time_to_retry(work) {
                    *self = Self::new();
                }
            }
        }
    }

    fn limiting(frames_tried: u32) -> Self {
        let frames_left = frames_tried * RETRY_RATIO;
        Self::Limiting(Distrust { frames_left, work: [0.0; BATCH], usual_work: f64::INFINITY })
    }
}

impl Distrust {
    /// A swap that starts to block shows as longer frames, unless the driver's queue hides it.
    fn is_time_to_retry(&mut self, work: Duration) -> bool {
        self.frames_left -= 1;
        let slot = self.frames_left as usize % BATCH;
        self.work[slot] = to_millis(work);
        if slot > 0 {
            return false;
        }
        self.work.sort_unstable_by(f64::total_cmp);
        let median = self.work[BATCH / 2];
        self.usual_work = self.usual_work.min(median);
        let has_risen = median > 1.5 * self.usual_work + 1.0;
        has_risen || self.frames_left == 0
    }
}
