//! The text of one cell: as a number, as a comment, or as the reason why it is neither.

use crate::game::terminal::quote;
use anyhow::{Error, Result, anyhow, bail, ensure};

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// About three years.
pub const MAX_LENGTH_MS: f64 = 1e11;
/// What a cell holds when there is no figure: as PresentMon writes it, and as other tools save it.
const MISSING: [&str; 5] = ["NA", "N/A", "#N/A", "NaN", "null"];

pub fn unquoted(cell: &str) -> &str {
    cell.trim().trim_matches('"')
}

/// A spreadsheet saves a blank row as a line of separators.
pub fn is_blank_row(line: &str) -> bool {
    line.chars().all(|it| SEPARATORS.contains(&it) || it == '"' || it.is_whitespace())
}

/// A line of a plain list has one cell, which a spreadsheet may follow with empty ones.
pub fn only_cell(line: &str) -> &str {
    unquoted(line.trim_end_matches(SEPARATORS))
}

pub fn is_missing(cell: &str) -> bool {
    cell.is_empty() || MISSING.iter().any(|it| it.eq_ignore_ascii_case(cell))
}

/// `name` is the column's, for the message.
pub fn number(cell: &str, name: &str, allows_decimal_comma: bool) -> Result<f64> {
    let is_decimal_comma = allows_decimal_comma && cell.contains(',') && !cell.contains('.');
    let number = if is_decimal_comma { cell.replace(',', ".").parse() } else { cell.parse() };
    number.ok().filter(|it: &f64| it.is_finite()).ok_or_else(|| not_a_number(cell, name))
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

/// Where a `#` comment begins. It is a whole line, or follows the numbers of a hand-typed row.
pub fn comment_start(line: &str, in_plain_list: bool) -> Option<usize> {
    let (before, _) = line.split_once('#')?;
    let is_whole_line = unquoted(before).is_empty();
    let follows_numbers = !before.contains(|it: char| it.is_alphabetic() && it != 'e');
    let is_set_apart = in_plain_list || before.ends_with(' ');
    let is_comment = is_whole_line || (follows_numbers && is_set_apart);
    (is_comment && !is_spreadsheet_error(&line[before.len()..])).then_some(before.len())
}

/// Whether a cell is a number or a damaged one, unlike words such as `2026 edition`.
pub fn is_meant_as_a_time(cell: &str) -> bool {
    let digits = cell.trim_start_matches(['-', '+', '.']);
    let has_words =
        cell.contains(' ') && cell.contains(char::is_alphabetic) && !cell.ends_with("ms");
    let is_no_figure = is_missing(digits) || digits.eq_ignore_ascii_case("inf");
    (digits.starts_with(char::is_numeric) && !has_words)
        || (is_no_figure && !digits.is_empty())
        || is_spreadsheet_error(cell)
}

/// Whether the text begins with a cell such as `#REF!`, `#NAME?` or `#N/A`, in any language.
fn is_spreadsheet_error(text: &str) -> bool {
    let cell = unquoted(text.split(SEPARATORS).next().unwrap_or_default());
    let Some(code) = cell.strip_prefix('#') else { return cell.starts_with("Err:") };
    let is_upper_case = !code.contains(|it: char| it.is_lowercase() || it.is_whitespace());
    is_upper_case && (code.ends_with(['!', '?']) || code.starts_with("N/") || code == "NV")
}

fn not_a_number(cell: &str, name: &str) -> Error {
    let cause = if cell.is_empty() {
        return anyhow!("{name} is missing");
    } else if is_spreadsheet_error(cell) {
        "that is a spreadsheet's error"
    } else if cell.contains([';', '\t'])
        || (cell.contains(' ') && cell.split(' ').all(is_meant_as_a_time))
    {
        "it has columns. Separate them as a heading such as `now_ms,ticks,alpha` does"
    } else if cell.contains(',') {
        "its comma could mark decimals, thousands or columns. Use a decimal point and no thousands \
         separator, or add a heading such as `now_ms,ticks,alpha`"
    } else {
        "expected a number"
    };
    anyhow!("{name} cannot be {}: {cause}", quote(cell))
}
