//! What people do, in the game's own terms. The platform translates SDL's events into these.

mod controls;
mod hotkeys;
mod key;

pub use controls::Controls;
pub use hotkeys::Action;
pub use key::{Bindings, Key};

use crate::math::Vec2;

/// Gamepads are numbered below this, and keep their numbers when replugged.
pub const MAX_PADS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    KeyDown(Stroke),
    KeyUp(Key),
    /// The character that the user's layout puts on a key.
    KeyLabel(Key, char),
    /// The pointer moved here, in the scene's units.
    Pointer(Vec2),
    /// `again` marks the later clicks of a double click.
    Click {
        at: Vec2,
        again: bool,
    },
    RightClick,
    PadDown(usize, Button),
    PadUp(usize, Button),
    /// A pad's left stick, from -1 to 1 on each axis, with the dead zone taken out.
    Stick(usize, Vec2),
    Unplugged(usize),
    /// The window lost the focus, or was minimised.
    Away,
}

/// A key as it goes down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub place: Key,
    pub alt: bool,
}

#[cfg(test)]
impl Event {
    pub const fn key(key: Key) -> Self {
        Self::KeyDown(Stroke { place: key, alt: false })
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    Start,
}
