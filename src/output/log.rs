//! `--log`: one CSV row for every frame drawn.

use super::destination::Output;
use super::{Destination, ScreenName};
use crate::math::Vec2;
use anyhow::{Context, Result};
use std::fmt::Display;
use std::io::{self, Write};
use std::time::{Duration, UNIX_EPOCH};

const HEADING: &str = "now_ms,ticks,alpha,screen,ball_x,ball_y,left_y,right_y,\
                       left_score,right_score,loop,wait_ms,unix_ms,clock_ms\n";

/// The columns of one row. `docs/files.md` describes them.
pub struct LogRow<'a> {
    pub now: Duration,
    pub ticks: u32,
    pub alpha: f32,
    pub screen: ScreenName,
    pub ball: Vec2,
    pub paddles: [f32; 2],
    pub score: [u32; 2],
    pub loop_name: &'a dyn Display,
    pub waited: Duration,
    pub clock: Duration,
}

pub struct Log {
    destination: Destination,
    output: Output,
    /// A live log replaces the old file at its first row, so that it can be followed as it grows.
    is_published: bool,
    /// A recording's log replaces the old file only after the run succeeds.
    pub replaces_on_success: bool,
    /// Each row is written in one call, so that a killed run leaves only whole rows.
    row: Vec<u8>,
    /// The first failed write ends the log but not the match, and is reported at exit.
    outcome: io::Result<()>,
}

impl Log {
    pub fn start(destination: Destination) -> Result<Self> {
        let output = destination.open()?;
        let mut row = Vec::with_capacity(512);
        row.extend(HEADING.as_bytes());
        Ok(Self {
            destination,
            output,
            is_published: false,
            replaces_on_success: false,
            row,
            outcome: Ok(()),
        })
    }

    pub fn frame(&mut self, row: &LogRow) {
        if self.outcome.is_ok() {
            self.outcome = self.write_row(row);
        }
    }

    pub fn finish(self) -> Result<()> {
        let finished = self
            .outcome
            .and_then(|()| if self.is_published { Ok(()) } else { self.output.finish() });
        finished.with_context(|| self.destination.cannot_write())
    }

    fn write_row(&mut self, row: &LogRow) -> io::Result<()> {
        format_row(&mut self.row, row)?;
        self.output.writer().write_all(&self.row)?;
        self.row.clear();
        if !self.is_published && !self.replaces_on_success {
            self.output.publish()?;
            self.is_published = true;
        }
        Ok(())
    }
}

fn format_row(out: &mut Vec<u8>, row: &LogRow) -> io::Result<()> {
    let LogRow { ticks, alpha, screen, ball, paddles: [left, right], score, loop_name, .. } = *row;
    let unix = UNIX_EPOCH.elapsed().unwrap_or_default();
    let [now, waited, unix, clock] =
        [row.now, row.waited, unix, row.clock].map(|it| it.as_secs_f64() * 1000.0);
    write!(out, "{now:.3},{ticks},{alpha:.4},{screen},{:.3},{:.3},", ball.x, ball.y)?;
    write!(out, "{left:.3},{right:.3},{},{},{loop_name},", score[0], score[1])?;
    writeln!(out, "{waited:.3},{unix:.3},{clock:.3}")
}
