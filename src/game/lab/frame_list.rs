//! A capture's frame times, held in memory so that the lab can play them and seek among them.

use super::YourLane;
use crate::game::analysis::Quality;
use crate::game::analysis::capture::Capture;
use crate::game::clock::to_millis;
use crate::game::terminal::report;
use anyhow::{Result, ensure};
use std::time::Duration;

pub const PLOT_COLUMNS: usize = 468;

#[derive(Debug, PartialEq)]
pub struct FrameList {
    /// In order, from 0. Pauses in the game's own log are left out.
    pub times: Vec<Duration>,
    /// For the plot: the longest frame in each column, in milliseconds.
    pub columns: Vec<f64>,
    pub hitch_threshold_ms: f64,
    pub hitches: usize,
    pub worst_ms: f64,
    /// The log's own motion, if it has any.
    pub yours: Option<YourLane>,
}

impl FrameList {
    pub fn read(capture: &Capture) -> Result<Self> {
        let intervals: Vec<Duration> = capture.frames().filter_map(|it| it.interval).collect();
        let has_length = intervals.iter().any(|interval| !interval.is_zero());
        ensure!(has_length, "{}: the lab needs two frames at different times", capture.name);
        capture.notes.iter().for_each(report);
        Ok(Self::new(&intervals))
    }

    /// The intervals must not all be zero.
    pub fn new(intervals: &[Duration]) -> Self {
        let length: Duration = intervals.iter().sum();
        let column_of = |time: Duration| {
            ((time.div_duration_f64(length) * PLOT_COLUMNS as f64) as usize).min(PLOT_COLUMNS - 1)
        };
        let (mut times, mut columns) = (vec![Duration::ZERO], vec![0.0; PLOT_COLUMNS]);
        let quality = Quality::of(intervals.iter().copied().map(to_millis));
        for &interval in intervals {
            let start = times[times.len() - 1];
            times.push(start + interval);
            for column in &mut columns[column_of(start)..=column_of(start + interval)] {
                *column = to_millis(interval).max(*column);
            }
        }
        let (hitch_threshold_ms, hitches) =
            (quality.hitch_threshold_ms(), quality.hitches_ms().len());
        Self {
            times,
            columns,
            hitch_threshold_ms,
            hitches,
            worst_ms: quality.worst_ms(),
            yours: None,
        }
    }

    pub fn length(&self) -> Duration {
        self.times[self.times.len() - 1]
    }

    /// The number of frames that have come by `time`.
    pub fn frames_by(&self, time: Duration) -> usize {
        self.times.partition_point(|frame| *frame <= time)
    }

    /// When each hitch begins.
    pub fn hitch_starts(&self) -> impl Iterator<Item = Duration> {
        let is_a_hitch =
            |pair: &&[Duration]| to_millis(pair[1] - pair[0]) > self.hitch_threshold_ms;
        self.times.windows(2).filter(is_a_hitch).map(|pair| pair[0])
    }
}
