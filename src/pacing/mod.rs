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
mod limiter;
mod margin;
mod refresh;
mod reports;
mod sleeper;
#[cfg(test)]
mod tests;
mod vsync;

use clock::FrameClock;
use limiter::Limiter;
use margin::Margin;
use refresh::{Refresh, RefreshEstimator, TOLERANCE, is_same_period};
use reports::{Report, Reports};
use sleeper::Sleeper;
use std::time::Duration;
use vsync::VsyncDetector;

/// After this many frames with no call of [`Pacer::displayed`], the pacer goes back to finding
/// the refreshes from the times that [`Pacer::presented`] is given.
const MAX_FRAMES_IN_FLIGHT: u32 = 8;
/// A program that starts its frames late sleeps through any refreshes between them. So this often,
/// one frame starts at once, as a probe. If it is shown early, the monitor is faster than it seemed.
const PROBE_INTERVAL_MS: f64 = 4000.0;

/// What sets the frame rate.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Pace {
    /// Nothing: each frame starts as soon as the last one ends.
    Unlimited,
    /// The limiter, with this time between frames. Turn vsync off.
    Limited(Duration),
    /// Vsync, which you turn on. The value is the refresh period that the display reports. It may
    /// be wrong: it serves to notice another monitor, or that vsync does not work, and then to
    /// limit the rate.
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

/// Where the times of the refreshes come from.
#[derive(Clone, Copy, Debug)]
enum Source {
    /// The times at which the driver stops waiting, as [`Pacer::presented`] is told them.
    WakeUps,
    /// A compositor's reports. It has yet to report the latest `frames_in_flight` frames.
    Compositor { frames_in_flight: u32 },
}

/// Paces frames. Step 3 of the [guide](crate) shows the calls that one frame makes.
#[derive(Clone, Debug)]
pub struct Pacer {
    pace: Pace,
    wake_ups: RefreshEstimator,
    reports: Reports,
    vsync: VsyncDetector,
    limiter: Limiter,
    /// `None` until the refreshes are known and a frame's work has been measured.
    margin: Option<Margin>,
    clock: FrameClock,
    sleeper: Sleeper,
    /// When the latest frame was meant to start, when it began, and when it ended.
    planned_ms: f64,
    began_ms: f64,
    ended_ms: f64,
    /// Whether [`Pacer::drawn`] has been called for the frame under way.
    is_drawn: bool,
    frames_presented: u64,
    /// Whether the latest frame to be shown came after a missed refresh.
    has_just_missed: bool,
    /// The time between frames when the refreshes were lost. It is 0 once frames start late again.
    interval_when_lost_ms: f64,
    next_probe_ms: f64,
    /// The latest probe's frame number and the refresh that it was meant for, until it is shown.
    probe: Option<(u64, Refresh)>,
    source: Source,
    missed_refreshes: u64,
}

impl Pacer {
    /// A pacer whose frame clock starts at 0.
    pub fn new(pace: Pace) -> Self {
        Self {
            pace,
            wake_ups: RefreshEstimator::new(),
            reports: Reports::new(),
            vsync: VsyncDetector::new(),
            limiter: Limiter::default(),
            margin: None,
            clock: FrameClock::default(),
            sleeper: Sleeper::default(),
            planned_ms: 0.0,
            began_ms: 0.0,
            ended_ms: 0.0,
            is_drawn: false,
            frames_presented: 0,
            has_just_missed: false,
            interval_when_lost_ms: 0.0,
            next_probe_ms: PROBE_INTERVAL_MS,
            probe: None,
            source: Source::WakeUps,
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
        let refresh = self.upcoming_refresh(now_ms);
        // Work counts from the planned start, so that a late wake-up counts too.
        self.planned_ms = self.planned_ms.max(self.next_start_ms()).min(now_ms);
        if self.late_start_ms().is_some() {
            self.interval_when_lost_ms = 0.0;
        }
        if self.is_time_to_probe() {
            self.probe = refresh.map(|refresh| (self.frames_presented, refresh));
            self.next_probe_ms = now_ms + PROBE_INTERVAL_MS;
        }
        self.limiter.begin(now_ms, self.limiter_interval_ms());
        let elapsed_ms = now_ms - self.began_ms;
        self.began_ms = now_ms;
        match refresh {
            Some(refresh) => self.clock.advance_to(refresh),
            None => self.clock.advance_by(elapsed_ms, now_ms),
        }
    }

    /// Says that the frame is drawn, just before the swap. With OpenGL, call `glFinish` first, so
    /// that the GPU's work counts too.
    ///
    /// The late start leaves room for the time from the frame's start until `now`. Without this
    /// call there is no late start.
    pub fn drawn(&mut self, now: Duration) {
        self.is_drawn = true;
        let (Some(period_ms), now_ms) = (self.period_ms(), to_millis(now)) else { return };
        let has_compositor = self.has_compositor();
        self.margin.take_if(|margin| !is_same_period(period_ms, margin.period_ms));
        let margin = self.margin.get_or_insert_with(|| {
            // One late wake-up would widen the new margin for a long time.
            self.sleeper.assume_the_worst();
            Margin::new(period_ms, has_compositor, now_ms)
        });
        margin.add_work(now_ms, now_ms - self.planned_ms);
    }

    /// Ends a frame. `now` is when the driver has stopped waiting for the screen, and the next frame
    /// could be drawn without blocking.
    ///
    /// Drivers wait in different places. With OpenGL, clearing one pixel of the window and calling
    /// `glFinish` after the swap covers them all.
    pub fn presented(&mut self, now: Duration) {
        let now_ms = to_millis(now);
        let interval_ms = now_ms - self.ended_ms;
        self.ended_ms = now_ms;
        self.frames_presented += 1;
        if !std::mem::take(&mut self.is_drawn) {
            self.margin = None;
        }
        self.set_source(match self.source {
            Source::Compositor { frames_in_flight } if frames_in_flight < MAX_FRAMES_IN_FLIGHT => {
                Source::Compositor { frames_in_flight: frames_in_flight + 1 }
            }
            _ => Source::WakeUps,
        });

        if let Some(reported_ms) = self.pace.reported_period_ms() {
            let is_periodic = self.wake_ups.is_periodic() || self.reports.period_ms().is_some();
            self.vsync.observe(interval_ms, now_ms - self.began_ms, reported_ms, is_periodic);
        }
        if !self.has_compositor() {
            let recent_interval_ms = self.wake_ups.recent_interval_ms();
            let missed = self.wake_ups.add(now_ms);
            self.add_refresh(0, now_ms, missed);
            if let (Some(interval_ms), None) = (recent_interval_ms, self.period_ms()) {
                self.interval_when_lost_ms = interval_ms;
            }
        }
    }

    /// Optional: reports when a frame really reached the screen, as Wayland's `wp_presentation`
    /// does. `frames_ago` is 0 for the frame last [`presented`](Self::presented), 1 for the one
    /// before, and so on. Call it in order, as the reports arrive.
    pub fn displayed(&mut self, frames_ago: u32, at: Duration) {
        self.displayed_with_refresh(frames_ago, at, Duration::ZERO, 0);
    }

    /// Use this in place of [`displayed`](Self::displayed) if a report also gives the monitor's
    /// period and its count of refreshes, as `wp_presentation`'s `refresh` and `seq` do. Each is 0
    /// if it is not known. With them, a change of rate is noticed at once.
    pub fn displayed_with_refresh(
        &mut self,
        frames_ago: u32,
        at: Duration,
        refresh: Duration,
        seq: u64,
    ) {
        // The program may already have slept until the start that this report is about to move.
        self.planned_ms = self.planned_ms.max(self.next_start_ms());
        self.set_source(Source::Compositor {
            frames_in_flight: frames_ago.min(MAX_FRAMES_IN_FLIGHT),
        });
        let missed = self.reports.add(Report {
            time_ms: to_millis(at),
            monitor_period_ms: (!refresh.is_zero()).then(|| to_millis(refresh)),
            count: (seq > 0).then_some(seq),
        });
        self.add_refresh(frames_ago, to_millis(at), missed);
    }

    /// What has been measured so far.
    pub fn stats(&self) -> Stats {
        Stats {
            refresh_period: self.period_ms().map(from_millis),
            missed_refreshes: self.missed_refreshes,
            margin: self.margin_ms().map(from_millis),
        }
    }

    fn next_start_ms(&self) -> f64 {
        let start_ms = match (self.limiter_interval_ms(), self.late_start_ms()) {
            (Some(interval_ms), _) => self.limiter.next_start_ms(self.began_ms, interval_ms),
            (None, Some(late_start_ms)) => late_start_ms,
            (None, None) if self.relies_on_vsync() => self.ended_ms + self.vsync.probe_delay_ms(),
            (None, None) => self.ended_ms,
        };
        start_ms.max(self.ended_ms)
    }

    fn late_start_ms(&self) -> Option<f64> {
        let refresh = self.upcoming_refresh(self.ended_ms).filter(|_| !self.is_time_to_probe())?;
        // A rise in the rate can leave an extra frame in a driver's queue, where it would delay
        // every later one. Letting one refresh go by drains it.
        let has_sped_up = self.interval_when_lost_ms > (1.0 + TOLERANCE) * refresh.period_ms;
        let skipped_ms = if has_sped_up { refresh.period_ms } else { 0.0 };
        Some(refresh.time_ms + skipped_ms - self.margin_ms()?)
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

    /// The refresh at which a frame that starts at `now_ms` will appear.
    fn upcoming_refresh(&self, now_ms: f64) -> Option<Refresh> {
        match self.source {
            Source::WakeUps => self.wake_ups.upcoming(now_ms),
            Source::Compositor { frames_in_flight } => {
                self.reports.upcoming(frames_in_flight, now_ms)
            }
        }
    }

    fn period_ms(&self) -> Option<f64> {
        self.reports.period_ms().or(self.wake_ups.period_ms())
    }

    fn forget_refreshes(&mut self) {
        self.wake_ups.reset();
        self.reports.reset();
        self.probe = None;
    }

    fn has_compositor(&self) -> bool {
        matches!(self.source, Source::Compositor { .. })
    }

    /// `None` while there is no late start. There is none just after a missed refresh, since
    /// starting late may be the cause.
    fn margin_ms(&self) -> Option<f64> {
        let is_wanted = matches!(self.pace, Pace::LowLatency(_)) && !self.has_just_missed;
        self.margin.as_ref().filter(|_| is_wanted && self.period_ms().is_some()).map(Margin::get_ms)
    }

    fn is_time_to_probe(&self) -> bool {
        self.ended_ms >= self.next_probe_ms && !self.reports.show_every_refresh()
    }

    /// A compositor's times and the thread's differ by an unknown offset, so they are never mixed.
    fn set_source(&mut self, source: Source) {
        let had_compositor = self.has_compositor();
        self.source = source;
        if self.has_compositor() != had_compositor {
            self.forget_refreshes();
            self.margin = None;
        }
    }

    /// Notes a frame that was shown at `time_ms`, after `missed` refreshes with no new frame.
    fn add_refresh(&mut self, frames_ago: u32, time_ms: f64, missed: u32) {
        if !self.relies_on_vsync() {
            return self.forget_refreshes();
        }
        self.missed_refreshes += u64::from(missed);
        // The margin's period is from before any late start, which may itself slow the frames.
        let is_late = |margin: &Margin| self.reports.has_lost_time(margin.period_ms);
        let was_late = !self.has_just_missed && self.margin.as_ref().is_some_and(is_late);
        let missed = missed.max(was_late.into());
        let started_late = self.margin_ms().is_some();
        if let Some(margin) = self.margin.as_mut().filter(|_| missed > 0 && started_late) {
            margin.add_miss(time_ms, missed);
        }
        self.has_just_missed = missed > 0;

        let probe =
            self.probe.take_if(|(frame, _)| *frame + u64::from(frames_ago) < self.frames_presented);
        if probe.is_some_and(|(_, due)| time_ms < due.time_ms - TOLERANCE * due.period_ms) {
            self.forget_refreshes();
        }
    }
}

impl Pace {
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
