//! What the rows of a game's log look like, which tells them from the game's other output.
//!
//! A logger puts the same text around every row, apart from the numbers in that text. So the rows
//! all have one margin in each column, and a message such as `Score: 3, 1` has another.

use super::cell;
use super::heading::Heading;
use super::margin::{Margin, find_number};
use super::row::{Column, Row};
use std::collections::BTreeMap;
use std::ops::Range;

/// A line that begins as the heading does counts for this many, when the rows' margins are chosen.
const VOTES_IF_LIKE_THE_HEADING: usize = 10;

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Margins {
    /// Of the columns that are read, with the clock first.
    read: Vec<(Column, Margin)>,
    /// Of the columns of numbers that come before those. A message begins there.
    leading: Vec<(Column, Margin)>,
}

pub struct Layout {
    clock: Column,
    /// The leftmost column that is read.
    first: Column,
    /// Whether a logger's prefix ends in that column, so that its value is its last number.
    prefix_ends_in_first: bool,
    width: usize,
    margins: Margins,
}

impl Layout {
    /// Takes the commonest margins among `sample`, which is the first lines of the log.
    pub fn learn(heading: &Heading, sample: &[Row]) -> Self {
        let (columns, names) = (&heading.log_columns, &heading.names);
        let first = *columns.iter().min().expect("a log has a clock");
        let has_a_prefix = !starts_with_name(names.uncut_text(first), first.name);
        let no_margins = columns.iter().map(|column| (*column, Margin::default())).collect();
        let mut layout = Self {
            clock: columns[0],
            first,
            prefix_ends_in_first: has_a_prefix || first.index == 0,
            width: names.width(),
            margins: Margins { read: no_margins, leading: Vec::new() },
        };

        let mut votes: BTreeMap<Margins, usize> = BTreeMap::new();
        for margins in sample.iter().filter_map(|row| layout.margins_of(row)) {
            let weight = if margins.suit_heading(names) { VOTES_IF_LIKE_THE_HEADING } else { 1 };
            *votes.entry(margins).or_default() += weight;
        }
        // The map puts the emptiest margins first, and in reverse they win a tie.
        if let Some((margins, _)) = votes.into_iter().rev().max_by_key(|(_, votes)| *votes) {
            layout.margins = margins;
        }
        layout
    }

    /// Cuts the margins from the line's cells, and returns whether it is a row. A row with a
    /// damaged cell is still a row, so that reading it gives an error. `last_ms` is the time of the
    /// row before.
    pub fn cut_to_row(&self, row: &mut Row, last_ms: Option<f64>) -> bool {
        for (column, margin) in &self.margins.read {
            let has_the_cell = column.index < row.cell_count();
            match margin.inner(row.text(*column)) {
                Some(inner) if has_the_cell => row.cut(*column, inner),
                _ => return false,
            }
        }
        // More numbers than columns may come from decimal commas, but more words are a message.
        let ends_as_a_row = row.texts().skip(self.width).all(is_a_value);
        self.begins_as_a_row(row) && self.has_a_rows_values(row, last_ms) && ends_as_a_row
    }

    /// The time that a skipped line would have as a row. `None` if it lacks a row's numbers.
    pub fn time_as_a_row(&self, row: &Row) -> Option<f64> {
        let has_every_number = self.columns().all(|it| self.number_in(row, it).is_some());
        let may_be_cut_short = row.text(self.clock).parse::<f64>().is_ok();
        let place = self.number_in(row, self.clock)?;
        let time = row.uncut_text(self.clock)[place].replace(',', ".").parse().ok();
        time.filter(|_| has_every_number || may_be_cut_short)
    }

    fn columns(&self) -> impl Iterator<Item = Column> {
        self.margins.read.iter().map(|(column, _)| *column)
    }

    /// A leading column may hold words at times, but `Lives: 3` there begins a message.
    fn begins_as_a_row(&self, row: &Row) -> bool {
        let is_as_usual = |(column, margin): &(Column, Margin)| {
            let cell = row.text(*column);
            margin.inner(cell).is_some_and(|inner| is_a_value(&cell[inner]))
                || !ends_with_a_number(cell)
        };
        self.margins.leading.iter().all(is_as_usual) && is_a_value(row.text(self.first))
    }

    /// Either the time or another value may be damaged, but not both. `7, enemy` is a message if
    /// the clock has passed 7.
    fn has_a_rows_values(&self, row: &Row, last_ms: Option<f64>) -> bool {
        let time = row.text(self.clock);
        let others = || self.columns().skip(1).map(|column| row.text(column));
        if others().all(cell::is_meant_as_a_time) {
            return is_a_value(time);
        }
        let is_next = |time_ms: f64| last_ms.is_none_or(|last_ms| last_ms <= time_ms);
        time.replace(',', ".").parse().is_ok_and(is_next) && !others().any(cell::has_words)
    }

    /// `None` unless the line has a number in each column that is read, and no extra cells.
    fn margins_of(&self, row: &Row) -> Option<Margins> {
        let margin_of = |column: Column| {
            Some((column, Margin::around(row.text(column), self.number_in(row, column)?)))
        };
        let read = self.columns().map(margin_of).collect::<Option<_>>()?;
        let leading = (0..self.first.index).map(|index| Column { index, name: "" });
        let leading = leading.filter(|column| ends_with_a_number(row.text(*column)));
        let leading = leading.filter_map(margin_of).collect();
        (row.width() <= self.width).then_some(Margins { read, leading })
    }

    fn number_in(&self, row: &Row, column: Column) -> Option<Range<usize>> {
        let follows_the_prefix =
            column.index < self.first.index || (column == self.first && self.prefix_ends_in_first);
        find_number(row.uncut_text(column), follows_the_prefix)
    }
}

impl Margins {
    /// Whether the heading has the same text before each name as these have before each value.
    fn suit_heading(&self, names: &Row) -> bool {
        self.read.iter().chain(&self.leading).all(|(column, margin)| {
            let rest = margin.strip_before(names.uncut_text(*column));
            rest.is_some_and(|rest| starts_with_name(rest, column.name))
        })
    }
}

/// Whether a cell is a number, a damaged one or a missing one.
fn is_a_value(cell: &str) -> bool {
    cell.is_empty() || cell::is_meant_as_a_time(cell)
}

/// A name such as `level2` does not count.
fn ends_with_a_number(cell: &str) -> bool {
    let before_digits = cell.trim_end_matches(char::is_numeric);
    before_digits.len() < cell.len() && !before_digits.ends_with(char::is_alphabetic)
}

fn starts_with_name(cell: &str, name: &str) -> bool {
    cell.get(..name.len()).is_some_and(|start| start.eq_ignore_ascii_case(name))
}
