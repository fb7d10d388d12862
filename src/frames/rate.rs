//! Counts per second, for showing live.

use std::time::Duration;

/// The figure changes this often, so that it can be read.
const REFRESH: Duration = Duration::from_secs(1);

#[derive(Default)]
pub struct Rate {
    settled: Option<f32>,
    count: u32,
    over: Duration,
}

impl Rate {
    pub fn add(&mut self, count: u32, passed: Duration) {
        (self.count, self.over) = (self.count + count, self.over + passed);
        if self.over >= REFRESH {
            *self = Self { settled: Some(self.so_far()), ..Self::default() };
        }
    }

    pub fn per_second(&self) -> f32 {
        self.settled.unwrap_or(self.so_far())
    }

    fn so_far(&self) -> f32 {
        self.count as f32 / self.over.as_secs_f32().max(f32::MIN_POSITIVE)
    }
}

/// The window's latest frames.
pub struct Recent {
    pub frames: Rate,
    pub ticks: Rate,
    /// In milliseconds, oldest first.
    pub intervals: [f32; Self::KEPT],
}

impl Recent {
    pub const KEPT: usize = 62;

    pub fn new() -> Self {
        Self { frames: Rate::default(), ticks: Rate::default(), intervals: [0.0; Self::KEPT] }
    }

    pub fn add(&mut self, passed: Duration, ticks: u32) {
        self.frames.add(1, passed);
        self.ticks.add(ticks, passed);
        self.intervals.rotate_left(1);
        self.intervals[Self::KEPT - 1] = passed.as_secs_f32() * 1000.0;
    }
}
