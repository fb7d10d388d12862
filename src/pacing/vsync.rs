//! Detects a driver that accepts vsync and ignores it, always or only while a window is hidden.
//!
//! Frames that are faster than the reported refresh rate prove nothing, since the report may be
//! wrong. So they get some time to show a steady refresh of their own. Meanwhile their starts are
//! delayed a little, off and on. If vsync works, the frames still end at the same times. If it
//! fails this test, the limiter takes over, and vsync gets another try later.

use super::refresh::{MIN_FRAMES, TOLERANCE};

/// Frames this quick, so many times in a row, are not waiting for any monitor.
const QUICK_FRAME_MS: f64 = 0.9;
const MAX_QUICK_FRAMES: u32 = 6;
/// A suspect frame is faster than the reported rate, with no steady refresh. This many are allowed,
/// which is twice as many as it takes to find a refresh.
const MAX_SUSPECT_FRAMES: u32 = 2 * MIN_FRAMES as u32;
/// The test delay is this fraction of a frame, and goes on and off after this many frames.
const TEST_DELAY_FRACTION: f64 = 0.05;
const TEST_DELAY_FRAMES: u32 = 10;
/// Vsync gets another try after this many limited frames for each frame of its last try.
const RETRY_RATIO: u32 = 60;
/// While limiting, the frames' work is judged by the median of batches of this size.
const BATCH: usize = 15;

#[derive(Clone, Debug)]
pub enum VsyncDetector {
    Trusting(Trusting),
    Limiting(Limiting),
}

#[derive(Clone, Debug, Default)]
pub struct Trusting {
    quick_frames: u32,
    suspect_frames: u32,
    test_delay_ms: f64,
}

#[derive(Clone, Debug)]
pub struct Limiting {
    frames_until_retry: u32,
    work_ms: [f64; BATCH],
    latest_median_ms: f64,
    lowest_median_ms: f64,
}

impl VsyncDetector {
    pub fn new() -> Self {
        Self::Trusting(Trusting::default())
    }

    pub fn works(&self) -> bool {
        matches!(self, Self::Trusting(_))
    }

    /// How long to delay the next frame, to test whether it waits for a refresh.
    pub fn test_delay_ms(&self) -> f64 {
        if let Self::Trusting(state) = self { state.test_delay_ms } else { 0.0 }
    }

    /// Notes a frame that ended `interval_ms` after the last, and `work_ms` after it began.
    pub fn observe(&mut self, interval_ms: f64, work_ms: f64, reported_ms: f64, is_periodic: bool) {
        match self {
            Self::Trusting(_) if is_periodic => *self = Self::new(),
            Self::Trusting(state) => {
                let is_suspect = interval_ms < reported_ms * (1.0 - TOLERANCE);
                state.add_frame(interval_ms, is_suspect);
                if let Some(frames_tried) = state.frames_to_fail() {
                    *self = Self::Limiting(Limiting {
                        frames_until_retry: frames_tried * RETRY_RATIO,
                        work_ms: [0.0; BATCH],
                        latest_median_ms: 0.0,
                        lowest_median_ms: f64::INFINITY,
                    });
                }
            }
            Self::Limiting(state) => {
                state.add_frame(work_ms);
                if state.is_time_to_retry() {
                    *self = Self::new();
                }
            }
        }
    }
}

impl Trusting {
    fn add_frame(&mut self, interval_ms: f64, is_suspect: bool) {
        let is_quick = is_suspect && interval_ms < QUICK_FRAME_MS;
        self.quick_frames = if is_quick { self.quick_frames + 1 } else { 0 };
        self.suspect_frames = if is_suspect {
            self.suspect_frames + 1
        } else {
            self.suspect_frames.saturating_sub(1)
        };
        let is_delayed = is_suspect && self.suspect_frames / TEST_DELAY_FRAMES % 2 == 1;
        self.test_delay_ms = if is_delayed { TEST_DELAY_FRACTION * interval_ms } else { 0.0 };
    }

    /// If the frames so far show that vsync does not work, how many frames it took to show that.
    fn frames_to_fail(&self) -> Option<u32> {
        if self.quick_frames >= MAX_QUICK_FRAMES {
            Some(MAX_QUICK_FRAMES)
        } else {
            (self.suspect_frames >= MAX_SUSPECT_FRAMES).then_some(MAX_SUSPECT_FRAMES)
        }
    }
}

impl Limiting {
    fn add_frame(&mut self, work_ms: f64) {
        self.frames_until_retry -= 1;
        let slot = self.frames_until_retry as usize % BATCH;
        self.work_ms[slot] = work_ms;
        if slot == 0 {
            self.work_ms.sort_unstable_by(f64::total_cmp);
            self.latest_median_ms = self.work_ms[BATCH / 2];
            self.lowest_median_ms = self.lowest_median_ms.min(self.latest_median_ms);
        }
    }

    /// Frames that have become clearly longer suggest a swap that has started to block. A driver's
    /// queue can hide that, so vsync is also retried after a fixed number of frames.
    fn is_time_to_retry(&self) -> bool {
        let has_risen = self.latest_median_ms > 1.5 * self.lowest_median_ms + 1.0;
        has_risen || self.frames_until_retry == 0
    }
}
