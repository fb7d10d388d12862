//! How long before its refresh a frame starts.
//!
//! Too small a margin repeats a frame, which is worse than a millisecond of delay. So the margin
//! widens at once and narrows slowly. It is the sum of three parts:
//!
//! - the longest that a recent frame took from its planned start, a late wake-up included;
//! - an allowance for what cannot be measured, such as a compositor's share, which grows with each
//!   missed refresh that slow work does not explain;
//! - a fixed safety margin.

use super::refresh::Arrival;

const SAFETY_MS: f64 = 1.0;
const MIN_MARGIN_MS: f64 = 3.5;
/// A compositor needs a frame well before the refresh, so the least margin grows by this fraction
/// of a period.
const COMPOSITOR_FRACTION: f64 = 0.4;
/// At first the margin narrows over this many frames, while the usual work and overshoot are
/// learned.
const WARM_UP_FRAMES: u32 = 40;
/// If the driver took longer than this to get ready after the swap, it did its waiting there.
pub const MIN_WAIT_MS: f64 = 0.2;

/// A missed refresh multiplies the margin by this.
const GROWTH: f64 = 1.5;
/// More refreshes than this missed in a row are a stall, which no margin would have prevented.
const MAX_MISSED: u32 = 1;
/// A missed refresh is put down to slow work if that was measured within this many frames.
const SLOW_WORK_FRAMES: u32 = 3;

/// A driver that queues frames absorbs a slow one, and merely returns late. `OVERRUN_FRAMES` frames
/// in a row, each more than `OVERRUN_MS` late, mean that the margin is too small.
const OVERRUN_MS: f64 = 2.5;
const OVERRUN_FRAMES: u32 = 3;

/// The longest that a peak is held, however often it is needed: 20 minutes at 60 Hz.
const MAX_HOLD_FRAMES: u32 = 72_000;

#[derive(Clone, Debug)]
pub struct Margin {
    work: Peak,
    allowance: Peak,
    frames_since_slow_work: u32,
    overruns: u32,
    warm_up_frames_left: u32,
}

impl Default for Margin {
    fn default() -> Self {
        Self {
            work: Peak::new(600, 0.01),
            allowance: Peak::new(1800, 0.002),
            frames_since_slow_work: u32::MAX,
            overruns: 0,
            warm_up_frames_left: WARM_UP_FRAMES,
        }
    }
}

impl Margin {
    /// With `has_feedback`, the margin counts back from when the compositor shows the frame. It may
    /// need the frame more than a period before that, so the margin can then reach two periods.
    pub fn get_ms(&self, period_ms: f64, has_feedback: bool) -> f64 {
        let (floor_ms, max_ms) = match has_feedback {
            true => (MIN_MARGIN_MS + COMPOSITOR_FRACTION * period_ms, 2.0 * period_ms),
            false => (MIN_MARGIN_MS, period_ms),
        };
        let measured_ms = floor_ms.max(self.work.value_ms + SAFETY_MS);
        let warm_up_ms = max_ms * f64::from(self.warm_up_frames_left) / f64::from(WARM_UP_FRAMES);
        (measured_ms + self.allowance.value_ms).max(warm_up_ms).min(max_ms)
    }

    /// Notes how long a frame took from its planned start.
    pub fn add_work(&mut self, work_ms: f64, period_ms: f64) {
        let is_slow = work_ms > self.work.value_ms.max(MIN_MARGIN_MS - SAFETY_MS);
        self.frames_since_slow_work =
            if is_slow { 0 } else { self.frames_since_slow_work.saturating_add(1) };
        self.warm_up_frames_left = self.warm_up_frames_left.saturating_sub(1);
        self.work.age();
        self.allowance.age();
        // No margin makes room for a frame that is longer than a refresh.
        if work_ms < period_ms {
            self.work.raise_to(work_ms);
        }
    }

    /// `arrival` is of a frame that started `margin_ms` before its refresh.
    pub fn widen_if_missed(&mut self, arrival: Arrival, margin_ms: f64) {
        if (1..=MAX_MISSED).contains(&arrival.missed) {
            self.widen_allowance(margin_ms, arrival.period_ms);
        }
    }

    /// Looks for the signs of a slow frame where no compositor reports on it.
    pub fn widen_if_overrun(&mut self, arrival: Arrival, margin_ms: f64) {
        let has_overrun = arrival.missed == 0 && arrival.lateness_ms > OVERRUN_MS;
        self.overruns = if has_overrun { self.overruns + 1 } else { 0 };
        if self.overruns == OVERRUN_FRAMES {
            self.overruns = 0;
            self.work.raise_to((margin_ms + arrival.lateness_ms).min(arrival.period_ms));
        } else if arrival.fit_was_lost && arrival.missed == 0 {
            // Frames that are each a little too slow drift off the refreshes.
            self.widen_allowance(margin_ms, arrival.period_ms);
        }
    }

    fn widen_allowance(&mut self, margin_ms: f64, period_ms: f64) {
        if self.frames_since_slow_work <= SLOW_WORK_FRAMES {
            return;
        }
        // Narrowing led to this miss, so wait longer before trying that again.
        if self.allowance.is_falling() {
            self.allowance.hold_frames = (2 * self.allowance.hold_frames).min(MAX_HOLD_FRAMES);
        }
        let wider_ms = self.allowance.value_ms + (GROWTH - 1.0) * margin_ms;
        self.allowance.raise_to(wider_ms.min(1.5 * period_ms));
    }
}

/// A value that rises at once, is held for a while, and then falls slowly.
#[derive(Clone, Debug)]
struct Peak {
    value_ms: f64,
    frames_held: u32,
    hold_frames: u32,
    fall_ms_a_frame: f64,
}

impl Peak {
    fn new(hold_frames: u32, fall_ms_a_frame: f64) -> Self {
        Self { value_ms: 0.0, frames_held: 0, hold_frames, fall_ms_a_frame }
    }

    fn raise_to(&mut self, value_ms: f64) {
        // A value that comes close shows that the peak is still needed.
        if value_ms >= self.value_ms - SAFETY_MS / 2.0 {
            (self.value_ms, self.frames_held) = (value_ms.max(self.value_ms), 0);
        }
    }

    fn age(&mut self) {
        self.frames_held = self.frames_held.saturating_add(1);
        if self.is_falling() {
            self.value_ms = (self.value_ms - self.fall_ms_a_frame).max(0.0);
        }
    }

    fn is_falling(&self) -> bool {
        self.frames_held > self.hold_frames && self.value_ms > 0.0
    }
}
