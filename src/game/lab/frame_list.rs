//! A capture's frame times, held in memory so that the lab can play them and seek among them.

use super::YourLane;
use crate::game::analysis::capture::Capture;
use crate::game::analysis::{Gaps, Quality};
use crate::game::clock::to_millis;
use crate::game::terminal::report;
use anyhow::{Result, ensure};
use std::time::Duration;

pub const PLOT_COLUMNS: usize = 468;

#[derive(Debug, PartialEq)]
pub struct FrameList {
    /// In order, from 0. Pauses in the game's own log are left out.
    pub times: Vec<Duration>,
    pub columns: Vec<PlotColumn>,
    /// When each of the hitches that `compare` counts begins.
    pub hitch_starts: Vec<Duration>,
    pub median_ms: f64,
    pub worst_ms: f64,
    /// The log's own motion, if it has any.
    pub yours: Option<YourLane>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct PlotColumn {
    pub longest_ms: f64,
    pub has_a_hitch: bool,
}

impl FrameList {
    pub fn read(capture: &Capture) -> Result<Self> {
        let intervals: Vec<Duration> = capture.frames().filter_map(|it| it.interval).collect();
        let length: Duration = intervals.iter().sum();
        ensure!(!length.is_zero(), "{}: the lab needs two frames at different times", capture.name);
        capture.notes.iter().for_each(report);

        let column_of = |time: Duration| {
            ((time.div_duration_f64(length) * PLOT_COLUMNS as f64) as usize).min(PLOT_COLUMNS - 1)
        };
        let mut columns = vec![PlotColumn::default(); PLOT_COLUMNS];
        let mut times = vec![Duration::ZERO];
        for &interval in &intervals {
            let start = times[times.len() - 1];
            times.push(start + interval);
            for column in &mut columns[column_of(start)..=column_of(start + interval)] {
                column.longest_ms = to_millis(interval).max(column.longest_ms);
            }
        }

        let mut hitch_starts = Vec::new();
        for (frames, gap) in Gaps::of(capture).with_frames().filter(|(_, gap)| gap.is_a_hitch) {
            let (start, end) = (times[frames.start], times[frames.end]);
            hitch_starts.push(start);
            // A picture may stay on the screen for longer than any one frame took.
            for column in &mut columns[column_of(start)..=column_of(end)] {
                *column =
                    PlotColumn { longest_ms: gap.millis.max(column.longest_ms), has_a_hitch: true };
            }
        }
        let quality = Quality::of(intervals.into_iter().map(to_millis));
        let (median_ms, worst_ms) = (quality.percentile_ms(50), quality.worst_ms());
        Ok(Self { times, columns, hitch_starts, median_ms, worst_ms, yours: None })
    }

    #[cfg(test)]
    pub fn new(intervals: &[Duration]) -> Self {
        let mut now = Duration::ZERO;
        let times_ms = [Duration::ZERO].iter().chain(intervals).map(|interval| {
            now += *interval;
            to_millis(now)
        });
        Self::read(&Capture { times_ms: times_ms.collect(), ..Capture::default() }).unwrap()
    }

    pub fn length(&self) -> Duration {
        self.times[self.times.len() - 1]
    }

    /// The number of frames that have come by `time`.
    pub fn frames_by(&self, time: Duration) -> usize {
        self.times.partition_point(|frame| *frame <= time)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_hitches_are_those_on_the_screen_and_a_slower_rate_is_none() {
        // Three frames that came on time were never shown, so one picture stayed for four.
        let runs = [("2,9\n", 500), ("16,9\n", 100), ("16,NA\n", 3), ("16,9\n", 100)];
        let rows = runs.map(|(row, count)| row.repeat(count)).concat();
        let text = format!("MsBetweenPresents,MsUntilDisplayed\n{rows}");
        let list = FrameList::read(&Capture::read("f", text.as_bytes(), None).unwrap()).unwrap();
        assert_eq!(list.hitch_starts, [Duration::from_millis(2600)]);
        let is_red_at = |millis: usize| list.columns[PLOT_COLUMNS * millis / 4248].has_a_hitch;
        assert_eq!([2000, 2630, 3000].map(is_red_at), [false, true, false]);
    }
}
