//! What F5, F6 and F7 have changed. None of it is saved, and the title screen resets it.

use crate::game::clock::FrameCap;
use crate::game::math::cycle;
use crate::game::timing::{Loop, TickSettings, Timing};
use std::fmt::{self, Display};

#[derive(Clone, Copy)]
pub struct Experiments {
    pub timing: Timing,
    /// If set, this replaces the settings' cap.
    pub frame_cap: Option<FrameCap>,
    from_flags: Timing,
}

impl Experiments {
    pub fn new(from_flags: Timing) -> Self {
        Self { timing: from_flags, frame_cap: None, from_flags }
    }

    pub fn reset(&mut self) {
        *self = Self::new(self.from_flags);
    }

    pub fn next_cap(&mut self, in_settings: FrameCap) {
        let cap = cycle(&FrameCap::USUAL, self.frame_cap.unwrap_or(in_settings), 1);
        self.frame_cap = Some(cap).filter(|cap| *cap != in_settings);
    }

    /// Whether the game differs from the usual one, by a key or by a flag.
    pub fn are_on(&self) -> bool {
        self.differ_from(Timing::of(Loop::Port))
    }

    pub fn can_be_reset(&self) -> bool {
        self.differ_from(self.from_flags)
    }

    fn differ_from(&self, other: Timing) -> bool {
        self.frame_cap.is_some() || !self.timing.acts_like(other)
    }
}

impl Display for Experiments {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let TickSettings { tick_rate, max_ticks } = self.timing.tick_settings;
        write!(f, "{}", self.timing)?;
        if self.timing.tick_settings != TickSettings::AS_PRINTED {
            write!(f, ", {tick_rate} ticks a second, at most {max_ticks} a frame")?;
        }
        self.frame_cap.map_or(Ok(()), |cap| write!(f, ", cap {cap}"))
    }
}
