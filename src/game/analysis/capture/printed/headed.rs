//! A row under a heading: plain numbers, with any text before and after them.

use super::candidate::{Candidate, End, Form, Style, Values, Wording};
use super::heading::{Heading, Side};
use super::pattern::{
    MORE_OF_A_VALUE, NUMBERS_WITH_SPACES, Pattern, UNIT, ends_in_a_number, is_a_plain_word,
    numbers_of, value, words_of,
};
use crate::game::analysis::capture::cell::{self, SEPARATORS, TOO_MANY_FIELDS};
use crate::game::analysis::capture::lines::Line;
use std::sync::LazyLock;

const MORE_NUMBERS: &str = "the row has more numbers than the heading has names. Give each a \
                            column of its own, with commas between them";
const LONGER_NAME: &str = "the heading has a word beside a column's name, which may make it another \
                           name. Call the column only `x`, `ticks` or `alpha` if it is that";

/// For each of `SEPARATORS`: a value and that separator, which is where a row begins.
static ROW_STARTS: LazyLock<[Pattern; 3]> = LazyLock::new(|| {
    SEPARATORS.map(|separator| {
        let value = format!("{}{UNIT}?", value(separator != ','));
        Pattern::new(&format!(r#"(?:^|{value}|"{value}") *{separator}"#))
    })
});
/// The value that a cell begins with: without decimal commas, and with them.
static VALUES: LazyLock<[Pattern; 2]> =
    LazyLock::new(|| [false, true].map(|commas| Pattern::new(&format!("^{}", value(commas)))));
static ONLY_A_UNIT: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(&format!("^{UNIT}?$")));

/// Rows may have tabs or spaces under any heading, as the `print` of Lua or Python writes them.
pub fn read(heading: &Heading, line: &Line, text: &str) -> Option<Candidate> {
    if heading.separator == ' ' {
        return with_spaces(heading, line, text);
    }
    let with = |separator: char| with_separators(heading, line, text, separator);
    let fits = |separator: char| text.split(separator).count() == heading.width();
    let with_tabs = || (text.contains('\t') && fits('\t')).then(|| with('\t')).flatten();
    // Among tabs, a comma may mark decimals. But a tab may also end a line's number.
    let is_all_values = |row: &Candidate| {
        !fits(heading.separator) && row.is_whole() && row.wording.punctuation == [0, 0]
    };
    with_tabs()
        .filter(is_all_values)
        .or_else(|| with(heading.separator))
        .or_else(with_tabs)
        .or_else(|| with_spaces(heading, line, text))
}

fn with_separators(
    heading: &Heading,
    line: &Line,
    text: &str,
    separator: char,
) -> Option<Candidate> {
    let mut row = RowSoFar::new(heading, separator);
    let mut cells = Cells { rest: Some(text), separator };
    for _ in 0..heading.cells_around[0] {
        row.wording.add_unread_cell(cells.next_unread()?);
    }

    let rest = cells.rest?;
    let is_bare = |(first, _): (&str, &str)| first.parse::<f64>().is_ok();
    let start = if rest.split_once(separator).is_some_and(is_bare) {
        0
    } else if heading.cells_around[0] == 0 || heading.has_prefix {
        ROW_STARTS[SEPARATORS.iter().position(|it| *it == separator)?].find(rest)?.start
    } else {
        row.value_pattern.find(cell::unquoted(rest)).map(|_| 0)?
    };
    row.begin(&rest[..start]);
    cells.rest = Some(&rest[start..]);
    for (index, column) in heading.known.iter().enumerate() {
        if index == 1 {
            row.wording.style.is_spaced = cells.rest.is_some_and(|it| it.starts_with(' '));
        }
        match column {
            Some(column) => match cells.next() {
                Some(cell) => row.add(*column, cell, index),
                None => row.add_missing(*column),
            },
            None => drop(cells.next_unread()),
        }
    }

    let rest = cells.rest.unwrap_or_default().trim_end_matches(SEPARATORS);
    cells.rest = Some(rest).filter(|it| !it.is_empty());
    if std::iter::from_fn(|| cells.next_unread()).count() > heading.cells_around[1] {
        if row.are_all_plain && row.value_pattern.is_match(cell::unquoted(rest)) {
            row.fault = Some(TOO_MANY_FIELDS);
        } else {
            row.wording.add_after(rest);
        }
    }
    Some(row.finish(line))
}

fn with_spaces(heading: &Heading, line: &Line, text: &str) -> Option<Candidate> {
    let [left, right] = &heading.sides;
    let mut runs = NUMBERS_WITH_SPACES.find_all(text).skip(left.other_runs);
    let place = runs.next()?;
    let numbers: Vec<&str> = numbers_of(&text[place.clone()]).collect();
    let first = numbers_beside(left, words_of(&text[..place.start]).next_back());
    let end = first + heading.known.len();
    let count = end + numbers_beside(right, words_of(&text[place.end..]).next());
    if numbers.len() < count {
        return None;
    }

    let mut row = RowSoFar::new(heading, ' ');
    row.begin(&text[..place.start]);
    for (index, (column, number)) in heading.known.iter().zip(&numbers[first..]).enumerate() {
        let ends_the_run = first + index + 1 == numbers.len();
        let cell = if ends_the_run { &text[place.end - number.len()..] } else { number };
        column.inspect(|column| row.add(*column, cell, index));
    }
    if numbers.len() > count || runs.count() > right.other_runs {
        row.fault = Some(MORE_NUMBERS);
    }
    Some(row.finish(line))
}

/// How many numbers a row has on one side of its known columns. `word` is next to its numbers.
/// If the heading has that word too, or any word in its place, it is a logger's and no column.
fn numbers_beside(side: &Side, word: Option<&str>) -> usize {
    let columns = match word.filter(|word| is_a_plain_word(word)) {
        Some(word) => side.names.iter().position(|name| name == word).unwrap_or(0),
        None => side.names.len(),
    };
    columns + side.numbers_in_the_run
}

struct Cells<'a> {
    rest: Option<&'a str>,
    separator: char,
}

impl<'a> Cells<'a> {
    fn next(&mut self) -> Option<&'a str> {
        self.split_after(0)
    }

    /// A cell that is not read may hold a separator, inside quotes.
    fn next_unread(&mut self) -> Option<&'a str> {
        let quoted = self.rest?.strip_prefix('"').unwrap_or_default();
        let end = quoted.match_indices('"').find(|(index, _)| {
            quoted[index + 1..].chars().next().is_none_or(|it| it == self.separator)
        });
        self.split_after(end.map_or(0, |(index, _)| index + 1))
    }

    fn split_after(&mut self, start: usize) -> Option<&'a str> {
        let rest = self.rest?;
        let end = (start..rest.len()).find(|it| char::from(rest.as_bytes()[*it]) == self.separator);
        self.rest = end.map(|end| &rest[end + 1..]);
        Some(&rest[..end.unwrap_or(rest.len())])
    }
}

struct RowSoFar<'a> {
    heading: &'a Heading,
    value_pattern: &'static Pattern,
    values: Values<'a>,
    wording: Wording,
    fault: Option<&'static str>,
    are_all_plain: bool,
    before: &'a str,
    ends: [End; 2],
}

impl<'a> RowSoFar<'a> {
    fn new(heading: &'a Heading, separator: char) -> Self {
        let style = Style { form: Form::Headed { separator }, ..heading.wording.style };
        Self {
            heading,
            value_pattern: &VALUES[usize::from(separator != ',')],
            values: Values::default(),
            wording: Wording { style: Style { is_spaced: false, ..style }, ..Wording::default() },
            fault: None,
            are_all_plain: true,
            before: "",
            ends: Default::default(),
        }
    }

    /// `before` is the text that leads up to the first value.
    fn begin(&mut self, before: &'a str) {
        self.before = before;
        self.wording.add_before(cell::unquoted(before));
        // A logger's number may stand before the clock, whose own order vouches for it.
        let is_the_clock = self.heading.known[0] == Some(0);
        let is_in_doubt = !is_the_clock || before.ends_with(['(', '[', '<', '{']);
        let side = &self.heading.sides[0];
        if is_in_doubt && !side.has_a_number && ends_in_a_number(before) {
            self.fault = Some(MORE_NUMBERS);
        } else if side.has_a_word_in_the_cell && before.trim().is_empty() {
            self.fault = Some(LONGER_NAME);
        }
    }

    /// `index` is the cell's place in the heading's `known`. A cell that is not one plain number is
    /// kept whole, so that the error can quote it.
    fn add(&mut self, column: usize, cell: &'a str, index: usize) {
        let cell = cell::unquoted(cell);
        let is_last = index + 1 == self.heading.known.len();
        let side = &self.heading.sides[1];
        let length = if cell.is_empty() || cell.parse::<f64>().is_ok() {
            Some(cell.len())
        } else {
            self.value_pattern.find(cell).map(|place| place.end)
        };
        let is_plain = |length: &usize| match &cell[*length..] {
            "" => true,
            after if is_last => side.has_a_number || !MORE_OF_A_VALUE.is_match(after),
            after => ONLY_A_UNIT.is_match(after),
        };
        let length = length.filter(is_plain);
        let (value, after) = length.map_or((cell, cell), |length| cell.split_at(length));
        self.are_all_plain &= length.is_some();
        if is_last && side.has_a_word_in_the_cell && after.is_empty() {
            self.fault = Some(LONGER_NAME);
        }
        self.values[column] = Some(value);
        if !after.is_empty() {
            self.wording.add_after(after);
        }
        if index == 0 && column != 0 {
            self.ends[0] = End::new(value, self.before.chars().next_back());
        }
        self.ends[1] = End::new(value, after.chars().next());
    }

    /// A line that ends too soon is not worded as a whole row is.
    fn add_missing(&mut self, column: usize) {
        self.values[column] = Some("");
        self.wording.add_after("?");
    }

    fn finish(self, line: &Line) -> Candidate {
        Candidate {
            fault: self.fault,
            unread: Some(self.heading.unread.clone()),
            ends: self.ends,
            ..Candidate::new(line, self.values, self.wording)
        }
    }
}
