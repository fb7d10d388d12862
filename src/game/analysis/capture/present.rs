//! Turns presents, as PresentMon records them, into a game's frames. Its CSV and CapFrameX's JSON
//! both come through here, so that one capture gets one verdict in either.

use super::{Capture, Shown};
use anyhow::Result;

/// Any other `FrameType` names a driver's frame generation.
const GAME_FRAME_TYPES: [&str; 4] = ["Application", "Unknown", "NA", ""];

/// One row of a capture. A field is `None` where the capture has no such column.
#[derive(Clone, Copy, Default)]
pub struct Present {
    /// When it began, in any unit.
    pub start: Option<f64>,
    pub interval_ms: f64,
    /// Whether a driver made the frame, and not the game.
    pub is_generated: bool,
    /// FrameView has no `FrameType`, but says how many rows each of the game's frames has.
    pub rows_a_frame: Option<f64>,
    pub is_dropped: Option<bool>,
    /// From the present until the frame appeared, and from the frame's start. The first is `None`
    /// if the cell has no time.
    pub until_displayed_ms: Option<f64>,
    pub latency_ms: f64,
}

pub fn is_generated(frame_type: &str) -> bool {
    !GAME_FRAME_TYPES.iter().any(|it| it.eq_ignore_ascii_case(frame_type))
}

pub struct Presents {
    capture: Capture,
    pub rows: usize,
    last: Present,
    now_ms: f64,
    rows_since_a_frame: f64,
    /// Of the generated frames that were not dropped, those that have a display time.
    generated_with_a_time: u64,
}

impl Presents {
    /// A capture begins with an interval, so a frame at 0 comes before it.
    pub fn new(format: &'static str) -> Self {
        let capture =
            Capture { times_ms: vec![0.0], shown: vec![Shown::Unknown], ..Capture::new(format) };
        Self {
            capture,
            rows: 0,
            last: Present::default(),
            now_ms: 0.0,
            rows_since_a_frame: 0.0,
            generated_with_a_time: 0,
        }
    }

    pub fn add(&mut self, present: Present) -> Result<()> {
        // With frame generation, a present may have a row for each time that it was shown.
        let last = std::mem::replace(&mut self.last, present);
        let is_listed_again = (present.is_generated || last.is_generated)
            && present.start.is_some()
            && (present.start, present.interval_ms) == (last.start, last.interval_ms);
        if !is_listed_again {
            self.now_ms += present.interval_ms;
        }
        self.rows += 1;
        self.rows_since_a_frame += 1.0;

        let shown = present.shown();
        if present.is_generated || present.rows_a_frame > Some(self.rows_since_a_frame) {
            self.capture.generated += u64::from(shown != Shown::Never);
            self.generated_with_a_time += u64::from(matches!(shown, Shown::At { .. }));
            return Ok(());
        }
        self.rows_since_a_frame = 0.0;
        self.capture.add_time(self.now_ms)?;
        self.capture.shown.push(shown);
        Ok(())
    }

    /// A tool that has no display times writes 0 or `NA` in every row. Among real times, those mean
    /// that the frame was never shown.
    pub fn finish(mut self) -> Capture {
        let has_a_time = |shown: &Shown| matches!(shown, Shown::At { .. });
        let frames = &mut self.capture.shown[1..];
        if self.generated_with_a_time > 0 || frames.iter().any(has_a_time) {
            frames.iter_mut().filter(|it| !has_a_time(it)).for_each(|it| *it = Shown::Never);
            self.capture.generated = self.generated_with_a_time;
        }
        self.capture
    }
}

impl Present {
    fn shown(&self) -> Shown {
        match (self.is_dropped, self.until_displayed_ms) {
            (Some(true), _) => Shown::Never,
            (_, Some(millis)) => {
                Shown::At { delay_ms: millis as f32, latency_ms: self.latency_ms as f32 }
            }
            (Some(false), None) => Shown::Yes,
            (None, None) => Shown::Unknown,
        }
    }
}
