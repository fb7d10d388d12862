//! What a loop did in one frame, and how far that is from even motion.

use super::{Between, Runner, Timing};
use crate::game::clock::to_millis;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default)]
pub struct MeasuredFrame {
    pub index: u64,
    pub now: Duration,
    /// When the next tick was due, as the frame began.
    pub due: Duration,
    pub ticks: u32,
    pub alpha: f32,
    pub ticks_so_far: u64,
    /// The time that has passed and that the loop has yet to simulate.
    pub backlog: Duration,
    /// How far the picture is behind the loop's clock, in milliseconds.
    pub delay: f64,
    /// Since the frame before, in milliseconds: the time that passed, and the game time by which
    /// the picture advanced. Both are 0 for the first frame.
    pub passed: f64,
    pub advanced: f64,
}

impl MeasuredFrame {
    /// Fills in the other fields from `now`, `ticks` and `alpha`. `runner` must have just run, with
    /// `clock` as its time.
    pub fn measure(
        &mut self,
        last: Option<Self>,
        timing: Timing,
        runner: &Runner,
        clock: Duration,
    ) {
        let (step, alpha) = (to_millis(timing.step()), f64::from(self.alpha));
        let is_ahead = matches!(timing.between(), Between::Predict | Between::Extrapolate);
        let ticks_ahead = if is_ahead { alpha } else { alpha - 1.0 };
        self.delay = to_millis(runner.overstep(clock, timing.step())) - ticks_ahead * step;
        self.backlog = runner.backlog(clock);
        self.ticks_so_far = u64::from(self.ticks);
        if let Some(last) = last {
            self.advanced = (f64::from(self.ticks) + alpha - f64::from(last.alpha)) * step;
            self.passed = to_millis(self.now - last.now);
            self.ticks_so_far += last.ticks_so_far;
            self.index = last.index + 1;
        }
    }

    /// The game time by which the picture advanced, minus the time that passed, in milliseconds.
    pub fn error(&self) -> f64 {
        self.advanced - self.passed
    }
}
