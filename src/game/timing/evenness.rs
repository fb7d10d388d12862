//! The one measure of how evenly a picture moves. Every figure and verdict on motion comes from it.

use crate::game::math::Mean;

/// The root mean square of some frames' errors. A frame's error is the game time by which its
/// picture advanced, minus the time that passed.
#[derive(Clone, Copy, Default)]
pub struct Evenness {
    squared_error: Mean,
}

impl Evenness {
    /// Whether a person could see an error of this size.
    pub fn is_visible(error_ms: f64) -> bool {
        error_ms.abs() > 0.5
    }

    pub fn add(&mut self, error_ms: f64) {
        self.squared_error.add(error_ms * error_ms, 1.0);
    }

    /// `None` until a frame has been added.
    pub fn error_ms(self) -> Option<f64> {
        self.squared_error.get().map(f64::sqrt)
    }

    /// False until a frame has been added.
    pub fn is_even(self) -> bool {
        self.error_ms().is_some_and(|error_ms| !Self::is_visible(error_ms))
    }
}
