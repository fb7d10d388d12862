//! Checks that no line that was skipped is a row in another form, or a piece of one.

use super::candidate::{self, Candidate, End, Form, Wording, X};
use super::choice::{MIN_CLOCK_STEPS, MIN_FRAMES_OF_ROOM};
use super::damage::{CUT_IN, MAX_FRAMES_AWAY, usual_frame_ms};
use super::named;
use super::pattern::{Pattern, number};
use crate::game::analysis::capture::lines::Line;
use anyhow::{Result, bail};
use std::collections::HashMap;
use std::ops::Range;
use std::sync::LazyLock;

/// A lost row is at least this many usual frames from the rows on both sides of it.
const MIN_FRAMES_AWAY: f64 = 0.5;
/// A number that grows by a usual frame, give or take this share, may be the clock.
const FRAME_TOLERANCE: f64 = 0.25;
/// Lines that are set out as the rows are need only this many such steps to be in doubt.
const MIN_STEPS_IF_LIKE_ROWS: usize = 2;

/// Without decimal commas, and with them.
static NUMBERS: LazyLock<[Pattern; 2]> =
    LazyLock::new(|| [false, true].map(|commas| Pattern::new(&number(commas))));
/// The start of a message, as against a unit.
static START_OF_TEXT: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r"(?-i)^(?:[\[A-Z][A-Za-z]|[a-z]{4})"));

struct Skipped<'a> {
    line: &'a Line,
    /// Its values are set out as the rows' are, and few lines have its wording.
    is_like_a_row: bool,
}

/// The place between two rows, or before the first or after the last.
struct Gap<'a> {
    rows: [Option<&'a Candidate>; 2],
    neighbour: &'a Candidate,
    from_ms: f64,
    to_ms: f64,
    usual_ms: f64,
    loggers_numbers: usize,
}

/// `others` look like rows, and `messages` do not.
pub fn check(
    rows: &[&Candidate],
    others: &[&Candidate],
    messages: &[Line],
    heading: Option<Wording>,
) -> Result<()> {
    let mut counts: HashMap<Wording, usize> = HashMap::new();
    others.iter().for_each(|other| *counts.entry(other.wording).or_default() += 1);
    let others = others.iter().map(|other| Skipped {
        line: &other.line,
        is_like_a_row: counts[&other.wording] <= MIN_CLOCK_STEPS
            && rows.first().is_some_and(|row| row.wording.style == other.wording.style),
    });
    let messages = messages.iter().map(|line| Skipped { line, is_like_a_row: false });
    let mut skipped: Vec<Skipped> = others.chain(messages).collect();
    skipped.sort_by_key(|it| it.line.number);
    if heading.is_some_and(|heading| rows.iter().all(|row| row.wording.words != heading.words)) {
        check_are_not_the_rows(rows, &skipped)?;
    }

    let next_row = |it: &Skipped| rows.partition_point(|row| row.line.number < it.line.number);
    for skipped in skipped.chunk_by(|a, b| next_row(a) == next_row(b)) {
        let next = next_row(&skipped[0]);
        if let (Some(before), Some(after)) = (rows.get(next.wrapping_sub(1)), rows.get(next)) {
            check_begins_no_row(before, skipped[skipped.len() - 1].line, after)?;
        }
        if let Some(gap) = Gap::before(rows, next) {
            gap.check_has_no_piece(skipped)?;
            gap.check_has_no_clock(skipped)?;
        }
    }
    Ok(())
}

/// If the rows are not worded as their heading is, they may be another `print` of two numbers,
/// among real rows that are in no known form.
fn check_are_not_the_rows(rows: &[&Candidate], skipped: &[Skipped]) -> Result<()> {
    let Some(row) = rows.first().filter(|_| 2 * skipped.len() > rows.len()) else { return Ok(()) };
    let loggers_numbers = loggers_numbers(row);
    let numbers = |it: &Skipped| numbers_in(it.line, row).skip(loggers_numbers).collect();
    let numbers: Vec<Vec<f64>> = skipped.iter().map(numbers).collect();
    let rises = |index: &usize| {
        let (from, to) = (&numbers[index - 1], &numbers[*index]);
        from.len().min(to.len()) > 1 && from.iter().zip(to).any(|(from, to)| from < to)
    };
    let steps: Vec<usize> = (1..skipped.len()).filter(rises).collect();
    if steps.len() >= MIN_CLOCK_STEPS && 2 * steps.len() > rows.len() {
        bail!(
            "either {} or {} could be meant as a row. Print the rows as the heading is printed, \
             with one plain number for each column, or delete the other lines",
            row.line,
            skipped[steps[steps.len() / 2]].line
        );
    }
    Ok(())
}

/// A message that cuts into a row's first value leaves the rest looking whole on the next line.
/// Where that value is the clock, its order shows the damage instead.
fn check_begins_no_row(before: &Candidate, line: &Line, row: &Candidate) -> Result<()> {
    let is_clock_first = row.ends[0] == End::default();
    if !is_clock_first
        && let Some(number) = number_pattern(row).find_all(&line.text).nth(loggers_numbers(before))
        && runs_into_text(line, number)
    {
        bail!("{line} may hold the start of {}: {CUT_IN}", row.line);
    }
    Ok(())
}

fn runs_into_text(line: &Line, number: Range<usize>) -> bool {
    START_OF_TEXT.is_match(&line.text[number.end..])
        && candidate::number(&line.text[number]).is_some()
}

/// How many numbers a logger puts before a row. They say nothing of a lost row.
fn loggers_numbers(row: &Candidate) -> usize {
    let values = row.numbers();
    numbers_in(&row.line, row).position(|it| values.contains(&Some(it))).unwrap_or(0)
}

impl<'a> Gap<'a> {
    /// `None` if there is no room for a frame before `rows[next]`.
    fn before(rows: &[&'a Candidate], next: usize) -> Option<Self> {
        let [before, after] = [next.wrapping_sub(1), next].map(|it| rows.get(it).copied());
        let from_ms = before.map_or(f64::NEG_INFINITY, |row| row.time_ms);
        let to_ms = after.map_or(f64::INFINITY, |row| row.time_ms);
        let (neighbour, usual_ms) = (before.or(after)?, usual_frame_ms(rows, next));
        if usual_ms <= 0.0 || to_ms - from_ms < MIN_FRAMES_OF_ROOM * usual_ms {
            return None;
        }
        let loggers_numbers = loggers_numbers(neighbour);
        Some(Self { rows: [before, after], neighbour, from_ms, to_ms, usual_ms, loggers_numbers })
    }

    fn check_has_no_piece(&self, skipped: &[Skipped]) -> Result<()> {
        let frames = (self.to_ms - self.from_ms) / self.usual_ms;
        let is_lost = |it: &&Skipped| {
            self.has_a_missing_time(it.line)
                || self.begins_as_a_row(it.line)
                || (frames <= MAX_FRAMES_AWAY && self.has_values(it))
        };
        if frames.is_finite()
            && let Some(Skipped { line, .. }) = skipped.iter().find(is_lost)
        {
            bail!(
                "{line} stands where a frame is missing, but is not a whole row: {CUT_IN}. Make it \
                 like {}, or delete it",
                self.neighbour.line
            );
        }
        Ok(())
    }

    fn has_a_missing_time(&self, line: &Line) -> bool {
        self.own_numbers(line).any(|time_ms| {
            let away_ms = f64::min(time_ms - self.from_ms, self.to_ms - time_ms);
            (MIN_FRAMES_AWAY..=MAX_FRAMES_AWAY).contains(&(away_ms / self.usual_ms))
        })
    }

    /// Whether a message follows straight on from the digits at which a row would begin.
    fn begins_as_a_row(&self, line: &Line) -> bool {
        let first = number_pattern(self.neighbour).find_all(&line.text).nth(self.loggers_numbers);
        first.is_some_and(|number| runs_into_text(line, number))
    }

    /// A row whose time was cut in two still has its other values.
    fn has_values(&self, Skipped { line, is_like_a_row }: &Skipped) -> bool {
        // A message may give the time and the values of the frame that printed it.
        if self.own_numbers(line).any(|it| it == self.from_ms || it == self.to_ms) {
            return false;
        }
        let [from, to] = self.rows.map(|row| row?.numbers()[X]);
        let has_the_x = from.zip(to).is_some_and(|(from, to)| {
            numbers_in(line, self.neighbour).any(|x| (from.min(to)..=from.max(to)).contains(&x))
        });
        let mut own =
            number_pattern(self.neighbour).find_all(&line.text).skip(self.loggers_numbers);
        let is_cut = own.any(|number| runs_into_text(line, number));
        match self.neighbour.wording.style.form {
            Form::List => false,
            Form::Headed { .. } => has_the_x || is_cut || *is_like_a_row,
            Form::Named { .. } => named::has_a_pair(&line.text),
        }
    }

    /// Fails if rows in another form fill the gap, or follow the last row that was read.
    fn check_has_no_clock(&self, skipped: &[Skipped]) -> Result<()> {
        let is_a_step = |pair: &&[Skipped]| {
            let mut numbers = self.own_numbers(pair[0].line).zip(self.own_numbers(pair[1].line));
            numbers.any(|(from, to)| ((to - from) / self.usual_ms - 1.0).abs() < FRAME_TOLERANCE)
        };
        let steps: Vec<&[Skipped]> = skipped.windows(2).filter(is_a_step).collect();
        let like_rows = steps.iter().filter(|pair| pair.iter().all(|it| it.is_like_a_row)).count();
        if steps.len() >= MIN_CLOCK_STEPS || like_rows >= MIN_STEPS_IF_LIKE_ROWS {
            bail!(
                "{} and the lines after it count on as the frames' clock does, but are not in one \
                 run with {}. Make them like it, or delete them",
                steps[0][0].line,
                self.neighbour.line
            );
        }
        Ok(())
    }

    fn own_numbers(&self, line: &Line) -> impl Iterator<Item = f64> {
        // The second half of a row that was cut has no logger's text before it.
        let start = |line: &Line| line.text.chars().next().filter(|it| !it.is_ascii_digit());
        let has_a_logger = start(line) == start(&self.neighbour.line);
        numbers_in(line, self.neighbour).skip(if has_a_logger { self.loggers_numbers } else { 0 })
    }
}

/// The numbers in a line, with the decimal mark that `row` may have.
fn numbers_in(line: &Line, row: &Candidate) -> impl Iterator<Item = f64> {
    number_pattern(row).find_all(&line.text).filter_map(|it| candidate::number(&line.text[it]))
}

fn number_pattern(row: &Candidate) -> &'static Pattern {
    &NUMBERS[usize::from(row.wording.style.form.allows_decimal_commas())]
}
