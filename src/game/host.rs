//! The [`Host`] that a real match gives its loop, and the home of the article's eight steps.

use super::orders::Orders;
use super::snapshot::{Effects, Snapshot};
use crate::loops::{Between, Host, Timing};
use crate::pong::{Event, Match, Path, Pose};
use std::time::Duration;

/// How much of the path is kept from before the latest tick: enough for any frame's trail.
const MEMORY: Duration = Duration::from_millis(150);

pub struct MatchHost {
    pub pong: Match,
    pub timing: Timing,
    /// Moves only when the match is run, so a stopped match loses no time and owes no ticks.
    pub clock: Duration,
    pub orders: [Orders; 2],
    /// What happened in this frame's ticks.
    pub events: Vec<Event>,
    /// The loop's latest interpolation value.
    pub interpolation: f32,
    pub snapshot: Snapshot,
    pub path: Path,
    ticks: u32,
}

impl MatchHost {
    pub fn new(pong: Match, timing: Timing) -> Self {
        let path = Path::new(pong.time, pong.pose());
        let effects = Effects::at(pong.time, &pong, &path);
        Self {
            snapshot: Snapshot::new(&pong, timing, 0, 0.0, (pong.pose(), effects)),
            pong,
            timing,
            clock: Duration::ZERO,
            orders: [Orders::new(), Orders::new()],
            events: Vec::with_capacity(64),
            interpolation: 0.0,
            path,
            ticks: 0,
        }
    }

    pub fn begin_frame(&mut self) {
        self.events.clear();
        self.ticks = 0;
    }

    /// Runs the coming tick on a copy, with the input so far. A later input counts only from this
    /// frame's time, so the part of the tick that is shown is exactly what will happen.
    fn predict(&mut self, alpha: f32) -> (Pose, Effects) {
        let step = self.timing.step();
        let orders = self.orders.each_ref().map(|orders| orders.list.as_slice());
        let real_events = self.events.len();
        let mut copy = self.pong.clone();
        let seen = self.path.tentatively(|path| {
            copy.tick(step, orders, path, &mut self.events);
            within_latest_tick(&copy, path, step, alpha)
        });
        self.events.truncate(real_events);
        seen
    }

    /// The article's guess: the ball flies on, and the paddles go on as in the latest tick.
    fn extrapolate(&self, alpha: f32) -> (Pose, Effects) {
        let (pong, step) = (&self.pong, self.timing.step());
        let (ahead, mut effects) = within_latest_tick(pong, &self.path, step, 1.0 + alpha);
        let ball = pong.pose().ball + pong.ball_velocity() * (alpha * step.as_secs_f32());
        effects.trail = effects.trail.map(|ghost| ghost + (ball - ahead.ball));
        (Pose { ball, ..ahead }, effects)
    }
}

impl Host for MatchHost {
    fn elapsed(&mut self) -> Duration {
        self.clock
    }

    fn update(&mut self) {
        self.path.forget_before(self.pong.time.saturating_sub(MEMORY));

        // Step 1: the input. Steps 2 to 4 are the match's.
        let orders = self.orders.each_ref().map(|orders| orders.list.as_slice());
        self.pong.tick(self.timing.step(), orders, &mut self.path, &mut self.events);

        self.orders.iter_mut().for_each(|orders| orders.forget_before(self.pong.time));
        self.ticks += 1;
    }

    /// Steps 6 and 7: the interpolated positions and the animation. `view` has steps 5 and 8.
    fn draw(&mut self, interpolation: f32) {
        let alpha = self.timing.alpha(interpolation);
        let seen = match self.timing.between() {
            Between::Hold | Between::Blend => {
                within_latest_tick(&self.pong, &self.path, self.timing.step(), alpha)
            }
            Between::Predict => self.predict(alpha),
            Between::Extrapolate => self.extrapolate(alpha),
        };
        self.interpolation = interpolation;
        self.snapshot = Snapshot::new(&self.pong, self.timing, self.ticks, alpha, seen);
    }

    fn tick_ms(&self) -> i64 {
        self.timing.gate.tick_ms()
    }

    fn max_ticks(&self) -> i64 {
        self.timing.gate.max_ticks
    }
}

/// Within 0..=1 everything follows its real path; outside, the tick's straight line is extended.
fn within_latest_tick(pong: &Match, path: &Path, step: Duration, alpha: f32) -> (Pose, Effects) {
    let start = pong.time.saturating_sub(step);
    let nearest = alpha.clamp(0.0, 1.0);
    let time = pong.time.saturating_sub(step.mul_f64(1.0 - f64::from(nearest)));
    let mut effects = Effects::at(time, pong, path);
    let mut pose = path.pose_at(time);
    if alpha != nearest {
        let beyond = path.pose_at(start).towards(path.pose_at(pong.time), alpha);
        effects.trail = effects.trail.map(|ghost| ghost + (beyond.ball - pose.ball));
        pose = beyond;
    }
    (pose, effects)
}
