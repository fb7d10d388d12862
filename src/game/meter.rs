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
            *self = Self { settled: self.so_far(), ..Self::default() };
        }
    }

    /// The root mean square, in milliseconds. `None` before the first frame.
    pub fn read(&self) -> Option<f64> {
        self.settled.or(self.so_far())
    }

    fn so_far(&self) -> Option<f64> {
        (self.frames > 0).then(|| (self.squares / f64::from(self.frames)).sqrt())
    }
}
