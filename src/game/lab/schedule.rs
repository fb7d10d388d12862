//! When the lab's frames happen, on the lab's own clock. There are three sources.
//!
//! - The display (`FrameCap::Vsync`): one frame for each of the window's. In slow motion or with
//!   jitter, the frames are timed as under a cap at the display's rate.
//! - A cap: frames at exact times whatever the window does, so that the figures are the loops' and
//!   not the machine's.
//! - A capture: frames at the file's times.

use super::FrameList;
use crate::game::clock::{DisplayInfo, FrameCap, SlowClock, jittered};
use crate::loops::port::MAX_BACKLOG_MS;
use fastrand::Rng;
use std::rc::Rc;
use std::time::Duration;

const STALL: Duration = Duration::from_secs(1);
/// Under a cap, a longer gap between the window's frames reaches the lanes as one stall.
const LONG_GAP: Duration = Duration::from_millis(MAX_BACKLOG_MS as u64);
/// The most frames of a capture that run in one of the window's. The rest wait for the next, so
/// that the window never freezes.
pub const MAX_FRAMES_AT_ONCE: usize = 16_384;

pub struct Schedule {
    pub cap: FrameCap,
    /// If there is a capture, it gives the frames, and `cap` is only the window's.
    pub capture: Option<Rc<FrameList>>,
    pub display: DisplayInfo,
    pub clock: SlowClock,
    pub jitter: bool,
    /// The times of the latest frame and the next.
    latest: Option<Duration>,
    next: Duration,
    pub frames_given: usize,
    stalled_until: Duration,
    rng: Rng,
}

impl Schedule {
    pub fn new(cap: FrameCap, capture: Option<Rc<FrameList>>, seed: u64) -> Self {
        Self {
            cap,
            capture,
            display: DisplayInfo::default(),
            clock: SlowClock::START,
            jitter: false,
            latest: None,
            next: Duration::ZERO,
            frames_given: 0,
            stalled_until: Duration::ZERO,
            rng: Rng::with_seed(seed),
        }
    }

    /// Goes back to time 0. Pause, slow motion and jitter stay as they are.
    pub fn restart(&mut self) {
        self.clock.seek(Duration::ZERO);
        (self.latest, self.frames_given) = (None, 0);
        (self.next, self.stalled_until) = (Duration::ZERO, Duration::ZERO);
    }

    /// Makes this frame of the capture the next that the lanes get.
    pub fn go_to_frame(&mut self, frame: usize) {
        if let Some(capture) = &self.capture {
            (self.frames_given, self.next) = (frame, capture.times[frame]);
        }
    }

    /// Whether the clock is ahead of the frames given, as after a long jump in a capture.
    pub fn is_catching_up(&self) -> bool {
        self.capture.is_some() && self.next <= self.clock.now()
    }

    pub fn stall(&mut self) {
        self.stall_for(STALL);
    }

    pub fn stall_for(&mut self, length: Duration) {
        if !self.is_stalled() {
            self.next += length;
            self.stalled_until = self.next;
        }
    }

    pub fn is_stalled(&self) -> bool {
        self.next == self.stalled_until && self.clock.now() < self.next
    }

    /// Whether a capture has given its last frame.
    pub fn has_ended(&self) -> bool {
        self.capture.as_ref().is_some_and(|capture| self.frames_given == capture.times.len())
    }

    /// The usual time between frames.
    pub fn interval(&self) -> Duration {
        self.cap.interval().unwrap_or(self.display.period())
    }

    /// A gap between frames that is longer than this is a stall, and not the cap or its jitter.
    pub fn stall_gap(&self) -> Duration {
        self.interval() * 3 / 2 + LONG_GAP
    }

    /// Lets `real` time pass, and gives the time of each frame that has come due.
    pub fn advance(&mut self, real: Duration, frame: impl FnMut(Duration)) {
        let passed = self.clock.advance(real);
        let is_standing_still = passed.is_zero() && self.latest.is_some();
        if self.capture.is_some() {
            self.give_due_frames(frame);
        } else if is_standing_still {
            // A paused lab gives no frame, even one that is nearly due.
        } else if self.follows_the_window() {
            self.give_the_windows_frame(frame);
        } else {
            self.give_timed_frames(passed, frame);
        }
    }

    /// Pauses, and gives the time of one more frame.
    pub fn step(&mut self) -> Duration {
        self.clock.step_to(self.next);
        self.take_next()
    }

    fn follows_the_window(&self) -> bool {
        let is_real_time = self.clock.slowdown == 1 && !self.jitter;
        is_real_time && self.cap.interval().is_none()
    }

    fn give_due_frames(&mut self, mut frame: impl FnMut(Duration)) {
        let limit = self.frames_given + MAX_FRAMES_AT_ONCE;
        while self.next <= self.clock.now() && self.frames_given < limit {
            frame(self.take_next());
        }
    }

    fn give_the_windows_frame(&mut self, mut frame: impl FnMut(Duration)) {
        let now = self.clock.now();
        // The last frame of slow motion or of jitter may have run early. Time must not go back.
        let is_ahead = self.latest.is_some_and(|latest| latest >= now);
        if !self.is_stalled() && !is_ahead {
            self.next = now;
            frame(self.take_next());
        }
    }

    /// `passed` is the time since the window's last frame, on the lab's clock.
    fn give_timed_frames(&mut self, passed: Duration, mut frame: impl FnMut(Duration)) {
        let now = self.clock.now();
        if passed > LONG_GAP {
            self.next = self.next.max(now);
        }
        // One frame may run a little early. Otherwise a window at the same rate would get none and
        // then two, whenever its frames fell close to the lab's.
        if self.next <= now + self.interval() / 4 {
            frame(self.take_next());
        }
        self.give_due_frames(frame);
    }

    fn take_next(&mut self) -> Duration {
        let (now, interval) = (self.next, self.interval());
        self.latest = Some(now);
        self.frames_given += 1;
        self.next = match &self.capture {
            Some(capture) => capture.times.get(self.frames_given).copied().unwrap_or(Duration::MAX),
            None if self.jitter => now + jittered(interval, &mut self.rng),
            None => now + interval,
        };
        now
    }
}
