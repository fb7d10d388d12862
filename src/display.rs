//! A window's size and a frame rate, as flags and settings spell them.

use std::fmt::{self, Display};
use std::str::FromStr;
use std::time::Duration;

/// Assumed where the display does not tell.
pub const USUAL_REFRESH_RATE: u32 = 60;
const MAX_SIDE: u32 = 8192;
const MAX_FPS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq)]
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

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}x{}", self.width, self.height)
    }
}

/// What has been measured of the display.
#[derive(Clone, Copy, Default)]
pub struct Refresh {
    /// The rate at which frames last fell on a grid.
    pub hertz: Option<f32>,
    /// Whether the clock is advancing by whole refreshes.
    pub locked: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum FrameCap {
    /// The display's own rate, with vsync on. The others turn it off.
    Vsync,
    Fps(u32),
    Uncapped,
}

impl FrameCap {
    /// What the menus and keys step through.
    pub const USUAL: [Self; 7] = [
        Self::Vsync,
        Self::Fps(30),
        Self::Fps(50),
        Self::Fps(60),
        Self::Fps(144),
        Self::Fps(240),
        Self::Uncapped,
    ];

    /// The time between frames, where the cap itself fixes one.
    pub fn interval(self) -> Option<Duration> {
        match self {
            Self::Fps(fps) => Some(Duration::from_secs_f64(1.0 / f64::from(fps))),
            Self::Vsync | Self::Uncapped => None,
        }
    }
}

impl FromStr for FrameCap {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match (text.to_ascii_lowercase().as_str(), text.parse()) {
            ("vsync", _) => Ok(Self::Vsync),
            ("uncapped", _) => Ok(Self::Uncapped),
            (_, Ok(fps @ 1..=MAX_FPS)) => Ok(Self::Fps(fps)),
            _ => Err(format!("expected a whole number from 1 to {MAX_FPS}, uncapped or vsync")),
        }
    }
}

impl Display for FrameCap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Vsync => f.write_str("vsync"),
            Self::Fps(fps) => write!(f, "{fps}"),
            Self::Uncapped => f.write_str("uncapped"),
        }
    }
}
