//! One CSV row for every frame drawn.

use super::Destination;
use super::file::Output;
use crate::choice::Choice;
use crate::clock::to_millis;
use crate::math::vec2;
use crate::pong::Pose;
use crate::ui::Shown;
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::time::{Duration, UNIX_EPOCH};

const LOG_HEADING: &str = "now_ms,ticks,alpha,screen,ball_x,ball_y,left_y,right_y,\
                           left_score,right_score,loop,wait_ms,unix_ms,clock_ms\n";

/// When a frame happened.
#[derive(Clone, Copy, Default)]
pub struct Times {
    /// Since the first frame: in real time, and on the clock that the loop was given.
    pub now: Duration,
    pub clock: Duration,
    /// How long the frame limiter held it back.
    pub waited: Duration,
}

pub struct Log {
    destination: Destination,
    output: Output,
    /// It replaces the old file with its first row, so that it can be followed and survives a kill.
    is_published: bool,
    /// Unless nobody is playing, when it can wait until the run has succeeded.
    pub waits_for_the_end: bool,
    /// Each row goes out whole and at once, for the same reason.
    row: Vec<u8>,
    /// A full disk ends the log, not the match. It is reported afterwards.
    outcome: io::Result<()>,
}

impl Log {
    pub fn start(destination: Destination) -> Result<Self> {
        let output = destination.open()?;
        let mut row = Vec::with_capacity(512);
        row.extend(LOG_HEADING.as_bytes());
        Ok(Self {
            destination,
            output,
            is_published: false,
            waits_for_the_end: false,
            row,
            outcome: Ok(()),
        })
    }

    pub fn frame(&mut self, times: Times, screen: &str, shown: Shown) {
        if self.outcome.is_ok() {
            self.outcome = self.write_row(times, screen, shown);
        }
    }

    pub fn finish(self) -> Result<()> {
        let finished = self
            .outcome
            .and_then(|()| if self.is_published { Ok(()) } else { self.output.finish() });
        finished.with_context(|| self.destination.cannot_write())
    }

    fn write_row(&mut self, times: Times, screen: &str, shown: Shown) -> io::Result<()> {
        format_row(&mut self.row, times, screen, shown)?;
        self.output.writer().write_all(&self.row)?;
        self.row.clear();
        if !self.is_published && !self.waits_for_the_end {
            self.output.publish()?;
            self.is_published = true;
        }
        Ok(())
    }
}

fn format_row(row: &mut Vec<u8>, times: Times, screen: &str, shown: Shown) -> io::Result<()> {
    let (ticks, alpha, pose, score, kind) = match shown {
        Shown::Match(it) => (it.ticks, it.alpha, it.pose, it.score, it.timing.kind),
        Shown::Lab(it) => {
            let pose = Pose { ball: vec2(it.ball, 0.0), ..Pose::default() };
            (it.ticks, it.alpha, pose, [0; 2], it.kind)
        }
    };
    let Pose { ball, paddles: [left, right] } = pose;
    write!(row, "{:.3},{ticks},{alpha:.4},{screen},", to_millis(times.now))?;
    write!(row, "{:.3},{:.3},{left:.3},{right:.3},", ball.x, ball.y)?;
    write!(row, "{},{},{},{:.3},", score[0], score[1], kind.name(), to_millis(times.waited))?;
    let unix = UNIX_EPOCH.elapsed().unwrap_or_default();
    writeln!(row, "{:.3},{:.3}", to_millis(unix), to_millis(times.clock))
}
