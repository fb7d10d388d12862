//! A picture as a list of quads. Nothing here touches OpenGL.

pub mod court;
pub mod font;
mod letterbox;
pub mod palette;
mod text;

pub use letterbox::Letterbox;
pub use palette::Color;
pub use text::Pen;

use crate::math::{HEIGHT, Rect, Vec2, WIDTH, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub area: Rect,
    /// The part of the font's atlas to stretch over it.
    pub source: Rect,
    pub color: Color,
}

pub struct Scene {
    /// The extent of the picture in its own units, always 4:3.
    pub size: Vec2,
    /// Whether to draw at the window's resolution instead of one pixel a unit.
    pub smooth: bool,
    pub quads: Vec<Quad>,
}

impl Scene {
    /// More than any frame of play has, so that none allocates.
    pub const USUAL_QUADS: usize = 1024;

    pub fn new() -> Self {
        let quads = Vec::with_capacity(Self::USUAL_QUADS);
        Self { size: vec2(WIDTH, HEIGHT), smooth: false, quads }
    }

    /// Starts an empty picture the size of the court.
    pub fn clear(&mut self, smooth: bool) {
        self.quads.clear();
        (self.size, self.smooth) = (vec2(WIDTH, HEIGHT), smooth);
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        self.quads.push(Quad { area, source: font::SOLID, color });
    }

    /// A line of the given thickness just inside the rectangle's edge.
    pub fn outline(&mut self, area: Rect, thickness: f32, color: Color) {
        self.fill(Rect { height: thickness, ..area }, color);
        self.fill(Rect { y: area.bottom() - thickness, height: thickness, ..area }, color);
        self.fill(Rect { width: thickness, ..area }, color);
        self.fill(Rect { x: area.right() - thickness, width: thickness, ..area }, color);
    }

    /// A backing for text that has to be read over the court.
    pub fn panel(&mut self, area: Rect) {
        self.fill(area, palette::PANEL);
        self.outline(area, 1.0, palette::LINE);
    }

    /// Pushes everything drawn so far into the background. Cheaper than a veil over every pixel.
    pub fn dim(&mut self, strength: f32) {
        for quad in &mut self.quads {
            quad.color = palette::BACKGROUND.mixed(quad.color, strength);
        }
    }
}
