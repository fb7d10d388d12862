//! Figures over a run of frames, in constant memory.

use super::{Evenness, MeasuredFrame};
use crate::game::clock::to_millis;
use crate::game::math::Mean;
use std::time::Duration;

/// A loop's first frames are not judged, since it has no previous tick to blend from yet.
const WARM_UP: Duration = Duration::from_millis(100);

#[derive(Default)]
pub struct Stats {
    pub max_ticks: u32,
    /// Whether the last frame ended with more than a tick still to simulate.
    pub behind: bool,
    /// The loop's step, in milliseconds.
    step: f64,
    pub judged: u64,
    pub evenness: Evenness,
    /// The mean of `MeasuredFrame::delay`.
    pub delay: Mean,
    backwards: u64,
    /// How many of the judged frames had an error that could be seen.
    pub uneven: u64,
    /// Game time divided by real time, over the frames judged.
    speed: Mean,
    /// The last frame's interpolation value, clamped to 0..=1. Beyond that range the picture moves,
    /// but the game does not.
    last_clamped_alpha: f64,
    /// While catching up: the milliseconds that passed, and those that were simulated.
    catch_up: (f64, f64),
}

impl Stats {
    pub fn new(step: Duration) -> Self {
        Self { step: to_millis(step), ..Self::default() }
    }

    pub fn add(&mut self, frame: &MeasuredFrame) {
        self.max_ticks = self.max_ticks.max(frame.ticks);
        let fraction = f64::from(frame.alpha.clamp(0.0, 1.0));
        if frame.now > WARM_UP && frame.index > 0 {
            self.judged += 1;
            self.evenness.add(frame.error());
            self.delay.add(frame.delay, 1.0);
            self.backwards += u64::from(frame.advanced < -1e-4);
            self.uneven += u64::from(Evenness::is_visible(frame.error()));
            let played = (f64::from(frame.ticks) + fraction - self.last_clamped_alpha) * self.step;
            self.speed.add(played, frame.passed);
        }
        self.last_clamped_alpha = fraction;
        let simulated = f64::from(frame.ticks) * self.step;
        if self.behind && simulated > frame.passed {
            self.catch_up = (self.catch_up.0 + frame.passed, self.catch_up.1 + simulated);
        }
        self.behind = to_millis(frame.backlog) > self.step;
    }

    /// The root mean square of the frames' errors, in milliseconds; `None` with none to judge.
    pub fn motion_error(&self) -> Option<f64> {
        self.evenness.error_ms()
    }

    /// The percentage of frames in which the picture went back in time.
    pub fn backwards(&self) -> f64 {
        100.0 * self.backwards as f64 / self.judged.max(1) as f64
    }

    /// The game's mean speed, in percent of real time.
    pub fn speed(&self) -> f64 {
        100.0 * self.speed.get().unwrap_or(1.0)
    }

    /// How many times too fast the game ran to pay off a backlog, and for how many seconds.
    /// The speed is infinite if no time passed.
    pub fn fast_forward(&self) -> Option<(f64, f64)> {
        let (passed, simulated) = self.catch_up;
        (simulated > 0.0).then(|| (simulated / passed, passed / 1000.0))
    }
}
