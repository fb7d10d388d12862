//! When the lab's frames happen, on the lab's own clock.
//!
//! They come at exact times whatever the window does, so the figures are the loops' and not the
//! machine's, and slow motion shows the very same frames.

use super::clock::Clock;
use crate::frames::jittered;
use crate::loops::port::MAX_BACKLOG_MS;
use crate::math::cycle;
use crate::timing::FrameCap;
use fastrand::Rng;
use std::time::Duration;

const STALL: Duration = Duration::from_secs(1);
/// The window's own delays up to this long are smoothed over. A longer one is a real stall.
const LONG_GAP: Duration = Duration::from_millis(MAX_BACKLOG_MS as u64);
/// With no cap: the length of a single step, and twice the mean wait that jitter adds.
const NOMINAL: Duration = Duration::from_nanos(16_666_667);
const SLOWDOWNS: [u32; 3] = [1, 5, 25];

pub struct Schedule {
    pub cap: FrameCap,
    pub clock: Clock,
    pub jitter: bool,
    next: Duration,
    stalled_until: Duration,
    rng: Rng,
}

impl Schedule {
    pub fn new(cap: FrameCap, seed: u64) -> Self {
        let (next, stalled_until) = (Duration::ZERO, Duration::ZERO);
        let rng = Rng::with_seed(seed);
        Self { cap, clock: Clock::START, jitter: false, next, stalled_until, rng }
    }

    /// Back to time 0, with pause, slow motion and jitter as they are.
    pub fn restart(&mut self) {
        self.clock.rewind();
        self.next = Duration::ZERO;
        self.stalled_until = Duration::ZERO;
    }

    pub fn stall(&mut self) {
        if !self.is_stalled() {
            self.next += STALL;
            self.stalled_until = self.next;
        }
    }

    pub fn is_stalled(&self) -> bool {
        self.next == self.stalled_until && self.clock.now() < self.next
    }

    /// A longer gap between frames is a stall, and not the cap or its jitter.
    pub fn stall_gap(&self) -> Duration {
        self.cap.interval().unwrap_or_default() * 3 / 2 + LONG_GAP
    }

    /// Whether frames pass slowly enough to look at the ticks behind them.
    pub fn is_slowed(&self) -> bool {
        self.clock.paused || self.clock.slowdown > 1
    }

    pub fn change_speed(&mut self) {
        self.clock.slowdown = cycle(&SLOWDOWNS, self.clock.slowdown, 1);
    }

    /// Lets `real` time pass, and gives the time of each frame that has come due.
    pub fn advance(&mut self, real: Duration, mut frame: impl FnMut(Duration)) {
        let seen = self.clock.advance(real);
        let now = self.clock.now();
        if seen.is_zero() && !self.next.is_zero() {
            return;
        }
        if seen > LONG_GAP || self.cap == FrameCap::Uncapped {
            self.next = self.next.max(now);
        }
        // One frame may run a little early. Otherwise a window at the same rate would get none,
        // then two, whenever its frames fell close to the lab's.
        let mut horizon = now + self.cap.interval().unwrap_or_default() / 4;
        while self.next <= horizon {
            frame(self.take_next());
            horizon = now;
        }
    }

    /// Pauses, and gives the time of one more frame.
    pub fn step(&mut self) -> Duration {
        if self.cap == FrameCap::Uncapped {
            self.next = self.next.max(self.clock.now() + NOMINAL);
        }
        self.clock.step_to(self.next);
        self.take_next()
    }

    fn take_next(&mut self) -> Duration {
        let gap = match (self.cap.interval(), self.jitter) {
            (Some(interval), false) => interval,
            (Some(interval), true) => jittered(interval, &mut self.rng),
            (None, false) => Duration::ZERO,
            (None, true) => NOMINAL.mul_f64(self.rng.f64()),
        };
        let now = self.next;
        self.next += gap.max(Duration::from_nanos(1));
        now
    }
}
