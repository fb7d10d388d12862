//! Finds the monitor's refreshes in a compositor's reports of when frames were shown.
//!
//! Unlike a thread's wake-ups, a report is the refresh itself, so no line need be fitted. The next
//! refreshes are counted on from the latest report. That also follows a monitor with variable
//! refresh, whose refreshes move whenever a frame is late.

use super::refresh::{
    MAX_GAP_MS, MAX_IRREGULAR_FRAMES, MIN_FRAMES, Refresh, TOLERANCE, is_same_period,
};
use std::collections::VecDeque;

#[derive(Clone, Copy, Debug)]
pub struct Report {
    pub time_ms: f64,
    /// The monitor's own period, where the compositor gives it.
    pub monitor_period_ms: Option<f64>,
}

#[derive(Clone, Debug)]
pub struct Reports {
    latest: Option<Report>,
    intervals_ms: VecDeque<f64>,
    /// The usual time from one frame to the next. `None` while the times are not steady.
    period_ms: Option<f64>,
}

impl Reports {
    pub fn new() -> Self {
        Self {
            latest: None,
            intervals_ms: VecDeque::with_capacity(MIN_FRAMES + 1),
            period_ms: None,
        }
    }

    pub fn reset(&mut self) {
        self.intervals_ms.clear();
        (self.latest, self.period_ms) = (None, None);
    }

    pub fn period_ms(&self) -> Option<f64> {
        self.period_ms
    }

    pub fn give_the_monitors_period(&self) -> bool {
        self.latest.is_some_and(|it| it.monitor_period_ms.is_some())
    }

    /// The refresh at which a frame that starts at `now_ms` will appear. `frames_in_flight` earlier
    /// frames have not been reported yet, and each takes a refresh first.
    pub fn upcoming(&self, frames_in_flight: u32, now_ms: f64) -> Option<Refresh> {
        let (latest_ms, period_ms) = (self.latest?.time_ms, self.period_ms?);
        let refreshes_past = ((now_ms - latest_ms) / period_ms).floor();
        let refreshes = refreshes_past.max(f64::from(frames_in_flight)) + 1.0;
        Some(Refresh { time_ms: latest_ms + refreshes * period_ms, period_ms })
    }

    /// Adds a frame that was shown. Returns how many refreshes before it showed no new frame, which
    /// is 0 while the refreshes are not known.
    pub fn add(&mut self, report: Report) -> u32 {
        if self.latest.is_some_and(|latest| !report.carries_on_from(latest)) {
            self.reset();
        }
        let Some(previous) = self.latest.replace(report) else { return 0 };
        let interval_ms = report.time_ms - previous.time_ms;
        let period_ms = report.monitor_period_ms.or(self.period_ms);
        let refreshes = period_ms.map_or(1.0, |period_ms| interval_ms / period_ms);
        self.intervals_ms.push_back(interval_ms);
        if self.intervals_ms.len() == MIN_FRAMES {
            self.period_ms = self.steady_interval_ms();
            self.intervals_ms.pop_front();
        }
        (refreshes.round() - 1.0) as u32
    }

    /// Whether the frame before the latest was late, and the latest did not make up for it. With no
    /// fixed refreshes, a frame that misses its deadline is late by only a part of a period.
    pub fn has_lost_time(&self, period_ms: f64) -> bool {
        let lateness = |frames_ago: usize| {
            self.intervals_ms.iter().nth_back(frames_ago).map_or(0.0, |it| it / period_ms - 1.0)
        };
        let made_up = (-lateness(0)).max(0.0);
        lateness(1) - made_up > TOLERANCE
    }

    /// The mean of the intervals that are near the median. `None` if too few of them are.
    fn steady_interval_ms(&self) -> Option<f64> {
        let mut sorted: [f64; MIN_FRAMES] = std::array::from_fn(|index| self.intervals_ms[index]);
        sorted.sort_unstable_by(f64::total_cmp);
        let median_ms = sorted[MIN_FRAMES / 2];
        let usual = sorted.iter().filter(|it| is_same_period(**it, median_ms));
        let count = usual.clone().count();
        (count >= MIN_FRAMES - MAX_IRREGULAR_FRAMES).then(|| usual.sum::<f64>() / count as f64)
    }
}

impl Report {
    /// False after a long gap, or on a monitor with another rate.
    fn carries_on_from(self, previous: Self) -> bool {
        let periods = self.monitor_period_ms.zip(previous.monitor_period_ms);
        self.time_ms - previous.time_ms <= MAX_GAP_MS
            && periods.is_none_or(|(now, before)| is_same_period(now, before))
    }
}
