//! The [`Host`] that a real match gives its loop, and the home of the article's eight steps.

use super::input_queue::InputQueue;
use super::motion::MatchMotion;
use super::replay::RallyHistory;
use super::snapshot::{Effects, Snapshot};
use crate::game::pong::{Event, Match, Path, Pose};
use crate::game::timing::{Between, Timing};
use crate::loops::Host;
use std::time::Duration;

/// How much of the path to keep from before the latest tick: enough to draw the ball's trail.
const HISTORY: Duration = Duration::from_millis(150);

pub struct MatchHost {
    pub pong: Match,
    pub timing: Timing,
    /// The loop's clock. It advances only while the match runs, so a pause leaves nothing to catch
    /// up on.
    pub clock: Duration,
    pub inputs: [InputQueue; 2],
    /// What happened in this frame's ticks.
    pub events: Vec<Event>,
    /// The loop's latest interpolation value.
    pub interpolation: f32,
    pub snapshot: Snapshot,
    pub path: Path,
    pub history: Option<RallyHistory>,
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
            inputs: [InputQueue::new(), InputQueue::new()],
            events: Vec::with_capacity(64),
            interpolation: 0.0,
            path,
            history: None,
            ticks: 0,
        }
    }

    pub fn begin_frame(&mut self) {
        self.events.clear();
        self.ticks = 0;
    }

    /// Where everything will be this long after the latest tick, with the input so far.
    pub fn pose_after(&mut self, time: Duration) -> Pose {
        let inputs = self.inputs.each_ref().map(|queue| queue.list.as_slice());
        let mut copy = self.pong.clone();
        self.path.with_temporary_waypoints(|path| copy.tick(time, inputs, path, &mut Vec::new()));
        copy.pose()
    }

    /// Runs the next tick on a copy of the match, with the input so far, and draws from that.
    /// Later input takes effect only after this frame's time, so what is drawn will really happen.
    fn predict(&mut self, alpha: f32) -> (Pose, Effects) {
        let (timing, pong) = (self.timing, &self.pong);
        let inputs = self.inputs.each_ref().map(|queue| queue.list.as_slice());
        let real_events = self.events.len();
        let mut copy = pong.clone();
        let drawn = self.path.with_temporary_waypoints(|path| {
            copy.tick(timing.step(), inputs, path, &mut self.events);
            MatchMotion { latest: pong, next: &copy, path, timing }.drawn(alpha)
        });
        self.events.truncate(real_events);
        drawn
    }
}

impl Host for MatchHost {
    fn elapsed(&mut self) -> Duration {
        self.clock
    }

    fn update(&mut self) {
        self.path.forget_before(self.pong.time.saturating_sub(HISTORY));

        // Step 1: the input. `Match::tick` does steps 2 to 4.
        let inputs = self.inputs.each_ref().map(|inputs| inputs.list.as_slice());
        self.pong.tick(self.timing.step(), inputs, &mut self.path, &mut self.events);

        if let Some(history) = &mut self.history {
            history.add_tick(&self.pong, &self.path);
        }
        self.inputs.iter_mut().for_each(|inputs| inputs.forget_before(self.pong.time));
        self.ticks += 1;
    }

    /// Steps 6 and 7: the interpolated positions and the animation. `view` has steps 5 and 8.
    fn draw(&mut self, interpolation: f32) {
        let alpha = self.timing.alpha(interpolation);
        let Self { pong, path, timing, .. } = &*self;
        let drawn = match timing.between() {
            Between::Predict => self.predict(alpha),
            _ => MatchMotion { latest: pong, next: pong, path, timing: *timing }.drawn(alpha),
        };
        self.interpolation = interpolation;
        self.snapshot = Snapshot::new(&self.pong, self.timing, self.ticks, alpha, drawn);
    }

    fn tick_ms(&self) -> i64 {
        self.timing.tick_settings.tick_ms()
    }

    fn max_ticks(&self) -> i64 {
        self.timing.tick_settings.max_ticks
    }
}
