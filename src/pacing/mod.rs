//! Decides when each frame starts, and gives it a time that makes motion even.
//!
//! A [`Pacer`] does three things for any loop. The [guide](crate) says which libraries allow which.
//!
//! - **A frame clock.** With vsync, frames are seen at even times but start at uneven ones. The
//!   pacer finds the monitor's refreshes, and advances its clock by whole refreshes.
//! - **A late start.** A frame that reads input and then waits for vsync shows old input. The pacer
//!   does the waiting first, and starts the frame a safe margin before the refresh.
//! - **A limiter**, for a frame cap, and for drivers that ignore vsync.
//!
//! It reads no clock of its own. Every time is a [`Duration`] since a start that you choose.
//! The guide's step 3 shows the calls that one frame makes.

mod clock;
mod late_start;
mod limiter;
mod margin;
mod refresh;
mod reports;
mod sleeper;
mod source;
#[cfg(test)]
mod tests;
mod vsync;

use clock::FrameClock;
use late_start::LateStart;
use limiter::Limiter;
use margin::Margin;
use refresh::is_same_period;
use reports::Report;
use sleeper::Sleeper;
use source::{MAX_FRAMES_IN_FLIGHT, Source};
use std::time::Duration;
use vsync::VsyncDetector;

/// What sets the frame rate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pace {
    /// Nothing: each frame starts as soon as the last one ends.
    Unlimited,
    /// The limiter, with this time between frames. Turn vsync off.
    Limited(Duration),
    /// Vsync, which you turn on. The value is the refresh period that the display reports, and may
    /// be wrong. The pacer uses it to notice a new monitor, and to limit the rate if vsync fails.
    Vsync(Duration),
    /// The same as `Vsync`, with a late start.
    LowLatency(Duration),
}

/// A frame's place on the frame clock, in whole microseconds.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Frame {
    /// The time since the start, for [`Host::elapsed`](crate::loops::Host::elapsed). It never goes
    /// backwards, and stays close to real time.
    pub time: Duration,
    /// The time since the previous frame, for
    /// [`State::advance`](crate::loops::accumulator::State::advance).
    pub delta: Duration,
}

/// What a [`Pacer`] has measured.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Stats {
    /// The time between the monitor's refreshes. `None` while frames follow no steady refresh.
    pub refresh_period: Option<Duration>,
    /// How many refreshes have shown no new frame.
    pub missed_refreshes: u64,
    /// How long before its refresh a frame starts. `None` while there is no late start.
    pub margin: Option<Duration>,
}

/// Paces frames. Step 3 of the [guide](crate) shows the calls that one frame makes.
#[derive(Clone, Debug)]
pub struct Pacer {
    pace: Pace,
    source: Source,
    vsync: VsyncDetector,
    late_start: LateStart,
    limiter: Limiter,
    clock: FrameClock,
    sleeper: Sleeper,
    progress: Progress,
    missed_refreshes: u64,
}

/// How far the program has come through its frames.
#[derive(Clone, Copy, Debug, Default)]
struct Progress {
    /// When the latest frame was meant to start, when it began, and when it ended.
    planned_ms: f64,
    began_ms: f64,
    ended_ms: f64,
    /// Whether [`Pacer::drawn`] has been called for the frame under way.
    is_drawn: bool,
    frames_presented: u64,
}

impl Pacer {
    /// A pacer whose frame clock starts at 0.
    pub fn new(pace: Pace) -> Self {
        Self {
            pace,
            source: Source::wake_ups(),
            vsync: VsyncDetector::new(),
            late_start: LateStart::new(),
            limiter: Limiter::default(),
            clock: FrameClock::default(),
            sleeper: Sleeper::default(),
            progress: Progress::default(),
            missed_refreshes: 0,
        }
    }

    /// Changes the pace. It is cheap, so it may be called every frame.
    pub fn set_pace(&mut self, pace: Pace) {
        let periods = pace.reported_period_ms().zip(self.pace.reported_period_ms());
        let has_new_monitor = periods.is_some_and(|(new, old)| !is_same_period(new, old));
        self.pace = pace;
        if has_new_monitor || !self.relies_on_vsync() {
            self.forget_refreshes();
        }
    }

    /// When the next frame should start. That may be in the past.
    ///
    /// Use this where an event loop does the waiting, as winit's does with `ControlFlow::WaitUntil`.
    pub fn next_start(&self) -> Duration {
        from_millis(self.next_start_ms())
    }

    /// Sleeps until [`next_start`](Self::next_start) on `clock`, more exactly than a plain sleep.
    ///
    /// On `wasm32-unknown-unknown` it returns at once, since a browser's thread may not sleep.
    pub fn wait(&mut self, clock: impl FnMut() -> Duration) {
        if cfg!(all(target_family = "wasm", target_os = "unknown")) {
            return;
        }
        let start = self.next_start();
        self.sleeper.wait_until(start, clock, std::thread::sleep);
    }

    /// Begins a frame at `now`, and returns the time to give its game loop.
    pub fn begin(&mut self, now: Duration) -> Frame {
        let now_ms = now.as_micros() as f64 / 1000.0;
        let Progress { planned_ms, began_ms, ended_ms, frames_presented, .. } = self.progress;
        // Work counts from the planned start, so that a late wake-up counts too.
        self.progress.planned_ms = planned_ms.max(self.next_start_ms()).min(now_ms);
        if self.late_start_ms().is_some() {
            self.late_start.note_late_start();
        }
        if self.late_start.is_probe_due(&self.source, ended_ms) {
            self.late_start.send_probe(&self.source, frames_presented, now_ms);
        }
        self.limiter.begin(now_ms, self.limiter_interval_ms());
        self.progress.began_ms = now_ms;
        match self.source.upcoming(now_ms) {
            Some(refresh) => self.clock.advance_to(refresh),
            None => self.clock.advance_by(now_ms - began_ms, now_ms),
        }
    }

    /// Says that the frame is drawn, just before the swap. With OpenGL, call `glFinish` first, so
    /// that the GPU's work counts too.
    ///
    /// The late start leaves room for the time from the frame's start until `now`. Without this
    /// call there is no late start.
    pub fn drawn(&mut self, now: Duration) {
        self.progress.is_drawn = true;
        let Some(period_ms) = self.source.period_ms() else { return };
        let now_ms = to_millis(now);
        if !self.late_start.has_margin_for(period_ms) {
            let margin = Margin::new(period_ms, self.source.is_compositor(), now_ms);
            self.late_start.set_margin(Some(margin));
            // One late wake-up would widen the new margin for a long time.
            self.sleeper.assume_the_worst();
        }
        self.late_start.add_work(now_ms, now_ms - self.progress.planned_ms);
    }

    /// Ends a frame. `now` is when the driver has stopped waiting for the screen, and the next frame
    /// could be drawn without blocking.
    ///
    /// Drivers wait in different places. With OpenGL, clearing one pixel of the window and calling
    /// `glFinish` after the swap covers them all.
    pub fn presented(&mut self, now: Duration) {
        let now_ms = to_millis(now);
        let interval_ms = now_ms - self.progress.ended_ms;
        self.progress.ended_ms = now_ms;
        self.progress.frames_presented += 1;
        if !std::mem::take(&mut self.progress.is_drawn) {
            self.late_start.set_margin(None);
        }
        if let Source::Compositor { frames_in_flight, .. } = &mut self.source {
            *frames_in_flight += 1;
            if *frames_in_flight > MAX_FRAMES_IN_FLIGHT {
                self.change_source(Source::wake_ups());
            }
        }
        if let Some(reported_ms) = self.pace.reported_period_ms() {
            let work_ms = now_ms - self.progress.began_ms;
            self.vsync.observe(interval_ms, work_ms, reported_ms, self.source.is_periodic());
        }
        if let Source::WakeUps(estimator) = &mut self.source {
            let recent_interval_ms = estimator.recent_interval_ms();
            let missed = estimator.add(now_ms);
            self.add_shown(0, now_ms, missed);
            if let (Some(interval_ms), None) = (recent_interval_ms, self.source.period_ms()) {
                self.late_start.note_lost_refreshes(interval_ms);
            }
        }
    }

    /// Optional: reports when a frame really reached the screen, as Wayland's `wp_presentation`
    /// does. `frames_ago` is 0 for the frame last [`presented`](Self::presented), 1 for the one
    /// before, and so on. Call it in order, as the reports arrive.
    pub fn displayed(&mut self, frames_ago: u32, at: Duration) {
        self.displayed_with_refresh(frames_ago, at, Duration::ZERO);
    }

    /// Use this in place of [`displayed`](Self::displayed) if a report also gives the monitor's
    /// period, as `wp_presentation`'s `refresh` does. That is 0 if it is not known. With it, a
    /// change of rate is noticed at once.
    ///
    /// Missed refreshes are counted from the times. A report's `seq` is not asked for, since with
    /// some drivers it counts frames instead of refreshes.
    pub fn displayed_with_refresh(&mut self, frames_ago: u32, at: Duration, refresh: Duration) {
        // The program may already have slept until the start that this report is about to move.
        self.progress.planned_ms = self.progress.planned_ms.max(self.next_start_ms());
        if !self.source.is_compositor() {
            self.change_source(Source::compositor());
        }
        if let Source::Compositor { reports, frames_in_flight } = &mut self.source {
            *frames_in_flight = frames_ago.min(MAX_FRAMES_IN_FLIGHT);
            let time_ms = to_millis(at);
            let monitor_period_ms = (!refresh.is_zero()).then(|| to_millis(refresh));
            let missed = reports.add(Report { time_ms, monitor_period_ms });
            self.add_shown(frames_ago, time_ms, missed);
        }
    }

    /// What has been measured so far.
    pub fn stats(&self) -> Stats {
        Stats {
            refresh_period: self.source.period_ms().map(from_millis),
            missed_refreshes: self.missed_refreshes,
            margin: self.margin_ms().map(from_millis),
        }
    }

    fn next_start_ms(&self) -> f64 {
        let Progress { began_ms, ended_ms, .. } = self.progress;
        let start_ms = match (self.limiter_interval_ms(), self.late_start_ms()) {
            (Some(interval_ms), _) => self.limiter.next_start_ms(began_ms, interval_ms),
            (None, Some(late_start_ms)) => late_start_ms,
            (None, None) if self.relies_on_vsync() => ended_ms + self.vsync.test_delay_ms(),
            (None, None) => ended_ms,
        };
        start_ms.max(ended_ms)
    }

    fn late_start_ms(&self) -> Option<f64> {
        let start_ms = self.late_start.start_ms(&self.source, self.progress.ended_ms);
        start_ms.filter(|_| self.pace.starts_late())
    }

    /// `None` while there is no late start.
    fn margin_ms(&self) -> Option<f64> {
        self.late_start.margin_ms(&self.source).filter(|_| self.pace.starts_late())
    }

    fn limiter_interval_ms(&self) -> Option<f64> {
        match self.pace {
            Pace::Unlimited => None,
            Pace::Limited(interval) => Some(to_millis(interval)),
            Pace::Vsync(period) | Pace::LowLatency(period) => {
                (!self.vsync.works()).then_some(to_millis(period))
            }
        }
    }

    fn relies_on_vsync(&self) -> bool {
        self.pace.reported_period_ms().is_some() && self.vsync.works()
    }

    fn forget_refreshes(&mut self) {
        self.source.forget_refreshes();
        self.late_start.cancel_probe();
    }

    fn change_source(&mut self, source: Source) {
        self.source = source;
        self.late_start.cancel_probe();
        self.late_start.set_margin(None);
    }

    /// Notes a frame that was shown at `time_ms`, after `missed` refreshes with no new frame.
    fn add_shown(&mut self, frames_ago: u32, time_ms: f64, missed: u32) {
        if !self.relies_on_vsync() {
            return self.forget_refreshes();
        }
        self.missed_refreshes += u64::from(missed);
        let started_late = self.margin_ms().is_some();
        self.late_start.add_shown(&self.source, time_ms, missed, started_late);

        let frames_shown = self.progress.frames_presented.saturating_sub(frames_ago.into());
        let is_faster_than_it_seemed = self.late_start.collect_probe(frames_shown, time_ms);
        if is_faster_than_it_seemed {
            self.forget_refreshes();
        }
    }
}

impl Pace {
    fn starts_late(self) -> bool {
        matches!(self, Self::LowLatency(_))
    }

    /// `None` without vsync.
    fn reported_period_ms(self) -> Option<f64> {
        match self {
            Self::Vsync(period) | Self::LowLatency(period) => Some(to_millis(period)),
            Self::Unlimited | Self::Limited(_) => None,
        }
    }
}

pub(crate) fn to_millis(time: Duration) -> f64 {
    time.as_nanos() as f64 / 1e6
}

/// Rounds to the nearest nanosecond.
pub(crate) fn from_millis(millis: f64) -> Duration {
    Duration::from_nanos((millis * 1e6).round() as u64)
}
