//! The names of the screens.

use strum::{Display, EnumString, VariantArray, VariantNames};

/// Which screen the window shows. The log's `screen` column has these names.
#[derive(Clone, Copy, Debug, PartialEq, Display, EnumString, VariantArray, VariantNames)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum ScreenName {
    Title,
    Playing,
    Paused,
    Countdown,
    Result,
    Options,
    Keys,
    Lab,
    Lesson,
    Replay,
    Records,
    Blind,
}
