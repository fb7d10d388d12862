//! One module a screen. None knows another: each names where to go next, and `Ui` goes there.

mod keys;
mod lab;
mod options;
mod outcome;
mod pause;
mod play;
mod title;

pub use keys::Keys;
pub use lab::LabScreen;
pub use options::Options;
pub use outcome::Outcome;
pub use pause::Pause;
pub use play::Play;
pub use title::Title;

/// What every screen needs.
mod prelude {
    pub use crate::clock::Passed;
    pub use crate::input::{Action, Event, Key};
    pub use crate::scene::palette::{ACCENT, INK, QUIET};
    pub use crate::scene::{Pen, Scene};
    pub use crate::sound::Sound;
    pub use crate::store::Settings;
    pub use crate::ui::menu::{MIDDLE, Menu, Pick, heading};
    pub use crate::ui::nav::{Nav, toggles_pause};
    pub use crate::ui::screen::*;
    pub use crate::view::court;
    pub use std::time::Duration;
}
