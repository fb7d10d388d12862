//! The times from one of a game's pictures to the next, and which of them are hitches.

use super::Quality;
use super::capture::{Capture, Shown};
use crate::game::clock::to_millis;
use crate::game::math::rms;

/// Smooth frames come at 30 a second or more, with a little room for a rate such as 29.97.
pub const MIN_SMOOTH_FPS: f64 = 29.0;
pub const MAX_SMOOTH_GAP_MS: f64 = 1000.0 / MIN_SMOOTH_FPS;
/// While the rate drifts, each gap is within this much of the one before.
const MAX_DRIFT_MS: f64 = 2.0;
/// Evenness is measured within groups of this many gaps, so that a drifting rate is still even.
const GAPS_IN_A_GROUP: usize = 16;

#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub ended_ms: f64,
    pub millis: f64,
    /// How many of the game's frames the picture moved on by. All but one were never shown.
    frames: u32,
    is_a_hitch: bool,
}

pub struct Gaps {
    all: Vec<Gap>,
    pub quality: Quality,
}

impl Gaps {
    /// Uses the capture's display times if it has them, and otherwise its presents.
    pub fn of(capture: &Capture) -> Self {
        let mut all = if capture.has_display_times() {
            between_appearances(capture)
        } else {
            between_presents(capture)
        };
        let quality = Quality::of(all.iter().map(|gap| gap.millis));
        mark_hitches(&mut all, quality.hitch_threshold_ms());
        Self { all, quality }
    }

    pub fn hitches(&self) -> impl Iterator<Item = &Gap> {
        self.all.iter().filter(|gap| gap.is_a_hitch)
    }

    /// The share of the time by which hitches outlasted a usual gap.
    pub fn share_lost_to_hitches(&self) -> f64 {
        let median_ms = self.quality.percentile_ms(50);
        let lost_ms: f64 = self.hitches().map(|gap| gap.millis - median_ms).sum();
        lost_ms / self.quality.total_ms
    }

    /// The animation error that a game would have if it moved equally far in each of its frames.
    /// Hitches are left out.
    pub fn error_at_an_even_pace_ms(&self) -> Option<f64> {
        let errors_ms = self.all.chunks(GAPS_IN_A_GROUP).flat_map(|group| {
            let usual = group.iter().filter(|gap| !gap.is_a_hitch);
            let total_ms: f64 = usual.clone().map(|gap| gap.millis).sum();
            let frames: u32 = usual.clone().map(|gap| gap.frames).sum();
            let step_ms = total_ms / f64::from(frames);
            usual.map(move |gap| f64::from(gap.frames) * step_ms - gap.millis)
        });
        rms(errors_ms)
    }
}

/// A gap over the threshold is a hitch, unless the rate drifted there and is still a smooth one.
fn mark_hitches(gaps: &mut [Gap], threshold_ms: f64) {
    for drift in gaps.chunk_by_mut(|a, b| (a.millis - b.millis).abs() <= MAX_DRIFT_MS) {
        let reaches_usual_gaps = drift.iter().any(|gap| gap.millis <= threshold_ms);
        let limit_ms =
            if reaches_usual_gaps { threshold_ms.max(MAX_SMOOTH_GAP_MS) } else { threshold_ms };
        for gap in drift {
            gap.is_a_hitch = gap.millis > limit_ms;
        }
    }
}

fn between_appearances(capture: &Capture) -> Vec<Gap> {
    let pairs = capture.appearances().zip(capture.appearances().skip(1));
    let gap = |((from_index, from_ms), (to_index, to_ms)): ((usize, f64), (usize, f64))| Gap {
        ended_ms: to_ms,
        millis: to_ms - from_ms,
        frames: (to_index - from_index) as u32,
        is_a_hitch: false,
    };
    pairs.map(gap).collect()
}

fn between_presents(capture: &Capture) -> Vec<Gap> {
    let (mut gaps, mut gap) = (Vec::new(), Gap::default());
    for frame in capture.frames() {
        let Some(interval) = frame.interval else { continue };
        gap.ended_ms = to_millis(frame.now);
        gap.millis += to_millis(interval);
        gap.frames += 1;
        let is_in_a_burst = capture.is_of_presents() && gap.millis == 0.0;
        if frame.shown != Shown::Never && !is_in_a_burst {
            gaps.push(std::mem::take(&mut gap));
        }
    }
    gaps
}
