//! Collects a log's lines, and at the end reads those that are its rows.

use super::candidate::{COLUMNS, Candidate, Form, outline};
use super::clock::{MIN_LINES_OF_A_PRINT, Rows};
use super::heading::Heading;
use super::lost_rows::Suspects;
use super::prints::{Print, Prints};
use super::{named, two_rows};
use crate::game::analysis::MIN_FRAMES;
use crate::game::analysis::capture::clock_log::ClockLog;
use crate::game::analysis::capture::lines::Line;
use crate::game::analysis::capture::row::{Column, Row};
use crate::game::analysis::capture::skipped::SkippedLines;
use crate::game::analysis::capture::{Capture, cell, check_frame_count};
use anyhow::{Context, Result, ensure};

#[derive(Default)]
pub struct Run {
    prints: Prints,
    suspects: Suspects,
    skipped: SkippedLines,
    skipped_with_digits: usize,
}

impl Run {
    pub fn under_heading(lines_above: usize) -> Self {
        Self { skipped: SkippedLines::above_heading(lines_above), ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.prints.entries.is_empty()
    }

    pub fn add(&mut self, line: &Line, candidate: &Candidate) -> Result<()> {
        let (shape, time_ms) = (candidate.shape(), candidate.time_ms());
        let last_ms = self.prints.with_shape(shape).map(|print| print.last_ms);
        let goes_on = || last_ms.is_some_and(|last_ms| last_ms <= time_ms) && candidate.is_whole();
        if !line.has_ending && !goes_on() && !self.is_empty() && shape.form != Form::List {
            self.skipped.add_cut_off(line);
            return Ok(());
        }
        self.suspects.keep_those_between(last_ms.unwrap_or(f64::NAN), time_ms);
        self.prints.add(line, candidate, shape, time_ms);
        check_frame_count(self.prints.entries.len())
            .with_context(|| format!("line {}", line.number))
    }

    pub fn add_message(&mut self, line: &Line) {
        if !line.has_ending && !self.is_empty() && cell::is_meant_as_a_time(&line.text) {
            return self.skipped.add_cut_off(line);
        }
        self.skipped.add(line);
        if line.text.contains(|it: char| it.is_ascii_digit()) {
            self.skipped_with_digits += 1;
            self.suspects.add(line);
        }
    }

    /// `None` if there is no row.
    pub fn finish(mut self, name: &str, heading: Option<&Heading>) -> Result<Option<Capture>> {
        let Some(rows) = Rows::among(&self.prints)? else { return Ok(None) };
        let prints = || self.prints.all.iter().zip(&rows.is_rows);
        let messages = || prints().filter(|(_, is_rows)| !**is_rows).map(|(print, _)| print);
        let strays = messages().filter(|print| print.count < MIN_LINES_OF_A_PRINT);
        self.suspects.check(&rows, strays.flat_map(|print| [&print.first, &print.last]))?;
        messages().for_each(|print| self.skipped.add_several(&print.first, print.count));

        check_are_not_messages(&rows, self.skipped_with_digits, heading)?;

        let Rows { main, is_rows, entries, .. } = rows;
        drop(entries);
        let place = format!("in rows such as {}", main.first);
        let log = read(&self.prints, &is_rows, empty_log(main, heading))?;
        drop(self.prints);
        let mut capture = log.finish().context(place)?;
        two_rows::check(&capture)?;
        capture.notes.extend(self.skipped.finish(name));
        Ok(Some(capture))
    }
}

/// The lines that were found may be only messages, among rows that are in no known form.
/// `skipped` is the count of other lines with a number.
fn check_are_not_messages(rows: &Rows, skipped: usize, heading: Option<&Heading>) -> Result<()> {
    let (count, shape, example) = (rows.entries.len(), rows.main.shape, &rows.main.first);
    ensure!(
        count >= MIN_FRAMES || skipped < MIN_FRAMES * count,
        "{skipped} lines with numbers are not rows, and only {count} may be, such as {example}. \
         Give each frame a line with one plain number for each column"
    );
    if let (Some(heading), Form::Headed { .. }) = (heading, shape.form) {
        ensure!(
            2 * skipped <= count || outline(&heading.around[0]) == shape.around[0],
            "either {example} or the {skipped} other lines with numbers could be meant as a row. \
             Print the rows as {} is printed, with one plain number for each column",
            heading.line
        );
    }
    Ok(())
}

fn empty_log(main: &Print, heading: Option<&Heading>) -> ClockLog {
    let column = |index: usize| Column { index, name: COLUMNS[index] };
    let [ticks, alpha, x] = [1, 2, 3].map(|it| main.shape.columns[it].then(|| column(it)));
    let unread = match main.shape.form {
        Form::List => return ClockLog::list(),
        Form::Headed { .. } => heading.map(|it| it.unread.clone()).unwrap_or_default(),
        Form::Named { .. } => named::other_names(&main.first.text),
    };
    ClockLog::of_a_game(column(0), ticks, alpha, x, unread)
}

/// `is_rows` says which of the prints to read.
fn read(prints: &Prints, is_rows: &[bool], mut log: ClockLog) -> Result<ClockLog> {
    let mut row = Row::default();
    for (entry, values) in prints.with_values().filter(|it| is_rows[usize::from(it.0.print)]) {
        let line = Line { number: entry.line, text: String::new(), has_ending: entry.has_ending };
        let form = prints.all[usize::from(entry.print)].shape.form;
        row.set(&line, values.into_iter(), form.allows_decimal_commas());
        log.add(&row).with_context(|| format!("line {}", entry.line))?;
    }
    Ok(log)
}
