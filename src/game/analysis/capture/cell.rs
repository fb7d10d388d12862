//! Reads the text of one cell, and says why it is not a number when it is not.

use crate::game::terminal::quote;
use anyhow::{Error, Result, anyhow, bail, ensure};
use std::borrow::Cow;

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
const MINUS_SIGN: char = '\u{2212}';
/// About three years.
pub const MAX_LENGTH_MS: f64 = 1e11;
/// Nanoseconds since 1970 are well below this, so a greater number is damage.
pub const MAX_NUMBER: f64 = 1e20;
/// How PresentMon and other tools write a cell that has no figure.
const MISSING: [&str; 5] = ["NA", "N/A", "#N/A", "NaN", "null"];

pub const TOO_MANY_FIELDS: &str =
    "the row has more fields than the heading, as when a name or a number holds a comma";
/// A long line keeps this many bytes of its start and of its end.
const KEPT_BYTES: usize = 90;

/// The text, without its middle if it is long.
pub fn shortened(text: &str) -> Cow<'_, str> {
    if text.len() <= 2 * KEPT_BYTES + "...".len() {
        return text.into();
    }
    let boundary = |from: usize| (0..=from).rfind(|it| text.is_char_boundary(*it)).unwrap_or(0);
    [&text[..boundary(KEPT_BYTES)], "...", &text[boundary(text.len() - KEPT_BYTES)..]]
        .concat()
        .into()
}

pub fn unquoted(cell: &str) -> &str {
    // Nearly every cell of a large file is a bare number.
    let is_bare = |end: Option<&u8>| end.is_none_or(u8::is_ascii_digit);
    if is_bare(cell.as_bytes().first()) && is_bare(cell.as_bytes().last()) {
        return cell;
    }
    cell.trim().trim_matches('"')
}

/// A spreadsheet saves a blank row as a line of separators.
pub fn is_blank_row(line: &str) -> bool {
    line.chars().all(|it| SEPARATORS.contains(&it) || it == '"' || it.is_whitespace())
}

/// The one cell on a line of a plain list. A spreadsheet may follow it with empty ones.
pub fn list_item(line: &str) -> &str {
    unquoted(without_comment(line, true).trim_end_matches(SEPARATORS))
}

pub fn is_missing(cell: &str) -> bool {
    cell.is_empty() || MISSING.iter().any(|it| it.eq_ignore_ascii_case(cell))
}

/// `name` is the column's, for the message.
pub fn number(cell: &str, name: &str, allows_decimal_comma: bool) -> Result<f64> {
    let is_decimal_comma = allows_decimal_comma && cell.contains(',') && !cell.contains('.');
    let number = if is_decimal_comma { cell.replace(',', ".").parse() } else { cell.parse() };
    let number = number.ok().filter(|it: &f64| it.is_finite());
    let number = number.ok_or_else(|| not_a_number(cell, name))?;
    ensure!(
        number.abs() <= MAX_NUMBER,
        "{name} cannot be {}: a number is at most {MAX_NUMBER:e}",
        quote(cell)
    );
    Ok(number)
}

/// The first line with a decimal point, and the first with a decimal comma. In a file that has
/// both, `1,250` could be either of two numbers.
#[derive(Clone, Copy, Default)]
pub struct DecimalMarks {
    point_line: Option<u32>,
    comma_line: Option<u32>,
}

impl DecimalMarks {
    pub fn note(&mut self, cell: &str, line: u32) {
        if self.point_line.is_none() && has_decimal_mark(cell, '.') {
            self.point_line = Some(line);
        }
        if self.comma_line.is_none() && has_decimal_mark(cell, ',') {
            self.comma_line = Some(line);
        }
    }

    pub fn check_agree(&self) -> Result<()> {
        if let (Some(point), Some(comma)) = (self.point_line, self.comma_line) {
            bail!(
                "line {point} has a decimal point, so the comma in a number on line {comma} may \
                 mark thousands: save the file with no thousands separators"
            );
        }
        Ok(())
    }
}

/// Whether a cell is a number with `mark` between its digits.
fn has_decimal_mark(cell: &str, mark: char) -> bool {
    let are_digits = |text: &str| !text.is_empty() && text.bytes().all(|it| it.is_ascii_digit());
    let halves = unquoted(cell).trim_start_matches('-').split_once(mark);
    halves.is_some_and(|(whole, fraction)| are_digits(whole) && are_digits(fraction))
}

pub fn check_length(millis: f64) -> Result<f64> {
    let is_in_range = (0.0..=MAX_LENGTH_MS).contains(&millis);
    ensure!(
        is_in_range,
        "{millis:?} is out of range: a length of time is 0 to {MAX_LENGTH_MS:e} ms"
    );
    Ok(millis)
}

/// A `#` comment is a whole line, or follows the numbers of a row that was typed by hand.
pub fn without_comment(line: &str, in_plain_list: bool) -> &str {
    let Some(start) = line.find('#') else { return line };
    let (before, comment) = line.split_at(start);
    if is_spreadsheet_error(comment) {
        return line;
    }
    let is_whole_line = unquoted(before).is_empty();
    let follows_numbers = !before.contains(|it: char| it.is_alphabetic() && it != 'e');
    let is_set_apart = in_plain_list || (before.ends_with(' ') && before.contains(SEPARATORS));
    if is_whole_line || (follows_numbers && is_set_apart) { before } else { line }
}

/// Whether the whole of a line that is not blank is a comment.
pub fn is_comment(line: &str) -> bool {
    is_blank_row(without_comment(line, false))
}

/// Whether a cell is a phrase, such as `2026 edition` or `not found`. `16 ms` is not one.
pub fn has_words(cell: &str) -> bool {
    let without_unit = cell.strip_suffix(" ms").unwrap_or(cell);
    without_unit.contains(' ') && without_unit.contains(char::is_alphabetic)
}

/// Whether a cell is a number, or stands where one was meant to: `16ms`, `NaN` or `#REF!`.
pub fn is_meant_as_a_time(cell: &str) -> bool {
    let unsigned = cell.trim_start_matches(['-', MINUS_SIGN, '+', '.']);
    if unsigned.starts_with(char::is_numeric) {
        return !has_words(cell);
    }
    let is_no_figure = is_missing(unsigned) || unsigned.eq_ignore_ascii_case("inf");
    (is_no_figure && !unsigned.is_empty()) || is_spreadsheet_error(cell)
}

/// Whether the text begins with a cell such as `#REF!`, `#NAME?` or `#N/A`, in any language.
fn is_spreadsheet_error(text: &str) -> bool {
    let cell = unquoted(text.split(SEPARATORS).next().unwrap_or_default());
    let Some(code) = cell.strip_prefix('#') else { return cell.starts_with("Err:") };
    let is_upper_case = !code.contains(|it: char| it.is_lowercase() || it.is_whitespace());
    is_upper_case && (code.ends_with(['!', '?']) || code.starts_with("N/") || code == "NV")
}

fn not_a_number(cell: &str, name: &str) -> Error {
    if cell.is_empty() {
        return anyhow!("{name} is missing");
    }
    let has_several_numbers = cell.contains(' ') && cell.split(' ').all(is_meant_as_a_time);
    let cause = if is_spreadsheet_error(cell) {
        "that is a spreadsheet's error"
    } else if cell.contains(['(', '[']) {
        "expected one plain number, and not a vector"
    } else if cell.contains([';', '\t']) || has_several_numbers {
        "it has columns. Separate them as a heading such as `now_ms,ticks,alpha` does"
    } else if cell.contains(',') {
        "its comma could mark decimals, thousands or columns. Use a decimal point and no thousands \
         separator, or add a heading such as `now_ms,ticks,alpha`"
    } else {
        "expected a number"
    };
    anyhow!("{name} cannot be {}: {cause}", quote(cell))
}
