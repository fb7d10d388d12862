//! A picture as a list of quads.

use super::{Color, font, palette};
use crate::game::math::{COURT, Rect, Vec2, vec2};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quad {
    pub area: Rect,
    /// The part of the font's atlas to stretch over it.
    pub source: Rect,
    pub color: Color,
}

pub struct Scene {
    /// The extent of the picture, in its own units.
    pub bounds: Rect,
    /// Whether to draw at the window's resolution instead of one pixel a unit.
    pub smooth: bool,
    /// How much larger than usual captions and notices are drawn, in a picture that is shown small.
    pub text_scale: f32,
    pub quads: Vec<Quad>,
    /// The index of the first quad of the ball and the paddles, which no caption may cover.
    foreground: Option<usize>,
}

impl Scene {
    /// Room for more quads than any frame of play has, so that no such frame allocates.
    pub const USUAL_QUADS: usize = 1024;

    pub fn new() -> Self {
        let quads = Vec::with_capacity(Self::USUAL_QUADS);
        Self { bounds: COURT, smooth: false, text_scale: 1.0, quads, foreground: None }
    }

    /// Starts an empty picture the size of the court.
    pub fn clear(&mut self, smooth: bool) {
        self.quads.clear();
        self.bounds = COURT;
        self.smooth = smooth;
        self.text_scale = 1.0;
        self.foreground = None;
    }

    /// Draws with the corner of `area` as the origin, and lets nothing reach outside it.
    pub fn within(&mut self, area: Rect, draw: impl FnOnce(&mut Self)) {
        let first = self.quads.len();
        draw(self);
        for quad in &mut self.quads[first..] {
            quad.area = quad.area.moved(vec2(area.x, area.y)).cut_to(area);
        }
    }

    /// Draws `scale` times as large, with `origin` as the origin.
    pub fn magnified(&mut self, origin: Vec2, scale: f32, draw: impl FnOnce(&mut Self)) {
        let first = self.quads.len();
        let text_scale = std::mem::replace(&mut self.text_scale, 1.0);
        draw(self);
        self.text_scale = text_scale;
        for quad in &mut self.quads[first..] {
            let Rect { x, y, width, height } = quad.area;
            quad.area =
                Rect::new(x * scale, y * scale, width * scale, height * scale).moved(origin);
        }
    }

    pub fn begin_foreground(&mut self) {
        self.foreground = Some(self.quads.len());
    }

    /// Draws beneath the foreground, or on top of a picture that has none.
    pub fn behind_foreground(&mut self, draw: impl FnOnce(&mut Self)) {
        let end = self.quads.len();
        draw(self);
        let added = self.quads.len() - end;
        if let Some(first) = &mut self.foreground {
            self.quads[*first..].rotate_right(added);
            *first += added;
        }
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

    /// Fades everything drawn so far towards the background. This is cheaper than a translucent
    /// quad over the window.
    pub fn dim(&mut self, brightness: f32) {
        for quad in &mut self.quads {
            quad.color = palette::BACKGROUND.mixed(quad.color, brightness);
        }
    }
}
