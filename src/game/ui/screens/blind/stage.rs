//! One stage of the blind test: its two loops, the player's score, and what was measured.

use crate::game::math::Mean;
use crate::game::play::Game;
use crate::game::timing::{Between, Evenness, Loop, Timing};
use crate::game::view::figure::Figure;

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
        advice: "An article's game loop has a slip in one formula, which should make the ball \
                 judder. The other loop repairs it. Watch whether the ball moves evenly.",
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
        advice: "One loop blends the last two ticks. The other draws a tick ahead, so its paddle \
                 should answer sooner. Both are smooth.",
        loops: [(BLENDED, "Blended"), (BLENDED.with(Between::Predict), "A tick ahead")],
        is_about_delay: true,
    },
];

#[derive(Default)]
pub struct Score {
    /// The loop of each hidden round.
    pub hidden: [usize; ROUNDS],
    pub right: usize,
    measured: [Measured; 2],
}

/// One loop's means, over the frames in which the ball moved.
#[derive(Default)]
struct Measured {
    evenness: Evenness,
    share_even: Mean,
    delay: Mean,
}

impl Measured {
    /// A few late frames do not make a loop uneven.
    fn is_even(&self) -> bool {
        self.share_even.get().is_some_and(|share| share >= 0.8)
    }
}

impl Score {
    pub fn new(rng: &mut fastrand::Rng) -> Self {
        Self { hidden: [(); ROUNDS].map(|()| usize::from(rng.bool())), ..Self::default() }
    }

    /// Adds the latest frame of a game on the loop `which`.
    pub fn measure(&mut self, which: usize, game: &Game) {
        let (frame, measured) = (game.history.latest(), &mut self.measured[which]);
        if game.snapshot().receiver.is_none() {
            measured.evenness.add(frame.error());
            measured.share_even.add(f64::from(!Evenness::is_visible(frame.error())), 1.0);
            measured.delay.add(frame.delay, 1.0);
        }
    }

    pub fn shows_no_difference(&self, stage: &Stage) -> bool {
        !stage.is_about_delay && self.measured.iter().all(Measured::is_even)
    }

    /// The percentage of players who would do as well by guessing.
    pub fn chance(&self) -> f64 {
        let outcomes = 1_u32 << ROUNDS;
        let as_good = (0..outcomes).filter(|answers| answers.count_ones() as usize >= self.right);
        100.0 * as_good.count() as f64 / f64::from(outcomes)
    }

    pub fn verdict(&self, stage: &Stage) -> &'static str {
        match ROUNDS - self.right {
            _ if self.shows_no_difference(stage) => "This display cannot show a difference",
            0 => "You could tell",
            1 => "Perhaps you could tell",
            ROUNDS => "You may have swapped their names",
            _ => "You could not tell",
        }
    }

    /// What was measured of the loop `which`.
    pub fn figure(&self, stage: &Stage, which: usize) -> String {
        let measured = &self.measured[which];
        match [measured.delay, measured.share_even].map(Mean::get) {
            [Some(delay), ..] if stage.is_about_delay => {
                format!("{:.0} ms of delay from the loop", delay.max(0.0))
            }
            [_, Some(share)] if measured.is_even() => {
                format!("even in {:.0}% of frames", 100.0 * share)
            }
            [Some(_), _] => Figure::Judder(measured.evenness).phrase(),
            _ => "no ball was seen to move".into(),
        }
    }
}
