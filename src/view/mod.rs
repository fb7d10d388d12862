//! Plain data in, quads out. Nothing here changes the game.

pub mod beside;
pub mod court;
pub mod overlay;
