//! A paddle, and the one kind of input that moves it.

use super::geometry::{PADDLE_SIZE, WALL};
use crate::math::HEIGHT;

/// Units a second, for every player and device: a whole 5 units in a 50 Hz tick.
pub const SPEED: f32 = 250.0;
pub const TOP: f32 = WALL + PADDLE_SIZE.y / 2.0;
pub const BOTTOM: f32 = HEIGHT - TOP;
/// The return's steepness from each of the paddle's eight segments, top to bottom.
const SEGMENTS: [f32; 8] = [-3.0, -2.0, -1.0, 0.0, 0.0, 1.0, 2.0, 3.0];

/// What a person or the computer asks of a paddle for one tick.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A share of full speed, from -1 (up) to 1 (down): keys, d-pads and sticks.
    Push(f32),
    /// A height to head for and stop at: the mouse and the computer.
    Seek(f32),
}

impl Input {
    #[cfg(test)]
    pub const STILL: Self = Self::Push(0.0);

    /// Where a paddle at `y` is after obeying for `seconds`.
    pub fn apply(self, y: f32, seconds: f32) -> f32 {
        let limit = SPEED * seconds;
        let wanted = match self {
            Self::Push(share) => y + share * limit,
            Self::Seek(target) => target,
        };
        wanted.clamp(y - limit, y + limit).clamp(TOP, BOTTOM)
    }
}

/// The steepness of a return from `offset` below the paddle's centre.
pub fn steepness(offset: f32) -> f32 {
    let segment = (offset / PADDLE_SIZE.y + 0.5) * SEGMENTS.len() as f32;
    SEGMENTS[(segment as usize).min(SEGMENTS.len() - 1)]
}
