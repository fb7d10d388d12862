//! A size and a position in pixels, as flags and settings spell them.

use derive_more::Display;
use std::str::FromStr;

const MAX_SIDE: u32 = 8192;

#[derive(Clone, Copy, Debug, PartialEq, Display)]
#[display("{width}x{height}")]
pub struct Size {
    pub width: u32,
    pub height: u32,
}

impl Size {
    pub const fn new(width: u32, height: u32) -> Self {
        Self { width, height }
    }

    /// The nearest size that can be asked for.
    pub fn within_limits(self) -> Self {
        Self::new(self.width.clamp(1, MAX_SIDE), self.height.clamp(1, MAX_SIDE))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.split_once(['x', 'X'])
            .and_then(|(w, h)| Some(Self::new(w.trim().parse().ok()?, h.trim().parse().ok()?)))
            .filter(|size| *size == size.within_limits())
            .ok_or_else(|| format!("expected a size such as 960x720, each side 1 to {MAX_SIDE}"))
    }
}

/// A point on the desktop, which may be left of or above the main monitor.
#[derive(Clone, Copy, Debug, PartialEq, Display)]
#[display("{x},{y}")]
pub struct Position {
    pub x: i32,
    pub y: i32,
}

impl Position {
    pub fn parse(text: &str) -> Option<Self> {
        let (x, y) = text.split_once(',')?;
        Some(Self { x: x.trim().parse().ok()?, y: y.trim().parse().ok()? })
    }
}
