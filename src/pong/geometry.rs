//! The court's measurements, in court units with y down. Positions are centres.

use std::ops::{Add, Index, IndexMut, Mul, Sub};

pub const WIDTH: f32 = 320.0;
pub const HEIGHT: f32 = 240.0;
/// From the court's top or bottom edge to the face of its wall.
pub const WALL: f32 = 6.0;
pub const BALL_SIZE: f32 = 4.0;
pub const PADDLE_SIZE: Vec2 = vec2(4.0, 32.0);

/// The heights at which the ball touches a wall.
pub const BALL_TOP: f32 = WALL + BALL_SIZE / 2.0;
pub const BALL_BOTTOM: f32 = HEIGHT - BALL_TOP;
/// The ball touches a paddle when their centres are this close on both axes.
pub const REACH: Vec2 = vec2((PADDLE_SIZE.x + BALL_SIZE) / 2.0, (PADDLE_SIZE.y + BALL_SIZE) / 2.0);

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

impl Add for Vec2 {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        vec2(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + other * -1.0
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        vec2(self.x * factor, self.y * factor)
    }
}

/// `amount` of the way from one value to another; outside 0..=1 the line is extended.
pub fn lerp<T>(from: T, to: T, amount: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    from + (to - from) * amount
}

/// Where something heading for `position` ends up if it bounces between `low` and `high`.
pub fn fold(position: f32, low: f32, high: f32) -> f32 {
    let span = high - low;
    high - ((position - low).rem_euclid(2.0 * span) - span).abs()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Left,
    Right,
}

impl Side {
    pub const BOTH: [Self; 2] = [Self::Left, Self::Right];

    pub fn other(self) -> Self {
        [Self::Right, Self::Left][self]
    }

    /// The sign of x for something moving towards this side.
    pub fn direction(self) -> f32 {
        [-1.0, 1.0][self]
    }

    pub fn paddle_x(self) -> f32 {
        [16.0, WIDTH - 16.0][self]
    }

    /// The ball's x as it meets the face of this side's paddle.
    pub fn contact_x(self) -> f32 {
        self.paddle_x() - self.direction() * REACH.x
    }

    pub fn goal_x(self) -> f32 {
        [0.0, WIDTH][self]
    }
}

impl<T> Index<Side> for [T; 2] {
    type Output = T;

    fn index(&self, side: Side) -> &T {
        &self[side as usize]
    }
}

impl<T> IndexMut<Side> for [T; 2] {
    fn index_mut(&mut self, side: Side) -> &mut T {
        &mut self[side as usize]
    }
}
