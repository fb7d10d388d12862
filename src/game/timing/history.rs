//! What a loop has done lately. The figures of a court and of a lane both come from it.

use super::{Loop, MeasuredFrame, Stats, Timing};
use crate::game::clock::to_millis;
use crate::game::math::Mean;
use std::collections::VecDeque;
use std::time::Duration;

pub struct History {
    pub timing: Timing,
    /// Newest first.
    pub frames: VecDeque<MeasuredFrame>,
    /// The frame that ended the latest stall. It is kept for `LENGTH`, or until the loop catches
    /// up.
    pub stall: Option<MeasuredFrame>,
    /// When the loop caught up after the latest stall. `Duration::MAX` while it is still behind.
    caught_up_at: Duration,
}

impl History {
    /// A history covers this much time, but holds no more than `MAX_FRAMES`.
    pub const LENGTH: Duration = Duration::from_secs(2);
    pub const MAX_FRAMES: usize = 4096;

    pub fn new(timing: Timing) -> Self {
        Self { timing, frames: VecDeque::new(), stall: None, caught_up_at: Duration::ZERO }
    }

    /// A copy with the same record of stalls, but no frames.
    pub fn without_frames(&self) -> Self {
        Self { frames: VecDeque::new(), ..*self }
    }

    /// A frame that comes more than `stall_gap` after the last ends a stall.
    pub fn add(&mut self, frame: MeasuredFrame, stall_gap: Duration) {
        let is_old = |it: &MeasuredFrame| it.now + Self::LENGTH < frame.now;
        self.frames.truncate(Self::MAX_FRAMES - 1);
        self.frames.push_front(frame);
        while self.frames.back().is_some_and(is_old) {
            self.frames.pop_back();
        }
        if frame.passed > to_millis(stall_gap) {
            (self.stall, self.caught_up_at) = (Some(frame), Duration::MAX);
        }
        if frame.backlog <= self.timing.step() {
            self.caught_up_at = self.caught_up_at.min(frame.now);
            self.stall.take_if(|stall| is_old(stall));
        }
    }

    pub fn latest(&self) -> MeasuredFrame {
        self.frames.front().copied().unwrap_or_default()
    }

    /// Whether most frames need more ticks than the loop may run, so that the game runs slow.
    pub fn is_slow(&self) -> bool {
        let longest = to_millis(self.timing.longest_frame());
        2 * self.frames.iter().filter(|frame| frame.passed > longest).count() > self.frames.len()
    }

    /// The game's speed in percent of real time, if it depends on the frame rate. It does on the
    /// naive loop, and on any loop that runs slow.
    pub fn speed_set_by_frame_rate(&self) -> Option<f64> {
        let mut speed = Mean::default();
        for frame in self.frames.iter().filter(|frame| frame.index > 0) {
            speed.add(f64::from(frame.ticks) * to_millis(self.timing.step()), frame.passed);
        }
        let percent = 100.0 * speed.get()?;
        let has_lost_time = self.is_slow() && percent.round() < 100.0;
        (self.timing.kind == Loop::Naive || has_lost_time).then_some(percent)
    }

    /// The figures start afresh after a stall, since one such frame would swamp the rest.
    pub fn stats(&self) -> Stats {
        let mut stats = Stats::new(self.timing.step());
        let steady = self.frames.iter().rev().filter(|frame| frame.now >= self.caught_up_at);
        for (index, frame) in (0..).zip(steady) {
            stats.add(&MeasuredFrame { index, ..*frame });
        }
        stats
    }
}
