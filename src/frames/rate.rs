//! A count per second, for showing live.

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
