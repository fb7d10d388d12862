//! The recent path of the ball and the paddles, along which frames are interpolated.

use crate::game::math::{Vec2, lerp};
use std::collections::VecDeque;
use std::time::Duration;

/// More than ordinary play ever keeps, so that no tick allocates.
const USUAL_WAYPOINTS: usize = 512;

/// Where the ball and the paddles are at one instant.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Pose {
    pub ball: Vec2,
    pub paddles: [f32; 2],
}

impl Pose {
    /// `amount` of the way to `other`; outside 0..=1 the straight line is extended.
    pub fn towards(self, other: Self, amount: f32) -> Self {
        let paddle = |side: usize| lerp(self.paddles[side], other.paddles[side], amount);
        Self { ball: lerp(self.ball, other.ball, amount), paddles: [paddle(0), paddle(1)] }
    }
}

/// Poses in order of time, with straight lines between them. Two at one time are a jump, as when
/// the ball goes back to the net, and nothing is blended across it.
#[derive(Clone)]
pub struct Path {
    waypoints: VecDeque<(Duration, Pose)>,
}

impl Path {
    pub fn new(time: Duration, pose: Pose) -> Self {
        Self::with_capacity(time, pose, USUAL_WAYPOINTS)
    }

    pub fn with_capacity(time: Duration, pose: Pose, waypoints: usize) -> Self {
        let mut path = Self { waypoints: VecDeque::with_capacity(waypoints) };
        path.add(time, pose);
        path
    }

    pub fn restart(&mut self, time: Duration, pose: Pose) {
        self.waypoints.clear();
        self.add(time, pose);
    }

    /// Adds the part of `other` that is later than this path's end.
    pub fn continue_along(&mut self, other: &Self) {
        let (end, _) = self.waypoints[self.waypoints.len() - 1];
        self.waypoints.extend(other.waypoints.iter().filter(|(at, _)| *at > end));
    }

    /// Copies `other` without allocating.
    pub fn copy_from(&mut self, other: &Self) {
        self.waypoints.clone_from(&other.waypoints);
    }

    pub fn add(&mut self, time: Duration, pose: Pose) {
        if self.waypoints.back() != Some(&(time, pose)) {
            self.waypoints.push_back((time, pose));
        }
    }

    /// Before its start and after its end, a path stands still.
    pub fn pose_at(&self, time: Duration) -> Pose {
        let next = self.waypoints.partition_point(|(at, _)| *at <= time);
        let (start, from) = self.waypoints[next.saturating_sub(1)];
        match self.waypoints.get(next) {
            Some(&(end, to)) if next > 0 => {
                from.towards(to, (time - start).div_duration_f32(end - start))
            }
            _ => from,
        }
    }

    pub fn forget_before(&mut self, time: Duration) {
        let passed = self.waypoints.partition_point(|(at, _)| *at < time);
        self.waypoints.drain(..passed.saturating_sub(1));
    }

    /// Lets `look` add waypoints, and removes them again afterwards.
    pub fn with_temporary_waypoints<T>(&mut self, look: impl FnOnce(&mut Self) -> T) -> T {
        let known = self.waypoints.len();
        let result = look(self);
        self.waypoints.truncate(known);
        result
    }
}
