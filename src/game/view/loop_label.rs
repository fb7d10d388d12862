//! The frame around each of two courts, with its loop's name and one figure.

use super::figure::Figure;
use crate::game::math::{Rect, vec2};
use crate::game::render::palette::{ACCENT, BLUE, BRIGHT, DIM, GREEN, PANEL, RED};
use crate::game::render::{Color, Pen, Scene};
use crate::game::timing::{Between, History, Loop, Timing};

const FRAME_THICKNESS: f32 = 2.0;
const PADDING: f32 = 10.0;
const FIGURE_SCALE: f32 = 2.0;

pub fn color_of(timing: Timing) -> Color {
    match timing.kind {
        Loop::Naive => BRIGHT,
        _ if matches!(timing.between(), Between::Hold | Between::Extrapolate) => ACCENT,
        Loop::Article => RED,
        Loop::Port => GREEN,
        Loop::Accumulator => BLUE,
    }
}

/// The height of the label beneath a court.
pub const fn height(text_scale: f32) -> f32 {
    20.0 + 16.0 * text_scale
}

/// The frame around a court and its label, with no text.
pub fn draw_frame(scene: &mut Scene, court: Rect, timing: Timing) {
    let label = Rect { y: court.bottom(), height: height(scene.text_scale), ..court };
    let frame = court.joined(label).grown(vec2(FRAME_THICKNESS, FRAME_THICKNESS));
    scene.fill(label, PANEL);
    scene.outline(frame, FRAME_THICKNESS, PANEL.mixed(color_of(timing), 0.6));
}

/// The frame, and in its label the loop's name on the left and its figure on the right.
pub fn draw(scene: &mut Scene, court: Rect, history: &History) {
    let (timing, figure) = (history.timing, Figure::of(history, &history.stats()));
    draw_frame(scene, court, timing);

    let (small, large) = (scene.text_scale, scene.text_scale + 1.0);
    let (left, right) = (court.x + PADDING, court.right() - PADDING);
    let first_line = court.bottom() + 5.0;
    let second_line = first_line + 9.0 * large;
    let name_pen = Pen::left(color_of(timing)).scaled(large);
    let name_end = scene.text(left, first_line, name_pen, timing.kind.name());
    scene.text(left, second_line, Pen::left(DIM).scaled(small), timing.between().name());

    let y = court.bottom() + height(small) / 2.0 - 4.0 * FIGURE_SCALE;
    let (room, pen) = (right - name_end - PADDING, Pen::right(BRIGHT).scaled(FIGURE_SCALE));
    if figure.is_measured() {
        scene.fitted_text(right, y, room, pen, format_args!("{figure} {}", figure.name()));
    }
}
