//! One stage of the blind test: its two loops, the player's score, and what was measured.

use crate::game::math::Mean;
use crate::game::play::Game;
use crate::game::timing::{Between, Loop, Timing};
use crate::game::view::loop_label::Unevenness;

pub const ROUNDS: usize = 5;

pub struct Stage {
    pub title: &'static str,
    pub advice: &'static str,
    /// Two loops that differ in one thing, and what that makes each of them.
    pub loops: [(Timing, &'static str); 2],
    /// Whether they differ in delay. Otherwise they differ in how evenly they move.
    is_about_delay: bool,
}

const BLENDED: Timing = Timing::of(Loop::Port).with(Between::Blend);

pub const STAGES: [Stage; 3] = [
    Stage {
        title: "The slip",
        advice: "One loop has the article's formula for interpolation, and the other has the \
            repaired one. Watch whether the ball moves evenly.",
        loops: [(Timing::of(Loop::Article), Loop::Article.name()), (BLENDED, Loop::Port.name())],
        is_about_delay: false,
    },
    Stage {
        title: "Interpolation",
        advice: "The game moves in 50 ticks a second. One loop draws only whole ticks, and the \
            other blends the last two. Watch whether the ball moves evenly.",
        loops: [(BLENDED.with(Between::Hold), "Whole ticks"), (BLENDED, "Blended")],
        is_about_delay: false,
    },
    Stage {
        title: "Delay",
        advice: "One loop blends the last two ticks, and the other draws a tick ahead. Both are \
            smooth. Feel how soon your paddle answers.",
        loops: [(BLENDED, "Blended"), (BLENDED.with(Between::Predict), "A tick ahead")],
        is_about_delay: true,
    },
];

#[derive(Default)]
pub struct Score {
    /// The loop of each hidden round.
    pub hidden: [usize; ROUNDS],
    pub right: usize,
    /// For each loop, over the frames that the player saw: its unevenness squared, and its delay.
    measured: [[Mean; 2]; 2],
}

impl Score {
    pub fn new(rng: &mut fastrand::Rng) -> Self {
        Self { hidden: [(); ROUNDS].map(|()| usize::from(rng.bool())), ..Self::default() }
    }

    /// Adds the latest frame of a game on the loop `which`.
    pub fn measure(&mut self, which: usize, game: &Game) {
        let (frame, [unevenness, delay]) = (game.history.latest(), &mut self.measured[which]);
        if game.snapshot().receiver.is_none() {
            unevenness
                .add(Unevenness::new(frame.error(), game.snapshot().ball_speed).0.powi(2), 1.0);
            delay.add(frame.delay, 1.0);
        }
    }

    /// The percentage of players who would do as well by guessing.
    pub fn chance(&self) -> f64 {
        let outcomes = 1_u32 << ROUNDS;
        let as_good = (0..outcomes).filter(|answers| answers.count_ones() as usize >= self.right);
        100.0 * as_good.count() as f64 / f64::from(outcomes)
    }

    pub fn verdict(&self, stage: &Stage) -> &'static str {
        let is_even = |which: usize| self.unevenness(which).is_some_and(|it| !it.can_be_seen());
        match ROUNDS - self.right {
            _ if !stage.is_about_delay && is_even(0) && is_even(1) => {
                "This display cannot show a difference"
            }
            0 => "You could tell",
            1 => "Perhaps you could tell",
            ROUNDS => "You may have swapped their names",
            _ => "You could not tell",
        }
    }

    /// What was measured of the loop `which`.
    pub fn figure(&self, stage: &Stage, which: usize) -> String {
        match (self.unevenness(which), self.measured[which][1].get()) {
            (_, Some(delay)) if stage.is_about_delay => {
                format!("{:.0} ms of delay from the loop", delay.max(0.0))
            }
            (Some(steps), _) => format!("steps {steps}"),
            _ => "no ball was seen to move".into(),
        }
    }

    fn unevenness(&self, which: usize) -> Option<Unevenness> {
        self.measured[which][0].get().map(|squared| Unevenness(squared.sqrt()))
    }
}
