//! What the player has shown so far, and the words for it.

use super::score::{Score, Verdict};
use super::stage::{LADDER, Rung, STAGES};
use crate::game::render::Color;
use crate::game::render::palette::{ACCENT, DIM, GREEN};

/// A rung that was played to its end, or skipped because there was nothing to see.
pub struct Outcome {
    pub verdict: Verdict,
    pub score: Score,
    pub fps: f64,
}

impl Outcome {
    pub fn is_a_pass(&self) -> bool {
        self.verdict == Verdict::Passed
    }

    pub fn color(&self) -> Color {
        match self.verdict {
            Verdict::Passed => GREEN,
            Verdict::NotProved => ACCENT,
            Verdict::NothingToSee => DIM,
        }
    }

    pub fn headline(&self) -> String {
        let rung = self.score.rung;
        match self.verdict {
            Verdict::Passed if rung.stage == LADDER => format!("You felt {} ms", rung.lag_ms()),
            Verdict::Passed => "You could tell".into(),
            Verdict::NotProved if rung.stage == LADDER => {
                format!("Not proved at {} ms", rung.lag_ms())
            }
            Verdict::NotProved => "Not proved".into(),
            Verdict::NothingToSee => "Nothing to see".into(),
        }
    }
}

/// Why a stage cannot be played at this frame rate.
pub fn nothing_to_see(fps: f64) -> String {
    format!(
        "At {fps:.0} frames a second, the frames keep in step with the game, so both loops move \
        the ball evenly. There is no difference to see. Another frame rate, such as 60, shows it."
    )
}

/// The outcome of each rung of each stage. Only a stage's last can be other than a pass.
#[derive(Default)]
pub struct Outcomes([Vec<Outcome>; STAGES.len()]);

impl Outcomes {
    /// Replaces any earlier outcome of the same rung.
    pub fn add(&mut self, outcome: Outcome) {
        let Rung { stage, index } = outcome.score.rung;
        self.0[stage].truncate(index);
        self.0[stage].push(outcome);
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(Vec::is_empty)
    }

    pub fn of_rung(&self, rung: Rung) -> Option<&Outcome> {
        self.0[rung.stage].get(rung.index)
    }

    /// The stage's hardest rung that was passed, or else its first.
    pub fn of_stage(&self, stage: usize) -> Option<&Outcome> {
        self.0[stage].iter().rfind(|it| it.is_a_pass()).or(self.0[stage].first())
    }

    /// The stage's easiest rung that is not yet passed, or else its hardest.
    pub fn rung_to_try(&self, stage: usize) -> Rung {
        match self.of_stage(stage).filter(|it| it.is_a_pass()).map(|it| it.score.rung) {
            Some(passed) => passed.next().unwrap_or(passed),
            None => Rung::first_of(stage),
        }
    }

    /// The first stage after this one that has no outcome.
    pub fn stage_after(&self, stage: usize) -> Option<usize> {
        (stage + 1..STAGES.len()).find(|&later| self.0[later].is_empty())
    }

    /// The least lag that the player has been shown to feel.
    pub fn felt_ms(&self) -> Option<i64> {
        self.of_stage(LADDER).filter(|it| it.is_a_pass()).map(|it| it.score.rung.lag_ms())
    }

    /// Any rung of the ladder will do, since few people can feel the last.
    pub fn is_a_full_pass(&self) -> bool {
        self.stages_passed() == STAGES.len()
    }

    fn stages_passed(&self) -> usize {
        self.0.iter().filter(|rungs| rungs.iter().any(Outcome::is_a_pass)).count()
    }

    /// The whole test in one line, as the player would tell a friend.
    pub fn one_line(&self) -> String {
        let scores = || self.0.iter().flatten().map(|it| &it.score);
        let right: usize = scores().map(Score::right).sum();
        let rounds: usize = scores().map(|score| score.answers.len()).sum();
        match (self.felt_ms(), self.stages_passed()) {
            (Some(millis), _) => format!("I can feel {millis} ms of input lag!"),
            (None, 0) if rounds == 0 => "I have yet to play a round".into(),
            (None, 0) => format!("I got {right} of {rounds} right, blind"),
            (None, 1) => "I can spot a faulty game loop!".into(),
            (None, _) => "I can spot two faulty loops!".into(),
        }
    }
}
