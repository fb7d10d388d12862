//! One line, split into cells.

use super::cell::{self, DecimalMarks};
use super::lines::Line;
use crate::game::terminal::quote;
use anyhow::{Context, Result, ensure};

/// A column, and its name for messages.
#[derive(Clone, Copy)]
pub struct Column {
    pub index: usize,
    pub name: &'static str,
}

impl Column {
    /// The only column of a plain list.
    pub const FIRST: Self = Self { index: 0, name: "the time" };
}

pub struct Splitter {
    pub separator: char,
    parser: csv_core::Reader,
}

impl Splitter {
    pub fn new(separator: char) -> Self {
        Self {
            separator,
            parser: csv_core::ReaderBuilder::new().delimiter(separator as u8).build(),
        }
    }
}

/// One `Row` is reused for every line of a file, so that it can remember the decimal marks.
#[derive(Default)]
pub struct Row {
    pub line: Line,
    /// Whether it has fewer cells than the file's other rows.
    pub is_short: bool,
    /// The cells, one after another, and where each ends.
    cells: String,
    ends: Vec<usize>,
    allows_decimal_commas: bool,
    decimal_marks: DecimalMarks,
}

impl Row {
    /// The parser is given one line, so that a stray quote in a game's message cannot swallow the
    /// rows after it.
    pub fn split(&mut self, Splitter { separator, parser }: &mut Splitter) {
        let text = self.line.text.as_bytes();
        let mut cells = std::mem::take(&mut self.cells).into_bytes();
        cells.resize(text.len() + 1, 0);
        self.ends.resize(text.len() + 1, 0);
        parser.reset();
        let (_, _, length, count) = parser.read_record(text, &mut cells, &mut self.ends);
        // Empty input tells the parser that the last cell has ended.
        let (.., last) = parser.read_record(&[], &mut cells[length..], &mut self.ends[count..]);
        cells.truncate(length);
        self.ends.truncate(count + last);
        self.cells = String::from_utf8(cells).expect("only quotes and separators were removed");
        self.allows_decimal_commas = matches!(separator, ';' | '\t');
    }

    /// Takes cells that a pattern has already found in `line`.
    pub fn set<'a>(
        &mut self,
        line: &Line,
        cells: impl Iterator<Item = &'a str>,
        allows_decimal_commas: bool,
    ) {
        self.line = Line { text: String::new(), ..*line };
        self.cells.clear();
        self.ends.clear();
        for cell in cells {
            self.cells += cell;
            self.ends.push(self.cells.len());
        }
        self.allows_decimal_commas = allows_decimal_commas;
        self.note_decimal_marks();
    }

    pub fn note_decimal_marks(&mut self) {
        if self.allows_decimal_commas {
            let mut marks = self.decimal_marks;
            self.texts().for_each(|cell| marks.note(cell, self.line.number));
            self.decimal_marks = marks;
        }
    }

    pub fn cell_count(&self) -> usize {
        self.ends.len()
    }

    pub fn texts(&self) -> impl DoubleEndedIterator<Item = &str> + ExactSizeIterator {
        (0..self.cell_count()).map(|index| self.text(Column { index, name: "" }))
    }

    /// The number of cells, not counting empty ones at the end.
    pub fn width(&self) -> usize {
        self.texts().rposition(|text| !text.is_empty()).map_or(0, |index| index + 1)
    }

    /// In a heading: the first of `names` that a column has, in any letter case.
    pub fn find(&self, names: &[&'static str]) -> Option<Column> {
        names.iter().find_map(|&name| {
            let index = self.texts().position(|text| text.eq_ignore_ascii_case(name))?;
            Some(Column { index, name })
        })
    }

    /// As `find`, but however a spreadsheet or a converter has spelt the name.
    pub fn find_respelt(&self, names: &[&'static str]) -> Option<Column> {
        let is_respelt = |&name: &&'static str| {
            let index = self.texts().position(|text| bare_name(text) == bare_name(name))?;
            Some(Column { index, name })
        };
        self.find(names).or_else(|| names.iter().find_map(is_respelt))
    }

    /// It is empty if the row is too short.
    pub fn text(&self, Column { index, .. }: Column) -> &str {
        let Some(&end) = self.ends.get(index) else { return "" };
        let start = if index == 0 { 0 } else { self.ends[index - 1] };
        cell::unquoted(&self.cells[start..end])
    }

    pub fn number(&self, column: Column) -> Result<f64> {
        self.decimal_marks.check_agree()?;
        cell::number(self.text(column), column.name, self.allows_decimal_commas)
    }

    /// A length of time, which cannot be negative.
    pub fn millis(&self, column: Column) -> Result<f64> {
        cell::check_length(self.number(column)?)
    }

    /// A cell that holds one of the game's own names, such as a loop's or a screen's.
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
            "{} cannot be {}: it is a count",
            column.name,
            self.text(column)
        );
        Ok(number)
    }
}

/// `Display Latency (ms)` and `MsDisplayLatency` are both `displaylatency`.
fn bare_name(name: &str) -> String {
    let letters = name.to_lowercase().replace(|it: char| !it.is_alphanumeric(), "");
    letters.trim_start_matches("ms").trim_end_matches("ms").into()
}
