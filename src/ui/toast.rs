//! Short notices along the foot of any screen.

use crate::math::{Rect, vec2};
use crate::scene::palette::{ACCENT, PANEL};
use crate::scene::{Pen, Scene};
use std::fmt::{Display, Write};
use std::time::Duration;

#[derive(Default)]
pub struct Toast {
    /// One notice a line.
    text: String,
    time_left: Duration,
}

impl Toast {
    pub fn show(&mut self, seconds: u64, text: impl Display) {
        self.text.clear();
        write!(self.text, "{text}").expect("a string takes any text");
        self.time_left = Duration::from_secs(seconds);
    }

    pub fn is_showing(&self) -> bool {
        !self.time_left.is_zero()
    }

    pub fn frame(&mut self, real: Duration, scene: &mut Scene) {
        self.time_left = self.time_left.saturating_sub(real);
        if !self.is_showing() {
            return;
        }
        for (row, line) in self.text.lines().rev().enumerate() {
            let centre = vec2(scene.size.x / 2.0, scene.size.y - 6.0 - 12.0 * row as f32);
            scene.fill(Rect::around(centre, vec2(scene.size.x, 12.0)), PANEL);
            scene.text(centre.x, centre.y - 4.0, Pen::centre(ACCENT), line);
        }
    }
}
