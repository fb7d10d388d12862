//! What is known of the display, for the timing overlay and the lab.

use super::USUAL_REFRESH_RATE;
use crate::pacing::Stats;
use std::time::Duration;

#[derive(Clone, Copy, Default)]
pub struct DisplayInfo {
    /// SDL's name for the video driver in use, such as "wayland".
    pub driver: &'static str,
    pub pacing: Stats,
    /// Whether the frame clock is advancing by whole refreshes.
    pub clock_is_locked: bool,
    /// The refresh period as last measured. It is kept while vsync is off.
    pub measured_period: Option<Duration>,
    /// The refresh rate that the display reports, in hertz.
    pub reported_rate: Option<u32>,
    pub latency: Option<Latency>,
}

/// The time from reading input until that frame is on screen.
#[derive(Clone, Copy)]
pub struct Latency {
    pub millis: f64,
    /// False if no compositor has reported it, so that it is an estimate.
    pub is_measured: bool,
}

impl DisplayInfo {
    pub fn measured_hertz(&self) -> Option<f64> {
        self.measured_period.map(|period| 1.0 / period.as_secs_f64())
    }

    /// The best guess at the time between refreshes.
    pub fn period(&self) -> Duration {
        let reported = Duration::from_secs(1) / self.reported_rate.unwrap_or(USUAL_REFRESH_RATE);
        self.measured_period.unwrap_or(reported)
    }
}
