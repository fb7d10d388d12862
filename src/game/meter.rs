//! A live figure for how unevenly a game moves.

use std::time::Duration;

/// The figure changes this often, so that it can be read.
const REFRESH: Duration = Duration::from_millis(500);

#[derive(Default)]
pub struct ErrorMeter {
    settled: Option<f64>,
    squares: f64,
    frames: u32,
    over: Duration,
}

impl ErrorMeter {
    /// `error` is the game time by which a picture advanced, less the time that `passed`.
    pub fn add(&mut self, error: f64, passed: Duration) {
        self.squares += error * error;
        self.frames += 1;
        self.over += passed;
        if self.over >= REFRESH {
            *self = Self { settled: Some(self.so_far()), ..Self::default() };
        }
    }

    /// The root mean square, in milliseconds.
    pub fn read(&self) -> f64 {
        self.settled.unwrap_or(self.so_far())
    }

    fn so_far(&self) -> f64 {
        (self.squares / f64::from(self.frames.max(1))).sqrt()
    }
}
