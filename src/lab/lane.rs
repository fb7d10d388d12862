//! One lane: a real loop, a ball that it moves, and what it has done lately.

use super::schedule::LONG_GAP;
use crate::clock::to_millis;
use crate::frames::{DryRun, Frame, Stats};
use crate::loops::port::{MAX_TICKS, TICK_MS};
use crate::loops::{Between, Loop, Timing};
use crate::math::{fold, lerp};
use std::collections::VecDeque;
use std::time::Duration;

/// How far the ball travels between bounces, and how fast, in the lab's units.
pub const COURSE: f32 = 300.0;
const SPEED: f64 = 250.0;
/// The graph and the figures cover this much time, or this many frames if that is less.
pub const MEMORY: Duration = Duration::from_secs(2);
const MAX_FRAMES: usize = 4096;

pub struct Lane {
    pub name: &'static str,
    /// Newest first.
    pub frames: VecDeque<Frame>,
    dry_run: DryRun,
}

impl Lane {
    pub fn new((name, timing): (&'static str, Timing)) -> Self {
        Self { name, frames: VecDeque::new(), dry_run: DryRun::new(timing) }
    }

    pub fn run(&mut self, now: Duration) {
        self.frames.truncate(MAX_FRAMES - 1);
        self.frames.push_front(self.dry_run.frame(now));
        while self.frames.back().is_some_and(|oldest| oldest.now + MEMORY < now) {
            self.frames.pop_back();
        }
    }

    pub fn latest(&self) -> Frame {
        self.frames.front().copied().unwrap_or_default()
    }

    pub fn stats(&self) -> Stats {
        let mut stats = Stats::new(self.step());
        self.frames.iter().rev().for_each(|frame| stats.add(frame));
        stats
    }

    pub fn mean_ticks(&self) -> f32 {
        let ticks: u32 = self.frames.iter().map(|frame| frame.ticks).sum();
        ticks as f32 / self.frames.len().max(1) as f32
    }

    /// Where the ball is, `alpha` of the way through a frame's latest tick. As in a match, it
    /// follows its real path within 0..=1, and the straight line extended outside.
    pub fn ball(&self, frame: &Frame, alpha: f32) -> f32 {
        let on_path = |alpha: f32| {
            let ticks = frame.ticks_so_far as f64 - 1.0 + f64::from(alpha);
            let distance = ticks * self.step().as_secs_f64() * SPEED;
            fold(distance.rem_euclid(2.0 * f64::from(COURSE)) as f32, 0.0, COURSE)
        };
        if (0.0..=1.0).contains(&alpha) {
            on_path(alpha)
        } else {
            lerp(on_path(0.0), on_path(1.0), alpha)
        }
    }

    /// What the lane shows just now, in plain words.
    pub fn story(&self, stats: &Stats) -> &'static str {
        let kind = self.dry_run.timing.kind;
        let interpolate = self.dry_run.timing.between() != Between::Hold;
        let longer = |millis: f64| self.frames.iter().filter(|it| it.passed > millis).count();
        let stalled = longer(to_millis(LONG_GAP)) > 0;
        let slow = 2 * longer((MAX_TICKS * TICK_MS) as f64) > self.frames.len();
        let even = stats.motion_error().is_some_and(|error| error < 0.05);
        match kind {
            Loop::Article if stats.behind && slow => {
                "Five ticks cannot fill so long a frame: it falls ever further behind."
            }
            Loop::Article if stats.behind => {
                "Repaying lost time five ticks a frame: the game runs in fast-forward."
            }
            Loop::Port if stalled => {
                "After the stall it ran five ticks, forgave the rest and carried on."
            }
            Loop::Accumulator if stalled => {
                "After the stall it ran 50 ticks at once and dropped the rest."
            }
            Loop::Port if slow => {
                "Five ticks cannot fill so long a frame: it runs slow, and forgives the debt."
            }
            Loop::Accumulator if slow => "Runs up to 50 ticks a frame, so it alone keeps up.",
            Loop::Accumulator => {
                "The same blend at 200 Hz: just as smooth, for four times the ticks."
            }
            Loop::Port if interpolate => {
                "Blends the last two ticks by the clock: each frame lands where it should."
            }
            _ if even => "Every frame falls at the same point of a tick, which hides the flaw.",
            Loop::Port => "Shows only whole ticks, so the ball moves in uneven jumps.",
            Loop::Article if stats.backwards() > 0.0 => {
                "Divides by 5, not 20: the ball races between ticks, and each one pulls it back."
            }
            Loop::Article => {
                "Divides by 5, not 20: the ball crawls in some frames and leaps in others."
            }
        }
    }

    fn step(&self) -> Duration {
        self.dry_run.timing.step()
    }
}
