//! The rounds of one rung, the rule that ends it, and what was measured meanwhile.

use super::stage::{BETTER, Difference, Rung, WORSE};
use crate::game::timing::{MeasuredFrame, Stats};
use crate::game::view::figure::Figure;
use fastrand::Rng;

/// A rung is passed with 6 right of 6, 8 of 9 or 10 of 12, and a third wrong answer ends it.
const RIGHT_TO_PASS: [usize; 3] = [6, 8, 10];
pub const FEWEST_ROUNDS_TO_PASS: usize = RIGHT_TO_PASS[0];
pub const MAX_ROUNDS: usize = 12;
/// The share of guessers that the rule lets pass, rounded up.
const GUESSERS_PERCENT: u32 = 4;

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
        if rally == self.better_rally { BETTER } else { WORSE }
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

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    Passed,
    /// A guesser could well have given these answers. They do not show that the player cannot tell.
    NotProved,
    /// Both loops move evenly at this frame rate, so answers would be guesses.
    NothingToSee,
}

pub struct Score {
    pub rung: Rung,
    pub answers: Vec<Answer>,
    /// Of the worse loop and the better.
    measured: [Stats; 2],
}

impl Score {
    pub fn new(rung: Rung) -> Self {
        let measured = [WORSE, BETTER].map(|which_loop| Stats::new(rung.timing(which_loop).step()));
        Self { rung, answers: Vec::new(), measured }
    }

    pub fn measure(&mut self, which_loop: usize, frame: &MeasuredFrame) {
        self.measured[which_loop].add(frame);
    }

    pub fn judder(&self, which_loop: usize) -> Figure {
        Figure::Judder(self.measured[which_loop].evenness)
    }

    pub fn right(&self) -> usize {
        self.answers.iter().filter(|answer| answer.is_right()).count()
    }

    /// Such as "8 of 9".
    pub fn tally(&self) -> String {
        format!("{} of {}", self.right(), self.answers.len())
    }

    /// `None` until the answers are enough to decide.
    pub fn verdict(&self) -> Option<Verdict> {
        let misses = self.answers.len() - self.right();
        let verdict = match RIGHT_TO_PASS.get(misses) {
            Some(&needed) if self.right() < needed => return None,
            Some(_) => Verdict::Passed,
            None => Verdict::NotProved,
        };
        // The frame rate may have changed since the stage began.
        let were_alike = self.rung.difference() == Difference::Judder
            && self.measured.iter().all(|stats| stats.evenness.is_even());
        Some(if were_alike { Verdict::NothingToSee } else { verdict })
    }

    /// The tally of a finished rung, and how near it came to a pass.
    pub fn summary(&self) -> String {
        let [.., most_needed] = RIGHT_TO_PASS;
        let meaning = match most_needed - self.right() {
            _ if self.verdict() == Some(Verdict::Passed) => {
                format!("That is a pass, which under {GUESSERS_PERCENT}% of guessers get.")
            }
            _ if 2 * self.right() <= self.answers.len() => "A guesser often does as well.".into(),
            1 => "So near: one more would have passed.".into(),
            short => format!("That is {short} right answers short of a pass."),
        };
        format!("{} right. {meaning}", self.tally())
    }
}

#[cfg(test)]
mod tests {
    use super::super::stage::LADDER;
    use super::*;

    /// The exact chance of a pass from here on, for a player who is right with probability `skill`.
    fn chance_of_a_pass(score: &mut Score, skill: f64) -> f64 {
        assert!(score.answers.len() <= MAX_ROUNDS);
        if let Some(verdict) = score.verdict() {
            return f64::from(verdict == Verdict::Passed);
        }
        let round = Round { seed: 0, better_rally: 0 };
        let mut after = |chosen_rally| {
            score.answers.push(Answer { round, chosen_rally });
            let chance = chance_of_a_pass(score, skill);
            score.answers.pop();
            chance
        };
        skill * after(0) + (1.0 - skill) * after(1)
    }

    #[test]
    fn few_guessers_pass_a_rung_and_most_who_can_tell_do() {
        let mut score = Score::new(Rung::first_of(LADDER));
        let [guessers, able] = [0.5, 0.9].map(|skill| 100.0 * chance_of_a_pass(&mut score, skill));
        println!("{guessers:.1}% of guessers pass, and {able:.1}% of those right 9 times in 10");
        assert!(guessers < f64::from(GUESSERS_PERCENT) && guessers <= 5.0 && able >= 85.0);
    }
}
