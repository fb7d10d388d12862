//! A row under a heading: plain numbers, with any text before and after them.

use super::candidate::{Candidate, Form, Values};
use super::heading::Heading;
use super::pattern::{MORE_OF_A_VALUE, Pattern, UNIT, ends_in_a_number, is_a_plain_word, value};
use crate::game::analysis::capture::cell::{self, SEPARATORS, TOO_MANY_FIELDS};
use std::sync::LazyLock;

const MORE_NUMBERS: &str = "the row has more numbers than the heading has names. Give each a \
                            column of its own, with commas between them";
const LONGER_NAME: &str = "the heading has a word beside a column's name, which may make it another \
                           name. Call the column only `x`, `ticks` or `alpha` if it is that";

/// For each of `SEPARATORS`: a value and that separator, which is where a row begins.
static ROW_STARTS: LazyLock<[Pattern; 3]> = LazyLock::new(|| {
    SEPARATORS.map(|it| Pattern::new(&format!(r#"(?:^|{}{UNIT}?"?) *{it}"#, value(it != ','))))
});
static ROW_WITH_SPACES: LazyLock<Pattern> = LazyLock::new(|| {
    let value = value(true);
    Pattern::new(&format!(r"{value}(?:(?:[a-z]{{1,2}}| ms| px)? +{value})+"))
});
/// The value that a cell begins with: without decimal commas, and with them.
static VALUES: LazyLock<[Pattern; 2]> =
    LazyLock::new(|| [false, true].map(|commas| Pattern::new(&format!("^{}", value(commas)))));
static ONLY_A_UNIT: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(&format!("^{UNIT}?$")));

/// Rows may have tabs or spaces under any heading, as the `print` of Lua or Python writes them.
pub fn read<'a>(heading: &Heading, text: &'a str) -> Option<Candidate<'a>> {
    let with = |separator: char| with_separator(heading, text, separator);
    // Among tabs, a comma may mark decimals. But a tab may also end a line's number.
    let fits = |separator: char| {
        text.split(separator).count()
            == heading.known.len() + heading.columns_around.iter().sum::<usize>()
    };
    let is_among_tabs = text.contains('\t') && fits('\t') && !fits(heading.separator);
    let first = if is_among_tabs { '\t' } else { heading.separator };
    let row = with(first).or_else(|| with('\t'));
    // A logger's comma may follow a row with spaces, as in `"16 3", source: game.js`.
    let is_quoted = |row: &Candidate| row.around[0].ends_with('"') && row.is_whole();
    let row = match row {
        Some(row) if text.contains('"') && !row.is_whole() => {
            with_spaces(heading, text).filter(is_quoted).unwrap_or(row)
        }
        row => row.or_else(|| with_spaces(heading, text))?,
    };
    Some(Candidate { fault: row.fault.or_else(|| fault_beside_the_values(heading, &row)), ..row })
}

fn with_separator<'a>(heading: &Heading, text: &'a str, separator: char) -> Option<Candidate<'a>> {
    let row_start = &ROW_STARTS[SEPARATORS.iter().position(|it| *it == separator)?];
    // The row has as many separators before its values as the heading has before its names.
    let loggers_tabs =
        if separator == heading.separator { 0 } else { heading.around[0].matches('\t').count() };
    let skipped = heading.columns_around[0] + loggers_tabs;
    let (line, text) = (text, text.splitn(skipped + 1, separator).nth(skipped)?);
    let is_bare = text.split(separator).next()?.parse::<f64>().is_ok();
    let start = if is_bare || skipped > 0 && heading.known.len() == 1 {
        0
    } else {
        row_start.find(text)?.start
    };

    let count = heading.known.len();
    let mut pieces = text[start..].splitn(count + 1, separator);
    let cells: Vec<&str> = pieces.by_ref().take(count).collect();
    let before = &line[..line.len() - text.len() + start];
    let mut row = from_cells(heading, &cells, separator, before)?;
    row.is_spaced = cells.get(1).is_some_and(|cell| cell.starts_with(' '));

    let rest = pieces.next().unwrap_or_default().trim_end_matches(SEPARATORS);
    if !rest.is_empty() && rest.split(separator).count() > heading.columns_around[1] {
        let is_a_number = VALUES[0].is_match(cell::unquoted(rest));
        if is_a_number && row.is_whole() {
            row.fault = Some(TOO_MANY_FIELDS);
        } else if row.around[1].is_empty() {
            row.around[1] = rest;
        }
    }
    Some(row)
}

/// A logger's own numbers come first, so the last run of numbers is the row.
fn with_spaces<'a>(heading: &Heading, text: &'a str) -> Option<Candidate<'a>> {
    let place = ROW_WITH_SPACES.find_all(text).last()?;
    let (before, after) = (&text[..place.start], &text[place.end..]);
    let numbers = text[place].split_whitespace().filter(|it| !matches!(*it, "ms" | "px"));
    let numbers: Vec<&str> = numbers.collect();
    let left = numbers_beside(words_of(&heading.around[0]).rev(), words_of(before).next_back());
    let right = numbers_beside(
        words_of(&heading.around[1]),
        words_of(after.trim_start_matches(char::is_alphabetic)).next(),
    );
    let end = left + heading.known.len();

    let mut row = from_cells(heading, numbers.get(left..end)?, ' ', before)?;
    row.around[1] = after;
    if numbers.len() > end + right || MORE_OF_A_VALUE.is_match(after) {
        row.fault = Some(MORE_NUMBERS);
    }
    Some(row)
}

/// How many numbers a row has on one side of its known columns, by the heading's words there, the
/// nearest first. The row's own word beside its numbers is a logger's, and so is no column.
fn numbers_beside<'a>(
    in_the_heading: impl Iterator<Item = &'a str>,
    in_the_row: Option<&str>,
) -> usize {
    let is_a_number =
        |word: &str| word.ends_with(|it: char| it.is_ascii_digit()) || word.starts_with('+');
    let words: Vec<&str> =
        in_the_heading.take_while(|it| is_a_plain_word(it) || is_a_number(it)).collect();
    match in_the_row.filter(|word| is_a_plain_word(word)) {
        Some(word) => words.iter().position(|it| *it == word).unwrap_or(0),
        None => words.len(),
    }
}

fn words_of(text: &str) -> impl DoubleEndedIterator<Item = &str> {
    text.split([' ', '\t', ',', ';', '"']).filter(|word| !word.is_empty())
}

/// A cell that is not one plain number is kept whole, so that the error can quote it.
fn from_cells<'a>(
    heading: &Heading,
    cells: &[&'a str],
    separator: char,
    before: &'a str,
) -> Option<Candidate<'a>> {
    if cells.len() < heading.known.len() {
        return None;
    }
    let (mut values, mut after) = (Values::default(), "");
    for (index, (column, cell)) in heading.known.iter().zip(cells).enumerate() {
        let (Some(column), cell) = (column, cell::unquoted(cell)) else { continue };
        let is_plain = |length: &usize| match &cell[*length..] {
            rest if index + 1 < cells.len() => ONLY_A_UNIT.is_match(rest),
            rest => !MORE_OF_A_VALUE.is_match(rest) || MORE_OF_A_VALUE.is_match(&heading.around[1]),
        };
        let length =
            || VALUES[usize::from(separator != ',')].find(cell).map(|it| it.end).filter(is_plain);
        let length = if cell.parse::<f64>().is_ok() { None } else { length() };
        let (value, rest) = cell.split_at(length.unwrap_or(cell.len()));
        (values[*column], after) = (Some(value), rest);
    }
    let form = Form::Headed { separator, is_clock_first: heading.known[0] == Some(0) };
    Some(Candidate::new(values, form, [before, after]))
}

/// What stands beside a row's first or last value must be a logger's, and no part of the column.
fn fault_beside_the_values(heading: &Heading, row: &Candidate) -> Option<&'static str> {
    // A number before the clock is harmless, since a wrong clock would show in the times' order.
    let is_in_doubt = row.form.starts_with_another_value() || row.around[0].ends_with(['(', '[']);
    let in_its_cell = row.around[0].rsplit(heading.separator).next().unwrap_or_default();
    let is_after_a_number = ends_in_a_number(in_its_cell)
        || heading.columns_around[0] == 0 && ends_in_a_number(row.around[0]);
    if is_in_doubt && is_after_a_number && !ends_in_a_number(&heading.around[0]) {
        return Some(MORE_NUMBERS);
    }
    if heading.around.iter().all(String::is_empty) {
        return None;
    }
    let ends = [heading.known[0], heading.known[heading.known.len() - 1]];
    let has_a_longer_name = |side: usize| {
        let beside = &heading.around[side];
        let in_the_cell =
            [beside.rsplit(heading.separator).next(), beside.split(heading.separator).next()][side];
        ends[side] != Some(0)
            && row.around[side].is_empty()
            && in_the_cell.is_some_and(|it| is_a_plain_word(it.trim()))
    };
    (has_a_longer_name(0) || has_a_longer_name(1)).then_some(LONGER_NAME)
}
