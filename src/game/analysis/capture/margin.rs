//! The text around a number in a cell, such as a logger's date before it or a unit after it.

use super::cell::{MINUS_SIGN, is_spreadsheet_error};
use std::ops::Range;

/// The token that stands for any word with a digit in it.
const ANY_NUMBER: &str = "0";

/// Each side is a list of words and punctuation marks. Spaces and the values of numbers are left
/// out, so `[ 9:59:58] ` and `[10:00:01] ` are the same margin.
#[derive(Clone, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Margin {
    before: Vec<String>,
    after: Vec<String>,
}

impl Margin {
    /// The margin around `cell[inner]`.
    pub fn around(cell: &str, inner: Range<usize>) -> Self {
        let owned_tokens = |text: &str| tokens(text).map(String::from).collect();
        Self { before: owned_tokens(&cell[..inner.start]), after: owned_tokens(&cell[inner.end..]) }
    }

    /// What follows the margin's first side. `None` if the cell begins in another way.
    pub fn strip_before<'a>(&self, cell: &'a str) -> Option<&'a str> {
        let mut rest = cell;
        for expected in &self.before {
            rest = match first_token(rest)? {
                (token, after) if token == expected => after,
                // A word may run straight into the number, as in `x10`.
                _ if expected != ANY_NUMBER => rest.trim_start().strip_prefix(expected.as_str())?,
                _ => return None,
            };
        }
        Some(rest.trim_start())
    }

    /// Where the cell's value stands inside this margin. `None` if the cell lacks the margin.
    /// A value that is not a number keeps the text after it, so that an error can quote it all.
    pub fn inner(&self, cell: &str) -> Option<Range<usize>> {
        let rest = self.strip_before(cell)?;
        // A cell that is only `3` is not a line number with a missing value after it.
        if rest.is_empty() && !self.before.is_empty() {
            return None;
        }
        let start = cell.len() - rest.len();
        if self.after.is_empty() {
            return Some(start..cell.len());
        }
        match number_length(rest) {
            Some(length) if tokens(&rest[length..]).eq(&self.after) => Some(start..start + length),
            Some(length) if length == rest.len() => None,
            _ => Some(start..cell.len()),
        }
    }
}

/// How many words the text has, not counting those with a digit.
pub fn count_words(text: &str) -> usize {
    tokens(text).filter(|token| token.starts_with(char::is_alphabetic)).count()
}

/// Where the cell's first number stands, or with `last` its last one.
pub fn find_number(cell: &str, last: bool) -> Option<Range<usize>> {
    if cell.parse::<f64>().is_ok() {
        return Some(0..cell.len());
    }
    let number = if last { numbers(cell).last() } else { numbers(cell).next() }?;
    // The other marks in `50%`, `1/2` and `0x10` change the value, so they are no margin. Nor is
    // a typeset minus sign.
    let changes_the_value = match cell.as_bytes()[number.end..] {
        [b'%', ..] => true,
        [mark, next, ..] if !mark.is_ascii_whitespace() && next.is_ascii_digit() => true,
        _ => cell[..number.start].ends_with(MINUS_SIGN),
    };
    (!changes_the_value && !is_spreadsheet_error(cell)).then_some(number)
}

fn numbers(text: &str) -> impl Iterator<Item = Range<usize>> {
    let mut searched_to = 0;
    text.char_indices().filter_map(move |(start, first)| {
        // After a word, `-` and `.` are punctuation, and do not begin a number.
        let is_after_a_word = text[..start].ends_with(|it: char| it.is_alphanumeric() || it == '.');
        if start < searched_to || (is_after_a_word && !first.is_ascii_digit()) {
            return None;
        }
        searched_to = start + number_length(&text[start..])?;
        Some(start..searched_to)
    })
}

/// The length of the number that `text` begins with, such as `-1.5e-3` or `16,5`.
fn number_length(text: &str) -> Option<usize> {
    let unsigned = text.strip_prefix('-').unwrap_or(text);
    let mut rest = after_digits(unsigned.strip_prefix('.').unwrap_or(unsigned))?;
    while let Some(after) = rest.strip_prefix(['.', ',']).and_then(after_digits) {
        rest = after;
    }
    let exponent = rest.strip_prefix(['e', 'E']).map(|it| it.trim_start_matches(['-', '+']));
    rest = exponent.and_then(after_digits).unwrap_or(rest);
    Some(text.len() - rest.len())
}

/// What follows the digits that `text` begins with. `None` if it begins with no digit.
fn after_digits(text: &str) -> Option<&str> {
    let rest = text.trim_start_matches(|it: char| it.is_ascii_digit());
    (rest.len() < text.len()).then_some(rest)
}

fn tokens(mut text: &str) -> impl Iterator<Item = &str> {
    std::iter::from_fn(move || {
        let (token, rest) = first_token(text)?;
        text = rest;
        Some(token)
    })
}

/// The first word or punctuation mark, and the text after it.
fn first_token(text: &str) -> Option<(&str, &str)> {
    let text = text.trim_start();
    let first = text.chars().next()?;
    if !first.is_alphanumeric() {
        return Some(text.split_at(first.len_utf8()));
    }
    let mut rest = text.trim_start_matches(char::is_alphanumeric);
    let word = &text[..text.len() - rest.len()];
    if !word.bytes().any(|it| it.is_ascii_digit()) {
        return Some((word, rest));
    }
    // A fraction belongs to its number, since some loggers leave out a fraction of 0.
    while let Some(after) = rest.strip_prefix('.').and_then(after_digits) {
        rest = after.trim_start_matches(char::is_alphanumeric);
    }
    Some((ANY_NUMBER, rest))
}
