//! A paddle, and the one kind of input that moves it.

use super::geometry::{PADDLE_SIZE, WALL};
use crate::math::HEIGHT;
use std::time::Duration;

/// Units a second: the most for keys, sticks and the computer, and for a mouse between two players.
pub const SPEED: f32 = 250.0;
/// A mouse against the computer. It is finite only so that the ball can be swept against it.
pub const DIRECT_SPEED: f32 = 40_000.0;
/// A key starts slowly, so that a tap can aim, and goes up a gear at a time. The first gear still
/// moves a third of a unit in one frame at 165 Hz.
const FIRST_GEAR_SPEED: f32 = 58.0;
const GEAR_GAIN: f32 = 10.0;
const GEAR: Duration = Duration::from_millis(10);
pub const TOP: f32 = WALL + PADDLE_SIZE.y / 2.0;
pub const BOTTOM: f32 = HEIGHT - TOP;
/// The return's steepness from each of the paddle's eight segments, top to bottom.
pub const SEGMENTS: [f32; 8] = [-3.0, -2.0, -1.0, -0.4, 0.4, 1.0, 2.0, 3.0];

/// What a person or the computer asks of a paddle.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Input {
    /// A key or d-pad is down: -1 for up, 1 for down.
    Key(f32),
    /// A share of full speed, from -1 (up) to 1 (down): a stick.
    Push(f32),
    /// The mouse: a height to head for and stop at.
    Point { y: f32, speed: f32 },
    /// The computer: the same, but gathering speed as a key does.
    Seek { y: f32, speed: f32 },
}

impl Input {
    pub const STILL: Self = Self::Push(0.0);

    /// Where it sends a paddle, and at what speed in the end.
    fn goal(self) -> (f32, f32) {
        match self {
            Self::Key(sign) => (sign * f32::INFINITY, SPEED),
            Self::Push(share) => (f32::INFINITY.copysign(share), share.abs().min(1.0) * SPEED),
            Self::Point { y, speed } | Self::Seek { y, speed } => (y, speed),
        }
    }

    fn has_gears(self) -> bool {
        matches!(self, Self::Key(_) | Self::Seek { .. })
    }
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
    /// How long it has been heading the same way.
    under_way: Duration,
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
        Self { y, input: Input::STILL, under_way: Duration::ZERO }
    }

    pub fn obey(&mut self, input: Input) {
        let heading = |input: Input| (input.has_gears(), input.goal().0.total_cmp(&self.y));
        if heading(input) != heading(self.input) {
            self.under_way = Duration::ZERO;
        }
        self.input = input;
    }

    /// Its course from now, staying between the heights `top` and `bottom`.
    pub fn course(&self, [top, bottom]: [f32; 2]) -> Course {
        let (speed, next_gear) = self.speed();
        let end = self.input.goal().0.clamp(top, bottom);
        let distance = end - self.y;
        let velocity = speed.copysign(distance);
        match Duration::try_from_secs_f32(distance.abs() / speed) {
            Ok(arrival) if next_gear < arrival => Course {
                velocity,
                lasts: next_gear,
                end: self.y + velocity * next_gear.as_secs_f32(),
            },
            Ok(arrival) if distance != 0.0 => Course { velocity, lasts: arrival, end },
            _ => Course { velocity: 0.0, lasts: Duration::MAX, end: self.y },
        }
    }

    pub fn follow(&mut self, course: Course, time: Duration) {
        let arrives = time >= course.lasts;
        self.y = if arrives { course.end } else { self.y + course.velocity * time.as_secs_f32() };
        self.under_way =
            if course.velocity == 0.0 { Duration::ZERO } else { self.under_way + time };
    }

    /// Its speed, and the time until that changes.
    fn speed(&self) -> (f32, Duration) {
        let (_, top_speed) = self.input.goal();
        let gear = (self.under_way.as_millis() / GEAR.as_millis()) as u32;
        let speed = FIRST_GEAR_SPEED + GEAR_GAIN * gear as f32;
        if self.input.has_gears() && speed < top_speed {
            (speed, GEAR * (gear + 1) - self.under_way)
        } else {
            (top_speed, Duration::MAX)
        }
    }
}

/// The steepness of a return from `offset` below the paddle's centre.
pub fn steepness(offset: f32) -> f32 {
    let segment = (offset / PADDLE_SIZE.y + 0.5) * SEGMENTS.len() as f32;
    SEGMENTS[(segment as usize).min(SEGMENTS.len() - 1)]
}
