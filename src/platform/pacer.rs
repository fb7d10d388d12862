//! The frame limiter. Vsync is used where it works, but may be refused, or accepted and ignored.

use crate::display::FrameCap;
use std::time::{Duration, Instant};

/// A sleep overshoots, so the last of a wait is spent awake: for this long at least, and at most.
const SPIN: [Duration; 2] = [Duration::from_micros(250), Duration::from_micros(800)];
/// A delay longer than this is written off. A shorter one is repaid, to keep the mean rate.
const MAX_DEBT: Duration = Duration::from_millis(50);
/// The most by which a frame may come early to make up for a late one: too little to see.
const REPAYMENT: Duration = Duration::from_micros(60);
/// Vsync counts as ignored once this many more frames have needed the limiter than have not.
const PATIENCE: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Unlimited,
    /// The limiter alone keeps time.
    Exact(Duration),
    /// The swap should keep time, and the limiter acts only if it does not.
    Backstop(Duration),
}

impl Pace {
    pub fn new(cap: FrameCap, refresh_rate: u32, vsync: bool) -> Self {
        let refresh = Duration::from_secs(1) / refresh_rate;
        match cap {
            FrameCap::Vsync if vsync => Self::Backstop(refresh),
            FrameCap::Vsync => Self::Exact(refresh),
            _ => cap.interval().map_or(Self::Unlimited, Self::Exact),
        }
    }
}

pub struct Pacer {
    /// When the latest frame was due on an unbroken schedule, and when it really began.
    due: Instant,
    began: Instant,
    /// Rises with each frame that vsync failed to hold back, and falls with each other.
    doubt: u32,
    spin: Duration,
}

impl Pacer {
    /// As if a frame had just begun.
    pub fn new(now: Instant) -> Self {
        Self { due: now, began: now, doubt: 0, spin: SPIN[0] }
    }

    /// Waits until the next frame should begin, and says for how long.
    pub fn wait(&mut self, pace: Pace) -> Duration {
        let now = Instant::now();
        let start = self.plan(now, pace);
        if let Some(nap) = (start - now).checked_sub(self.spin) {
            std::thread::sleep(nap);
            // Allow for the worst overshoot lately, with a little to spare.
            let overshoot = now.elapsed().saturating_sub(nap);
            self.spin = (self.spin * 299 / 300).max(overshoot * 5 / 4).clamp(SPIN[0], SPIN[1]);
        }
        while Instant::now() < start {
            std::hint::spin_loop();
        }
        self.began = Instant::now();
        start - now
    }

    fn plan(&mut self, now: Instant, pace: Pace) -> Instant {
        match pace {
            Pace::Unlimited => self.due = now,
            Pace::Exact(interval) => {
                self.due += interval;
                if now > self.due + MAX_DEBT {
                    self.due = now;
                }
                return self.due.max(self.began + interval - REPAYMENT.min(interval / 8)).max(now);
            }
            Pace::Backstop(interval) => {
                // A display may be faster than it says, so a trusted one is given some room.
                let least = if self.doubt < PATIENCE { interval * 7 / 8 } else { interval };
                // Half a frame of credit lets a swap that returns unevenly pass without a wait.
                self.due = (self.due + least).max(now - interval / 2);
                let change = if self.due > now { 1 } else { -1 };
                self.doubt = self.doubt.saturating_add_signed(change).min(2 * PATIENCE);
            }
        }
        self.due.max(now)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::clock::{from_millis, to_millis};

    /// Each frame's start and wait, given when frame `i`, begun at a time, would return from its swap.
    fn simulate(pace: Pace, mut swap_returns: impl FnMut(usize, f64) -> f64) -> Vec<(f64, f64)> {
        let origin = Instant::now();
        let mut pacer = Pacer::new(origin);
        let frame = |i| {
            let now = origin + from_millis(swap_returns(i, to_millis(pacer.began - origin)));
            pacer.began = pacer.plan(now, pace);
            (to_millis(pacer.began - origin), to_millis(pacer.began - now))
        };
        (0..6000).map(frame).collect()
    }

    fn rate(frames: &[(f64, f64)]) -> f64 {
        1000.0 * frames.len() as f64 / frames.last().unwrap().0
    }

    #[test]
    fn late_frames_cost_no_rate_and_cause_no_burst() {
        for fps in [60, 144] {
            let interval = 1000.0 / f64::from(fps);
            let pace = Pace::new(FrameCap::Fps(fps), 75, false);
            let frames =
                simulate(pace, |i, at| at + if i % 500 == 7 { 2.5 * interval } else { 2.0 });
            assert!((rate(&frames) / f64::from(fps) - 1.0).abs() < 1e-4);
            assert!(frames.windows(2).all(|pair| pair[1].0 - pair[0].0 > interval - 0.07));
        }
    }

    #[test]
    fn a_stall_is_written_off() {
        let pace = Pace::new(FrameCap::Fps(50), 60, false);
        let frames = simulate(pace, |i, at| at + if i == 0 { 1000.0 } else { 1.0 });
        assert_eq!([frames[0].0, frames[1].0, frames[2].0], [1000.0, 1020.0, 1040.0]);
    }

    #[test]
    fn vsync_that_is_refused_or_ignored_still_limits_the_rate() {
        for (reported, accepted) in [(60, false), (60, true), (144, false), (144, true)] {
            let frames = simulate(Pace::new(FrameCap::Vsync, reported, accepted), |_, at| at + 1.0);
            assert!((rate(&frames) / f64::from(reported) - 1.0).abs() < 1e-3);
        }
    }

    #[test]
    fn a_swap_that_blocks_is_never_made_to_wait() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (reported, real) in [(59, 59.94), (60, 64.0), (144, 144.0), (60, 59.0)] {
            let interval = 1000.0 / real;
            let frames = simulate(Pace::new(FrameCap::Vsync, reported, true), |_, at| {
                ((at + 1.0) / interval).ceil() * interval + rng.f64() * interval / 4.0
            });
            assert!(frames.iter().all(|(_, waited)| *waited == 0.0), "{real} Hz");
            assert!((rate(&frames) - real).abs() < 0.01);
        }
    }
}
