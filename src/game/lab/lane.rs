//! One lane: a real loop, a ball that it moves, and what it has done lately.

use crate::game::clock::to_millis;
use crate::game::math::{lerp, ping_pong};
use crate::game::timing::{DryRun, History, MeasuredFrame, Motion, Timing};
use std::time::Duration;

/// How far the ball travels between bounces.
pub const TRACK_LENGTH: f32 = 300.0;
pub const USUAL_SPEED: f64 = 0.25;

pub struct Lane {
    pub history: History,
    /// How fast the ball moves, in units a millisecond.
    pub speed: f64,
    /// Whether the ball jumps back into step with the others, some time after a stall.
    pub rejoins: bool,
    dry_run: DryRun,
    /// How far the loop was behind the clock in its first frame.
    first_lag_ms: f64,
    /// A loop drops time in a stall. The ball is later moved on by that much, to rejoin the others.
    dropped_ms: f64,
}

impl Lane {
    pub fn new(timing: Timing) -> Self {
        let dry_run = DryRun::new(timing);
        Self {
            history: History::new(timing),
            speed: USUAL_SPEED,
            rejoins: true,
            dry_run,
            first_lag_ms: 0.0,
            dropped_ms: 0.0,
        }
    }

    /// Starts again from time 0, on this loop.
    pub fn restart(&mut self, timing: Timing) {
        *self = Self { speed: self.speed, rejoins: self.rejoins, ..Self::new(timing) };
    }

    /// A copy with the same state of the loop, but no history of frames.
    pub fn without_frames(&self) -> Self {
        Self { history: self.history.without_frames(), dry_run: self.dry_run.clone(), ..*self }
    }

    /// Runs the loop once. A frame that comes more than `stall` after the last counts as a stall.
    pub fn run(&mut self, now: Duration, stall: Duration) {
        let frame = self.dry_run.frame(now);
        let had_stalled = self.history.stall.is_some();
        self.history.add(frame, stall);
        if frame.index == 0 {
            self.first_lag_ms = self.lag_ms(&frame);
        }
        if self.rejoins && had_stalled && self.history.stall.is_none() {
            self.dropped_ms = self.lag_ms(&frame) - self.first_lag_ms;
        }
    }

    pub fn timing(&self) -> Timing {
        self.dry_run.timing
    }

    /// Where the ball is drawn in `frame`, for an interpolation value.
    pub fn ball(&self, frame: &MeasuredFrame, alpha: f32) -> f32 {
        let step_ms = to_millis(self.timing().step());
        let latest_tick_ms = frame.ticks_so_far as f64 * step_ms + self.dropped_ms;
        self.timing().between().pose(&Ball { latest_tick_ms, step_ms, speed: self.speed }, alpha)
    }

    fn lag_ms(&self, frame: &MeasuredFrame) -> f64 {
        let step = self.timing().step();
        let overstep = self.dry_run.runner.overstep(frame.now, step);
        let played = frame.ticks_so_far as f64 * to_millis(step) + to_millis(overstep);
        to_millis(frame.now) - played
    }
}

/// Where a ball is on the track, once it has gone this far between its ends.
pub fn bounced(distance: f64) -> f32 {
    ping_pong(distance.rem_euclid(2.0 * f64::from(TRACK_LENGTH)) as f32, 0.0, TRACK_LENGTH)
}

/// A ball that bounces between the ends of the track.
struct Ball {
    latest_tick_ms: f64,
    step_ms: f64,
    speed: f64,
}

impl Ball {
    /// How far into a round trip the ball is.
    fn distance_at(&self, ticks: f32) -> f32 {
        let millis = self.latest_tick_ms + f64::from(ticks) * self.step_ms;
        (millis * self.speed).rem_euclid(2.0 * f64::from(TRACK_LENGTH)) as f32
    }
}

impl Motion for Ball {
    type Pose = f32;

    fn at(&self, ticks: f32) -> f32 {
        bounced(self.distance_at(ticks).into())
    }

    fn straight_on(&self, ticks: f32) -> f32 {
        let direction = if self.distance_at(0.0) < TRACK_LENGTH { 1.0 } else { -1.0 };
        self.at(0.0) + direction * ticks * (self.step_ms * self.speed) as f32
    }

    fn lerp(from: f32, to: f32, amount: f32) -> f32 {
        lerp(from, to, amount)
    }
}
