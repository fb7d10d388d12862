//! What one frame shows of a match.

use super::effects::GHOSTS;
use crate::loops::Timing;
use crate::math::Vec2;
use crate::pong::{Pose, Side};

/// The picture, the log, the overlay and the tests all read this, and work out no position of
/// their own.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Snapshot {
    pub timing: Timing,
    /// The ticks run in this frame, and the interpolation value that it is drawn with.
    pub ticks: u32,
    pub alpha: f32,
    pub pose: Pose,
    pub score: [u32; 2],
    pub winner: Option<Side>,
    /// While the ball is seen on the net, the side that it will be served to.
    pub receiver: Option<Side>,
    /// Where the ball was a moment ago, latest first.
    pub trail: [Option<Vec2>; GHOSTS],
    /// Seconds since each side last hit the ball, and last scored. Infinite if it has not.
    pub since_hit: [f32; 2],
    pub since_point: [f32; 2],
}
