//! When each frame begins, and when it will be seen. Times are since the first frame, and are
//! given to it, so it runs as well on a fake clock.

mod limiter;
mod refresh;
#[cfg(test)]
mod tests;
mod vsync;

use crate::timing::{FrameCap, FrameDelta, from_millis, to_millis};
use limiter::Limiter;
use refresh::RefreshEstimator;
use std::time::Duration;
use vsync::VsyncDetector;

/// On a steady refresh, each frame closes this share of the gap between the seen clock and real time.
const PULL: f64 = 0.01;
/// On a steady refresh or off it, that changes the clock's speed by this share at most: too little to see.
const MAX_SLEW: f64 = 0.005;
/// In milliseconds: less than two ticks.
const MAX_DRIFT_MS: f64 = 30.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Unlimited,
    /// The limiter keeps time.
    Exact(Duration),
    /// The swap should keep time. If it does not, the limiter keeps to this reported period.
    Vsync(Duration),
}

impl Pace {
    /// `vsync` is whether the driver has accepted it.
    pub fn new(cap: FrameCap, refresh_rate: u32, vsync: bool) -> Self {
        let refresh = Duration::from_secs(1) / refresh_rate;
        match cap {
            FrameCap::Vsync if vsync => Self::Vsync(refresh),
            FrameCap::Vsync => Self::Exact(refresh),
            _ => cap.interval().map_or(Self::Unlimited, Self::Exact),
        }
    }
}

/// What has been measured of the display.
#[derive(Clone, Copy, Default)]
pub struct Refresh {
    /// The rate at which frames last fell on a steady refresh.
    pub hertz: Option<f32>,
    /// Whether the clock is advancing by whole refreshes.
    pub locked: bool,
}

pub struct Pacer {
    limiter: Limiter,
    vsync: VsyncDetector,
    estimator: RefreshEstimator,
    raw_clock: bool,
    swap_keeps_time: bool,
    /// When the latest frame began, and the same on the clock of what is seen.
    began: Duration,
    seen: Duration,
    hertz: Option<f32>,
}

impl Pacer {
    /// With `raw_clock`, a frame's time is never moved onto a refresh.
    pub fn new(raw_clock: bool) -> Self {
        Self {
            limiter: Limiter::default(),
            vsync: VsyncDetector::new(),
            estimator: RefreshEstimator::new(),
            raw_clock,
            swap_keeps_time: false,
            began: Duration::ZERO,
            seen: Duration::ZERO,
            hertz: None,
        }
    }

    /// When the next frame should begin. The latest one's swap has ended by `now`.
    pub fn plan(&mut self, now: Duration, pace: Pace) -> Duration {
        let interval = match pace {
            Pace::Unlimited => None,
            Pace::Exact(interval) => Some(interval),
            Pace::Vsync(period) => {
                self.vsync.observe(now - self.began, period, self.estimator.period().is_some());
                (!self.vsync.trusts_vsync()).then_some(period)
            }
        };
        self.swap_keeps_time = interval.is_none() && pace != Pace::Unlimited;
        match interval {
            Some(interval) => self.limiter.plan(now, self.began, interval),
            None => self.limiter.let_go(now),
        }
    }

    /// A frame begins. Both clocks are in whole microseconds, so that a log replays exactly.
    pub fn begin(&mut self, now: Duration) -> FrameDelta {
        let now = Duration::from_micros(now.as_micros() as u64);
        let raw = now - self.began;
        self.began = now;

        if !self.swap_keeps_time {
            self.estimator.forget();
        }
        let on_grid = self.estimator.add(to_millis(now)).filter(|_| !self.raw_clock);
        if let Some(period) = self.estimator.period() {
            self.hertz = Some((1000.0 / period) as f32);
        }
        let seen = self.advance_seen(on_grid.unwrap_or(to_millis(raw)), on_grid.is_some());
        FrameDelta { raw, seen }
    }

    pub fn refresh(&self) -> Refresh {
        Refresh { hertz: self.hertz, locked: self.estimator.period().is_some() && !self.raw_clock }
    }

    /// Moves the seen clock on by `step` milliseconds and a little towards real time.
    fn advance_seen(&mut self, step: f64, gently: bool) -> Duration {
        let now = to_millis(self.began);
        let stepped = to_millis(self.seen) + step;
        let gap = now - stepped;
        let wanted = if gently { gap * PULL } else { gap };
        let pulled = stepped + wanted.clamp(-MAX_SLEW * step, MAX_SLEW * step);
        let bounded = pulled.clamp(now - MAX_DRIFT_MS, now + MAX_DRIFT_MS);

        let to_the_microsecond = from_millis((bounded * 1000.0).round() / 1000.0);
        let passed = to_the_microsecond.saturating_sub(self.seen);
        self.seen += passed;
        passed
    }
}
