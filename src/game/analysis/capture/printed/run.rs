//! Holds the latest lines until enough is known to tell which are rows, and then reads those.
//! Only so many are held, so that memory does not grow with a game's other output.

use super::candidate::{COLUMNS, Candidate, Form, Wording};
use super::choice::{self, MIN_CLOCK_STEPS};
use super::{MAX_LINES_SEARCHED, damage, lost_rows, two_rows};
use crate::game::analysis::MIN_FRAMES;
use crate::game::analysis::capture::clock_log::ClockLog;
use crate::game::analysis::capture::lines::Line;
use crate::game::analysis::capture::row::{Column, Row};
use crate::game::analysis::capture::skipped::SkippedLines;
use crate::game::analysis::capture::{Capture, MAX_FRAMES, cell, check_frame_count};
use anyhow::{Context, Result, bail};

/// Nothing is settled while a heading may still come.
const MAX_HELD: usize = 2 * MAX_LINES_SEARCHED;
/// This many lines in a row are enough to show a clock.
const LINES_FOR_A_CLOCK: usize = MIN_CLOCK_STEPS + 5;

#[derive(Default)]
pub struct Run {
    pub heading_wording: Option<Wording>,
    /// The lines that look like rows. The first `settled` are rows that have been read.
    held: Vec<Candidate>,
    settled: usize,
    /// The first few other lines with a digit, after each of those.
    messages: Vec<Line>,
    messages_in_a_row: usize,
    skipped: SkippedLines,
    skipped_with_digits: usize,
    /// `None` until the first row, which says what the columns are.
    log: Option<ClockLog>,
    row: Row,
    rows: usize,
}

impl Run {
    pub fn under_heading(lines_above: usize) -> Self {
        Self { skipped: SkippedLines::above_heading(lines_above), ..Self::default() }
    }

    pub fn knows_the_columns(&self) -> bool {
        self.log.is_some()
    }

    pub fn is_empty(&self) -> bool {
        self.held.is_empty()
    }

    pub fn add(&mut self, candidate: Candidate) -> Result<()> {
        let is_a_list = candidate.wording.style.form == Form::List;
        if !candidate.line.has_ending
            && !is_a_list
            && let Some(last) =
                self.held.iter().rfind(|it| it.wording.style == candidate.wording.style)
        {
            let falls = last.wording == candidate.wording && candidate.time_ms < last.time_ms;
            if falls || !candidate.is_whole() {
                self.skipped.add_cut_off(&candidate.line);
                return Ok(());
            }
        }
        self.held.push(candidate);
        self.messages_in_a_row = 0;
        if self.rows + self.held.len() - self.settled > MAX_FRAMES {
            self.settle(self.held.len())?;
        } else if self.held.len() + self.messages.len() >= MAX_HELD {
            // The later lines wait for the lines after them.
            self.settle(self.held.len() - self.held.len() / 4)?;
        }
        Ok(())
    }

    pub fn add_message(&mut self, line: &Line) {
        if !line.has_ending && !self.is_empty() && cell::is_meant_as_a_time(&line.text) {
            return self.skipped.add_cut_off(line);
        }
        self.skipped.add(line);
        if line.text.contains(|it: char| it.is_ascii_digit()) {
            self.skipped_with_digits += 1;
            self.messages_in_a_row += 1;
            if self.messages_in_a_row <= LINES_FOR_A_CLOCK {
                self.messages.push(line.shortened());
            }
        }
    }

    /// `None` if there is no row.
    pub fn finish(mut self, name: &str) -> Result<Option<Capture>> {
        self.settle(self.held.len())?;
        let Some(log) = self.log else { return Ok(None) };
        let skipped = self.skipped_with_digits;
        if self.rows < MIN_FRAMES && skipped >= MIN_FRAMES * self.rows {
            bail!(
                "{skipped} lines with numbers are not rows, and only {} may be, such as {}. Give \
                 each frame a line with one plain number for each column",
                self.rows,
                self.held[0].line
            );
        }
        let mut capture =
            log.finish().with_context(|| format!("in rows such as {}", self.held[0].line))?;
        two_rows::check(&capture)?;
        capture.notes.extend(self.skipped.finish(name));
        Ok(Some(capture))
    }

    /// Reads the rows among the first `count` lines that are held, and skips the others.
    fn settle(&mut self, count: usize) -> Result<()> {
        let mut held = std::mem::take(&mut self.held);
        let indices = choice::rows_among(&held, self.settled, count, self.heading_wording)?;
        let rows: Vec<&Candidate> = indices.iter().map(|index| &held[*index]).collect();
        let row_count = indices.partition_point(|index| *index < count);
        for index in indices.partition_point(|index| *index < self.settled)..row_count {
            damage::check_row(&rows, index, self.rows)?;
            self.read(rows[index]).with_context(|| format!("line {}", rows[index].line.number))?;
        }

        let mut row_indices = indices.iter().peekable();
        let others = (0..count).filter(|index| row_indices.next_if_eq(&index).is_none());
        let others: Vec<&Candidate> = others.map(|index| &held[index]).collect();
        let next_line = held.get(count).map_or(u32::MAX, |it| it.line.number);
        let later =
            self.messages.split_off(self.messages.partition_point(|it| it.number < next_line));
        let messages = std::mem::replace(&mut self.messages, later);
        lost_rows::check(&rows, &others, &messages, self.heading_wording)?;
        others.iter().for_each(|other| self.skipped.add(&other.line));
        self.skipped_with_digits += others.len();

        // The last few rows stay, to show the clock and the wording that the next must follow.
        let kept = &indices[row_count.saturating_sub(LINES_FOR_A_CLOCK)..row_count];
        let mut kept_indices = kept.iter().peekable();
        let settled = held.drain(..count).enumerate();
        let settled = settled.filter(|(index, _)| kept_indices.next_if_eq(&index).is_some());
        self.held = settled.map(|(_, row)| row).collect();
        self.settled = self.held.len();
        self.held.append(&mut held);
        Ok(())
    }

    fn read(&mut self, candidate: &Candidate) -> Result<()> {
        self.rows += 1;
        check_frame_count(self.rows)?;
        let style = candidate.wording.style;
        let log = self.log.get_or_insert_with(|| {
            let column = |index: usize| Column { index, name: COLUMNS[index] };
            let [ticks, alpha, x] = [1, 2, 3].map(|it| style.columns[it].then(|| column(it)));
            let unread = candidate.unread.as_deref().unwrap_or_default().to_vec();
            match style.form {
                Form::List => ClockLog::list(),
                _ => ClockLog::of_a_game(column(0), ticks, alpha, x, unread),
            }
        });
        self.row.set(&candidate.line, candidate.values(), style.form.allows_decimal_commas());
        log.add(&self.row)
    }
}
