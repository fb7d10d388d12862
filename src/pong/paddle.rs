//! A paddle, and the one kind of input that moves it.

use super::geometry::{PADDLE_SIZE, WALL};
use crate::math::HEIGHT;
use std::time::Duration;

/// Units a second, for every player and device.
pub const SPEED: f32 = 250.0;
pub const TOP: f32 = WALL + PADDLE_SIZE.y / 2.0;
pub const BOTTOM: f32 = HEIGHT - TOP;
/// The return's steepness from each of the paddle's eight segments, top to bottom.
const SEGMENTS: [f32; 8] = [-3.0, -2.0, -1.0, 0.0, 0.0, 1.0, 2.0, 3.0];

/// What a person or the computer asks of a paddle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A key or d-pad is down: -1 for up, 1 for down.
    Key(f32),
    /// A share of full speed, from -1 (up) to 1 (down): a stick.
    Push(f32),
    /// A height to head for and stop at: the mouse and the computer.
    Seek(f32),
}

impl Input {
    pub const STILL: Self = Self::Push(0.0);
}

/// An input, and the time in the match from which it counts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Order {
    pub from: Duration,
    pub input: Input,
}

#[derive(Clone, Copy, Debug)]
pub struct Paddle {
    pub y: f32,
    input: Input,
}

/// A paddle's way at one steady velocity.
#[derive(Clone, Copy)]
pub struct Course {
    pub velocity: f32,
    /// How long the velocity holds.
    pub lasts: Duration,
    /// Where the paddle is by then.
    end: f32,
}

impl Paddle {
    pub const fn at(y: f32) -> Self {
        Self { y, input: Input::STILL }
    }

    pub fn obey(&mut self, input: Input) {
        self.input = input;
    }

    /// Its course from now, staying between the heights `top` and `bottom`.
    pub fn course(&self, [top, bottom]: [f32; 2]) -> Course {
        let (target, speed) = match self.input {
            Input::Key(sign) => (sign * f32::INFINITY, SPEED),
            Input::Push(share) => (f32::INFINITY.copysign(share), share.abs().min(1.0) * SPEED),
            Input::Seek(target) => (target, SPEED),
        };
        let end = target.clamp(top, bottom);
        let distance = end - self.y;
        match Duration::try_from_secs_f32(distance.abs() / speed) {
            Ok(lasts) if distance != 0.0 => {
                Course { velocity: speed.copysign(distance), lasts, end }
            }
            _ => Course { velocity: 0.0, lasts: Duration::MAX, end: self.y },
        }
    }

    pub fn follow(&mut self, course: Course, time: Duration) {
        let arrives = time >= course.lasts;
        self.y = if arrives { course.end } else { self.y + course.velocity * time.as_secs_f32() };
    }
}

/// The steepness of a return from `offset` below the paddle's centre.
pub fn steepness(offset: f32) -> f32 {
    let segment = (offset / PADDLE_SIZE.y + 0.5) * SEGMENTS.len() as f32;
    SEGMENTS[(segment as usize).min(SEGMENTS.len() - 1)]
}
