//! Keys by position, their names, and which of them move the paddles.

use crate::game::pong::Side;

/// A physical key by its USB usage number, which is also SDL's scancode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Key(pub u8);

/// Consecutive keys: the first one's number, and all their names on a US keyboard.
const NAMES: [(u8, &str); 2] = [
    (
        4,
        "A B C D E F G H I J K L M N O P Q R S T U V W X Y Z 1 2 3 4 5 6 7 8 9 0 Enter Esc \
         Backspace Tab Space Minus Equals LeftBracket RightBracket Backslash Hash Semicolon \
         Apostrophe Grave Comma Period Slash CapsLock F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12 \
         PrintScreen ScrollLock Pause Insert Home PageUp Delete End PageDown Right Left Down Up \
         NumLock NumDivide NumMultiply NumMinus NumPlus NumEnter Num1 Num2 Num3 Num4 Num5 Num6 \
         Num7 Num8 Num9 Num0 NumPeriod Less Menu",
    ),
    (224, "LeftCtrl LeftShift LeftAlt LeftSuper RightCtrl RightShift RightAlt RightSuper"),
];

impl Key {
    pub const A: Self = Self(4);
    pub const B: Self = Self(5);
    pub const C: Self = Self(6);
    pub const F: Self = Self(9);
    pub const J: Self = Self(13);
    pub const K: Self = Self(14);
    pub const L: Self = Self(15);
    pub const M: Self = Self(16);
    pub const N: Self = Self(17);
    pub const P: Self = Self(19);
    pub const R: Self = Self(21);
    pub const S: Self = Self(22);
    pub const T: Self = Self(23);
    pub const W: Self = Self(26);
    pub const ENTER: Self = Self(40);
    pub const ESCAPE: Self = Self(41);
    pub const TAB: Self = Self(43);
    pub const SPACE: Self = Self(44);
    pub const F3: Self = Self(60);
    pub const F5: Self = Self(62);
    pub const F6: Self = Self(63);
    pub const F7: Self = Self(64);
    pub const F8: Self = Self(65);
    pub const F9: Self = Self(66);
    pub const F11: Self = Self(68);
    pub const F12: Self = Self(69);
    pub const HOME: Self = Self(74);
    pub const RIGHT: Self = Self(79);
    pub const LEFT: Self = Self(80);
    pub const DOWN: Self = Self(81);
    pub const UP: Self = Self(82);
    pub const NUM_ENTER: Self = Self(88);
    /// Ctrl, Shift, Alt and Super on the left, and then on the right.
    pub const MODIFIERS: [Self; 8] =
        [Self(224), Self(225), Self(226), Self(227), Self(228), Self(229), Self(230), Self(231)];
    pub const ALTS: [Self; 2] = [Self(226), Self(230)];

    /// The arrow that is printed on a key of the keypad. Any other key is itself.
    pub fn as_arrow(self) -> Self {
        match self.name() {
            Some("Num2") => Self::DOWN,
            Some("Num4") => Self::LEFT,
            Some("Num6") => Self::RIGHT,
            Some("Num8") => Self::UP,
            _ => self,
        }
    }

    /// Every key that has a name.
    pub fn named() -> impl Iterator<Item = (Self, &'static str)> {
        NAMES.into_iter().flat_map(|(first, names)| (first..).map(Self).zip(names.split(' ')))
    }

    pub fn name(self) -> Option<&'static str> {
        Self::named().find(|(key, _)| *key == self).map(|(_, name)| name)
    }

    pub fn from_name(text: &str) -> Option<Self> {
        Self::named().find(|(_, name)| name.eq_ignore_ascii_case(text)).map(|(key, _)| key)
    }
}

/// The keys for left up, left down, right up and right down.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bindings(pub [Key; 4]);

impl Bindings {
    pub const DEFAULT: Self = Self([Key::W, Key::S, Key::UP, Key::DOWN]);

    /// The paddle that `key` works, and the sign of its movement.
    pub fn action(&self, key: Key) -> Option<(Side, f32)> {
        let slot_of = |key: Key| self.0.iter().position(|bound| *bound == key);
        let slot = slot_of(key).or_else(|| slot_of(key.as_arrow()))?;
        Some((Side::BOTH[slot / 2], [-1.0, 1.0][slot % 2]))
    }

    /// Binds `key` to `slot`. If another slot has that key, the two swap keys, and that slot is
    /// returned.
    pub fn bind(&mut self, slot: usize, key: Key) -> Option<usize> {
        let owner = self.0.iter().position(|bound| *bound == key);
        match owner {
            Some(other) => self.0.swap(slot, other),
            None => self.0[slot] = key,
        }
        owner.filter(|other| *other != slot)
    }
}
