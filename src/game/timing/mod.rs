//! Which loop runs, how it draws between ticks, and the figures of a run.

mod between;
mod dry_run;
mod evenness;
mod history;
mod measured_frame;
mod runner;
mod stats;

pub use between::{Between, Motion};
pub use dry_run::DryRun;
pub use evenness::Evenness;
pub use history::History;
pub use measured_frame::MeasuredFrame;
pub use runner::{LoopInput, Runner};
pub use stats::Stats;

use crate::game::clock::FrameDelta;
use crate::game::math::{cycle, parse_name};
use crate::loops::{accumulator, port};
use std::str::FromStr;
use std::time::Duration;
use strum::{Display, EnumString, VariantArray, VariantNames};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Display, EnumString, VariantArray, VariantNames,
)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Loop {
    #[default]
    Port,
    Article,
    Accumulator,
    Naive,
}

impl Loop {
    /// What the screen calls it. `Display` gives its name in flags and logs.
    pub const fn name(self) -> &'static str {
        match self {
            Self::Port => "Repaired loop",
            Self::Article => "Article's loop",
            Self::Accumulator => "Accumulator",
            Self::Naive => "Naive loop",
        }
    }

    /// Whether the loop uses a [`TickSettings`].
    pub fn uses_tick_settings(self) -> bool {
        matches!(self, Self::Port | Self::Article)
    }

    /// The article's loop is kept as printed, so it does not get the pacer's smoothed clock.
    pub fn reads_raw_clock(self) -> bool {
        self == Self::Article
    }

    pub fn clock_step(self, delta: FrameDelta) -> Duration {
        if self.reads_raw_clock() { delta.raw } else { delta.smoothed }
    }
}

/// The two numbers in the article's `while` condition.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TickSettings {
    /// Ticks a second.
    pub tick_rate: i64,
    pub max_ticks: i64,
}

impl TickSettings {
    pub const AS_PRINTED: Self =
        Self { tick_rate: 1000 / port::TICK_MS, max_ticks: port::MAX_TICKS };

    /// The length of a tick, truncated as C would: 29 ticks a second are 34 ms each.
    pub const fn tick_ms(self) -> i64 {
        1000 / self.tick_rate
    }
}

/// A loop, its tick rate, and how its frames are drawn between ticks. It is displayed as the
/// screen names it.
#[derive(Clone, Copy, Debug, PartialEq, derive_more::Display)]
#[display("{}, {}", kind.name(), self.between().name())]
pub struct Timing {
    pub kind: Loop,
    /// `None` means the loop's default.
    pub chosen_between: Option<Between>,
    pub tick_settings: TickSettings,
}

impl Timing {
    pub const fn of(kind: Loop) -> Self {
        Self { kind, chosen_between: None, tick_settings: TickSettings::AS_PRINTED }
    }

    pub const fn with(self, between: Between) -> Self {
        Self { chosen_between: Some(between), ..self }
    }

    pub fn between(self) -> Between {
        match self.kind {
            // The naive loop's frames never fall between ticks.
            Loop::Naive => Between::Hold,
            Loop::Port => self.chosen_between.unwrap_or(Between::Predict),
            Loop::Article | Loop::Accumulator => self.chosen_between.unwrap_or(Between::Blend),
        }
    }

    /// This timing with the next way of drawing. The naive loop has only one way, so it is left
    /// alone: a change would otherwise show only on the next loop.
    pub fn with_next_between(self) -> Self {
        let next = cycle(<Between as VariantArray>::VARIANTS, self.between(), 1);
        if self.kind == Loop::Naive { self } else { self.with(next) }
    }

    pub fn with_next_loop(self) -> Self {
        Self { kind: cycle(<Loop as VariantArray>::VARIANTS, self.kind, 1), ..self }
    }

    /// Whether the two run and draw alike. Unlike `==`, this finds `port` and `port:predict` equal.
    pub fn acts_like(self, other: Self) -> bool {
        (self.kind, self.between(), self.tick_settings)
            == (other.kind, other.between(), other.tick_settings)
    }

    /// The game time that one tick covers.
    pub fn step(self) -> Duration {
        match self.kind {
            Loop::Port | Loop::Article => {
                Duration::from_millis(self.tick_settings.tick_ms() as u64)
            }
            Loop::Accumulator => accumulator::STEP,
            Loop::Naive => Duration::from_millis(port::TICK_MS as u64),
        }
    }

    /// The longest frame that the loop can fill with ticks.
    pub fn longest_frame(self) -> Duration {
        match self.kind {
            Loop::Port | Loop::Article => self.step() * self.tick_settings.max_ticks as u32,
            Loop::Accumulator => accumulator::MAX_FRAME,
            Loop::Naive => self.step(),
        }
    }

    /// The interpolation value to draw with. `Hold` ignores the loop's, and shows the whole tick.
    pub fn alpha(self, interpolation: f32) -> f32 {
        if self.between() == Between::Hold { 1.0 } else { interpolation }
    }

    /// Whether this timing changes how hard the game is, so that a match on it sets no record.
    pub fn is_an_experiment(self) -> bool {
        self.kind == Loop::Naive || self.tick_settings != TickSettings::AS_PRINTED
    }
}

/// Parses a loop's name, optionally with a way to draw between ticks: `port` or `port:hold`.
impl FromStr for Timing {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match text.split_once(':') {
            None => parse_name(text).map(Self::of),
            Some((kind, between)) => Ok(Self::of(parse_name(kind)?).with(parse_name(between)?)),
        }
    }
}
