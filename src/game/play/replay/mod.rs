//! A point as it was played, so that any moment of it can be drawn on any loop.

mod history;
mod playback;
#[cfg(test)]
mod tests;

pub use history::{RallyHistory, WhichRally};
pub use playback::Playback;

use super::Snapshot;
use super::motion::MatchMotion;
use crate::game::math::Vec2;
use crate::game::pong::{Match, Path, Point, Rules};
use crate::game::timing::{Between, DryRun, History, Loop, Motion, Runner, TickSettings, Timing};
use std::collections::VecDeque;
use std::time::Duration;

#[derive(Clone)]
pub struct Replay {
    /// The match before the first tick, and after each one.
    ticks: VecDeque<Match>,
    path: Path,
}

/// One court's picture.
pub struct ReplayFrame {
    pub snapshot: Snapshot,
    /// Where the ball really was at the two ticks that the picture is drawn between.
    pub true_balls: [Vec2; 2],
}

impl Replay {
    /// In the match's own time, as all times here are.
    pub fn start(&self) -> Duration {
        self.ticks[0].time
    }

    /// When the ball crossed the goal line.
    pub fn end(&self) -> Duration {
        self.point().time
    }

    pub fn tick_length(&self) -> Duration {
        self.ticks[1].time - self.start()
    }

    pub fn returns(&self) -> u32 {
        self.point().returns
    }

    pub fn rules(&self) -> Rules {
        self.ticks[0].rules
    }

    /// The frame that `timing`'s formula and way of drawing would give at `time`. The ticks are
    /// always the rally's own, whatever `timing`'s own rate is.
    pub fn frame(&self, time: Duration, timing: Timing) -> ReplayFrame {
        let (latest, next) = self.ticks_around(time);
        let drawn_as = with_tick_length(timing, next.time - latest.time);
        let alpha = interpolation(drawn_as, time.saturating_sub(latest.time));
        let motion = MatchMotion { latest, next, path: &self.path, timing: drawn_as };
        let mut snapshot = Snapshot::new(latest, timing, 0, alpha, motion.drawn(alpha));
        // The previous point's ghost and flash are no part of this one.
        snapshot.effects.since_point = [f32::INFINITY; 2];
        if time >= self.end() {
            self.show_the_point(&mut snapshot);
        }

        // A predicted ball is past the latest tick. Any other is drawn from the two before it.
        let ticks = if timing.between() == Between::Predict { [0.0, 1.0] } else { [-1.0, 0.0] };
        ReplayFrame { snapshot, true_balls: ticks.map(|tick| motion.at(tick).ball) }
    }

    /// What `timing` does to these ticks in half a second of frames that are `interval` apart.
    pub fn history(&self, timing: Timing, interval: Duration) -> History {
        let drawn_as = with_tick_length(timing, self.tick_length());
        let (mut dry_run, mut history) = (DryRun::new(drawn_as), History::new(drawn_as));
        let times = (0..).map(|frame| interval * frame).take_while(|now| now.as_millis() <= 500);
        times.for_each(|now| history.add(dry_run.frame(now), Duration::MAX));
        history
    }

    fn point(&self) -> Point {
        self.ticks[self.ticks.len() - 1].last_point.expect("a rally ends with its point")
    }

    /// The match after the latest tick that had run by `time`, and after the next one.
    fn ticks_around(&self, time: Duration) -> (&Match, &Match) {
        let ticks_run = self.ticks.partition_point(|pong| pong.time <= time);
        let next = ticks_run.clamp(1, self.ticks.len() - 1);
        (&self.ticks[next - 1], &self.ticks[next])
    }

    /// The replay stops within the tick that scores, so that tick's result is added here.
    fn show_the_point(&self, snapshot: &mut Snapshot) {
        snapshot.score = self.ticks[self.ticks.len() - 1].score;
        snapshot.effects.miss = self.point().miss;
        snapshot.effects.since_point[self.point().scorer] = 0.0;
    }
}

/// A timing that draws as `timing` does, but has ticks of this length.
fn with_tick_length(timing: Timing, length: Duration) -> Timing {
    let tick_rate = 1000 / length.as_millis() as i64;
    Timing {
        // Every loop but the article's has the port's formula, and the port takes any tick rate.
        kind: if timing.kind == Loop::Article { Loop::Article } else { Loop::Port },
        chosen_between: Some(timing.between()),
        tick_settings: TickSettings { tick_rate, ..TickSettings::AS_PRINTED },
    }
}

/// The interpolation value that the real loop gives, this long after a tick.
fn interpolation(timing: Timing, since_tick: Duration) -> f32 {
    let just_before_the_next_tick = timing.step() - Duration::from_nanos(1);
    let mut dry_run = DryRun::new(timing);
    dry_run.runner = Runner::taking_over(timing);
    dry_run.frame(since_tick.min(just_before_the_next_tick)).alpha
}
