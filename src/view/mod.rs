//! Plain data in, quads out. Nothing here changes the game.

pub mod beside;
pub mod captions;
pub mod court;
pub mod overlay;
#[cfg(test)]
mod tests;
