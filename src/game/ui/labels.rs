//! The names of keys on the user's own keyboard layout.

use crate::game::input::Key;
use crate::game::render::font::FONT;
use derive_more::Display;

pub struct Labels([Option<char>; 256]);

impl Labels {
    pub const US: Self = Self([None; 256]);

    /// A character that the font lacks leaves the key with its US name.
    pub fn set(&mut self, key: Key, character: char) {
        let character = character.to_ascii_uppercase();
        self.0[usize::from(key.0)] = FONT.glyph(character).map(|_| character);
    }

    /// Whether the user's layout gives `key` this name.
    pub fn is_called(&self, key: Key, name: &str) -> bool {
        match self.of(key) {
            Label::Character(character) => name.chars().eq([character]),
            Label::Name(own) => own == name,
        }
    }

    pub fn of(&self, key: Key) -> Label {
        let name = Label::Name(key.name().unwrap_or_default());
        self.0[usize::from(key.0)].map_or(name, Label::Character)
    }
}

#[derive(Display)]
pub enum Label {
    Character(char),
    Name(&'static str),
}
