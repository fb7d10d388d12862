//! Tells the rows from the messages that look like them, by the clock.
//!
//! Lines with one wording are all rows or all messages. They are rows if their times fall into
//! place among the other rows, one to a frame. If they could be either, that is an error.

use super::candidate::{Candidate, Wording};
use super::damage::{MAX_FRAMES_AWAY, usual_frame_ms};
use anyhow::{Error, Result, anyhow};
use std::cmp::Reverse;
use std::collections::{BTreeSet, HashMap};

/// Times that rise this often are a clock, and not chance.
pub const MIN_CLOCK_STEPS: usize = 10;
/// A second clock that steps once in this many rows could be the frames' own.
const MAX_ROWS_FOR_A_RIVAL_STEP: usize = 20;
/// Before the first sure row or after the last, fewer lines than this may keep time by chance.
const MIN_ROWS_AT_AN_END: usize = 3;
/// Some frames are uneven, so this share of a wording's lines need to have a frame of their own.
const MIN_SHARE_WITH_A_FRAME: f64 = 0.9;
/// The rows on each side of a row are two frames apart, and those beside a message are one.
pub const MIN_FRAMES_OF_ROOM: f64 = 1.35;
/// A line that is nearer than this to a row gives that frame's time again.
const MIN_FRAMES_APART: f64 = 0.25;

/// The lines that have one wording.
#[derive(Default)]
struct Kind {
    wording: Wording,
    lines: Vec<usize>,
    rises: usize,
    falls: usize,
}

#[derive(PartialEq)]
enum Fit {
    /// Without the line, a frame would be missing.
    HasAFrame,
    /// It stands between two rows that are alike, and only a frame apart.
    Spare,
    Unclear,
}

/// Returns the indices of the rows. The first `settled` lines are known to be rows. Doubt about a
/// line from `judged` on is no error yet, since the lines after it are still to come.
pub fn rows_among(
    lines: &[Candidate],
    settled: usize,
    judged: usize,
    heading: Option<Wording>,
) -> Result<Vec<usize>> {
    if lines.iter().all(|line| line.wording == lines[0].wording) {
        return Ok((0..lines.len()).collect());
    }
    let mut kinds = kinds_of(lines);
    let is_settled = |kind: &Kind| kind.lines[0] < settled;
    let is_as_the_heading = |kind: &Kind| Some(kind.wording) == heading && kind.is_long(lines);
    kinds.sort_by_cached_key(|kind| {
        let is_sure = (is_settled(kind), is_as_the_heading(kind));
        Reverse((is_sure, kind.rises, kind.is_long(lines), is_in_order(lines, kind.lines[0])))
    });
    let (sure, others) = kinds.split_at(kinds.partition_point(is_settled).max(1));

    let mut choice = Choice { lines, judged, main: &sure[0], rows: BTreeSet::new() };
    choice.rows.extend(sure.iter().flat_map(|kind| &kind.lines));
    let mut added = Vec::new();
    for kind in others {
        if choice.add_if_in_order(kind)? {
            added.push(kind);
        }
    }
    let long = sure.iter().chain(added.iter().copied()).filter(|kind| kind.is_long(lines));
    choice.trim_ends(long.flat_map(|kind| kind.lines.iter().copied()))?;
    choice.check_one_to_a_frame(&added)?;
    Ok(choice.rows.into_iter().collect())
}

fn kinds_of(lines: &[Candidate]) -> Vec<Kind> {
    let (mut kinds, mut places) = (Vec::new(), HashMap::new());
    for (index, line) in lines.iter().enumerate() {
        let place = *places.entry(line.wording).or_insert_with(|| {
            kinds.push(Kind { wording: line.wording, ..Kind::default() });
            kinds.len() - 1
        });
        let kind = &mut kinds[place];
        if let Some(&last) = kind.lines.last() {
            kind.rises += usize::from(lines[last].time_ms < line.time_ms);
            kind.falls += usize::from(lines[last].time_ms > line.time_ms);
        }
        kind.lines.push(index);
    }
    kinds
}

/// Whether a line's time is in order with those of the lines next to it.
fn is_in_order(lines: &[Candidate], index: usize) -> bool {
    let around = lines.get(index.wrapping_sub(1)..index + 2);
    around.is_some_and(|around| around.is_sorted_by_key(|line| line.time_ms))
}

impl Kind {
    fn is_long(&self, all: &[Candidate]) -> bool {
        self.rises >= MIN_CLOCK_STEPS || (self.rises > 0 && 2 * self.lines.len() >= all.len())
    }

    fn is_a_clock(&self) -> bool {
        self.rises >= MIN_CLOCK_STEPS && self.falls == 0
    }
}

struct Choice<'a> {
    lines: &'a [Candidate],
    judged: usize,
    /// The kind that is surest to be rows.
    main: &'a Kind,
    rows: BTreeSet<usize>,
}

impl<'a> Choice<'a> {
    fn at(&self, index: usize) -> &'a Candidate {
        &self.lines[index]
    }

    /// A kind with only a few lines out of order is added too, so that those become errors.
    fn add_if_in_order(&mut self, kind: &Kind) -> Result<bool> {
        let (own, main) = (kind.wording, self.main.wording);
        // Padding may change a row's spaces, so in text of the same shape those do not count.
        let has_same_shape =
            (own.word_count, own.punctuation) == (main.word_count, main.punctuation);
        let is_another_print =
            own.style != main.style && !(has_same_shape && own.style.columns == main.style.columns);
        let fits = |index: &&usize| {
            let time_ms = |index: &usize| self.lines[*index].time_ms;
            let before = self.rows.range(..**index).next_back().map_or(f64::MIN, time_ms);
            let after = self.rows.range(**index..).next().map_or(f64::MAX, time_ms);
            (before..=after).contains(&time_ms(index))
        };
        let is_in_order = 2 * kind.lines.iter().filter(fits).count() > kind.lines.len();
        if is_in_order && (kind.is_a_clock() || !is_another_print) {
            self.rows.extend(&kind.lines);
            return Ok(true);
        }
        if self.is_a_rival(kind) {
            self.doubt(kind.lines[0])?;
        }
        Ok(false)
    }

    /// Before the first row and after the last, any message may be in order. So a line there must
    /// be worded like the row next to it, or be about a frame from it.
    fn trim_ends(&mut self, sure: impl Iterator<Item = usize> + Clone) -> Result<()> {
        let Some((first, last)) = sure.clone().min().zip(sure.max()) else { return Ok(()) };
        let inside: Vec<&Candidate> =
            self.rows.range(first..=last).map(|it| self.at(*it)).collect();
        let usual_ms = [0, inside.len() - 1].map(|index| usual_frame_ms(&inside, index));
        let before: Vec<usize> = self.rows.range(..first).rev().copied().collect();
        let after: Vec<usize> = self.rows.range(last + 1..).copied().collect();
        for (mut inner, outer, usual_ms) in
            [(first, before, usual_ms[0]), (last, after, usual_ms[1])]
        {
            let mut kept = Vec::new();
            for index in outer {
                let (line, row) = (self.at(index), self.at(inner));
                let is_near = (line.time_ms - row.time_ms).abs() <= MAX_FRAMES_AWAY * usual_ms;
                if is_near || line.wording.is_like(&row.wording) {
                    kept.push(index);
                    inner = index;
                } else {
                    self.rows.remove(&index);
                }
            }
            if kept.len() < MIN_ROWS_AT_AN_END {
                let is_new = |index: &usize| {
                    inside.iter().all(|row| row.wording != self.lines[*index].wording)
                };
                kept.into_iter().filter(is_new).try_for_each(|index| self.doubt(index))?;
            }
        }
        Ok(())
    }

    fn check_one_to_a_frame(&mut self, kinds: &[&Kind]) -> Result<()> {
        let indices: Vec<usize> = self.rows.iter().copied().collect();
        let rows: Vec<&Candidate> = indices.iter().map(|index| self.at(*index)).collect();
        let main_usual_ms = indices.binary_search(&self.main.lines[self.main.lines.len() / 2]);
        let main_usual_ms = usual_frame_ms(&rows, main_usual_ms.unwrap_or_else(|near| near));
        for kind in kinds {
            // A new tag may bring a new frame rate, but a counter in other text is no clock.
            let keeps_own_pace = kind.wording.is_like(&self.main.wording) || !kind.is_a_clock();
            let fit_of = |place: usize| {
                let usual_ms =
                    if keeps_own_pace { usual_frame_ms(&rows, place) } else { main_usual_ms };
                (indices[place], fit(&rows, place, usual_ms))
            };
            let places = kind.lines.iter().filter_map(|index| indices.binary_search(index).ok());
            let fits: Vec<(usize, Fit)> = places.map(fit_of).collect();
            let share = |wanted: Fit| {
                fits.iter().filter(|(_, fit)| *fit == wanted).count() as f64 / fits.len() as f64
            };
            if share(Fit::Spare) > 0.5 && !self.is_a_rival(kind) {
                kind.lines.iter().for_each(|index| _ = self.rows.remove(index));
            } else if share(Fit::HasAFrame) < MIN_SHARE_WITH_A_FRAME
                && let Some((index, _)) = fits.iter().find(|(_, fit)| *fit != Fit::HasAFrame)
            {
                self.doubt(*index)?;
            }
        }
        Ok(())
    }

    fn is_a_rival(&self, kind: &Kind) -> bool {
        let is_whole = self.lines[kind.lines[0]].is_whole();
        is_whole && kind.is_a_clock() && kind.rises * MAX_ROWS_FOR_A_RIVAL_STEP >= self.main.rises
    }

    /// Fails, unless the line is to be judged later or is a last line that was cut off.
    fn doubt(&mut self, index: usize) -> Result<()> {
        if !self.lines[index].line.has_ending {
            self.rows.remove(&index);
        } else if index < self.judged {
            return Err(self.two_kinds(index));
        }
        Ok(())
    }

    fn two_kinds(&self, index: usize) -> Error {
        let others = self.rows.iter().filter(|it| self.at(**it).wording != self.at(index).wording);
        let nearest = others.min_by_key(|other| other.abs_diff(index));
        let [line, row] = [index, *nearest.unwrap_or(&index)].map(|it| &self.lines[it].line);
        anyhow!(
            "{line} looks like a row, and so does {row}. Together they are not one run of one \
             clock: a frame would have two rows, or one of them is another message. Log one thing, \
             once in each frame, and delete the other lines"
        )
    }
}

fn fit(rows: &[&Candidate], place: usize, usual_ms: f64) -> Fit {
    let (before, line, after) = (rows.get(place.wrapping_sub(1)), rows[place], rows.get(place + 1));
    let since_ms = before.map_or(f64::INFINITY, |row| line.time_ms - row.time_ms);
    let until_ms = after.map_or(f64::INFINITY, |row| row.time_ms - line.time_ms);
    let has_room = since_ms + until_ms >= MIN_FRAMES_OF_ROOM * usual_ms;
    let stands_out = before.zip(after).is_some_and(|(before, after)| {
        let (usual, own) = (before.wording, line.wording);
        usual == after.wording && (!own.is_like(&usual) || own.word_count > usual.word_count)
    });
    // With a clock too coarse to time a frame, the order is all that there is to go by.
    let is_a_frame_away =
        (MIN_FRAMES_APART..=MAX_FRAMES_AWAY).contains(&(since_ms.min(until_ms) / usual_ms));
    if stands_out && !has_room {
        Fit::Spare
    } else if has_room && (is_a_frame_away || usual_ms == 0.0) {
        Fit::HasAFrame
    } else {
        Fit::Unclear
    }
}
