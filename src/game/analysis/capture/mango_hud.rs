//! MangoHud's log. The unit of `frametime` changed between versions, and its rows may be samples.

use super::Capture;
use super::row::{Column, Row};
use super::table::Table;
use anyhow::{Result, ensure};
use std::io::Read;

/// `frametime` × `fps` is 1,000 in milliseconds and 1,000,000 in microseconds. This lies between.
const MICROSECOND_THRESHOLD: f64 = 30_000.0;

pub struct MangoHud {
    frame_time: Column,
    fps: Column,
    elapsed: Option<Column>,
}

impl MangoHud {
    pub fn from_heading(heading: &Row) -> Option<Self> {
        let (frame_time, fps) = (heading.find(&["frametime"])?, heading.find(&["fps"])?);
        Some(Self { frame_time, fps, elapsed: heading.find(&["elapsed"]) })
    }

    pub fn read(self, table: &mut Table<impl Read>) -> Result<Capture> {
        let (mut frame_times, mut in_microseconds) = (Vec::new(), 0);
        let (mut first, mut last) = (None, 0.0);
        table.read_rows(self.frame_time, |row| {
            let (frame_time, fps) = (row.millis(self.frame_time)?, row.number(self.fps)?);
            // `elapsed` is the last column, so a row that is cut off may have lost only its digits.
            let elapsed = self.elapsed.map_or(Ok(0.0), |column| row.number(column))?;
            ensure!(last <= elapsed, "`elapsed` goes backwards, from {last} to {elapsed}");
            (first, last) = (first.or(Some(elapsed)), elapsed);
            in_microseconds += usize::from(frame_time * fps > MICROSECOND_THRESHOLD);
            frame_times.push(frame_time);
            Ok(())
        })?;

        let unit_ms = if 2 * in_microseconds > frame_times.len() { 0.001 } else { 1.0 };
        let (mut capture, mut now_ms) = (Capture::new("a MangoHud log"), 0.0);
        // The first row's frame began before the log did.
        frame_times[0] = 0.0;
        for frame_time in frame_times {
            now_ms += frame_time * unit_ms;
            capture.add_time(now_ms)?;
        }
        // `elapsed` is in nanoseconds, or in the oldest versions microseconds.
        let (in_frames, length) = (now_ms / 1000.0, (last - first.unwrap_or(last)) / 1e9);
        let agrees = |seconds: f64| (0.9..1.1).contains(&(in_frames / seconds));
        ensure!(
            length == 0.0 || agrees(length) || agrees(length * 1000.0),
            "its rows are samples, not frames: their frame times add up to {in_frames:.2} s of \
             {length:.2} s. Record it again with log_interval=0"
        );
        Ok(capture)
    }
}
