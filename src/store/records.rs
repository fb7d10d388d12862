//! `records.toml`.

use super::format::{Document, Field, number};
use crate::pong::Level;

/// Either all the records so far, or something to be added to them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Records {
    /// Wins and losses against each level.
    results: [[u32; 2]; 3],
    pub longest_rally: u32,
}

impl Records {
    pub fn rally(returns: u32) -> Self {
        Self { longest_rally: returns, ..Self::default() }
    }

    pub fn result(level: Level, won: bool) -> Self {
        let mut records = Self::default();
        records.results[level as usize] = if won { [1, 0] } else { [0, 1] };
        records
    }

    /// Wins and losses.
    pub fn against(&self, level: Level) -> [u32; 2] {
        self.results[level as usize]
    }

    pub fn plus(mut self, other: Self) -> Self {
        for (count, more) in
            self.results.as_flattened_mut().iter_mut().zip(other.results.as_flattened())
        {
            *count = count.saturating_add(*more);
        }
        Self { longest_rally: self.longest_rally.max(other.longest_rally), ..self }
    }
}

impl Document for Records {
    const FILE_NAME: &'static str = "records.toml";
    const FIELDS: &'static [Field<Self>] = &[
        count::<0, 0>("easy_wins"),
        count::<0, 1>("easy_losses"),
        count::<1, 0>("normal_wins"),
        count::<1, 1>("normal_losses"),
        count::<2, 0>("hard_wins"),
        count::<2, 1>("hard_losses"),
        Field {
            name: "longest_rally",
            get: |it| it.longest_rally.to_string(),
            set: |it, text| number(text, 0..=u32::MAX).map(|returns| it.longest_rally = returns),
        },
    ];
}

const fn count<const LEVEL: usize, const LOST: usize>(name: &'static str) -> Field<Records> {
    Field {
        name,
        get: |it| it.results[LEVEL][LOST].to_string(),
        set: |it, text| number(text, 0..=u32::MAX).map(|count| it.results[LEVEL][LOST] = count),
    }
}
