//! The game's own log, which says which loop ran in each frame, and what it was given.

use super::Capture;
use super::clock_log::add_sample;
use super::row::{Column, Row};
use super::table::Table;
use crate::game::clock::{from_millis, to_millis};
use crate::game::files::{HIDDEN_LOOP, NO_LOOP};
use crate::game::math::parse_name;
use crate::game::timing::{Loop, LoopInput, TickSettings, Timing};
use crate::game::view::ScreenName;
use anyhow::{Result, ensure};
use std::io::Read;

const COLUMNS: [&str; 8] =
    ["now_ms", "loop", "between", "tick_rate", "max_ticks", "loop_ms", "due_ms", "alpha"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoggedLoop {
    pub timing: Timing,
    /// `None` if the loop did not run, as in a pause.
    pub input: Option<LoopInput>,
    pub alpha: f32,
    /// A lab may run its loops several times between two rows, so its rows miss ticks.
    pub is_in_a_lab: bool,
}

pub struct OwnLog {
    /// In the order of `COLUMNS`.
    columns: [Column; 8],
    ticks: Option<Column>,
    screen: Option<Column>,
}

impl OwnLog {
    pub fn from_heading(heading: &Row) -> Option<Self> {
        let found: Vec<Column> = COLUMNS.iter().filter_map(|name| heading.find(&[name])).collect();
        let (ticks, screen) = (heading.find(&["ticks"]), heading.find(&["screen"]));
        Some(Self { columns: found.try_into().ok()?, ticks, screen })
    }

    pub fn read(self, table: &mut Table<impl Read>) -> Result<Capture> {
        let mut capture = Capture { ticks: Some(Ok(vec![])), ..Capture::new("a tickpong log") };
        // The samples' clock is the loop's own, but it runs on through a pause.
        let (mut now_ms, mut loop_ms, mut clock_ms) = (0.0, 0.0, 0.0);
        table.read_rows(self.columns[0], |row| {
            let logged = self.logged_loop(row)?;
            let last_ms =
                std::mem::replace(&mut now_ms, capture.add_time(row.number(self.columns[0])?)?);
            clock_ms += match logged.input.map(|input| to_millis(input.clock)) {
                Some(new_ms) => (new_ms - std::mem::replace(&mut loop_ms, new_ms)).max(0.0),
                None => now_ms - last_ms,
            };
            capture.logged.push(logged);
            if let Some(ticks) = self.ticks {
                add_sample(&mut capture.ticks, row, clock_ms, || {
                    Ok([row.count(ticks)?, logged.alpha.into()])
                });
            }
            Ok(())
        })?;
        Ok(capture)
    }

    fn logged_loop(&self, row: &Row) -> Result<LoggedLoop> {
        let [_, kind, between, tick_rate, max_ticks, clock, due, alpha] = self.columns;
        let setting = |column: Column| -> Result<i64> {
            let number = row.count(column)?;
            ensure!((1.0..=1000.0).contains(&number), "tick_rate and max_ticks are from 1 to 1000");
            Ok(number as i64)
        };
        let timing = if row.text(kind) == HIDDEN_LOOP {
            Timing::of(Loop::Port)
        } else {
            Timing {
                kind: row.named(kind, parse_name)?,
                chosen_between: Some(row.named(between, parse_name)?),
                tick_settings: TickSettings {
                    tick_rate: setting(tick_rate)?,
                    max_ticks: setting(max_ticks)?,
                },
            }
        };
        let time = |column: Column| row.millis(column).map(from_millis);
        let input = match row.number(clock)? {
            NO_LOOP => None,
            _ => Some(LoopInput { clock: time(clock)?, due: time(due)? }),
        };
        let screen = self.screen.map(|column| row.named(column, parse_name)).transpose()?;
        let is_in_a_lab = matches!(screen, Some(ScreenName::Lab | ScreenName::Lesson));
        Ok(LoggedLoop { timing, input, alpha: row.number(alpha)? as f32, is_in_a_lab })
    }
}
