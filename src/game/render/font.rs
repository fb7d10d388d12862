//! The bitmap font, and the one texture that everything is drawn from.
//!
//! `assets/font.txt` is blocks with a blank line between. A block's first line lists characters,
//! and the lines below draw them, `#` for ink. The full-width digits are the scoreboard's, and
//! the other full-width characters are the fixed-width face's.

use crate::game::math::Rect;
use std::collections::HashMap;
use std::sync::LazyLock;

/// Seven rows stand on the baseline, and two hang below it.
const ROWS: usize = 9;
pub const ATLAS_WIDTH: usize = 1024;
/// Every glyph has a clear border one texel wide, which soft edges fade into.
pub const ATLAS_HEIGHT: usize = ROWS + 2;
/// One inked texel, stretched for plain rectangles. It is near the origin, where floats are
/// most precise.
pub const SOLID: Rect = Rect::new(1.0, 1.0, 1.0, 1.0);

/// From an ASCII character to its full-width form in Unicode.
const TO_FULL_WIDTH: u32 = 'ａ' as u32 - 'a' as u32;

pub static FONT: LazyLock<Font> = LazyLock::new(|| {
    Font::parse(include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/font.txt")))
});

pub struct Font {
    /// One byte of coverage a texel, top row first.
    pub atlas: Vec<u8>,
    glyphs: HashMap<char, Rect>,
}

impl Font {
    fn parse(art: &str) -> Self {
        let mut font = Self { atlas: vec![0; ATLAS_WIDTH * ATLAS_HEIGHT], glyphs: HashMap::new() };
        font.atlas[ATLAS_WIDTH + 1] = u8::MAX;
        let mut left = 3;
        let lines: Vec<Vec<&str>> = art.lines().map(|it| it.split_whitespace().collect()).collect();
        for block in lines.split(Vec::is_empty) {
            let (names, rows) = (block[0].concat(), &block[1..]);
            for (column, name) in names.chars().enumerate() {
                for (y, row) in rows.iter().enumerate() {
                    for (x, _) in row[column].match_indices('#') {
                        font.atlas[(y + 1) * ATLAS_WIDTH + left + x] = u8::MAX;
                    }
                }
                let width = rows[0][column].len();
                font.glyphs.insert(name, Rect::new(left as f32, 1.0, width as f32, ROWS as f32));
                left += width + 1;
            }
        }
        font
    }

    /// The character that a part of the atlas shows, in either face.
    #[cfg(test)]
    pub fn character_at(&self, source: Rect) -> Option<char> {
        let (&character, _) = self.glyphs.iter().find(|(_, glyph)| **glyph == source)?;
        match character {
            '！'..='～' if !character.is_numeric() => {
                char::from_u32(u32::from(character) - TO_FULL_WIDTH)
            }
            _ => Some(character),
        }
    }

    /// Where a character of the fixed-width face is in the atlas. That face has wider lower-case
    /// letters and operators, and shares the rest.
    pub fn fixed_width_glyph(&self, character: char) -> Option<Rect> {
        let wide = char::from_u32(u32::from(character) + TO_FULL_WIDTH);
        let wide = wide.filter(|_| !character.is_ascii_digit());
        wide.and_then(|wide| self.glyph(wide)).or_else(|| self.glyph(character))
    }

    /// Where a character is in the atlas.
    pub fn glyph(&self, character: char) -> Option<Rect> {
        self.glyphs.get(&character).copied()
    }
}
