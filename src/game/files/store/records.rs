//! `records.toml`.

use super::format::{Document, Field, bare, field, number, switch};
use crate::game::pong::Level;

/// The index in `rallies` of the two-player record, after the three levels.
const VERSUS: usize = 3;

/// The records so far, or an addition to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Records {
    /// Wins and losses against each level.
    results: [[u32; 2]; 3],
    rallies: [u32; 4],
    /// The longest rally in any mode. A file from the first release has only this, and no
    /// `rallies`.
    pub longest_rally: u32,
    /// Whether the player has been told that a paddle's ends give the angles.
    pub tip_shown: bool,
}

impl Records {
    /// `opponent` is the computer's level, or `None` between two players.
    pub fn rally(opponent: Option<Level>, returns: u32) -> Self {
        let mut records = Self { longest_rally: returns, ..Self::default() };
        records.rallies[rally_slot(opponent)] = returns;
        records
    }

    pub fn result(level: Level, won: bool) -> Self {
        let mut records = Self::default();
        records.results[level as usize] = if won { [1, 0] } else { [0, 1] };
        records
    }

    pub fn tip() -> Self {
        Self { tip_shown: true, ..Self::default() }
    }

    /// Wins and losses.
    pub fn against(&self, level: Level) -> [u32; 2] {
        self.results[level as usize]
    }

    pub fn best_rally(&self, opponent: Option<Level>) -> u32 {
        self.rallies[rally_slot(opponent)]
    }

    pub fn plus(mut self, other: Self) -> Self {
        let counts = self.results.as_flattened_mut().iter_mut();
        for (count, more) in counts.zip(other.results.as_flattened()) {
            *count = count.saturating_add(*more);
        }
        for (best, rally) in self.rallies.iter_mut().zip(other.rallies) {
            *best = rally.max(*best);
        }
        self.longest_rally = self.longest_rally.max(other.longest_rally);
        self.tip_shown |= other.tip_shown;
        self
    }
}

fn rally_slot(opponent: Option<Level>) -> usize {
    opponent.map_or(VERSUS, |level| level as usize)
}

impl Document for Records {
    const FILE_NAME: &'static str = "records.toml";
    const FIELDS: &'static [Field<Self>] = &[
        field!("easy_wins", it => it.results[0][0], bare, count),
        field!("easy_losses", it => it.results[0][1], bare, count),
        field!("normal_wins", it => it.results[1][0], bare, count),
        field!("normal_losses", it => it.results[1][1], bare, count),
        field!("hard_wins", it => it.results[2][0], bare, count),
        field!("hard_losses", it => it.results[2][1], bare, count),
        field!("longest_rally", it => it.longest_rally, bare, count),
        field!("easy_rally", it => it.rallies[0], bare, count),
        field!("normal_rally", it => it.rallies[1], bare, count),
        field!("hard_rally", it => it.rallies[2], bare, count),
        field!("versus_rally", it => it.rallies[VERSUS], bare, count),
        field!("tip_shown", it => it.tip_shown, bare, switch),
    ];
}

fn count(text: &str) -> Result<u32, String> {
    number(text, 0..=u32::MAX)
}
