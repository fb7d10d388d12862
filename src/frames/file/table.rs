//! A file's rows: what is above its heading, its comments and its blank rows are passed over.

use super::cells::{SEPARATORS, only_cell, plain_millis, starts_with_an_error_cell};
use super::format::{Format, Heading};
use super::lines::Lines;
use anyhow::{Error, Result, bail, ensure};

/// Titles and notes about the machine, not counting comments.
const MAX_LINES_ABOVE: u32 = 100;

pub struct Table {
    pub lines: Lines,
    pub heading: Heading,
    /// A plain list is known by its first row, which has then been read already.
    row_in_hand: bool,
    rows: u64,
}

impl Table {
    pub fn new(lines: Lines) -> Self {
        Self { lines, heading: Heading::none(), row_in_hand: false, rows: 0 }
    }

    pub fn find_heading(&mut self) -> Result<()> {
        // Above a known heading anything may stand, but above a plain list it may be a bad time.
        let mut bad_time: Option<(u64, Error)> = None;
        let mut lines_above = 0;
        while lines_above <= MAX_LINES_ABOVE && self.next_line()? {
            let line = &self.lines.text;
            if only_cell(line).parse::<f64>().is_ok() {
                self.row_in_hand = true;
                break;
            }
            if let Some(heading) = Heading::read(line)? {
                self.heading = heading;
                return Ok(());
            }
            if bad_time.is_none() && is_meant_as_a_time(line) {
                bad_time = plain_millis(line).err().map(|error| (self.lines.number, error));
            }
            lines_above += 1;
        }
        if let Some((number, error)) = bad_time {
            self.lines.number = number;
            return Err(error);
        }
        if lines_above > MAX_LINES_ABOVE {
            bail!("the first {MAX_LINES_ABOVE} lines have neither a time nor a known heading");
        }
        ensure!(self.row_in_hand || lines_above < 2, "no line has a time or a known heading");
        Ok(())
    }

    /// Moves to the next row, and splits it if it has columns. False at the end of the file.
    pub fn next_row(&mut self) -> Result<bool> {
        if !std::mem::take(&mut self.row_in_hand) && !self.next_line()? {
            return Ok(false);
        }
        self.rows += 1;
        let Heading { format, columns, cells, .. } = &mut self.heading;
        if *format != Format::Plain {
            cells.split(&self.lines.text)?;
            // OCAT adds notes about the machine to its first row.
            let may_be_longer = self.rows == 1 && matches!(format, Format::PresentMon { .. });
            ensure!(
                cells.filled() <= *columns || may_be_longer,
                "the row has more fields than the heading, probably from a decimal comma"
            );
        }
        Ok(true)
    }

    /// Goes on with other lines, from the first row.
    pub fn restart(&mut self, lines: Lines) {
        self.lines = lines;
        self.rows = 0;
    }

    fn next_line(&mut self) -> Result<bool> {
        while self.lines.advance()? {
            let text = &mut self.lines.text;
            let in_a_list = self.heading.format == Format::Plain;
            if let Some(start) = comment_start(text, in_a_list) {
                text.truncate(start);
            }
            // A spreadsheet saves a blank row as its separators.
            if text
                .contains(|it: char| !SEPARATORS.contains(&it) && it != '"' && !it.is_whitespace())
            {
                return Ok(true);
            }
        }
        Ok(false)
    }
}

/// A comment is a whole line, or follows the numbers of a row that was typed by hand.
fn comment_start(line: &str, in_a_list: bool) -> Option<usize> {
    let (before, _) = line.split_once('#')?;
    let is_whole_line = before.trim().trim_matches('"').is_empty();
    let follows_numbers = !before.contains(|it: char| it.is_alphabetic() && it != 'e');
    let is_set_apart = in_a_list || before.ends_with(' ');
    let is_an_error = starts_with_an_error_cell(&line[before.len()..]);
    (!is_an_error && (is_whole_line || (follows_numbers && is_set_apart))).then_some(before.len())
}

/// Unlike a title, such as `2026 edition`.
fn is_meant_as_a_time(line: &str) -> bool {
    let cell = only_cell(line).trim_start_matches(['-', '+', '.']);
    let has_words = cell.contains(' ')
        && cell.contains(char::is_alphabetic)
        && !cell.contains(SEPARATORS)
        && !cell.ends_with("ms");
    let is_missing = ["NA", "N/A", "null"].iter().any(|it| it.eq_ignore_ascii_case(cell));
    (cell.starts_with(char::is_numeric) && !has_words)
        || is_missing
        || starts_with_an_error_cell(line)
}
