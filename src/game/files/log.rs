//! `--log`: one CSV row for every frame drawn.

use super::destination::{Destination, Output, Written};
use super::output_file::LOG_SIGNATURE;
use super::worker::{MAX_WAIT, Queue, Worker};
use crate::game::clock::{FrameDelta, to_millis};
use crate::game::play::FrameState;
use crate::game::pong::Pose;
use crate::game::timing::TickSettings;
use crate::game::view::ScreenName;
use anyhow::{Context, Result, anyhow};
use std::fmt::Display;
use std::io::Write;
use std::time::{Duration, UNIX_EPOCH};

/// The rest of the heading, after `LOG_SIGNATURE`.
const LATER_COLUMNS: &str = "left_y,right_y,left_score,right_score,loop,wait_ms,unix_ms,clock_ms,\
    between,tick_rate,max_ticks,loop_ms,due_ms\n";
/// If this many rows are waiting to be written, the log ends there and the game goes on.
const MAX_QUEUED_ROWS: usize = 32_768;

/// What `loop_ms` and `due_ms` hold in a frame that ran no loop. No clock is negative.
pub const NO_LOOP: f64 = -1.0;
/// What `loop` and `between` hold in the blind test.
pub const HIDDEN_LOOP: &str = "hidden";

pub struct Row {
    screen: ScreenName,
    state: FrameState,
    /// `now_ms`, `wait_ms`, `unix_ms` and `clock_ms`.
    times_ms: [f64; 4],
}

pub struct Log {
    pub worker: Worker<Row, Written>,
    now: Duration,
    clock: Duration,
    cannot_write: String,
    has_overflowed: bool,
}

impl Log {
    /// A live log replaces the old file at its first row, so that it can be followed as it grows.
    /// Any other replaces it only after the run succeeds.
    pub fn start(destination: Destination, is_live: bool) -> Self {
        let cannot_write = destination.cannot_write();
        // Opening a named pipe waits for its reader, so the worker opens the output.
        let worker = Worker::spawn(MAX_QUEUED_ROWS, move |rows| {
            destination.write(|output| write_rows(rows, output, is_live))
        });
        let (now, clock) = Default::default();
        Self { worker, now, clock, cannot_write, has_overflowed: false }
    }

    /// `waited` is how long the frame limiter held the frame back.
    pub fn frame(
        &mut self,
        screen: ScreenName,
        state: FrameState,
        delta: FrameDelta,
        waited: Duration,
    ) {
        let has_one_clock =
            matches!(screen, ScreenName::Lab | ScreenName::Lesson | ScreenName::Blind);
        self.now += delta.raw;
        self.clock +=
            if has_one_clock { delta.smoothed } else { state.timing.kind.clock_step(delta) };
        let unix = UNIX_EPOCH.elapsed().unwrap_or_default();
        self.has_overflowed |= self.worker.is_full();
        if !self.has_overflowed {
            let times_ms = [self.now, waited, unix, self.clock].map(to_millis);
            self.worker.send(Row { screen, state, times_ms });
        }
    }

    /// Waits a few seconds at most for the last rows to be written.
    pub fn finish(mut self) -> Result<Written> {
        let cause = match self.worker.finish(MAX_WAIT) {
            _ if self.has_overflowed => {
                anyhow!("it took rows more slowly than the game made them, so the log ends early")
            }
            None => anyhow!("its last rows were still not taken {MAX_WAIT:?} after the game ended"),
            Some(outcome) => return outcome,
        };
        Err(cause).context(self.cannot_write)
    }
}

fn write_rows(rows: &Queue<Row>, output: &mut Output, is_live: bool) -> Result<()> {
    let mut text = [LOG_SIGNATURE, LATER_COLUMNS].concat().into_bytes();
    while let Some(Row { screen, state, times_ms: [now, waited, unix, clock] }) =
        rows.next(Duration::MAX)
    {
        let FrameState { timing, loop_input, ticks, alpha, pose: Pose { ball, paddles }, score } =
            state;
        let TickSettings { tick_rate, max_ticks } = timing.tick_settings;
        let [loop_ms, due_ms] =
            loop_input.map_or([NO_LOOP; 2], |it| [it.clock, it.due].map(to_millis));
        let [kind, between]: [&dyn Display; 2] = match screen {
            ScreenName::Blind => [&HIDDEN_LOOP; 2],
            _ => [&timing.kind, &timing.between()],
        };
        write!(text, "{now:.3},{ticks},{alpha:.4},{screen},{:.3},{:.3},", ball.x, ball.y)?;
        write!(text, "{:.3},{:.3},{},{},", paddles[0], paddles[1], score[0], score[1])?;
        write!(text, "{kind},{waited:.3},{unix:.3},{clock:.3},")?;
        writeln!(text, "{between},{tick_rate},{max_ticks},{loop_ms},{due_ms}")?;
        // A whole row goes out in one call, so that a killed run leaves no half of one.
        output.write_all(&text)?;
        text.clear();
        if is_live {
            output.publish()?;
        }
    }
    Ok(())
}
