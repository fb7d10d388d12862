//! One match on one loop: time and input in; events and one snapshot out. It draws nothing.

mod effects;
mod snapshot;
#[cfg(test)]
mod tests;

pub use snapshot::Snapshot;

use crate::input::Controls;
use crate::loops::{Host, Runner, Timing};
use crate::pong::{Event, Match, Motion, Side};
use effects::Effects;
use std::time::Duration;

pub struct Game {
    runner: Runner,
    host: MatchHost,
}

impl Game {
    pub fn new(pong: Match, timing: Timing) -> Self {
        Self { runner: Runner::new(timing.kind), host: MatchHost::new(pong, timing) }
    }

    /// Lets time pass and calls the loop once.
    pub fn run(&mut self, passed: Duration) {
        self.host.clock += passed;
        self.host.begin_frame();
        self.runner.run(&mut self.host);
    }

    /// A frame in which the match stands still.
    pub fn rest(&mut self) {
        self.host.begin_frame();
        self.host.draw(self.host.interpolation);
    }

    /// A new loop starts on a new clock, from the latest tick, so it has nothing to catch up on.
    pub fn set_timing(&mut self, timing: Timing) {
        let host = &mut self.host;
        if timing.kind != host.timing.kind {
            self.runner = Runner::new(timing.kind);
            host.clock = Duration::ZERO;
            host.motion = Motion::still(host.pong.pose());
            host.interpolation = 1.0;
            host.effects.forget_trail();
        }
        host.timing = timing;
    }

    pub fn snapshot(&self) -> &Snapshot {
        self.host.snapshot.as_ref().expect("a host draws as it is made")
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
        &self.host.controls
    }

    pub fn controls_mut(&mut self) -> &mut Controls {
        &mut self.host.controls
    }
}

/// What the loop works on.
struct MatchHost {
    pong: Match,
    timing: Timing,
    controls: Controls,
    /// Moves only in `run`, so a match that is not run loses no time and owes no ticks.
    clock: Duration,
    /// The latest tick.
    motion: Motion,
    effects: Effects,
    events: Vec<Event>,
    ticks: u32,
    interpolation: f32,
    snapshot: Option<Snapshot>,
}

impl MatchHost {
    fn new(pong: Match, timing: Timing) -> Self {
        let mut host = Self {
            timing,
            controls: Controls::new(pong.rules.computers[Side::Right].is_some()),
            clock: Duration::ZERO,
            motion: Motion::still(pong.pose()),
            effects: Effects::new(),
            events: Vec::with_capacity(32),
            ticks: 0,
            interpolation: 1.0,
            snapshot: None,
            pong,
        };
        host.draw(1.0);
        host
    }

    fn begin_frame(&mut self) {
        self.events.clear();
        self.ticks = 0;
    }
}

impl Host for MatchHost {
    fn elapsed(&mut self) -> Duration {
        self.clock
    }

    fn update(&mut self) {
        let step = self.timing.kind.step();
        let earlier = self.events.len();

        // Step 1: the input. Steps 2 to 4 are the match's.
        let inputs = self.controls.take();
        self.motion = self.pong.tick(step, inputs, &mut self.events);

        self.effects.record(step, self.motion, &self.events[earlier..]);
        self.ticks += 1;
    }

    fn draw(&mut self, interpolation: f32) {
        self.interpolation = interpolation;
        let alpha = self.timing.alpha(interpolation);

        // Step 6: the interpolated positions.
        let pose = self.motion.pose_at(alpha);
        let on_the_net = pose.ball == self.pong.pose().ball;

        self.snapshot = Some(Snapshot {
            timing: self.timing,
            ticks: self.ticks,
            alpha,
            pose,
            score: self.pong.score,
            winner: self.pong.winner(),
            receiver: self.pong.receiver().filter(|_| on_the_net),
            // Step 7: the animation.
            trail: self.effects.trail(alpha),
            since_hit: Side::BOTH.map(|side| self.effects.since(Event::Hit(side), alpha)),
            since_point: Side::BOTH.map(|side| self.effects.since(Event::Point(side), alpha)),
        });
    }
}
