//! Text, formatted straight into quads so that no string is allocated.

use super::font::FONT;
use super::{Color, Quad, Scene};
use crate::game::math::{Rect, vec2};
use std::fmt::{self, Display, Write};

pub const LINE_HEIGHT: f32 = 10.0;
const SPACE_WIDTH: f32 = 3.0;
/// The width of the widest glyph. In the fixed-width face, every character has this much room.
const CELL_WIDTH: f32 = 5.0;

/// A text style: a colour, a size, and an alignment.
#[derive(Clone, Copy)]
pub struct Pen {
    color: Color,
    scale: f32,
    /// The fraction of the text's width that lies left of `x`.
    anchor: f32,
}

impl Pen {
    pub const fn left(color: Color) -> Self {
        Self { color, scale: 1.0, anchor: 0.0 }
    }

    pub const fn centre(color: Color) -> Self {
        Self { anchor: 0.5, ..Self::left(color) }
    }

    pub const fn right(color: Color) -> Self {
        Self { anchor: 1.0, ..Self::left(color) }
    }

    pub const fn scaled(self, scale: f32) -> Self {
        Self { scale, ..self }
    }
}

impl Scene {
    /// Writes one line with the top of its capitals at `y`, and returns where it ends.
    pub fn text(&mut self, x: f32, y: f32, pen: Pen, text: impl Display) -> f32 {
        let first = self.quads.len();
        let end = self.lay_out(x, y, f32::INFINITY, pen, text);
        let shift = ((end - x) * pen.anchor).round();
        self.shift(first, -shift);
        end - shift
    }

    /// Writes one line, smaller than `pen` asks if it would otherwise be wider than `width`.
    pub fn fitted_text(&mut self, x: f32, y: f32, width: f32, pen: Pen, text: impl Display) {
        let first = self.quads.len();
        let end = self.text(x, y, pen, &text);
        let drawn_width = self.quads.get(first).map_or(0.0, |quad| end - quad.area.x);
        if drawn_width > width {
            self.quads.truncate(first);
            self.text(x, y, pen.scaled(pen.scale * width / drawn_width), text);
        }
    }

    /// Writes text in lines no wider than `width`. They are aligned on the left.
    pub fn paragraph(&mut self, x: f32, y: f32, width: f32, pen: Pen, text: impl Display) {
        self.lay_out(x, y, width, pen, text);
    }

    /// Writes one line in the fixed-width face, aligned on the left.
    pub fn code(&mut self, x: f32, y: f32, Pen { color, scale, .. }: Pen, text: &str) {
        for (column, character) in text.chars().enumerate() {
            let Some(source) = FONT.fixed_width_glyph(character) else { continue };
            let cell = column as f32 * (CELL_WIDTH + 1.0);
            let indent = ((CELL_WIDTH - source.width) / 2.0).floor();
            let left = x + (cell + indent) * scale;
            let area = Rect::new(left, y, source.width * scale, source.height * scale);
            self.quads.push(Quad { area, source, color });
        }
    }

    /// Adds the quads of left-aligned text, and returns where its last line ends.
    fn lay_out(&mut self, x: f32, y: f32, width: f32, pen: Pen, text: impl Display) -> f32 {
        let word = self.quads.len();
        let mut cursor = Cursor { quads: &mut self.quads, pen, x, y, left: x, width, word };
        write!(cursor, "{text}").expect("laying out text cannot fail");
        cursor.x - pen.scale
    }

    /// Moves the quads from `first` on sideways, once their width is known.
    pub fn shift(&mut self, first: usize, by: f32) {
        for quad in &mut self.quads[first..] {
            quad.area.x += by;
        }
    }
}

/// Replaces the middle of `text` with dots, if that is needed to make it no wider than `width`.
/// The end gets more room than the start, since a file's name and an error's cause stand there.
pub fn shorten_text(text: &str, width: f32) -> String {
    const DOTS: &str = "...";
    let width_of = |text: &str| text.chars().map(advance).sum::<f32>();
    if width_of(text) <= width {
        return text.into();
    }
    let room = width - width_of(DOTS);
    let starts = text.char_indices().map(|(index, _)| &text[..index]);
    let start = starts.take_while(|start| width_of(start) <= room / 3.0).last().unwrap_or_default();
    let ends = text.char_indices().rev().map(|(index, _)| &text[index..]);
    let end = ends.take_while(|end| width_of(end) <= room - width_of(start)).last();
    [start, DOTS, end.unwrap_or_default()].concat()
}

/// How far a character moves the pen.
fn advance(character: char) -> f32 {
    FONT.glyph(character).map_or(SPACE_WIDTH, |glyph| glyph.width + 1.0)
}

struct Cursor<'a> {
    quads: &'a mut Vec<Quad>,
    pen: Pen,
    x: f32,
    y: f32,
    left: f32,
    width: f32,
    /// The index of the first quad of the word that is being written.
    word: usize,
}

impl Cursor<'_> {
    fn move_word_to_next_line(&mut self) {
        let by = vec2(self.left - self.quads[self.word].area.x, LINE_HEIGHT * self.pen.scale);
        self.quads[self.word..].iter_mut().for_each(|quad| quad.area = quad.area.moved(by));
        (self.x, self.y) = (self.x + by.x, self.y + by.y);
    }
}

impl Write for Cursor<'_> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        let Pen { color, scale, .. } = self.pen;
        for character in text.chars() {
            let Some(source) = FONT.glyph(character) else {
                debug_assert_eq!(character, ' ', "the font lacks a character");
                self.x += SPACE_WIDTH * scale;
                self.word = self.quads.len();
                continue;
            };
            let area = Rect::new(self.x, self.y, source.width * scale, source.height * scale);
            self.quads.push(Quad { area, source, color });
            self.x = area.right() + scale;
            if area.right() > self.left + self.width && self.quads[self.word].area.x > self.left {
                self.move_word_to_next_line();
            }
        }
        Ok(())
    }
}

#[cfg(test)]
impl Scene {
    /// Every character that is drawn, in order. Spaces draw nothing.
    pub fn writing(&self) -> String {
        self.quads.iter().filter_map(|quad| FONT.character_at(quad.source)).collect()
    }

    /// The top left of the first letter of `text`, and where its last letter ends.
    pub fn place_of(&self, text: &str) -> Option<[f32; 3]> {
        let wanted: Vec<_> = text.chars().filter_map(|it| FONT.glyph(it)).collect();
        let is_it = |run: &&[Quad]| run.iter().map(|quad| quad.source).eq(wanted.iter().copied());
        let run = self.quads.windows(wanted.len()).find(is_it)?;
        Some([run[0].area.x, run[0].area.y, run[run.len() - 1].area.right()])
    }

    pub fn says(&self, text: &str) -> bool {
        self.writing().contains(&text.replace(' ', ""))
    }
}
