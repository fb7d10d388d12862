//! One line, split into cells.

use super::cell::{self, DecimalMarks};
use super::lines::Line;
use crate::game::terminal::quote;
use anyhow::{Context, Result, ensure};

/// A column, and its name for messages.
#[derive(Clone, Copy)]
pub struct Column {
    index: usize,
    name: &'static str,
}

#[derive(Default)]
pub struct Row {
    pub line: Line,
    /// The cells, one after another, and where each ends.
    cells: String,
    ends: Vec<usize>,
    allows_decimal_commas: bool,
    decimal_marks: DecimalMarks,
}

impl Column {
    /// A plain list has no other.
    pub const FIRST: Self = Self { index: 0, name: "the time" };
}

impl Row {
    /// The parser is given one line, so that a stray quote in a game's message cannot swallow the
    /// rows after it.
    pub fn split(&mut self, parser: &mut csv_core::Reader, allows_decimal_commas: bool) {
        let text = self.line.text.as_bytes();
        let mut cells = std::mem::take(&mut self.cells).into_bytes();
        cells.resize(text.len() + 1, 0);
        self.ends.resize(text.len() + 1, 0);
        parser.reset();
        let (_, _, length, count) = parser.read_record(text, &mut cells, &mut self.ends);
        let (.., last) = parser.read_record(&[], &mut cells[length..], &mut self.ends[count..]);
        cells.truncate(length);
        self.ends.truncate(count + last);
        self.cells = String::from_utf8(cells).expect("only quotes and separators were removed");

        self.allows_decimal_commas = allows_decimal_commas;
        if allows_decimal_commas {
            let mut marks = self.decimal_marks;
            self.texts().for_each(|cell| marks.note(cell, self.line.number));
            self.decimal_marks = marks;
        }
    }

    pub fn texts(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.ends.len()).map(|index| self.text(Column { index, name: "" }))
    }

    /// The number of cells, not counting empty ones at the end.
    pub fn width(&self) -> usize {
        self.texts().rposition(|text| !text.is_empty()).map_or(0, |index| index + 1)
    }

    /// In a heading: the first of `names` that a column has, in any letter case.
    pub fn find(&self, names: &[&'static str]) -> Option<Column> {
        names.iter().find_map(|&name| {
            Some(Column { index: self.texts().position(|it| it.eq_ignore_ascii_case(name))?, name })
        })
    }

    pub fn text(&self, Column { index, .. }: Column) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        cell::unquoted(&self.cells[index.checked_sub(1).map_or(0, |before| self.ends[before])..end])
    }

    pub fn number(&self, column: Column) -> Result<f64> {
        self.decimal_marks.check_agree()?;
        cell::number(self.text(column), column.name, self.allows_decimal_commas)
    }

    /// A length of time, which cannot be negative.
    pub fn millis(&self, column: Column) -> Result<f64> {
        cell::check_length(self.number(column)?)
    }

    /// The cell as one of the names that the game writes in that column.
    pub fn named<T>(&self, column: Column, parse: fn(&str) -> Result<T, String>) -> Result<T> {
        let text = self.text(column);
        parse(text)
            .map_err(anyhow::Error::msg)
            .with_context(|| format!("{} cannot be {}", column.name, quote(text)))
    }

    pub fn count(&self, column: Column) -> Result<f64> {
        let number = self.number(column)?;
        ensure!(
            number >= 0.0 && number.fract() == 0.0,
            "{} cannot be {number}: it is a count",
            column.name
        );
        Ok(number)
    }
}
