//! Finds a file's heading, and then its rows among whatever else was printed.

use super::cell::{self, SEPARATORS};
use super::lines::{Line, Lines};
use super::row::{Column, Row};
use super::{EMPTY, check_frame_count};
use crate::game::terminal::report;
use anyhow::{Context, Result, ensure};
use csv_core::{Reader, ReaderBuilder};
use std::collections::VecDeque;
use std::io::Read;

/// Titles and notes about the machine, not counting comments.
const MAX_LINES_ABOVE_HEADING: usize = 100;
/// Words by which to know the files of tools that record no frames, and what to tell their users.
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

pub struct Table<R> {
    name: String,
    lines: Lines<R>,
    /// The lines that were searched for a heading. With none, they begin a plain list.
    searched: VecDeque<Line>,
    /// `None` in a plain list.
    separator: Option<char>,
    width: usize,
    /// PresentMon's rows begin with a program's name, which may begin with `#`. And OCAT adds notes
    /// about the machine to its first row.
    pub is_from_present_mon: bool,
    /// The lines among the rows that were not rows.
    pub skipped: u64,
}

impl<R: Read> Table<R> {
    pub fn new(name: &str, text: R) -> Self {
        Self {
            name: name.into(),
            lines: Lines::new(text),
            searched: VecDeque::new(),
            separator: None,
            width: 1,
            is_from_present_mon: false,
            skipped: 0,
        }
    }

    /// Reads up to the first line that `recognise` takes for a heading. `None` for a plain list.
    pub fn find_heading<T>(&mut self, recognise: fn(&Row) -> Option<T>) -> Result<Option<T>> {
        let mut parsers = SEPARATORS.map(parser);
        while self.searched.len() <= MAX_LINES_ABOVE_HEADING
            && let Some(line) = self.next_line()?
        {
            for (words, refusal) in NO_FRAMES {
                ensure!(
                    !line.text.to_lowercase().contains(words),
                    "line {}: {refusal}",
                    line.number
                );
            }
            let mut row = Row::default();
            row.line = line;
            for (separator, parser) in SEPARATORS.into_iter().zip(&mut parsers) {
                row.split(parser, false);
                if let Some(format) = recognise(&row) {
                    (self.separator, self.width) = (Some(separator), row.width());
                    self.searched.clear();
                    return Ok(Some(format));
                }
            }
            self.searched.push_back(row.line);
        }
        let has_a_time =
            self.searched.iter().any(|it| cell::is_meant_as_a_time(cell::only_cell(&it.text)));
        ensure!(
            has_a_time || self.searched.len() < 2,
            "the first {MAX_LINES_ABOVE_HEADING} lines have neither a time nor a known heading"
        );
        Ok(None)
    }

    /// Gives each row to `read`, which must keep nothing of a row for which it fails.
    pub fn read_rows(
        &mut self,
        time: Column,
        mut read: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        // No line of a plain list has this separator, so each is one cell.
        let separator = self.separator.unwrap_or('\n');
        let (mut usual, mut by_tabs) = (parser(separator), parser('\t'));
        let (mut row, mut rows, mut fewest_cells) = (Row::default(), 0, self.width);
        while let Some(line) =
            self.searched.pop_front().map_or_else(|| self.next_line(), |it| Ok(Some(it)))?
        {
            row.line = line;
            if self.separator.is_none() {
                row.line.text = cell::only_cell(&row.line.text).into();
            }
            // Lua's `print` puts tabs between its values, whatever the heading has.
            let text = &row.line.text;
            let has_tabs =
                self.width > 1 && text.split('\t').count() == self.width && !text.contains(",\t");
            let allows_decimal_commas = has_tabs || matches!(separator, ';' | '\t');
            row.split(if has_tabs { &mut by_tabs } else { &mut usual }, allows_decimal_commas);
            if !self.is_a_row(&row, time) {
                self.skipped += u64::from(rows > 0);
                continue;
            }

            rows += 1;
            let place = || format!("line {}", row.line.number);
            let may_be_cut_off = self.separator.is_some() && !row.line.has_ending && rows > 1;
            let outcome = self.check_width(&row, rows).with_context(place).map(|()| {
                ensure!(
                    !may_be_cut_off || row.texts().len() >= fewest_cells,
                    "it has too few fields"
                );
                read(&row)
            });
            match outcome? {
                Err(cause) if may_be_cut_off => report(format_args!(
                    "warning: {}: {}: the last row seems to be cut off, and is left out ({cause:#}).",
                    self.name,
                    place()
                )),
                outcome => outcome.with_context(place)?,
            }
            fewest_cells = fewest_cells.min(row.texts().len());
        }
        ensure!(rows > 0, EMPTY);
        Ok(())
    }

    /// A row has a time. One whose time is damaged still has all its cells, with numbers in them.
    fn is_a_row(&self, row: &Row, time: Column) -> bool {
        let is_whole = self.width > 1 && row.texts().len() >= self.width;
        cell::is_meant_as_a_time(row.text(time))
            || (is_whole && row.texts().any(cell::is_meant_as_a_time))
    }

    /// `count` includes this row.
    fn check_width(&self, row: &Row, count: usize) -> Result<()> {
        ensure!(
            row.width() <= self.width || (self.is_from_present_mon && count == 1),
            "the row has more fields than the heading, probably from a decimal comma"
        );
        check_frame_count(count)
    }

    /// The next line that is not blank, without its comment.
    fn next_line(&mut self) -> Result<Option<Line>> {
        for line in &mut self.lines {
            let mut line = line?;
            let is_whole = || line.text.split(SEPARATORS).count() >= self.width;
            if let Some(start) = cell::comment_start(&line.text, self.separator.is_none())
                && !(self.is_from_present_mon && start <= 1 && is_whole())
            {
                line.text.truncate(start);
            }
            if !cell::is_blank_row(&line.text) {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }
}

fn parser(separator: char) -> Reader {
    ReaderBuilder::new().delimiter(separator as u8).build()
}
