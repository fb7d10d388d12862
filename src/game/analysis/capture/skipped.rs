//! Counts the lines that are not rows, and checks by the clock that none of them was a frame.

use super::lines::Line;
use crate::game::analysis::Quality;
use crate::game::terminal::quote;
use anyhow::{Result, bail};
use std::collections::VecDeque;

/// The usual frame's length is the median of this many of the latest frames.
const RECENT_FRAMES: usize = 9;
/// A lost row is at least this many usual frames from the rows on both sides of it.
const MIN_FRAMES_AWAY: f64 = 0.5;
/// It is at most this many from one of them.
const MAX_FRAMES_AWAY: f64 = 2.5;
/// After the last row, fewer doubtful lines than this are a game's parting messages.
const MIN_LOST_AT_THE_END: usize = 10;
const MAX_DOUBTFUL_KEPT: usize = 100;

#[derive(Default)]
pub struct Skipped {
    pub above_heading: usize,
    count: u64,
    first: Option<Line>,
    recent_times_ms: VecDeque<f64>,
    /// The lines since the last row that have a later time, each with that time.
    doubtful: Vec<(f64, Line)>,
}

impl Skipped {
    /// `time_ms` is the time that the line would have, if it were a row.
    pub fn add(&mut self, line: &Line, time_ms: Option<f64>) {
        self.count += 1;
        self.first.get_or_insert_with(|| line.clone());
        if let (Some(time_ms), Some(last_ms)) = (time_ms, self.last_row_ms())
            && time_ms > last_ms
            && self.doubtful.len() < MAX_DOUBTFUL_KEPT
        {
            self.doubtful.push((time_ms, line.clone()));
        }
    }

    pub fn first(&self) -> Option<&Line> {
        self.first.as_ref()
    }

    pub fn last_row_ms(&self) -> Option<f64> {
        self.recent_times_ms.back().copied()
    }

    /// Takes the next row's time, and fails if a skipped line fills a gap before it.
    pub fn reach_row(&mut self, time_ms: f64) -> Result<()> {
        self.check_gap_before(time_ms)?;
        self.doubtful.clear();
        if self.recent_times_ms.len() > RECENT_FRAMES {
            self.recent_times_ms.pop_front();
        }
        self.recent_times_ms.push_back(time_ms);
        Ok(())
    }

    /// Fails if skipped lines carry the clock on after the last row.
    pub fn check_end(&self) -> Result<()> {
        if self.doubtful.len() < MIN_LOST_AT_THE_END {
            return Ok(());
        }
        self.check_gap_before(f64::INFINITY)
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let above = match self.above_heading {
            0 => None,
            1 => Some("Skipped 1 line above the heading.".into()),
            many => Some(format!("Skipped {many} lines above the heading.")),
        };
        let among_rows = self.first.as_ref().map(|line| {
            let example = format!("line {}: {}", line.number, quote(&line.text));
            match self.count {
                1 => format!("Skipped 1 line that is not a row, {example}"),
                many => format!("Skipped {many} lines that are not rows, such as {example}"),
            }
        });
        above.into_iter().chain(among_rows)
    }

    fn check_gap_before(&self, next_ms: f64) -> Result<()> {
        let times = &self.recent_times_ms;
        if self.doubtful.is_empty() || times.len() < 2 {
            return Ok(());
        }
        let frames_ms = times.iter().zip(times.iter().skip(1)).map(|(from, to)| to - from);
        let usual_ms = Quality::of(frames_ms).percentile_ms(50);
        let last_ms = times[times.len() - 1];
        for (time_ms, line) in &self.doubtful {
            let frames_away = f64::min(time_ms - last_ms, next_ms - time_ms) / usual_ms;
            if (MIN_FRAMES_AWAY..=MAX_FRAMES_AWAY).contains(&frames_away) {
                bail!(
                    "line {}: {} has the time of a missing frame, but its text or its cells \
                     differ from the other rows'. Make it like them, or delete it",
                    line.number,
                    quote(&line.text)
                );
            }
        }
        Ok(())
    }
}
