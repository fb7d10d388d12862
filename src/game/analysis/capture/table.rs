//! The rows of a tool's capture or of our own log: a table with a heading, and little else.

use super::cell::{self, SEPARATORS, TOO_MANY_FIELDS};
use super::lines::{Line, Lines};
use super::row::{Column, Row, Splitter};
use super::skipped::SkippedLines;
use super::{EMPTY, check_frame_count};
use crate::game::terminal::quote;
use anyhow::{Context, Result, ensure};
use regex::bytes::Regex;
use std::io::Read;
use std::sync::LazyLock;

/// A tool's rows are all alike, so this many lines show how many cells they have.
const LINES_SAMPLED: usize = 100;
/// No message has as many cells as a table this wide.
const MIN_WIDTH_OF_NO_MESSAGE: usize = 6;
const PROGRAM_EXTENSION: &str = ".exe";
/// Words that identify the files of tools that record no frames, and what to tell their users.
const NO_FRAMES: [(&str, &str); 2] = [
    (
        "hardware monitoring log",
        "this is MSI Afterburner's log, whose rows are samples, not frames. Record every frame \
         with PresentMon or CapFrameX instead",
    ),
    (
        "1% min fps",
        "this is MangoHud's summary, which has no frames. Give the log beside it, whose name is \
         the same without `_summary`",
    ),
];

/// Each tool's heading has one of these, so no other line need be split into cells.
static HEADING_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new("(?i-u)now_ms|presents|frame|busy|fps|monitoring").expect("the pattern is valid")
});

pub struct Heading {
    names: Row,
    splitter: Splitter,
}

impl Heading {
    /// The heading that this line is, and the format that `recognise` makes of it.
    pub fn find<T>(line: &Line, recognise: fn(&Row) -> Option<T>) -> Result<Option<(Self, T)>> {
        let text = cell::without_comment(&line.text, false);
        if !HEADING_WORDS.is_match(text.as_bytes()) {
            return Ok(None);
        }
        let lower_case = text.to_lowercase();
        for (words, refusal) in NO_FRAMES {
            ensure!(!lower_case.contains(words), "line {}: {refusal}", line.number);
        }
        Ok(SEPARATORS.into_iter().find_map(|separator| {
            let (mut names, mut splitter) = (Row::default(), Splitter::new(separator));
            names.line = Line { text: text.into(), ..*line };
            names.split(&mut splitter);
            recognise(&names).map(|format| (Self { names, splitter }, format))
        }))
    }
}

pub struct Table<R> {
    lines: Lines<R>,
    heading: Heading,
    /// The number of columns.
    width: usize,
    /// PresentMon's rows begin with a program's name, which may begin with `#` or hold a comma.
    /// Also, OCAT adds notes about the machine to its first row.
    pub is_from_present_mon: bool,
    pub skipped: SkippedLines,
}

impl<R: Read> Table<R> {
    /// `lines` are those below the heading.
    pub fn new(lines: Lines<R>, heading: Heading, lines_above: usize) -> Self {
        let (width, skipped) = (heading.names.width(), SkippedLines::above_heading(lines_above));
        Self { lines, heading, width, is_from_present_mon: false, skipped }
    }

    /// Gives each row to `read`, which must keep nothing of a row for which it fails.
    pub fn read_rows(
        &mut self,
        time: Column,
        mut read: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        let usual_cell_count = self.usual_cell_count(time)?;
        let (mut row, mut rows) = (Row::default(), 0);
        while let Some(line) = self.lines.take()? {
            if !self.split(line, &mut row) {
                continue;
            }
            row.is_short = row.cell_count() < usual_cell_count;
            let may_be_cut_off = !row.line.has_ending && rows > 0;
            if !self.is_a_row(&row, time) {
                self.skipped.add(&row.line);
                continue;
            }

            rows += 1;
            row.note_decimal_marks();
            let place = || format!("line {}", row.line.number);
            check_frame_count(rows).with_context(place)?;
            self.check_width(&row, rows).with_context(place)?;
            if !may_be_cut_off {
                read(&row).with_context(place)?;
            } else if row.is_short || read(&row).is_err() {
                self.skipped.add_cut_off(&row.line);
            }
        }
        ensure!(rows > 0, self.why_there_are_no_rows());
        Ok(())
    }

    /// Some tools name more columns than they fill, so the rows decide and not the heading.
    fn usual_cell_count(&mut self, time: Column) -> Result<usize> {
        let (mut row, mut cell_counts) = (Row::default(), Vec::new());
        for index in 0..LINES_SAMPLED {
            let Some(line) = self.lines.peek(index)?.cloned() else { break };
            if self.split(line, &mut row) && row.line.has_ending && self.is_a_row(&row, time) {
                cell_counts.push(row.cell_count());
            }
        }
        cell_counts.sort_unstable();
        let median = cell_counts.get(cell_counts.len().saturating_sub(1) / 2);
        Ok(median.map_or(self.width, |count| self.width.min(*count)))
    }

    /// Splits `line` into `row`, without its comment. Returns false if it is all a comment.
    fn split(&mut self, line: Line, row: &mut Row) -> bool {
        row.line = line;
        let text = &mut row.line.text;
        if !self.is_a_program_with_a_hash(text) {
            text.truncate(cell::without_comment(text, false).len());
        }
        if cell::is_blank_row(text) {
            return false;
        }
        if self.is_from_present_mon && self.heading.splitter.separator == ',' {
            self.quote_program_name(text);
        }
        row.split(&mut self.heading.splitter);
        true
    }

    fn is_a_program_with_a_hash(&self, text: &str) -> bool {
        self.is_from_present_mon
            && cell::is_comment(text)
            && text.split(SEPARATORS).count() >= self.width
    }

    /// PresentMon does not quote a name such as `Warhammer 40,000.exe`.
    fn quote_program_name(&self, text: &mut String) {
        if self.heading.names.text(Column::FIRST).eq_ignore_ascii_case("Application")
            && let Some((stem, rest)) = text.split_once(PROGRAM_EXTENSION)
            && stem.contains(',')
            && !stem.contains('"')
            && rest.starts_with(',')
        {
            *text = format!("\"{stem}{PROGRAM_EXTENSION}\"{rest}");
        }
    }

    fn is_a_row(&self, row: &Row, time: Column) -> bool {
        let first_cell = row.text(Column::FIRST);
        if self.is_from_present_mon && first_cell.ends_with(PROGRAM_EXTENSION) {
            return true;
        }
        // A row whose time is damaged still has all its cells, with numbers among them.
        let is_whole = self.width > 1 && row.cell_count() >= self.width;
        let has_numbers = cell::is_meant_as_a_time(row.text(time))
            || (is_whole && row.texts().any(cell::is_meant_as_a_time));
        let may_be_a_message =
            !self.is_from_present_mon && row.cell_count() < MIN_WIDTH_OF_NO_MESSAGE;
        has_numbers && !(may_be_a_message && cell::has_words(first_cell))
    }

    /// `count` includes this row.
    fn check_width(&self, row: &Row, count: usize) -> Result<()> {
        let has_notes = self.is_from_present_mon && count == 1;
        ensure!(
            row.width() <= self.width || has_notes,
            "{TOO_MANY_FIELDS}: {}",
            quote(&row.line.text)
        );
        Ok(())
    }

    fn why_there_are_no_rows(&self) -> String {
        let Some(line) = self.skipped.first() else { return EMPTY.into() };
        format!(
            "no line has the {} cells of the heading on {}, with a number for each time. See {line}",
            self.width, self.heading.names.line
        )
    }
}
