//! MangoHud's log. The unit of `frametime` changed between versions, and its rows may be samples.

use super::Capture;
use super::row::{Column, Row};
use super::table::Table;
use anyhow::{Result, ensure};
use std::io::Read;

/// `frametime` × `fps` is 1,000 if it is in milliseconds, and 1,000,000 if in microseconds.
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
        let (mut frame_times, mut rows_in_microseconds) = (Vec::new(), 0);
        let (mut first_elapsed, mut last_elapsed) = (None, 0.0);
        table.read_rows(self.frame_time, |row| {
            let (frame_time, fps) = (row.millis(self.frame_time)?, row.number(self.fps)?);
            // `elapsed` is the last column, so it goes backwards in a row that has lost its end.
            let elapsed = self.elapsed.map_or(Ok(0.0), |column| row.number(column))?;
            ensure!(
                last_elapsed <= elapsed,
                "`elapsed` goes backwards, from {last_elapsed} to {elapsed}"
            );
            first_elapsed.get_or_insert(elapsed);
            last_elapsed = elapsed;
            rows_in_microseconds += usize::from(frame_time * fps > MICROSECOND_THRESHOLD);
            frame_times.push(frame_time);
            Ok(())
        })?;

        let unit_ms = if 2 * rows_in_microseconds > frame_times.len() { 0.001 } else { 1.0 };
        let (mut capture, mut now_ms) = (Capture::new("a MangoHud log"), 0.0);
        // The first row's frame began before the log did.
        frame_times[0] = 0.0;
        for frame_time in frame_times {
            now_ms += frame_time * unit_ms;
            capture.add_time(now_ms)?;
        }
        check_has_every_frame(now_ms, last_elapsed - first_elapsed.unwrap_or(last_elapsed))?;
        Ok(capture)
    }
}

/// If every frame has a row, the frame times add up to the time that elapsed. That is in
/// nanoseconds, or in microseconds in the oldest versions, and is 0 if the log lacks the column.
fn check_has_every_frame(frames_ms: f64, elapsed: f64) -> Result<()> {
    let frames_s = frames_ms / 1000.0;
    let (if_nanoseconds_s, if_microseconds_s) = (elapsed / 1e9, elapsed / 1e6);
    let agrees = |seconds: f64| (0.9..1.1).contains(&(frames_s / seconds));
    ensure!(
        elapsed == 0.0 || agrees(if_nanoseconds_s) || agrees(if_microseconds_s),
        "its rows are samples, not frames: their frame times add up to {frames_s:.2} s of \
         {if_nanoseconds_s:.2} s. Record it again with log_interval=0"
    );
    Ok(())
}
