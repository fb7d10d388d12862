//! Tells the rows from the messages that look like them, by the clock.
//!
//! The lines of one `print` are all rows or all messages. The one whose time rises most often is
//! rows. So is any other whose lines fall into place, each with a frame of its own. A `print` that
//! could be either is an error.

use super::prints::{Entry, Print, Prints};
use crate::game::analysis::MIN_FRAMES;
use crate::game::analysis::capture::lines::Line;
use crate::game::analysis::capture::{time_falls, why_time_falls};
use crate::game::math::percentile;
use anyhow::{Result, anyhow, bail, ensure};
use std::ops::RangeInclusive;

pub const CUT_IN: &str = "another message seems to have cut into a row";
/// A frame of its own is this many usual frames from the nearest row.
pub const A_FRAME_AWAY: RangeInclusive<f64> = 0.3..=2.5;
/// The rows on each side of a row are two frames apart, and those beside a message are one.
pub const MIN_FRAMES_OF_ROOM: f64 = 1.35;
/// A second clock that steps once in this many rows could be the frames' own.
const MAX_ROWS_FOR_A_RIVAL_STEP: usize = 20;
/// Fewer lines than this may keep time by chance, or be the pieces of a row.
pub const MIN_LINES_OF_A_PRINT: usize = 3;

pub struct Rows<'a> {
    pub entries: Vec<&'a Entry>,
    pub usual_ms: f64,
    /// The `print` that is surest to be rows.
    pub main: &'a Print,
    /// For each `print`, whether it is rows.
    pub is_rows: Vec<bool>,
}

/// How the lines of one `print` lie among the others.
#[derive(Clone, Copy, Default)]
struct Fit {
    with_a_frame: usize,
    /// Those of them without which a frame would be missing, and those that are at an end.
    between_rows: usize,
    at_an_end: usize,
}

impl<'a> Rows<'a> {
    /// `None` if no line looks like a row.
    pub fn among(prints: &'a Prints) -> Result<Option<Self>> {
        let ranks = prints.all.iter().enumerate().rev();
        let Some((place, main)) = ranks.max_by_key(|(_, it)| it.rises) else {
            return Ok(None);
        };
        let of_main = |entry: &&Entry| usize::from(entry.print) == place;
        let sure: Vec<&Entry> = prints.entries.iter().filter(of_main).collect();
        main.check_has_no_fault()?;
        check_never_falls(main, &sure)?;
        let usual_ms = usual_frame_ms(&sure);
        let is_rows = (0..prints.all.len()).map(|it| it == place).collect();
        let mut rows = Self { entries: sure, usual_ms, main, is_rows };
        if prints.all.len() > 1 {
            rows.add_other_prints(prints)?;
        }
        Ok(Some(rows))
    }

    /// The times of the rows before this line and after it. They are infinite at an end.
    pub fn times_around(&self, line: u32) -> [f64; 2] {
        let next = self.entries.partition_point(|row| row.line <= line);
        let time_ms = |index: usize| self.entries.get(index).map(|row| row.time_ms);
        [
            time_ms(next.wrapping_sub(1)).unwrap_or(f64::NEG_INFINITY),
            time_ms(next).unwrap_or(f64::INFINITY),
        ]
    }

    fn add_other_prints(&mut self, prints: &'a Prints) -> Result<()> {
        let mut is_in_order: Vec<bool> =
            prints.all.iter().map(|it| it.falls == 0 && !it.is_abandoned).collect();
        for entry in prints.entries.iter().filter(|it| !self.is_rows[usize::from(it.print)]) {
            let [from_ms, to_ms] = self.times_around(entry.line);
            is_in_order[usize::from(entry.print)] &= (from_ms..=to_ms).contains(&entry.time_ms);
        }
        let of = |wanted: &[bool]| -> Vec<&Entry> {
            prints.entries.iter().filter(|it| wanted[usize::from(it.print)]).collect()
        };
        let in_order = of(&is_in_order);
        self.usual_ms = usual_frame_ms(&in_order);
        let fits = self.fits(&in_order);
        // Where the text around the rows keeps changing, a rare shape is no sign of anything.
        let is_main_most = 2 * self.main.count > in_order.len();
        for (place, print) in prints.all.iter().enumerate() {
            if !self.is_rows[place] {
                let is_few = is_main_most && print.count < MIN_LINES_OF_A_PRINT;
                self.is_rows[place] = self.is_more_rows(print, fits[place], is_few)?;
            }
        }
        self.entries = of(&self.is_rows);
        Ok(())
    }

    fn fits(&self, in_order: &[&Entry]) -> Vec<Fit> {
        let mut fits = vec![Fit::default(); self.is_rows.len()];
        for (index, entry) in in_order.iter().enumerate() {
            let frames_from = |other: usize| {
                let away_ms = |other: &&Entry| (other.time_ms - entry.time_ms).abs();
                in_order.get(other).map_or(f64::INFINITY, away_ms) / self.usual_ms
            };
            let [since, until] = [index.wrapping_sub(1), index + 1].map(frames_from);
            // With a clock too coarse to time a frame, the order is all that there is to go by.
            if A_FRAME_AWAY.contains(&since.min(until)) || self.usual_ms == 0.0 {
                let fit = &mut fits[usize::from(entry.print)];
                fit.with_a_frame += 1;
                fit.at_an_end += usize::from((since + until).is_infinite());
                fit.between_rows +=
                    usize::from((MIN_FRAMES_OF_ROOM..f64::INFINITY).contains(&(since + until)));
            }
        }
        fits
    }

    /// Whether it is a second clock: often among the rows, or in a part of the file of its own.
    fn is_a_rival(&self, print: &Print) -> bool {
        let main = self.main;
        let is_apart =
            print.last.number < main.first.number || print.first.number > main.last.number;
        let is_frequent = print.falls <= 1 && print.rises * MAX_ROWS_FOR_A_RIVAL_STEP >= main.rises;
        print.is_a_clock() && (is_apart || is_frequent)
    }

    fn is_more_rows(&self, print: &Print, fit: Fit, is_few: bool) -> Result<bool> {
        let (shape, main) = (print.shape, self.main.shape);
        let is_a_rival = self.is_a_rival(print);
        // No logger changes what stands between the values.
        let is_set_out_otherwise = (shape.form, shape.is_spaced) != (main.form, main.is_spaced);
        let is_by_chance = is_few && is_set_out_otherwise && fit.between_rows == 0;
        if (fit.with_a_frame == 0 || is_by_chance) && !is_a_rival {
            return Ok(false);
        }
        let (line, row) = (&print.first, &self.main.first);
        let are_frames = if is_few {
            fit.between_rows == print.count
        } else {
            3 * (fit.between_rows + fit.at_an_end) > 2 * print.count
        };
        ensure!(
            are_frames && shape.columns == main.columns,
            "{line} looks like a row, and so does {row}. Together they are not one run of one \
             clock: a frame would have two rows, or one of them is another message. Log one thing, \
             once in each frame, and delete the other lines"
        );
        // A logger may change what it puts before a row. Other text may have eaten a value's digits.
        let is_whole = shape.around[1] == main.around[1] && !shape.form.starts_with_another_value();
        ensure!(is_whole || !is_few, "{line} is not written as {row} is: {CUT_IN}");
        print.check_has_no_fault()?;
        Ok(true)
    }
}

fn usual_frame_ms(rows: &[&Entry]) -> f64 {
    percentile(rows.windows(2).map(|pair| pair[1].time_ms - pair[0].time_ms), 50)
}

fn check_never_falls(print: &Print, rows: &[&Entry]) -> Result<()> {
    let Some([before, line]) = &print.fall else {
        let first = &print.first;
        ensure!(!print.is_abandoned, "the time hardly ever changes in rows such as {first}");
        return Ok(());
    };
    let index = |line: &Line| rows.binary_search_by_key(&line.number, |row| row.line);
    let fall = index(line).map_err(|_| anyhow!("time goes backwards at {line}"))?;
    // Without one damaged row the clock would run on. After a second run's start it would not.
    let near = &rows[fall.saturating_sub(MIN_FRAMES / 2)..rows.len().min(fall + MIN_FRAMES / 2)];
    let is_sorted_without = |line: &Line| {
        near.iter().filter(|row| row.line != line.number).is_sorted_by_key(|row| row.time_ms)
    };
    let is_one_row =
        near.len() > MIN_FRAMES / 2 && (is_sorted_without(before) || is_sorted_without(line));
    let cause = if is_one_row { CUT_IN } else { why_time_falls(fall) };
    let falls = time_falls(rows[fall - 1].time_ms, rows[fall].time_ms);
    bail!("line {}: {falls}; {cause}. See {before} and {line}", line.number)
}
