//! The game's own input events. `platform` translates SDL's events into these.

mod controls;
mod gamepads;
mod hotkeys;
mod key;
mod stick;

pub use controls::Controls;
pub use gamepads::{Axis, Gamepads};
pub use hotkeys::Action;
pub use key::{Bindings, Key};

use crate::game::math::Vec2;

/// Gamepads are numbered below this, and keep their numbers when replugged.
pub const MAX_PADS: usize = 8;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Event {
    KeyDown(KeyPress),
    /// A key that is held repeats. So does the arrow key of a direction that a pad holds.
    KeyRepeat(KeyPress),
    KeyUp(Key),
    /// The character that the user's layout puts on a key.
    KeyLabel(Key, char),
    /// The pointer moved here, in the scene's units.
    Pointer(Vec2),
    /// The left button went down. Only the later clicks of a double click are marked.
    Click {
        at: Vec2,
        is_double_click: bool,
    },
    /// The left button came up.
    LeftButtonUp,
    RightClick,
    /// The wheel turned by this many notches. Positive is away from the user.
    Wheel(isize),
    PadDown(usize, Button),
    PadUp(usize, Button),
    /// A pad's left stick was pushed to here: from -1 to 1 on each axis, without the dead zone.
    Stick(usize, Vec2),
    /// The stick moved to here, but was not pushed: it was adjusted or let go, or it trembles.
    StickShift(usize, Vec2),
    Unplugged(usize),
    /// The window lost the focus, or was minimised.
    FocusLost,
}

/// A key press.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct KeyPress {
    /// The key's position on the keyboard. Paddles are bound to this.
    pub physical: Key,
    /// What the user's layout calls the key, as the US key of the same name. Hotkeys and menus use
    /// this.
    pub logical: Option<Key>,
    /// Whether each of `Key::MODIFIERS` is down.
    pub modifiers: [bool; 8],
}

impl KeyPress {
    pub const fn of(key: Key) -> Self {
        Self { physical: key, logical: Some(key), modifiers: [false; 8] }
    }

    /// The modifiers that are down. One that is bound to a paddle does not count.
    fn modifiers(self, bindings: &Bindings) -> impl Iterator<Item = Key> {
        let held = Key::MODIFIERS.into_iter().zip(self.modifiers).filter(|(_, is_down)| *is_down);
        held.map(|(key, _)| key).filter(|key| bindings.action(*key).is_none())
    }

    /// The logical key, if no modifier is down.
    pub fn plain(self, bindings: &Bindings) -> Option<Key> {
        self.logical.filter(|_| self.modifiers(bindings).next().is_none())
    }

    /// The logical key, if Alt is the only modifier down.
    pub fn with_alt(self, bindings: &Bindings) -> Option<Key> {
        let only_alt = self.modifiers(bindings).all(|key| Key::ALTS.contains(&key));
        self.logical.filter(|_| only_alt && self.plain(bindings).is_none())
    }
}

#[cfg(test)]
impl Event {
    pub const fn key(key: Key) -> Self {
        Self::KeyDown(KeyPress::of(key))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, strum::EnumCount)]
pub enum Button {
    Up,
    Down,
    Left,
    Right,
    A,
    B,
    Start,
}
