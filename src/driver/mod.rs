//! A match driven by a loop: the game's real [`Host`], and the home of the article's eight steps.

mod effects;
#[cfg(test)]
mod tests;

use crate::clock::Clock;
use crate::input::Controls;
use crate::loops::{Host, Loop, Runner, Timing};
use crate::pong::{Event, Match, Motion, Pose, Side};
use crate::scene::{Scene, court};
use effects::Effects;
use std::time::Duration;

/// What one frame showed.
#[derive(Clone, Copy, Debug, Default)]
pub struct Shown {
    pub ticks: u32,
    pub alpha: f32,
    pub pose: Pose,
    pub score: [u32; 2],
    pub kind: Loop,
}

/// Which of the optional parts to draw.
#[derive(Clone, Copy)]
pub struct Look {
    pub effects: bool,
    pub net_and_score: bool,
}

pub struct Driver {
    pub game: Match,
    /// What happened in the ticks of the latest frame.
    pub events: Vec<Event>,
    timing: Timing,
    /// Moves only in `run`, so a match that is not run loses no time and owes no ticks.
    clock: Clock,
    runner: Runner,
    /// The latest tick.
    motion: Motion,
    effects: Effects,
    alpha: f32,
}

impl Driver {
    pub fn new(game: Match, timing: Timing) -> Self {
        Self {
            events: Vec::with_capacity(32),
            timing,
            clock: Clock::START,
            runner: Runner::new(timing.kind),
            motion: Motion::still(game.pose()),
            effects: Effects::new(),
            alpha: 1.0,
            game,
        }
    }

    /// A new loop starts on a new clock, from the latest tick, so it has nothing to catch up on.
    pub fn set_timing(&mut self, timing: Timing) {
        if timing.kind != self.timing.kind {
            (self.clock, self.runner) = (Clock::START, Runner::new(timing.kind));
            self.motion = Motion::still(self.game.pose());
            self.effects.forget_trail();
        }
        self.timing = timing;
    }

    /// Lets `real` time pass and calls the loop once.
    pub fn run(
        &mut self,
        real: Duration,
        controls: &mut Controls,
        look: Look,
        scene: &mut Scene,
    ) -> Shown {
        self.clock.advance(real);
        self.events.clear();
        let mut runner = self.runner.clone();
        let mut frame = Frame { driver: self, controls, look, scene, shown: Shown::default() };
        runner.run(&mut frame);
        let shown = frame.shown;
        self.runner = runner;
        shown
    }

    /// Steps 5 to 8: draws the match as it stood at the latest frame.
    pub fn paint(&self, look: Look, scene: &mut Scene) -> Shown {
        let Self { game, alpha, .. } = self;
        let glow = |event: Event| if look.effects { self.effects.glow(event, *alpha) } else { 0.0 };

        // Step 5: the strings.
        if look.net_and_score {
            for side in Side::BOTH {
                court::score(scene, side, game.score[side], glow(Event::Point(side)));
            }
            court::net(scene);
        }

        // Step 6: the interpolated positions.
        let pose = self.motion.pose_at(*alpha);

        // Step 7: the animation.
        for side in Side::BOTH {
            court::goal(scene, side.other(), glow(Event::Point(side)));
        }
        if look.effects {
            self.effects.trail(*alpha).for_each(|(at, opacity)| court::ball(scene, at, opacity));
        }

        // Step 8: the scene.
        court::walls(scene);
        for side in Side::BOTH {
            court::paddle(scene, side, pose.paddles[side], glow(Event::Hit(side)));
        }
        if game.winner().is_none() {
            court::ball(scene, pose.ball, 1.0);
            if let Some(receiver) = game.receiver().filter(|_| pose.ball == game.pose().ball) {
                court::serve_arrow(scene, pose.ball, receiver);
            }
        }
        self.shown()
    }

    /// The match as it stood at the latest frame.
    pub fn shown(&self) -> Shown {
        let (pose, kind) = (self.motion.pose_at(self.alpha), self.timing.kind);
        Shown { ticks: 0, alpha: self.alpha, pose, score: self.game.score, kind }
    }
}

/// Everything that one call of a loop works on.
struct Frame<'a> {
    driver: &'a mut Driver,
    controls: &'a mut Controls,
    look: Look,
    scene: &'a mut Scene,
    shown: Shown,
}

impl Host for Frame<'_> {
    fn elapsed(&mut self) -> Duration {
        self.driver.clock.now()
    }

    fn update(&mut self) {
        let Driver { game, events, timing, motion, effects, .. } = self.driver;
        let (step, earlier) = (timing.kind.step(), events.len());

        // Step 1: the input. Steps 2 to 4 are the match's.
        let inputs = self.controls.take();
        *motion = game.tick(step, inputs, events);

        effects.record(step, *motion, &events[earlier..]);
        self.shown.ticks += 1;
    }

    fn draw(&mut self, interpolation: f32) {
        self.driver.alpha = self.driver.timing.alpha(interpolation);
        self.shown = Shown { ticks: self.shown.ticks, ..self.driver.paint(self.look, self.scene) };
    }
}
