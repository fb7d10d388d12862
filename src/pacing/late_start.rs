//! Starts each frame a margin before its refresh, so that its input is fresh.
//!
//! A program that starts its frames late sleeps through any refreshes between them. So now and then
//! one frame starts at once, as a probe. If it is shown early, the monitor is faster than it seemed.

use super::margin::Margin;
use super::refresh::{Refresh, TOLERANCE, is_same_period};
use super::source::Source;

const PROBE_INTERVAL_MS: f64 = 4000.0;

#[derive(Clone, Debug)]
pub struct LateStart {
    /// `None` until the refreshes are known and a frame's work has been measured.
    margin: Option<Margin>,
    /// Whether the latest frame to be shown came after a missed refresh.
    has_just_missed: bool,
    /// The time between frames when the refreshes were lost. `None` once frames start late again.
    interval_when_lost_ms: Option<f64>,
    next_probe_ms: f64,
    /// The latest probe, until it is shown.
    probe: Option<Probe>,
}

#[derive(Clone, Copy, Debug)]
struct Probe {
    frame: u64,
    meant_for: Refresh,
}

impl LateStart {
    pub fn new() -> Self {
        Self {
            margin: None,
            has_just_missed: false,
            interval_when_lost_ms: None,
            next_probe_ms: PROBE_INTERVAL_MS,
            probe: None,
        }
    }

    /// `None` while the margin or the refreshes are not known. It is also `None` just after a
    /// missed refresh, since starting late may be the cause.
    pub fn margin_ms(&self, source: &Source) -> Option<f64> {
        let is_safe = source.period_ms().is_some() && !self.has_just_missed;
        self.margin.as_ref().filter(|_| is_safe).map(Margin::get_ms)
    }

    /// When to start a frame, if the one before ended at `ended_ms`. `None` means at once.
    pub fn start_ms(&self, source: &Source, ended_ms: f64) -> Option<f64> {
        if self.is_probe_due(source, ended_ms) {
            return None;
        }
        let refresh = source.upcoming(ended_ms)?;
        // A rise in the rate can leave an extra frame in a driver's queue, where it would delay
        // every later one. Letting one refresh go by drains it.
        let is_slower = |interval_ms: f64| interval_ms > (1.0 + TOLERANCE) * refresh.period_ms;
        let has_sped_up = self.interval_when_lost_ms.is_some_and(is_slower);
        let skipped_ms = if has_sped_up { refresh.period_ms } else { 0.0 };
        Some(refresh.time_ms + skipped_ms - self.margin_ms(source)?)
    }

    pub fn note_late_start(&mut self) {
        self.interval_when_lost_ms = None;
    }

    /// Notes that frames were `interval_ms` apart when they stopped following the refreshes.
    pub fn note_lost_refreshes(&mut self, interval_ms: f64) {
        self.interval_when_lost_ms = Some(interval_ms);
    }

    pub fn has_margin_for(&self, period_ms: f64) -> bool {
        self.margin.as_ref().is_some_and(|margin| is_same_period(period_ms, margin.period_ms))
    }

    pub fn set_margin(&mut self, margin: Option<Margin>) {
        self.margin = margin;
    }

    /// Notes a frame that was drawn at `now_ms`, `work_ms` after it was meant to start.
    pub fn add_work(&mut self, now_ms: f64, work_ms: f64) {
        if let Some(margin) = &mut self.margin {
            margin.add_work(now_ms, work_ms);
        }
    }

    /// Notes a frame that was shown at `time_ms`, after `missed` refreshes with no new frame. A miss
    /// is blamed on the margin only if the frame `started_late`.
    pub fn add_shown(&mut self, source: &Source, time_ms: f64, missed: u32, started_late: bool) {
        // Lost time counts as a miss. It is judged by the margin's period, which was measured
        // before the late start could slow the frames.
        let has_lost_time =
            self.margin.as_ref().is_some_and(|it| source.has_lost_time(it.period_ms));
        let missed = if has_lost_time && !self.has_just_missed { missed.max(1) } else { missed };
        self.has_just_missed = missed > 0;
        if let Some(margin) = self.margin.as_mut().filter(|_| missed > 0 && started_late) {
            margin.add_miss(time_ms, missed);
        }
    }

    /// Whether the frame after one that ended at `ended_ms` is to be a probe.
    pub fn is_probe_due(&self, source: &Source, ended_ms: f64) -> bool {
        ended_ms >= self.next_probe_ms && !source.knows_the_monitors_rate()
    }

    /// Makes the frame with this number, which begins at `now_ms`, a probe.
    pub fn send_probe(&mut self, source: &Source, frame: u64, now_ms: f64) {
        self.probe = source.upcoming(now_ms).map(|meant_for| Probe { frame, meant_for });
        self.next_probe_ms = now_ms + PROBE_INTERVAL_MS;
    }

    /// Ends the probe if it is among the first `frames_shown` frames, the last of which was shown
    /// at `time_ms`. Returns whether it came before the refresh that it was meant for.
    pub fn collect_probe(&mut self, frames_shown: u64, time_ms: f64) -> bool {
        let Some(probe) = self.probe.take_if(|it| it.frame < frames_shown) else { return false };
        time_ms < probe.meant_for.time_ms - TOLERANCE * probe.meant_for.period_ms
    }

    pub fn cancel_probe(&mut self) {
        self.probe = None;
    }
}
