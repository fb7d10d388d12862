//! The frame cap, as flags and settings spell it.

use derive_more::Display;
use std::str::FromStr;
use std::time::Duration;

/// The refresh rate to assume when the display reports none.
pub const USUAL_REFRESH_RATE: u32 = 60;
const MAX_FPS: u32 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Display)]
#[display(rename_all = "lowercase")]
pub enum FrameCap {
    /// Vsync sets the rate. The other caps turn vsync off.
    Vsync,
    Fps(u32),
    Uncapped,
}

impl FrameCap {
    /// The caps that the options and F7 step through.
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
