//! Short notices along the foot of any screen.

use crate::math::Rect;
use crate::scene::palette::{ACCENT, PANEL};
use crate::scene::{Pen, Scene};
use std::fmt::{Display, Write};
use std::time::Duration;

const BRIEF: Duration = Duration::from_secs(2);
const LONG: Duration = Duration::from_secs(8);
const HEIGHT: f32 = 12.0;

#[derive(Default)]
pub struct Toast {
    text: String,
    time_left: Duration,
    problems_told: usize,
}

impl Toast {
    pub fn show(&mut self, text: impl Display) {
        self.text.clear();
        write!(self.text, "{text}").expect("a string takes any text");
        self.time_left = BRIEF;
    }

    pub fn is_showing(&self) -> bool {
        !self.time_left.is_zero()
    }

    /// Each of the `problems` is told once, in its turn.
    pub fn update(&mut self, passed: Duration, problems: &[String]) {
        self.time_left = self.time_left.saturating_sub(passed);
        if let Some(problem) = problems.get(self.problems_told).filter(|_| !self.is_showing()) {
            self.show(problem);
            self.time_left = LONG;
            self.problems_told += 1;
        }
    }

    pub fn draw(&self, scene: &mut Scene) {
        if self.is_showing() {
            let strip = Rect { y: scene.bounds.bottom() - HEIGHT, height: HEIGHT, ..scene.bounds };
            scene.fill(strip, PANEL);
            scene.text(strip.centre().x, strip.y + 2.0, Pen::centre(ACCENT), &self.text);
        }
    }
}
