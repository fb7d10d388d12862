//! A panel of C, in the fixed-width face.

use crate::game::math::Rect;
use crate::game::render::{Color, Pen, Scene};

/// The longest line fits at this scale. It is two pixels a dot in a window of 960x720.
const SCALE: f32 = 2.0 / 3.0;
const LINE_HEIGHT: f32 = 8.0;
const MARGIN: f32 = 4.0;

/// Lines of C, each with its colour.
pub struct Listing(pub Vec<(String, Color)>);

impl Listing {
    pub fn height(&self) -> f32 {
        self.0.len() as f32 * LINE_HEIGHT + 2.0 * MARGIN - 2.0
    }

    pub fn draw(&self, scene: &mut Scene, panel: Rect) {
        scene.panel(panel);
        for (row, (line, color)) in self.0.iter().enumerate() {
            let y = panel.y + MARGIN + row as f32 * LINE_HEIGHT;
            scene.code(panel.x + MARGIN, y, Pen::left(*color).scaled(SCALE), line);
        }
    }
}
