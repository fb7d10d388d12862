//! The lesson's last two pages, which have no lanes: the whole loop, and a verdict on the article.

use super::listing::Listing;
use super::pages::WHOLE_LOOP;
use super::{BODY, LEFT, draw_heading};
use crate::game::math::Rect;
use crate::game::render::palette::{ACCENT, BRIGHT, GREEN, RED};
use crate::game::render::{Color, Pen, Scene};

const NOTES: &str = "The two repairs are green. Keep the cast to float, or C gives only 0 or 1. \
    The last two green lines are a clamp: if five ticks were too few, they stop the ball at the \
    latest tick. This C only blends, so its paddle would answer a tick later than this game's.";

pub const VERDICT: [(Color, &str, &str); 3] = [
    (
        GREEN,
        "Right",
        "Fixed ticks, at most five a frame, and a draw that fills the time between \
        them. This game is built on that.",
    ),
    (
        RED,
        "Slip 1",
        "The interpolation divides by 5, not by the tick's 20 ms, so the ball judders. A value \
        below 0 draws the past, so the picture is also about 27 ms older.",
    ),
    (RED, "Slip 2", "Nothing limits the time owed, so a stall ends in fast-forward."),
];

pub fn draw_whole_loop(scene: &mut Scene) {
    draw_heading(scene, "The whole loop");
    let lines = WHOLE_LOOP.iter().flat_map(|&(lines, is_a_repair)| {
        lines.iter().map(move |line| (line.to_string(), if is_a_repair { GREEN } else { BRIGHT }))
    });
    let listing = Listing(lines.collect());
    let panel = Rect { y: 30.0, height: listing.height(), ..BODY };
    listing.draw(scene, panel);
    scene.paragraph(LEFT, panel.bottom() + 10.0, BODY.width, Pen::left(BRIGHT), NOTES);
    let source = "The whole program is docs/repaired_loop.c, in tickpong's source.";
    scene.text(LEFT, panel.bottom() + 56.0, Pen::left(ACCENT), source);
}

pub fn draw_verdict(scene: &mut Scene) {
    const INDENT: f32 = 38.0;
    draw_heading(scene, "Our verdict on the article");
    for (row, (color, name, text)) in VERDICT.into_iter().enumerate() {
        let y = 34.0 + 36.0 * row as f32;
        scene.text(LEFT, y, Pen::left(color), name);
        scene.paragraph(LEFT + INDENT, y, BODY.width - INDENT, Pen::left(BRIGHT), text);
    }
}
