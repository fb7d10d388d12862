//! The match: inputs in, events out. The same seed and inputs always give the same match.

mod ball;
pub mod geometry;
mod motion;
mod opponent;
pub mod paddle;
#[cfg(test)]
mod tests;

pub use geometry::Side;
pub use motion::{Motion, Pose};
pub use opponent::Level;
pub use paddle::Input;

use crate::math::{HEIGHT, WIDTH, vec2};
use ball::Ball;
use fastrand::Rng;
use opponent::Opponent;
use std::time::Duration;

const SERVE_DELAY: Duration = Duration::from_millis(1700);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Wall,
    /// This side returned the ball.
    Hit(Side),
    /// This side scored.
    Point(Side),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rules {
    /// The level at which the computer plays each side; `None` for a person.
    pub computers: [Option<Level>; 2],
    pub score_to_win: u32,
}

#[derive(Clone)]
pub struct Match {
    pub rules: Rules,
    pub score: [u32; 2],
    /// The most returns in one rally, the present one included.
    pub longest_rally: u32,
    ball: Ball,
    serve_in: Duration,
    paddles: [f32; 2],
    /// Where the paddles were when the ball last moved; it is swept against their way from there.
    swept_paddles: [f32; 2],
    opponents: [Option<Opponent>; 2],
    rng: Rng,
}

impl Match {
    pub fn new(rules: Rules, seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let opponents =
            Side::BOTH.map(|side| Some(Opponent::new(side, rules.computers[side]?, rng.fork())));
        let receiver = if rng.bool() { Side::Left } else { Side::Right };
        Self {
            rules,
            score: [0; 2],
            longest_rally: 0,
            ball: new_ball(receiver, &mut rng),
            serve_in: SERVE_DELAY,
            paddles: [HEIGHT / 2.0; 2],
            swept_paddles: [HEIGHT / 2.0; 2],
            opponents,
            rng,
        }
    }

    /// Steps 2 to 4 of the article's eight. `inputs` are the people's; the computer makes its own.
    pub fn tick(&mut self, step: Duration, inputs: [Input; 2], events: &mut Vec<Event>) -> Motion {
        let seconds = step.as_secs_f32();

        // Step 2: move the people's paddles and the ball.
        for side in Side::BOTH {
            if self.opponents[side].is_none() {
                self.paddles[side] = inputs[side].apply(self.paddles[side], seconds);
            }
        }
        let motion = self.move_ball(step, events);

        let ball = self.serve_in.is_zero().then_some(&self.ball);
        for side in Side::BOTH {
            if let Some(opponent) = &mut self.opponents[side] {
                // Step 3: the computer decides.
                let input = opponent.decide(ball, motion.to.paddles[side.other()], seconds);
                // Step 4: its paddle moves. The next tick's ball is swept against that move.
                self.paddles[side] = input.apply(self.paddles[side], seconds);
            }
        }
        motion
    }

    pub fn pose(&self) -> Pose {
        Pose { ball: self.ball.position, paddles: self.swept_paddles }
    }

    /// While the ball waits on the net, the side that it will be served to.
    pub fn receiver(&self) -> Option<Side> {
        (!self.serve_in.is_zero()).then_some(self.ball.towards)
    }

    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.score[side] >= self.rules.score_to_win)
    }

    fn move_ball(&mut self, step: Duration, events: &mut Vec<Event>) -> Motion {
        let mut motion = Motion::new(self.pose(), self.paddles);
        self.swept_paddles = self.paddles;
        if self.serve_in.is_zero() {
            let earlier = events.len();
            self.ball.fly(step.as_secs_f32(), &mut motion, events);
            self.longest_rally = self.longest_rally.max(self.ball.hits);
            if let [.., Event::Point(scorer)] = events[earlier..] {
                self.score[scorer] += 1;
                self.ball = new_ball(scorer.other(), &mut self.rng);
                self.serve_in = SERVE_DELAY;
            }
        } else if self.winner().is_none() {
            self.serve_in = self.serve_in.saturating_sub(step);
        }
        motion
    }
}

/// A ball on the net, at a height and a gentle angle that vary.
fn new_ball(towards: Side, rng: &mut Rng) -> Ball {
    Ball {
        position: vec2(WIDTH / 2.0, rng.u32(70..=170) as f32),
        towards,
        steepness: [-2.0, -1.0, 1.0, 2.0][rng.u32(..4) as usize],
        hits: 0,
    }
}
