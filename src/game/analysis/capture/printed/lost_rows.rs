//! Checks that no line that was skipped is a row in another form, or a piece of one.

use super::candidate::{self, Form};
use super::clock::{A_FRAME_AWAY, CUT_IN, MIN_FRAMES_OF_ROOM, Rows};
use super::pattern::{Pattern, number, without_times_of_day};
use super::{MAX_LINES_SEARCHED, named};
use crate::game::analysis::MIN_FRAMES;
use crate::game::analysis::capture::lines::Line;
use anyhow::{Result, bail, ensure};
use std::sync::LazyLock;

static NUMBER: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(&number(false)));
/// A digit that runs straight on into a message, as against a unit.
static RUNS_INTO_TEXT: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r"(?-i)\d[.,;]?(?:\[[A-Z\d]|[A-Z][A-Za-z]{1,2})|\d[a-z]{5}"));

/// The skipped lines that may turn out to stand where a frame is missing.
#[derive(Default)]
pub struct Suspects {
    kept: Vec<Line>,
    /// The first few lines with a digit, since the last line that looked like a row.
    latest: Vec<Line>,
}

impl Suspects {
    pub fn add(&mut self, line: &Line) {
        if self.latest.len() < MIN_FRAMES {
            self.latest.push(line.shortened());
        }
    }

    /// Call this at each line that looks like a row, with its time and that of the one before it.
    pub fn keep_those_between(&mut self, from_ms: f64, to_ms: f64) {
        let is_suspect = |line: &Line| {
            numbers_in(line).iter().any(|it| from_ms < *it && *it < to_ms)
                || RUNS_INTO_TEXT.is_match(&line.text)
                || named::has_a_pair(&line.text)
        };
        let room = MAX_LINES_SEARCHED - self.kept.len();
        self.kept.extend(self.latest.drain(..).filter(is_suspect).take(room));
    }

    /// `strays` look like rows, but are not in order.
    pub fn check<'a>(&self, rows: &Rows, strays: impl Iterator<Item = &'a Line>) -> Result<()> {
        let (form, row) = (rows.main.shape.form, &rows.main.first);
        for (line, is_a_stray) in
            self.kept.iter().map(|it| (it, false)).chain(strays.map(|it| (it, true)))
        {
            let [from_ms, to_ms] = rows.times_around(line.number);
            let frames = (to_ms - from_ms) / rows.usual_ms;
            // Loading often prints a size such as `512MB`. In a long gap, only longer text is a sign.
            let run_on = RUNS_INTO_TEXT.find(&line.text).map(|place| place.len());
            let has_names = matches!(form, Form::Named { .. }) && named::has_a_pair(&line.text);
            let is_like_a_row = is_a_stray || has_names || run_on.is_some();
            let is_lost = has_a_missing_time(line, rows)
                || run_on > Some("2MB".len())
                || (is_like_a_row && frames <= *A_FRAME_AWAY.end());
            ensure!(
                !(is_lost && (MIN_FRAMES_OF_ROOM..f64::INFINITY).contains(&frames)),
                "{line} stands where a frame is missing, but is not a whole row: {CUT_IN}. Make it \
                 like {row}, or delete it"
            );
        }
        // If a message cuts into a first value that is not the clock, the rest looks like a whole row.
        let starts_with_a_number =
            |line: &Line| line.text.starts_with(|it: char| it.is_ascii_digit() || it == '-');
        let begins_a_row = |line: &&Line| {
            starts_with_a_number(line)
                && RUNS_INTO_TEXT.is_match(line.text.split(' ').next().unwrap_or_default())
        };
        if form.starts_with_another_value()
            && starts_with_a_number(row)
            && let Some(piece) = self.kept.iter().find(begins_a_row)
        {
            bail!("{piece} may hold the start of a row: {CUT_IN}");
        }

        if self.latest.len() == MIN_FRAMES && has_a_missing_time(&self.latest[0], rows) {
            bail!(
                "{} and the lines after it carry the clock on, but are not rows. Make them like \
                 {row}, or delete them",
                self.latest[0]
            );
        }
        Ok(())
    }
}

fn has_a_missing_time(line: &Line, rows: &Rows) -> bool {
    let [from_ms, to_ms] = rows.times_around(line.number);
    let frames_away = |time_ms: f64| f64::min(time_ms - from_ms, to_ms - time_ms) / rows.usual_ms;
    numbers_in(line).into_iter().any(|time_ms| A_FRAME_AWAY.contains(&frames_away(time_ms)))
}

fn numbers_in(line: &Line) -> Vec<f64> {
    let text = without_times_of_day(&line.text);
    NUMBER.find_all(&text).filter_map(|place| candidate::number(&text[place])).collect()
}
