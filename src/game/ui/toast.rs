//! One-line notices along the top of any screen.

use crate::game::math::{Rect, WIDTH};
use crate::game::render::font::FONT;
use crate::game::render::palette::{ACCENT, PANEL};
use crate::game::render::{Pen, Scene, shorten_text};
use crate::game::view::layout::NOTICE_HEIGHT;
use std::fmt::{Display, Write};
use std::time::Duration;

const BRIEF: Duration = Duration::from_secs(2);
const LONG: Duration = Duration::from_secs(8);
const MAX_WIDTH: f32 = WIDTH - 8.0;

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

    /// The text may be a path or a system's message: too long, or with characters that the font
    /// lacks.
    pub fn show_long(&mut self, text: impl Display) {
        let drawable = |it: char| if it == ' ' || FONT.glyph(it).is_some() { it } else { '?' };
        let text: String = text.to_string().chars().map(drawable).collect();
        self.text = shorten_text(&text, MAX_WIDTH);
        self.time_left = LONG;
    }

    pub fn is_showing(&self) -> bool {
        !self.time_left.is_zero()
    }

    /// Lets time pass, and shows each of `problems` once, one after another.
    pub fn update(&mut self, delta: Duration, problems: &[String]) {
        self.time_left = self.time_left.saturating_sub(delta);
        if let Some(problem) = problems.get(self.problems_shown).filter(|_| !self.is_showing()) {
            self.show_long(problem);
            self.problems_shown += 1;
        }
    }

    /// Most screens keep their top line free for a notice. With `needs_room`, the picture grows
    /// upwards instead.
    pub fn draw(&self, scene: &mut Scene, needs_room: bool) {
        if !self.is_showing() {
            return;
        }
        let scale = scene.text_scale;
        let mut strip = Rect { height: NOTICE_HEIGHT * scale, ..scene.bounds };
        if needs_room {
            strip.y -= strip.height;
            scene.bounds = scene.bounds.joined(strip);
        }
        scene.fill(strip, PANEL);
        let pen = Pen::centre(ACCENT).scaled(scale);
        scene.text(strip.centre().x, strip.y + 2.0 * scale, pen, &self.text);
    }
}
