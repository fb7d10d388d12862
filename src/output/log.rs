//! `--log`: one CSV row for every frame drawn.

use super::Destination;
use super::destination::Output;
use crate::pong::Pose;
use crate::timing::{FrameDelta, Loop, to_millis};
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::time::{Duration, UNIX_EPOCH};
use strum::{Display, EnumString, VariantArray, VariantNames};

const HEADING: &str = "now_ms,ticks,alpha,screen,ball_x,ball_y,left_y,right_y,\
                       left_score,right_score,loop,wait_ms,unix_ms,clock_ms\n";

/// Every screen, as the log's `screen` column names it.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ScreenName {
    Title,
    Playing,
    Paused,
    Countdown,
    Result,
    Options,
    Keys,
    Lab,
    Lesson,
}

impl ScreenName {
    pub fn runs_a_loop(self) -> bool {
        matches!(self, Self::Title | Self::Playing | Self::Lab | Self::Lesson)
    }
}

/// What the log records of the game in one frame.
#[derive(Clone, Copy, Default)]
pub struct FrameState {
    pub kind: Loop,
    pub ticks: u32,
    pub alpha: f32,
    pub pose: Pose,
    pub score: [u32; 2],
}

pub struct Log {
    now: Duration,
    clock: Duration,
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
            now: Duration::ZERO,
            clock: Duration::ZERO,
            destination,
            output,
            is_published: false,
            replaces_on_success: false,
            row,
            outcome: Ok(()),
        })
    }

    /// `waited` is how long the frame limiter held the frame back.
    pub fn frame(
        &mut self,
        screen: ScreenName,
        state: FrameState,
        delta: FrameDelta,
        waited: Duration,
    ) {
        self.now += delta.raw;
        self.clock += if matches!(screen, ScreenName::Lab | ScreenName::Lesson) {
            delta.seen
        } else {
            state.kind.clock_step(delta)
        };
        if self.outcome.is_ok() {
            self.outcome = self.write_row(screen, state, waited);
        }
    }

    pub fn finish(self) -> Result<()> {
        let finish = |()| if self.is_published { Ok(()) } else { self.output.finish() };
        self.outcome.and_then(finish).with_context(|| self.destination.cannot_write())
    }

    fn write_row(
        &mut self,
        screen: ScreenName,
        state: FrameState,
        waited: Duration,
    ) -> io::Result<()> {
        let FrameState { kind, ticks, alpha, pose: Pose { ball, paddles }, score } = state;
        let unix = UNIX_EPOCH.elapsed().unwrap_or_default();
        let [now, waited, unix, clock] = [self.now, waited, unix, self.clock].map(to_millis);
        write!(self.row, "{now:.3},{ticks},{alpha:.4},{screen},{:.3},{:.3},", ball.x, ball.y)?;
        write!(self.row, "{:.3},{:.3},{},{},", paddles[0], paddles[1], score[0], score[1])?;
        writeln!(self.row, "{kind},{waited:.3},{unix:.3},{clock:.3}")?;
        self.output.writer().write_all(&self.row)?;
        self.row.clear();
        if !self.is_published && !self.replaces_on_success {
            self.output.publish()?;
            self.is_published = true;
        }
        Ok(())
    }
}
