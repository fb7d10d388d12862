//! Turns presents, as PresentMon records them, into a game's frames. Its CSV and CapFrameX's JSON
//! both come through here, so that one capture gets one verdict in either.

use super::{Capture, Shown};
use anyhow::Result;

/// Any other `FrameType` names a driver's frame generation.
const GAME_FRAME_TYPES: [&str; 4] = ["Application", "Unknown", "NA", ""];

/// One row of a capture. A field is `None` where the capture has no such column.
#[derive(Clone, Copy, Default)]
pub struct Present {
    /// A hash of when the present began, which may be a date. It only shows a repeated present.
    pub start: Option<u64>,
    pub interval_ms: f64,
    /// Whether a driver made the frame, and not the game.
    pub is_generated: bool,
    /// FrameView has no `FrameType`, but says how many rows each of the game's frames has.
    pub rows_a_frame: Option<f64>,
    pub is_dropped: Option<bool>,
    /// The time from the present until the frame appeared. `None` if the cell has no time.
    pub until_displayed_ms: Option<f64>,
    /// The time from when the game began the frame until it appeared.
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
}

impl Presents {
    /// A capture begins with an interval, so a frame at 0 comes before it.
    pub fn new(format: &'static str) -> Self {
        let capture =
            Capture { times_ms: vec![0.0], shown: vec![Shown::Unknown], ..Capture::new(format) };
        Self { capture, rows: 0, last: Present::default(), now_ms: 0.0, rows_since_a_frame: 0.0 }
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
        // Of FrameView's rows for one frame, the last is taken as the game's own.
        let is_before_own_frame =
            present.rows_a_frame.is_some_and(|it| self.rows_since_a_frame < it);
        if present.is_generated || is_before_own_frame {
            self.capture.generated += u64::from(shown != Shown::Never);
            if let Shown::At { delay_ms, .. } = shown {
                self.capture.generated_at_ms.push(self.now_ms + f64::from(delay_ms));
            }
            return Ok(());
        }
        self.rows_since_a_frame = 0.0;
        self.capture.add_time(self.now_ms)?;
        self.capture.shown.push(shown);
        Ok(())
    }

    pub fn has_frames(&self) -> bool {
        self.capture.times_ms.len() > 1
    }

    /// A tool that has no display times writes 0 or `NA` in every row. If some rows do have a time,
    /// the others were never shown.
    pub fn finish(mut self) -> Capture {
        let has_a_time = |shown: &Shown| matches!(shown, Shown::At { .. });
        let generated_with_a_time = self.capture.generated_at_ms.len();
        let frames = &mut self.capture.shown[1..];
        if generated_with_a_time > 0 || frames.iter().any(has_a_time) {
            frames.iter_mut().filter(|it| !has_a_time(it)).for_each(|it| *it = Shown::Never);
            self.capture.generated = generated_with_a_time as u64;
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
