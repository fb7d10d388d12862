//! What every screen does, and how one leads to another without knowing it.

use super::nav::Nav;
use super::shared::{Mode, Shared};
use crate::display::FrameCap;
use crate::driver::Shown;
use crate::input::Event;
use crate::scene::Scene;
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goto {
    Title,
    Start(Mode),
    Pause,
    Countdown,
    Play,
    Result,
    Lab(FrameCap),
    /// These two open over the present screen, and `Back` returns to it.
    Options,
    Keys,
    Back,
    Quit,
}

pub trait Screen {
    /// For the log's `screen` column.
    fn name(&self) -> &'static str;

    /// `nav` is what the event would mean in a menu.
    fn handle(&mut self, event: Event, nav: Option<Nav>, shared: &mut Shared) -> Option<Goto>;

    /// The last chance to leave before a frame in which `real` time has passed.
    fn before_frame(&mut self, _real: Duration, _shared: &mut Shared) -> Option<Goto> {
        None
    }

    fn frame(&mut self, real: Duration, shared: &mut Shared, scene: &mut Scene) -> Shown;

    /// Whether only an event can change the picture, so that the game may sleep until one comes.
    fn is_still(&self) -> bool {
        false
    }

    /// Whether the paddles obey.
    fn is_playing(&self) -> bool {
        false
    }

    /// Whether the screen has its own use for the function keys and M.
    fn owns_keyboard(&self) -> bool {
        false
    }

    fn frame_cap(&self, shared: &Shared) -> FrameCap {
        shared.store.settings.frame_cap
    }
}
