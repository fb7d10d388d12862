//! Reading the names of enums, as flags, files and logs spell them.

use std::str::FromStr;
use strum::{Display, EnumString, VariantArray, VariantNames};

/// Every screen, as the log's `screen` column names it.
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
}

impl ScreenName {
    pub fn runs_a_loop(self) -> bool {
        matches!(self, Self::Title | Self::Playing | Self::Lab)
    }
}

/// Like `str::parse`, but the error lists the names that there are.
pub fn parse_name<T: FromStr + VariantNames>(text: &str) -> Result<T, String> {
    text.parse().map_err(|_| format!("expected one of {}", T::VARIANTS.join(", ")))
}
