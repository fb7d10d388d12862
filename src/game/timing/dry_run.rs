//! Runs a real loop with no game, at frame times that the caller chooses.

use super::{MeasuredFrame, Runner, TickSettings, Timing};
use crate::loops::Host;
use std::time::Duration;

/// A host that only counts ticks.
struct Counter {
    tick_settings: TickSettings,
    frame: MeasuredFrame,
}

impl Host for Counter {
    fn elapsed(&mut self) -> Duration {
        self.frame.now
    }

    fn update(&mut self) {
        self.frame.ticks += 1;
    }

    fn draw(&mut self, interpolation: f32) {
        self.frame.alpha = interpolation;
    }

    fn tick_ms(&self) -> i64 {
        self.tick_settings.tick_ms()
    }

    fn max_ticks(&self) -> i64 {
        self.tick_settings.max_ticks
    }
}

#[derive(Clone)]
pub struct DryRun {
    pub timing: Timing,
    pub runner: Runner,
    pub last: Option<MeasuredFrame>,
}

impl DryRun {
    pub fn new(timing: Timing) -> Self {
        Self { timing, runner: Runner::new(timing.kind), last: None }
    }

    /// Runs the loop once. `now` must not go backwards.
    pub fn frame(&mut self, now: Duration) -> MeasuredFrame {
        let due = self.runner.input(now).due;
        let mut host = Counter {
            tick_settings: self.timing.tick_settings,
            frame: MeasuredFrame { now, due, ..MeasuredFrame::default() },
        };
        self.runner.run(&mut host);
        let mut frame = host.frame;
        frame.alpha = self.timing.alpha(frame.alpha);
        frame.measure(self.last, self.timing, &self.runner, now);
        self.last = Some(frame);
        frame
    }
}
