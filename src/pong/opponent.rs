//! The computer player. It misses as people do: it reacts late, and it misjudges bounces.
//!
//! It decides at most twice a flight, and otherwise holds its course, so it never trembles.

use super::ball::{Ball, SLOPE};
use super::geometry::{BALL_BOTTOM, BALL_TOP, Side};
use super::paddle::{self, Input};
use crate::choice::Choice;
use crate::math::{HEIGHT, fold};
use fastrand::Rng;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Level {
    Easy,
    Normal,
    Hard,
}

impl Choice for Level {
    const ALL: &'static [Self] = &[Self::Easy, Self::Normal, Self::Hard];

    fn name(self) -> &'static str {
        match self {
            Self::Easy => "easy",
            Self::Normal => "normal",
            Self::Hard => "hard",
        }
    }
}

/// Tuned against the bot in `pong/tests/bot.rs`.
#[derive(Clone)]
struct Skill {
    /// Seconds from a return to the first move.
    reaction: f32,
    /// The standard deviation of its final guess, in units, at the serve's speed.
    error: f32,
    /// Whether it picks the return that lands furthest from the other paddle.
    aims: bool,
}

impl Level {
    fn skill(self) -> Skill {
        match self {
            Self::Easy => Skill { reaction: 0.36, error: 14.0, aims: false },
            Self::Normal => Skill { reaction: 0.26, error: 9.6, aims: false },
            Self::Hard => Skill { reaction: 0.18, error: 6.3, aims: true },
        }
    }
}

/// Seconds before the ball arrives at which it takes a second look and corrects its guess.
const SECOND_LOOK: f32 = 0.4;
/// How much worse the first guess is than the second.
const FIRST_GUESS: f32 = 1.8;
/// How much a bounce off a wall adds to the error.
const BOUNCE_PENALTY: f32 = 0.2;

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    Reacting,
    Guessed,
    Committed,
}

#[derive(Clone)]
pub struct Opponent {
    side: Side,
    skill: Skill,
    rng: Rng,
    /// Whether the ball was coming this way at the last tick, and for how long that has been so.
    incoming: bool,
    watched: f32,
    stage: Stage,
    /// This flight's error of judgement, in standard deviations.
    misjudgement: f32,
    target: f32,
}

impl Opponent {
    pub fn new(side: Side, level: Level, rng: Rng) -> Self {
        Self {
            side,
            skill: level.skill(),
            rng,
            incoming: false,
            watched: 0.0,
            stage: Stage::Committed,
            misjudgement: 0.0,
            target: HEIGHT / 2.0,
        }
    }

    /// `ball` is the ball in play, if any, and `rival` the height of the other paddle.
    pub fn decide(&mut self, ball: Option<&Ball>, rival: f32, seconds: f32) -> Input {
        let ball = ball.filter(|ball| ball.towards == self.side);
        if ball.is_some() != self.incoming {
            (self.incoming, self.watched, self.stage) = (ball.is_some(), 0.0, Stage::Reacting);
            self.misjudgement = bell_curve(&mut self.rng);
        }
        self.watched += seconds;

        if self.watched >= self.skill.reaction {
            match ball {
                Some(ball) => self.judge(ball, rival),
                None => self.target = HEIGHT / 2.0,
            }
        }
        Input::Seek(self.target)
    }

    fn judge(&mut self, ball: &Ball, rival: f32) {
        let velocity = ball.velocity();
        let arrives_in = (self.side.contact_x() - ball.position.x) / velocity.x;
        let stage = if arrives_in > SECOND_LOOK { Stage::Guessed } else { Stage::Committed };
        if stage == self.stage {
            return;
        }
        self.stage = stage;

        let unfolded = ball.position.y + velocity.y * arrives_in;
        let arrival = fold(unfolded, BALL_TOP, BALL_BOTTOM);
        let mut error = self.skill.error * (velocity.x.abs() / super::ball::speed(0)).sqrt();
        if !(BALL_TOP..=BALL_BOTTOM).contains(&unfolded) {
            error *= 1.0 + BOUNCE_PENALTY;
        }
        if stage == Stage::Guessed {
            error *= FIRST_GUESS;
        }
        let aim = if self.skill.aims { self.aim_away(arrival, rival) } else { 0.0 };
        self.target = arrival + error * self.misjudgement - aim;
    }

    /// How far below its centre to take the ball. The outermost segments are too risky to use.
    fn aim_away(&self, arrival: f32, rival: f32) -> f32 {
        let crossing = (self.side.contact_x() - self.side.other().contact_x()).abs();
        let distance = |offset: &f32| {
            let drop = paddle::steepness(*offset) * SLOPE * crossing;
            (fold(arrival + drop, BALL_TOP, BALL_BOTTOM) - rival).abs()
        };
        [0.0, -6.0, 6.0, -9.0, 9.0]
            .into_iter()
            .filter(|offset| (paddle::TOP..=paddle::BOTTOM).contains(&(arrival - offset)))
            .max_by(|a, b| distance(a).total_cmp(&distance(b)))
            .unwrap_or(0.0)
    }
}

/// Nearly a standard normal value, from plain sums so that every platform gets the same bits.
fn bell_curve(rng: &mut Rng) -> f32 {
    (0..12).map(|_| rng.f32()).sum::<f32>() - 6.0
}
