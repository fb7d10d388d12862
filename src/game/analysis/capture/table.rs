//! Finds a file's rows among whatever else was printed, and gives each to its format's reader.

use super::cell;
use super::heading::{Heading, MAX_LINES_SEARCHED, NOW_MS};
use super::layout::Layout;
use super::lines::{Line, Lines};
use super::margin::find_number;
use super::row::{Column, Row, Splitter};
use super::skipped::Skipped;
use super::{EMPTY, check_frame_count};
use crate::game::terminal::{quote, report};
use anyhow::{Context, Error, Result, anyhow, ensure};
use std::io::Read;

/// A tool's rows are all alike, so this many lines show how many cells they have.
const LINES_SAMPLED_FROM_A_TOOL: usize = 100;
const PROGRAM_EXTENSION: &str = ".exe";

pub struct Table<R> {
    name: String,
    lines: Lines<R>,
    /// `None` in a plain list.
    heading: Option<Heading>,
    /// The number of columns.
    width: usize,
    splitter: Splitter,
    tab_splitter: Splitter,
    /// `None` unless the file is a game's log.
    layout: Option<Layout>,
    /// PresentMon's rows begin with a program's name, which may begin with `#` or hold a comma.
    /// Also, OCAT adds notes about the machine to its first row.
    pub is_from_present_mon: bool,
    pub skipped: Skipped,
}

impl<R: Read> Table<R> {
    /// Also returns the format that `recognise` makes of the heading, or `None` for a plain list.
    pub fn open<T>(
        name: &str,
        text: R,
        recognise: fn(&Row) -> Option<T>,
    ) -> Result<(Self, Option<T>)> {
        let mut lines = Lines::new(text);
        let (heading, format) = Heading::find(&mut lines, recognise)?.unzip();
        let mut skipped = Skipped::default();
        for _ in 0..heading.as_ref().map_or(0, |it| it.lines_above) {
            let is_comment = lines.take()?.is_some_and(|line| cell::is_comment(&line.text));
            skipped.above_heading += usize::from(!is_comment);
        }
        // No line holds a newline, so with that separator each line of a plain list is one cell.
        let separator = heading.as_ref().map_or('\n', |it| it.separator);
        let table = Self {
            name: name.into(),
            lines,
            width: heading.as_ref().map_or(1, |it| it.names.width()),
            heading,
            splitter: Splitter::new(separator),
            tab_splitter: Splitter::new('\t'),
            layout: None,
            is_from_present_mon: false,
            skipped,
        };
        Ok((table, format))
    }

    /// Gives each row to `read`, which must keep nothing of a row for which it fails.
    pub fn read_rows(
        &mut self,
        time: Column,
        mut read: impl FnMut(&Row) -> Result<()>,
    ) -> Result<()> {
        let usual_cell_count = self.study_first_lines(time)?;
        // Only a game's own output has messages among its rows, and always has a running clock.
        let is_from_a_game = self.layout.is_some() || self.heading.is_none();
        let (mut row, mut rows) = (Row::default(), 0);
        while let Some(line) = self.lines.take()? {
            if !self.split(line, &mut row) {
                continue;
            }
            row.is_short = row.cell_count() < usual_cell_count;
            let may_be_cut_off = self.heading.is_some() && !row.line.has_ending && rows > 0;
            let is_cut_off = may_be_cut_off && row.is_short;
            let is_a_row = self.cut_to_row(&mut row, time)
                || (is_cut_off && cell::is_meant_as_a_time(row.text(time)));
            if !is_a_row {
                self.skip(&row);
                continue;
            }

            rows += 1;
            row.note_decimal_marks();
            let place = || format!("line {}", row.line.number);
            check_frame_count(rows).with_context(place)?;
            self.check_width(&row, rows).with_context(place)?;
            let outcome =
                if is_cut_off { Err(anyhow!("it has too few fields")) } else { read(&row) };
            match outcome {
                Ok(()) if is_from_a_game => self.skipped.reach_row(row.number(time)?)?,
                Err(cause) if may_be_cut_off => self.warn_of_cut(&row.line, &cause),
                outcome => outcome.with_context(place)?,
            }
        }
        ensure!(rows > 0, self.why_there_are_no_rows());
        self.skipped.check_end()
    }

    /// Learns the layout of a game's log, and returns how many cells a whole row has.
    fn study_first_lines(&mut self, time: Column) -> Result<usize> {
        let Some(heading) = &self.heading else { return Ok(1) };
        let is_a_log = !heading.log_columns.is_empty();
        let sample_size = if is_a_log { MAX_LINES_SEARCHED } else { LINES_SAMPLED_FROM_A_TOOL };
        let mut sample = Vec::new();
        for index in 0..sample_size {
            let Some(line) = self.lines.peek(index)?.cloned() else { break };
            let mut row = Row::default();
            if self.split(line, &mut row) && row.line.has_ending {
                sample.push(row);
            }
        }
        self.layout =
            self.heading.as_ref().filter(|_| is_a_log).map(|it| Layout::learn(it, &sample));

        // Some tools name more columns than they fill, so the rows decide and not the heading.
        sample.retain_mut(|row| self.cut_to_row(row, time));
        let mut cell_counts: Vec<usize> = sample.iter().map(Row::cell_count).collect();
        cell_counts.sort_unstable();
        let median = cell_counts.get(cell_counts.len().saturating_sub(1) / 2);
        Ok(median.map_or(self.width, |count| self.width.min(*count)))
    }

    /// Splits `line` into `row`, without its comment. Returns false if it is all a comment.
    fn split(&mut self, line: Line, row: &mut Row) -> bool {
        row.line = line;
        let text = &mut row.line.text;
        if self.heading.is_none() {
            *text = cell::list_item(text).into();
        } else if !self.is_a_program_with_a_hash(text) {
            text.truncate(cell::without_comment(text, false).len());
        }
        if cell::is_blank_row(text) {
            return false;
        }
        if self.is_from_present_mon && self.splitter.separator == ',' {
            self.quote_program_name(text);
        }

        row.split(&mut self.splitter);
        // Lua's `print` puts tabs between its values, whatever the heading has.
        let fits = row.cell_count() == self.width || row.width() == self.width;
        if !fits && row.line.text.split('\t').count() == self.width {
            row.split(&mut self.tab_splitter);
        }
        true
    }

    fn is_a_program_with_a_hash(&self, text: &str) -> bool {
        self.is_from_present_mon
            && cell::is_comment(text)
            && text.split(cell::SEPARATORS).count() >= self.width
    }

    /// PresentMon does not quote a name such as `Warhammer 40,000.exe`.
    fn quote_program_name(&self, text: &mut String) {
        let first_name = self.heading.as_ref().map(|it| it.names.text(Column::FIRST));
        if first_name.is_some_and(|name| name.eq_ignore_ascii_case("Application"))
            && let Some((stem, rest)) = text.split_once(PROGRAM_EXTENSION)
            && stem.contains(',')
            && !stem.contains('"')
            && rest.starts_with(',')
        {
            *text = format!("\"{stem}{PROGRAM_EXTENSION}\"{rest}");
        }
    }

    /// Cuts a logger's text from the line's cells, and returns whether the line is a row.
    fn cut_to_row(&self, row: &mut Row, time: Column) -> bool {
        if let Some(layout) = &self.layout {
            return layout.cut_to_row(row, self.skipped.last_row_ms());
        }
        let first_cell = row.text(Column::FIRST);
        if self.is_from_present_mon && first_cell.ends_with(PROGRAM_EXTENSION) {
            return true;
        }
        let is_a_message = !self.is_from_present_mon && cell::has_words(first_cell);
        // A tool's row whose time is damaged still has all its cells, with numbers among them.
        let is_whole = self.width > 1 && row.cell_count() >= self.width;
        let has_numbers = cell::is_meant_as_a_time(row.text(time))
            || (is_whole && row.texts().any(cell::is_meant_as_a_time));
        has_numbers && !is_a_message
    }

    /// Counts a line that is not a row, unless it is the heading.
    fn skip(&mut self, row: &Row) {
        let text = &row.line.text;
        let (is_the_heading, time_ms) = match &self.heading {
            Some(heading) => (
                heading.names.line.number == row.line.number,
                self.layout.as_ref().and_then(|layout| layout.time_as_a_row(row)),
            ),
            None => (
                text.eq_ignore_ascii_case(NOW_MS),
                find_number(text, true).and_then(|place| text[place].parse().ok()),
            ),
        };
        if !is_the_heading {
            self.skipped.add(&row.line, time_ms);
        }
    }

    /// `count` includes this row.
    fn check_width(&self, row: &Row, count: usize) -> Result<()> {
        ensure!(
            row.width() <= self.width || (self.is_from_present_mon && count == 1),
            "the row has more fields than the heading, as when a name or a number holds a comma: {}",
            quote(&row.line.text)
        );
        Ok(())
    }

    fn warn_of_cut(&self, line: &Line, cause: &Error) {
        report(format_args!(
            "warning: {}: line {}: the last row seems to be cut off, and is left out ({cause:#}).",
            self.name, line.number
        ));
    }

    fn why_there_are_no_rows(&self) -> String {
        let (Some(heading), Some(line)) = (&self.heading, self.skipped.first()) else {
            return EMPTY.into();
        };
        format!(
            "no line has the {} cells of the heading {}, with a number for each time: line {} is {}",
            self.width,
            quote(&heading.names.line.text),
            line.number,
            quote(&line.text)
        )
    }
}
