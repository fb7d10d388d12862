//! One module for each screen. A screen returns a `Goto`, and never imports another screen.

mod blind;
mod keys;
mod lab;
mod lesson;
mod options;
mod pause;
mod play;
mod records;
mod replay;
mod result;
mod title;

pub use blind::Blind;
pub use keys::Keys;
pub use lab::LabScreen;
pub use lesson::LessonScreen;
pub use options::Options;
pub use pause::Pause;
pub use play::Play;
pub use records::RecordsScreen;
pub use replay::ReplayScreen;
pub use result::ResultScreen;
pub use title::{Title, TitleCursor};

/// What every screen needs.
mod prelude {
    pub use crate::game::clock::FrameDelta;
    pub use crate::game::files::store::Settings;
    pub use crate::game::input::{Action, Button, Event, Key};
    pub use crate::game::play::{FrameState, Game, WhichRally};
    pub use crate::game::render::palette::{ACCENT, BRIGHT, DIM};
    pub use crate::game::render::{Pen, Scene};
    pub use crate::game::sound::Sound;
    pub use crate::game::ui::Request;
    pub use crate::game::ui::menu::{MIDDLE, Menu, Pick, heading, paddle_hints};
    pub use crate::game::ui::nav::{Nav, toggles_pause};
    pub use crate::game::ui::screen::*;
    pub use crate::game::view::{ScreenName, court};
    pub use std::time::Duration;
}
