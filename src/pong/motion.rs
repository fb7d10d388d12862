//! The record of how everything moved in one tick, from which frames are interpolated.

use crate::math::{Vec2, lerp};

/// Where the ball and the paddles are at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub ball: Vec2,
    pub paddles: [f32; 2],
}

/// A tick has a start and an end, and between them at most a wall, a paddle and a wall again.
const MAX_WAYPOINTS: usize = 6;

/// A motion holds its own start, so a serve, which begins a new one elsewhere, is never blended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Motion {
    pub from: Pose,
    pub to: Pose,
    /// The ball's path: a fraction of the tick, and the position then.
    waypoints: [(f32, Vec2); MAX_WAYPOINTS],
    len: usize,
}

impl Motion {
    /// The paddles move to `paddles`; the ball rests until it is given waypoints.
    pub fn new(from: Pose, paddles: [f32; 2]) -> Self {
        let to = Pose { paddles, ..from };
        Self { from, to, waypoints: [(0.0, from.ball); MAX_WAYPOINTS], len: 1 }
    }

    pub fn still(pose: Pose) -> Self {
        Self::new(pose, pose.paddles)
    }

    pub fn add_waypoint(&mut self, fraction: f32, ball: Vec2) {
        self.waypoints[self.len] = (fraction, ball);
        self.len += 1;
        self.to.ball = ball;
    }

    /// Within 0..=1 the ball follows its real path; outside, the straight line extended.
    pub fn pose_at(&self, fraction: f32) -> Pose {
        let ball = if (0.0..=1.0).contains(&fraction) {
            self.along_path(fraction)
        } else {
            lerp(self.from.ball, self.to.ball, fraction)
        };
        let paddles =
            [0, 1].map(|side| lerp(self.from.paddles[side], self.to.paddles[side], fraction));
        Pose { ball, paddles }
    }

    fn along_path(&self, fraction: f32) -> Vec2 {
        for leg in self.waypoints[..self.len].windows(2) {
            let ((start, from), (end, to)) = (leg[0], leg[1]);
            if fraction < end {
                return lerp(from, to, (fraction - start) / (end - start));
            }
        }
        self.to.ball
    }
}
