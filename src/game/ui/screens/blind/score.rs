//! The rounds of one stage, the rule that ends it, and what was measured meanwhile.

use super::stage::{Difference, Stage};
use crate::game::timing::{MeasuredFrame, Stats};
use crate::game::view::figure::Figure;
use fastrand::Rng;

/// A stage is passed with 6 right of 6, 8 of 9 or 10 of 12, and a third wrong answer ends it.
const RIGHT_TO_PASS: [usize; 3] = [6, 8, 10];
pub const FEWEST_ROUNDS_TO_PASS: usize = RIGHT_TO_PASS[0];
pub const MAX_ROUNDS: usize = 12;
/// The share of guessers that the rule lets pass, rounded up.
pub const GUESSERS_PERCENT: u32 = 4;

/// Two rallies from the same serve, one on each of a stage's loops.
#[derive(Clone, Copy)]
pub struct Round {
    pub seed: u64,
    /// The rally that is on the better loop: 0 for the first, 1 for the second.
    pub better_rally: usize,
}

impl Round {
    pub fn random(rng: &mut Rng) -> Self {
        Self { seed: rng.u64(..), better_rally: usize::from(rng.bool()) }
    }

    /// Which of the stage's loops this rally is on.
    pub fn loop_of(self, rally: usize) -> usize {
        usize::from(rally == self.better_rally)
    }
}

#[derive(Clone, Copy)]
pub struct Answer {
    pub round: Round,
    pub chosen_rally: usize,
}

impl Answer {
    pub fn is_right(self) -> bool {
        self.chosen_rally == self.round.better_rally
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Verdict {
    CouldTell,
    CouldNotTell,
    /// Both loops move evenly at this frame rate, so answers would be guesses.
    NothingToSee,
}

pub struct Score {
    pub answers: Vec<Answer>,
    /// Of the worse loop and the better.
    measured: [Stats; 2],
}

impl Score {
    pub fn new(stage: &Stage) -> Self {
        let measured = stage.loops.map(|(timing, _)| Stats::new(timing.step()));
        Self { answers: Vec::new(), measured }
    }

    pub fn measure(&mut self, which_loop: usize, frame: &MeasuredFrame) {
        self.measured[which_loop].add(frame);
    }

    pub fn right(&self) -> usize {
        self.answers.iter().filter(|answer| answer.is_right()).count()
    }

    /// `None` until the answers are enough to decide.
    pub fn verdict(&self, stage: &Stage) -> Option<Verdict> {
        let misses = self.answers.len() - self.right();
        let verdict = match RIGHT_TO_PASS.get(misses) {
            Some(&needed) if self.right() < needed => return None,
            Some(_) => Verdict::CouldTell,
            None => Verdict::CouldNotTell,
        };
        // The frame rate may have changed since the stage began.
        let were_alike = stage.difference == Difference::Judder
            && self.measured.iter().all(|stats| stats.evenness.is_even());
        Some(if were_alike { Verdict::NothingToSee } else { verdict })
    }

    /// `None` if that loop has not been seen.
    pub fn figure(&self, stage: &Stage, which_loop: usize) -> Option<Figure> {
        let stats = &self.measured[which_loop];
        let delay_ms = stats.delay.get()?;
        Some(match stage.difference {
            Difference::Judder => Figure::Judder(stats.evenness),
            Difference::Delay => Figure::Delay(delay_ms),
        })
    }
}

#[cfg(test)]
mod tests {
    use super::super::RALLY_LENGTH;
    use super::super::stage::STAGES;
    use super::*;

    const PLAYERS: usize = 50_000;

    /// Whether a bot that is right with this probability passes a stage, and in how many rounds.
    fn take_a_stage(skill: f64, rng: &mut Rng) -> (bool, usize) {
        let mut score = Score::new(&STAGES[0]);
        loop {
            let round = Round::random(rng);
            let is_right = rng.f64() < skill;
            let chosen_rally = if is_right { round.better_rally } else { 1 - round.better_rally };
            score.answers.push(Answer { round, chosen_rally });
            assert!(score.answers.len() <= MAX_ROUNDS);
            if let Some(verdict) = score.verdict(&STAGES[0]) {
                return (verdict == Verdict::CouldTell, score.answers.len());
            }
        }
    }

    #[test]
    fn few_guessers_pass_a_stage_and_most_who_can_tell_do() {
        let mut rng = Rng::with_seed(1);
        let [guessers, able] = [0.5, 0.9].map(|skill| {
            let passes = (0..PLAYERS).filter(|_| take_a_stage(skill, &mut rng).0).count();
            100.0 * passes as f64 / PLAYERS as f64
        });
        println!("{guessers}% of guessers pass, and {able}% of those who are right 9 times in 10");
        assert!(guessers < f64::from(GUESSERS_PERCENT) && guessers <= 5.0 && able >= 85.0);
    }

    #[test]
    fn a_player_who_can_tell_finishes_in_under_five_minutes() {
        const SECONDS_TO_READ: f64 = 8.0;
        const SECONDS_TO_ANSWER: f64 = 2.0;
        let round_seconds = 2.0 * RALLY_LENGTH.as_secs_f64() + SECONDS_TO_ANSWER;
        let mut rng = Rng::with_seed(1);
        let mut stage_seconds =
            || SECONDS_TO_READ + round_seconds * take_a_stage(0.9, &mut rng).1 as f64;
        let mut tests: Vec<f64> =
            (0..PLAYERS).map(|_| STAGES.iter().map(|_| stage_seconds()).sum()).collect();
        tests.sort_by(f64::total_cmp);
        let [shortest, median, longest] = [0, PLAYERS / 2, PLAYERS - 1].map(|rank| tests[rank]);
        println!("a test takes {shortest:.0} to {longest:.0} s, and the median is {median:.0} s");
        assert!(longest < 300.0);
    }
}
