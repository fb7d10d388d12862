//! One match on one loop: time and input in; events and one snapshot out. It draws nothing.

mod host;
mod meter;
mod orders;
mod snapshot;
#[cfg(test)]
mod tests;

pub use snapshot::Snapshot;

use crate::clock::{Passed, to_millis};
use crate::input::{self, Bindings, Controls};
use crate::loops::{Host, Runner, Timing};
use crate::pong::{Event, Match, Side};
use host::MatchHost;
use meter::ErrorMeter;
use std::time::Duration;

pub struct Game {
    runner: Runner,
    host: MatchHost,
    controls: Controls,
    meter: ErrorMeter,
    /// The latest frame's alpha, unless the loop has started afresh since.
    last_alpha: Option<f32>,
}

impl Game {
    pub fn new(pong: Match, timing: Timing) -> Self {
        let solo = pong.rules.computers[Side::Right].is_some();
        let host = MatchHost::new(pong, timing);
        Self {
            runner: Runner::new(timing.kind),
            host,
            controls: Controls::new(solo),
            meter: ErrorMeter::default(),
            last_alpha: None,
        }
    }

    /// An input counts from the previous frame's time, so that it shows in the frame that reads it.
    /// Call this even when nobody is `playing`, or a key released in a menu would stay held.
    pub fn handle(&mut self, event: input::Event, playing: bool) {
        self.controls.handle(event, playing);
        let time = self.host.pong.time + self.lead();
        for (orders, input) in self.host.orders.iter_mut().zip(self.controls.inputs()) {
            if playing {
                orders.give(input, time);
            } else {
                orders.replace_from(time, input);
            }
        }
    }

    /// Lets time pass and calls the loop once.
    pub fn run(&mut self, passed: Passed) {
        self.host.clock += self.host.timing.kind.sees(passed);
        self.host.begin_frame();
        self.runner.run(&mut self.host);

        let Snapshot { timing, ticks, alpha, .. } = self.host.snapshot;
        if let Some(last_alpha) = self.last_alpha {
            let advanced = timing.advance(last_alpha, ticks, alpha);
            self.meter.add(advanced - to_millis(passed.seen), passed.seen);
        }
        self.last_alpha = Some(alpha);
    }

    /// A frame in which the match stands still.
    pub fn rest(&mut self) {
        self.host.begin_frame();
        self.host.draw(self.host.interpolation);
    }

    /// A new loop starts on a new clock, where the old one left off, with nothing to catch up on.
    pub fn set_timing(&mut self, timing: Timing) {
        if timing.kind != self.host.timing.kind {
            self.take_over(timing, self.lead());
        }
        self.host.timing = timing;
    }

    /// Takes up the match where `leader` has it, and plays on from there on its own loop.
    pub fn join(&mut self, leader: &Self) {
        self.host.pong = leader.host.pong.clone();
        self.host.path.copy(&leader.host.path);
        for side in Side::BOTH {
            self.host.orders[side].list.clone_from(&leader.host.orders[side].list);
        }
        self.take_over(self.host.timing, leader.lead());
    }

    pub fn set_bindings(&mut self, bindings: Bindings) {
        self.controls.set_bindings(bindings);
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.host.snapshot
    }

    /// How far its latest frames have strayed from the time that passed: RMS, in milliseconds.
    pub fn motion_error(&self) -> Option<f64> {
        self.meter.read()
    }

    /// What happened in the ticks of the latest frame.
    pub fn events(&self) -> &[Event] {
        &self.host.events
    }

    /// The match as of the latest tick.
    pub fn pong(&self) -> &Match {
        &self.host.pong
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// How far the latest frame was into the coming tick.
    fn lead(&self) -> Duration {
        self.runner.lead(self.host.clock, self.host.timing.step())
    }

    fn take_over(&mut self, timing: Timing, lead: Duration) {
        self.runner = Runner::taking_over(timing);
        self.last_alpha = None;
        self.host.clock = lead;
        self.host.interpolation = lead.div_duration_f32(timing.step()).min(1.0);
    }
}
