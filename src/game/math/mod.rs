//! Vectors, rectangles and the court's size. Everywhere in the game, y runs down.

mod choice;
mod mean;
mod percentile;
mod size;

pub use choice::{cycle, parse_name, wrap};
pub use mean::{LiveMean, Mean, mean, rms};
pub use percentile::percentile;
pub use size::{Position, Size};

use derive_more::with_trait::{Add, Mul, Sub};

pub const WIDTH: f32 = 320.0;
pub const HEIGHT: f32 = 240.0;
pub const COURT: Rect = Rect::new(0.0, 0.0, WIDTH, HEIGHT);

#[derive(Clone, Copy, Debug, Default, PartialEq, Add, Sub, Mul)]
pub struct Vec2 {
    pub x: f32,
    pub y: f32,
}

pub const fn vec2(x: f32, y: f32) -> Vec2 {
    Vec2 { x, y }
}

/// `amount` of the way from one value to another; outside 0..=1 the line is extended.
pub fn lerp<T>(from: T, to: T, amount: f32) -> T
where
    T: Copy + Add<Output = T> + Sub<Output = T> + Mul<f32, Output = T>,
{
    from + (to - from) * amount
}

/// Reflects `position` into `low..=high`, as if it had bounced between the two.
pub fn ping_pong(position: f32, low: f32, high: f32) -> f32 {
    let span = high - low;
    let into_round_trip = (position - low).rem_euclid(2.0 * span);
    high - (into_round_trip - span).abs()
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    pub x: f32,
    pub y: f32,
    pub width: f32,
    pub height: f32,
}

impl Rect {
    pub const fn new(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self { x, y, width, height }
    }

    pub const fn around(centre: Vec2, size: Vec2) -> Self {
        Self::new(centre.x - size.x / 2.0, centre.y - size.y / 2.0, size.x, size.y)
    }

    pub const fn right(self) -> f32 {
        self.x + self.width
    }

    pub const fn bottom(self) -> f32 {
        self.y + self.height
    }

    pub const fn centre(self) -> Vec2 {
        vec2(self.x + self.width / 2.0, self.y + self.height / 2.0)
    }

    pub const fn size(self) -> Vec2 {
        vec2(self.width, self.height)
    }

    pub const fn moved(self, by: Vec2) -> Self {
        Self { x: self.x + by.x, y: self.y + by.y, ..self }
    }

    /// The part that lies within `limits`, which may be empty.
    pub fn cut_to(self, limits: Self) -> Self {
        let [left, right] = [self.x, self.right()].map(|x| x.clamp(limits.x, limits.right()));
        let [top, bottom] = [self.y, self.bottom()].map(|y| y.clamp(limits.y, limits.bottom()));
        Self::new(left, top, right - left, bottom - top)
    }

    /// The smallest rectangle that holds both.
    pub fn joined(self, other: Self) -> Self {
        let (left, top) = (self.x.min(other.x), self.y.min(other.y));
        let (right, bottom) = (self.right().max(other.right()), self.bottom().max(other.bottom()));
        Self::new(left, top, right - left, bottom - top)
    }

    pub fn contains(self, point: Vec2) -> bool {
        (self.x..self.right()).contains(&point.x) && (self.y..self.bottom()).contains(&point.y)
    }

    /// The same rectangle with `margin` added on every side.
    pub fn grown(self, margin: Vec2) -> Self {
        Self::around(self.centre(), self.size() + margin * 2.0)
    }
}
