//! Where the times of the refreshes come from.
//!
//! A compositor's times and the thread's wake-ups differ by an unknown offset. So the pacer uses
//! one or the other, and starts afresh when it changes over.

use super::refresh::{Refresh, RefreshEstimator};
use super::reports::Reports;

/// A compositor that leaves more frames than this unreported is taken to have stopped reporting.
pub const MAX_FRAMES_IN_FLIGHT: u32 = 8;

#[derive(Clone, Debug)]
pub enum Source {
    /// The times at which the driver stops waiting, as `Pacer::presented` is told them.
    WakeUps(RefreshEstimator),
    /// A compositor's reports. It has yet to report the latest `frames_in_flight` frames.
    Compositor { reports: Reports, frames_in_flight: u32 },
}

impl Source {
    pub fn wake_ups() -> Self {
        Self::WakeUps(RefreshEstimator::new())
    }

    pub fn compositor() -> Self {
        Self::Compositor { reports: Reports::new(), frames_in_flight: 0 }
    }

    pub fn is_compositor(&self) -> bool {
        matches!(self, Self::Compositor { .. })
    }

    /// The time between refreshes. `None` while frames follow no steady refresh.
    pub fn period_ms(&self) -> Option<f64> {
        match self {
            Self::WakeUps(estimator) => estimator.period_ms(),
            Self::Compositor { reports, .. } => reports.period_ms(),
        }
    }

    /// Whether something outside the program sets the frames' times.
    pub fn is_periodic(&self) -> bool {
        match self {
            Self::WakeUps(estimator) => estimator.is_periodic(),
            Self::Compositor { reports, .. } => reports.period_ms().is_some(),
        }
    }

    /// The refresh at which a frame that starts at `now_ms` will appear.
    pub fn upcoming(&self, now_ms: f64) -> Option<Refresh> {
        match self {
            Self::WakeUps(estimator) => estimator.upcoming(now_ms),
            Self::Compositor { reports, frames_in_flight } => {
                reports.upcoming(*frames_in_flight, now_ms)
            }
        }
    }

    /// Whether a faster monitor would be noticed even if the program slept through its refreshes.
    pub fn knows_the_monitors_rate(&self) -> bool {
        matches!(self, Self::Compositor { reports, .. } if reports.give_the_monitors_period())
    }

    /// Whether a frame was shown late by a part of a period. Only a compositor can tell.
    pub fn has_lost_time(&self, period_ms: f64) -> bool {
        matches!(self, Self::Compositor { reports, .. } if reports.has_lost_time(period_ms))
    }

    pub fn forget_refreshes(&mut self) {
        match self {
            Self::WakeUps(estimator) => estimator.reset(),
            Self::Compositor { reports, .. } => reports.reset(),
        }
    }
}
