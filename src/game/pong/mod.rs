//! The match: inputs in, events out. The same seed and inputs always give the same match.

mod ball;
pub mod geometry;
mod opponent;
pub mod paddle;
mod path;
mod substep;
#[cfg(test)]
mod tests;

pub use ball::speed;
pub use geometry::Side;
pub use opponent::Level;
pub use paddle::{Input, TimedInput};
pub use path::{Path, Pose};

use crate::game::math::{HEIGHT, Vec2, WIDTH, vec2};
use ball::Ball;
use fastrand::Rng;
use opponent::Opponent;
use paddle::Paddle;
use std::time::Duration;

const SERVE_DELAY: Duration = Duration::from_secs(1);
/// Ends an endless rally. After this many returns with no person moving, the computer stops
/// chasing, and the next return is aimed away from the other paddle.
const MAX_UNATTENDED_RETURNS: u32 = 14;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    Serve,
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

/// The instant at which a point was won.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Point {
    pub scorer: Side,
    pub time: Duration,
    /// The length of the rally that it ended.
    pub returns: u32,
    /// Where the ball and the paddles were when the ball passed the loser.
    pub miss: Pose,
}

#[derive(Clone, Copy, PartialEq)]
enum Phase {
    /// The ball waits on the net until this time.
    Serve(Duration),
    Rally,
    /// The ball has crossed a goal line, and lies there for the rest of the tick.
    Out,
}

#[derive(Clone)]
pub struct Match {
    pub rules: Rules,
    pub score: [u32; 2],
    /// The most returns in one rally, the present one included.
    pub longest_rally: u32,
    /// The game time played so far.
    pub time: Duration,
    pub last_hits: [Option<Duration>; 2],
    pub last_point: Option<Point>,
    phase: Phase,
    /// If set, every serve goes to this side, with no wait on the net.
    instant_receiver: Option<Side>,
    /// Returns since the serve, or since a person last moved.
    unattended_returns: u32,
    /// The pose when the ball last flew past a paddle.
    miss: Pose,
    ball: Ball,
    paddles: [Paddle; 2],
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
            time: Duration::ZERO,
            last_hits: [None; 2],
            last_point: None,
            unattended_returns: 0,
            miss: Pose::default(),
            phase: Phase::Serve(SERVE_DELAY),
            instant_receiver: None,
            ball: new_ball(receiver, &mut rng),
            paddles: [Paddle::at(HEIGHT / 2.0); 2],
            opponents,
            rng,
        }
    }

    /// The same new match with a ball that never waits on the net, and is always served to
    /// `receiver`.
    pub fn with_instant_serves(mut self, receiver: Side) -> Self {
        self.ball.towards = receiver;
        Self { phase: Phase::Serve(self.time), instant_receiver: Some(receiver), ..self }
    }

    /// The same new match with a ball that never leaves the net, so that only the paddles move.
    pub fn with_no_serve(self) -> Self {
        Self { phase: Phase::Serve(Duration::MAX), ..self }
    }

    /// Runs one tick: steps 2 to 4 of the article's eight. `inputs` are each side's, in order of
    /// time.
    pub fn tick(
        &mut self,
        step: Duration,
        inputs: [&[TimedInput]; 2],
        path: &mut Path,
        events: &mut Vec<Event>,
    ) {
        // Step 2: move the paddles and the ball.
        let end = self.time + step;
        path.add(self.time, self.pose());
        while self.time < end {
            let next_input = self.apply_input(inputs);
            self.run_substep(end.min(next_input) - self.time, events);
            path.add(self.time, self.pose());
        }
        if self.phase == Phase::Out {
            let (receiver, delay) = match self.instant_receiver {
                Some(receiver) => (receiver, Duration::ZERO),
                None => (self.ball.towards, SERVE_DELAY),
            };
            self.ball = new_ball(receiver, &mut self.rng);
            self.unattended_returns = 0;
            let is_over = self.winner().is_some();
            self.phase = Phase::Serve(if is_over { Duration::MAX } else { end + delay });
        }

        let ball = (self.phase == Phase::Rally).then_some(&self.ball);
        let heights = self.pose().paddles;
        for side in Side::BOTH {
            if let Some(opponent) = &mut self.opponents[side] {
                // Step 3: the computer decides.
                let input = opponent.decide(ball, heights, step.as_secs_f32());
                // Step 4: the computer's paddle starts to move. The next tick sweeps the ball
                // against it.
                let gives_up = self.unattended_returns > MAX_UNATTENDED_RETURNS;
                self.paddles[side].apply_input(if gives_up { Input::STILL } else { input });
            }
        }
    }

    /// The returns so far in the present rally.
    pub fn rally(&self) -> u32 {
        self.ball.hits
    }

    pub fn pose(&self) -> Pose {
        Pose { ball: self.ball.position, paddles: self.paddles.map(|paddle| paddle.y) }
    }

    pub fn ball_velocity(&self) -> Vec2 {
        if self.phase == Phase::Rally { self.ball.velocity() } else { Vec2::default() }
    }

    /// While the ball waits on the net, the side that it will be served to.
    pub fn receiver(&self) -> Option<Side> {
        matches!(self.phase, Phase::Serve(_)).then_some(self.ball.towards)
    }

    pub fn winner(&self) -> Option<Side> {
        Side::BOTH.into_iter().find(|&side| self.score[side] >= self.rules.score_to_win)
    }

    /// Gives each human player's paddle its current input, and returns the time of the next input.
    fn apply_input(&mut self, inputs: [&[TimedInput]; 2]) -> Duration {
        let mut next = Duration::MAX;
        for side in Side::BOTH.into_iter().filter(|&side| self.rules.computers[side].is_none()) {
            let due = inputs[side].partition_point(|timed| timed.from <= self.time);
            let (given, coming) = inputs[side].split_at(due);
            if let Some(timed) = given.last() {
                self.paddles[side].apply_input(timed.input);
            }
            if let Some(timed) = coming.first() {
                next = next.min(timed.from);
            }
        }
        next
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
