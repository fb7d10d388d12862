//! The frame limiter. Vsync is used where it works, but may be refused, or accepted and ignored.

use crate::display::{FrameCap, USUAL_REFRESH_RATE};
use std::time::{Duration, Instant};

/// A sleep may overshoot by this much, so the last of a wait is spent awake.
const SPIN: Duration = Duration::from_micros(200);
/// The most by which a frame may come early to make up for a late one: too little to see.
const REPAYMENT: Duration = Duration::from_micros(60);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pace {
    Unlimited,
    /// The limiter alone keeps time.
    Exact(Duration),
    /// The swap should keep time, and the limiter acts only if it does not.
    Backstop(Duration),
}

impl Pace {
    pub fn new(cap: FrameCap, refresh_rate: Option<u32>, vsync: bool) -> Self {
        let interval = |hertz: u32| Duration::from_secs(1) / hertz;
        match (cap, refresh_rate) {
            (FrameCap::Uncapped, _) => Self::Unlimited,
            (FrameCap::Fps(fps), _) => Self::Exact(interval(fps)),
            // Rates come in whole hertz, so 59 may mean 59.94. Stay clear of the true one.
            (FrameCap::Vsync, Some(hertz)) if vsync => Self::Backstop(interval(hertz + 2)),
            (FrameCap::Vsync, None) if vsync => Self::Backstop(interval(USUAL_REFRESH_RATE)),
            (FrameCap::Vsync, _) => {
                Self::Exact(interval(refresh_rate.unwrap_or(USUAL_REFRESH_RATE)))
            }
        }
    }
}

pub struct Pacer {
    /// When the latest frame was due on an unbroken schedule, and when it really began.
    due: Instant,
    began: Instant,
}

impl Pacer {
    /// As if a frame had just begun.
    pub fn new(now: Instant) -> Self {
        Self { due: now, began: now }
    }

    /// Waits until the next frame should begin, and says for how long.
    pub fn wait(&mut self, pace: Pace) -> Duration {
        let now = Instant::now();
        let start = self.plan(now, pace);
        std::thread::sleep((start - now).saturating_sub(SPIN));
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
                // A long delay is written off. A short one is repaid slowly, never in a burst.
                if now > self.due + 2 * interval {
                    self.due = now;
                }
                return self.due.max(self.began + interval - REPAYMENT.min(interval / 8)).max(now);
            }
            // Half a frame of credit lets a swap that returns unevenly pass without a wait.
            Pace::Backstop(interval) => self.due = (self.due + interval).max(now - interval / 2),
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
            let pace = Pace::new(FrameCap::Fps(fps), Some(75), false);
            let frames =
                simulate(pace, |i, at| at + if i % 500 == 7 { 2.5 * interval } else { 2.0 });
            assert!((rate(&frames) / f64::from(fps) - 1.0).abs() < 1e-4);
            assert!(frames.windows(2).all(|pair| pair[1].0 - pair[0].0 > interval - 0.07));
        }
    }

    #[test]
    fn a_stall_is_written_off() {
        let pace = Pace::new(FrameCap::Fps(50), None, false);
        let frames = simulate(pace, |i, at| at + if i == 0 { 1000.0 } else { 1.0 });
        assert_eq!([frames[0].0, frames[1].0, frames[2].0], [1000.0, 1020.0, 1040.0]);
    }

    #[test]
    fn vsync_that_is_refused_or_ignored_still_limits_the_rate() {
        for (reported, accepted, expected) in [
            (None, false, 60.0),
            (None, true, 60.0),
            (Some(144), false, 144.0),
            (Some(60), true, 62.0),
        ] {
            let frames = simulate(Pace::new(FrameCap::Vsync, reported, accepted), |_, at| at + 1.0);
            assert!((rate(&frames) - expected).abs() < 0.01);
        }
    }

    #[test]
    fn a_swap_that_blocks_is_never_made_to_wait() {
        let mut rng = fastrand::Rng::with_seed(1);
        for (reported, real) in
            [(Some(59), 59.94), (Some(60), 60.05), (Some(144), 144.0), (None, 59.0)]
        {
            let interval = 1000.0 / real;
            let frames = simulate(Pace::new(FrameCap::Vsync, reported, true), |_, at| {
                ((at + 1.0) / interval).ceil() * interval + rng.f64() * interval / 4.0
            });
            assert!(frames.iter().all(|(_, waited)| *waited == 0.0), "{real} Hz");
            assert!((rate(&frames) - real).abs() < 0.01);
        }
    }
}
