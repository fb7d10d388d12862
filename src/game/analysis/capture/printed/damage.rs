//! Checks that the rows are one run of one clock, and that no message has cut into one.

use super::candidate::Candidate;
use crate::game::analysis::Quality;
use crate::game::analysis::capture::{time_falls, why_time_falls};
use anyhow::{Result, bail};

/// The rows on each side of a place that show how the clock runs there.
const ROWS_AROUND: usize = 5;
/// A row is at most this many usual frames from another, unless it lies between two hitches.
pub const MAX_FRAMES_AWAY: f64 = 2.5;
pub const CUT_IN: &str = "another message seems to have cut into a row";

fn around<'a>(rows: &'a [&'a Candidate], index: usize) -> &'a [&'a Candidate] {
    &rows[index.saturating_sub(ROWS_AROUND)..rows.len().min(index + ROWS_AROUND + 1)]
}

/// The median time between the rows around this one.
pub fn usual_frame_ms(rows: &[&Candidate], index: usize) -> f64 {
    let frames_ms = around(rows, index).windows(2).map(|pair| pair[1].time_ms - pair[0].time_ms);
    Quality::of(frames_ms).percentile_ms(50)
}

/// `frames_before` is how many rows of the whole file come before `rows[index]`.
pub fn check_row(rows: &[&Candidate], index: usize, frames_before: usize) -> Result<()> {
    let (row, after) = (rows[index], rows.get(index + 1));
    if let Some(fault) = row.fault {
        bail!("line {}: {fault}: {:?}", row.line.number, row.line.text);
    }
    let Some(before) = rows.get(index.wrapping_sub(1)) else { return Ok(()) };
    if row.time_ms < before.time_ms {
        let cause = if is_one_row_out_of_order(rows, index) {
            CUT_IN
        } else {
            why_time_falls(frames_before)
        };
        let falls = time_falls(before.time_ms, row.time_ms);
        bail!("line {}: {falls}; {cause}. See {} and {}", row.line.number, before.line, row.line);
    }

    // Text on only one row is no fault, unless the value beside it has lost or gained digits.
    let Some(after) = after else { return Ok(()) };
    // A value that is no number has a better error of its own.
    let are_whole = || rows[index - 1..=index + 1].iter().all(|row| row.is_whole());
    for side in (0..2).filter(|it| row.ends[*it] != before.ends[*it]) {
        let [before, row, after] =
            [before, &row, after].map(|it| (it.wording.punctuation[side], it.ends[side]));
        let [usual, own, next] = [before, row, after].map(|(marks, end)| (marks, end.touches_text));
        let stands_out = usual == next && own != usual;
        if stands_out && row.1 != after.1 && are_whole() {
            bail!("{} is not written as the rows beside it are: {CUT_IN}", rows[index].line);
        }
    }
    Ok(())
}

/// Whether the clock would run on without one of the two rows at a fall. After a second run's
/// start it would not, and durations fall all the time.
fn is_one_row_out_of_order(rows: &[&Candidate], fall: usize) -> bool {
    let is_sorted_without = |row: &Candidate| {
        let others = around(rows, fall).iter().filter(|it| it.line.number != row.line.number);
        others.clone().count() >= ROWS_AROUND && others.is_sorted_by_key(|it| it.time_ms)
    };
    is_sorted_without(rows[fall]) || is_sorted_without(rows[fall - 1])
}
