//! Whether a stage's two loops can look different at this frame rate, worked out before it is
//! played.

use super::stage::{Difference, Rung, WORSE};
use super::{HEAD_START, RALLY_LENGTH};
use crate::game::timing::{DryRun, Stats};
use crate::game::ui::screen::Context;
use std::collections::VecDeque;
use std::ops::RangeInclusive;
use std::time::Duration;

const FRAMES_KEPT: usize = 31;
/// Frames keep their rate if the median frame is this many intervals long. It can be well under
/// one, since the limiter makes up for a late frame with many short ones.
const ON_RATE: RangeInclusive<f64> = 0.85..=1.02;
/// Enough for a whole rally at the rates that can hide a difference.
const MAX_REHEARSED_FRAMES: u32 = 500;

/// The lengths of the latest frames.
#[derive(Default)]
pub struct FrameTimes(VecDeque<Duration>);

impl FrameTimes {
    pub fn add(&mut self, length: Duration) {
        if !length.is_zero() {
            self.0.truncate(FRAMES_KEPT - 1);
            self.0.push_front(length);
        }
    }

    /// The time between frames. The cap or the display gives it exactly, but only if the frames
    /// really keep to that rate.
    pub fn usual(&self, context: &Context) -> Duration {
        let intended = context.frame_cap().interval().unwrap_or(context.globals.display.period());
        let mut sorted = Vec::from(self.0.clone());
        sorted.sort();
        let median = sorted.get(sorted.len() / 2).copied().unwrap_or(intended);
        if ON_RATE.contains(&median.div_duration_f64(intended)) { intended } else { median }
    }
}

/// Rehearses a rally on the worse loop, with frames that are `interval` apart.
pub fn can_differ(rung: Rung, interval: Duration) -> bool {
    if rung.difference() == Difference::Lag {
        return true;
    }
    let timing = rung.timing(WORSE);
    let interval = interval.min(timing.longest_frame());
    let (mut dry_run, mut stats) = (DryRun::new(timing), Stats::new(timing.step()));
    let times = (0..MAX_REHEARSED_FRAMES).map(|frame| HEAD_START + interval * frame);
    for now in times.take_while(|now| *now < RALLY_LENGTH) {
        stats.add(&dry_run.frame(now));
    }
    !stats.evenness.is_even()
}
