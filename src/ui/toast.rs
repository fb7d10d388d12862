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
    problems_shown: usize,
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

    /// Lets time pass, and shows each of `problems` once, one after another.
    pub fn update(&mut self, delta: Duration, problems: &[String]) {
        self.time_left = self.time_left.saturating_sub(delta);
        if let Some(problem) = problems.get(self.problems_shown).filter(|_| !self.is_showing()) {
            self.show(problem);
            self.time_left = LONG;
            self.problems_shown += 1;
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
