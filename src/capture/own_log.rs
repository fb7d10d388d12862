//! The game's own log, or the output of `trace`.
//!
//! The loop's clock stops in a pause and starts again from 0 with a new match. The reader works
//! that clock out from the `screen` column.

use super::table::Table;
use super::{CapturedFrame, check_order};
use crate::math::parse_name;
use crate::output::{ScreenName, quote};
use crate::timing::from_millis;
use anyhow::{Result, anyhow};
use std::str::FromStr;
use std::time::Duration;
use strum::VariantNames;

#[derive(Default)]
pub struct OwnLog {
    now: usize,
    clock: Option<usize>,
    screen: Option<usize>,
    /// The previous row's `screen` and `clock_ms`, and the loop's clock as of that row.
    last_screen: Option<Option<ScreenName>>,
    last_reading: Duration,
    loop_clock: Duration,
}

impl OwnLog {
    pub fn from_heading(heading: &Table) -> Option<Self> {
        // On its own, `now_ms` is the title of a plain list.
        let now = heading.find("now_ms").filter(|_| heading.width() > 1)?;
        let (clock, screen) = (heading.find("clock_ms"), heading.find("screen"));
        Some(Self { now, clock, screen, ..Self::default() })
    }

    pub fn was_written_by_the_game(&self) -> bool {
        self.screen.is_some()
    }

    pub fn frame(&mut self, row: &Table) -> Result<CapturedFrame> {
        let now = from_millis(row.millis(self.now)?);
        let reading = from_millis(row.millis(self.clock.unwrap_or(self.now))?);
        check_order(self.last_reading, reading)?;
        let screen: Option<ScreenName> =
            self.screen.map(|it| named(row, it, "screen")).transpose()?;

        let is_stopped = screen.is_some_and(|it| !it.runs_a_loop());
        let has_changed = self.last_screen.is_some_and(|last| last != screen);
        let resumes =
            matches!(self.last_screen, Some(Some(ScreenName::Countdown | ScreenName::Options)));
        let restarts_loop = has_changed && !is_stopped && !resumes;
        if restarts_loop {
            self.loop_clock = Duration::ZERO;
        } else if !is_stopped && !has_changed {
            self.loop_clock += reading - self.last_reading;
        }
        (self.last_screen, self.last_reading) = (Some(screen), reading);
        Ok(CapturedFrame {
            now,
            clock: self.loop_clock,
            is_stopped,
            restarts_loop,
            ..CapturedFrame::default()
        })
    }
}

/// The cell as one of the names that the game writes in that column.
fn named<T: FromStr + VariantNames>(row: &Table, column: usize, heading: &str) -> Result<T> {
    let text = row.text(column);
    parse_name(text).map_err(|expected| anyhow!("{heading} cannot be {}: {expected}", quote(text)))
}
