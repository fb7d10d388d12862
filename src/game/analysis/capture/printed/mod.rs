//! Reads what a game printed: a log with `now_ms`, or a plain list, among any other output.
//!
//! A pattern says whether a line looks like a row: it has plain numbers under a heading (`headed`),
//! or each value beside its name (`named`). The words around it do not matter. A message such as
//! `Score: 3, 1` may look like a row too, so the clock says which lines are (`clock`). The rows must
//! then be all there (`lost_rows`) and one to a frame (`two_rows`), or the file is refused.

mod candidate;
mod clock;
mod headed;
mod heading;
mod lost_rows;
mod named;
mod no_rows;
mod pattern;
mod prints;
mod run;
mod two_rows;

use super::Capture;
use super::cell;
use super::lines::Line;
use anyhow::Result;
use candidate::Candidate;
use heading::Heading;
use no_rows::NoRows;
use run::Run;

/// The first row must come within this many lines, so that an endless stream of text is refused.
const MAX_LINES_SEARCHED: usize = 10_000;

#[derive(Default)]
pub struct PrintedLog {
    heading: Option<Heading>,
    run: Run,
    /// How many lines have been added, not counting comments.
    lines: usize,
    /// Whether a line has looked like a row of a `now_ms` log.
    has_log_rows: bool,
    no_rows: NoRows,
}

impl PrintedLog {
    /// The number of lines so far, if they may yet turn out to stand above a tool's heading.
    pub fn lines_above_a_heading(&self) -> Option<usize> {
        (!self.has_log_rows && self.lines < MAX_LINES_SEARCHED).then_some(self.lines)
    }

    pub fn add(&mut self, line: &Line) -> Result<()> {
        let text = pattern::without_times_of_day(cell::without_comment(&line.text, false));
        if cell::is_blank_row(&text) {
            return Ok(());
        }
        let names_the_clock = pattern::names_the_clock(&text);
        if names_the_clock && let Some(row) = named::read(&text) {
            self.has_log_rows = true;
            self.run.add(line, &row)?;
        } else if !(names_the_clock && self.take_heading(line, &text)?) {
            self.add_other(line, &text)?;
        }

        self.lines += 1;
        if self.lines <= MAX_LINES_SEARCHED {
            self.no_rows.note(line);
        }
        if self.lines == MAX_LINES_SEARCHED && self.run.is_empty() {
            return Err(self.no_rows.error(self.heading.as_ref()));
        }
        Ok(())
    }

    /// `name` is the file's, for a warning.
    pub fn finish(self, name: &str) -> Result<Capture> {
        if self.heading.is_none() && !self.has_log_rows {
            self.no_rows.check_has_no_unknown_heading()?;
        }
        self.run
            .finish(name, self.heading.as_ref())?
            .ok_or_else(|| self.no_rows.error(self.heading.as_ref()))
    }

    /// Until there is a heading, the file may be a plain list.
    fn add_other(&mut self, line: &Line, text: &str) -> Result<()> {
        let row = match &self.heading {
            Some(heading) => headed::read(heading, text),
            None => Candidate::in_a_list(&line.text),
        };
        let Some(row) = row else {
            self.run.add_message(line);
            return Ok(());
        };
        self.has_log_rows |= self.heading.is_some();
        self.run.add(line, &row)
    }

    /// Returns whether the line is now the heading, or is the title of a plain list.
    fn take_heading(&mut self, line: &Line, text: &str) -> Result<bool> {
        let has_named_rows = self.has_log_rows && self.heading.is_none();
        if self.lines >= MAX_LINES_SEARCHED || has_named_rows {
            return Ok(false);
        }
        let Some(found) = Heading::find(line, text)? else {
            return Ok(cell::list_item(text).eq_ignore_ascii_case("now_ms"));
        };
        // A message may mention `now_ms` too, so a likelier line takes over.
        if self.heading.as_ref().is_some_and(|heading| heading.rank > found.rank) {
            return Ok(false);
        }
        if !self.has_log_rows {
            self.run = Run::under_heading(self.lines);
        }
        self.heading = Some(found);
        Ok(true)
    }
}
