//! Plain data in, quads out. Nothing here changes the game.

pub mod captions;
pub mod confetti;
pub mod court;
pub mod figure;
pub mod layout;
pub mod loop_label;
pub mod overlay;
pub mod replay;
mod screen_name;
#[cfg(test)]
mod tests;

pub use screen_name::ScreenName;
