//! The lesson's last two pages, which have no lanes: the whole loop, and a verdict on the article.

use super::listing::Listing;
use super::pages::WHOLE_LOOP;
use super::{BODY, LEFT, draw_heading};
use crate::game::math::Rect;
use crate::game::render::palette::{ACCENT, BRIGHT, GREEN, RED};
use crate::game::render::{Color, Pen, Scene};

const CLAMP: &str = "The two repairs are green. The last two green lines are a clamp: if five \
    ticks were too few, they stop the ball at the latest tick.";

const VERDICT: [(Color, &str, &str); 4] = [
    (
        GREEN,
        "Right",
        "Fixed ticks, at most five a frame, and a draw that fills the time between \
        them. This game is built on that.",
    ),
    (
        RED,
        "Slip 1",
        "The interpolation divides by 5, not by the tick's 20 ms, so the ball judders and lags.",
    ),
    (RED, "Slip 2", "Nothing limits the time owed, so a stall ends in fast-forward."),
    (
        ACCENT,
        "Names",
        "Its NextTick is our next_tick, its LoopsPassed our ticks, and its \
        Interpolation our interpolation.",
    ),
];

pub fn draw_whole_loop(scene: &mut Scene) {
    draw_heading(scene, "The whole loop");
    let lines = WHOLE_LOOP.iter().flat_map(|&(lines, is_a_repair)| {
        lines.iter().map(move |line| (line.to_string(), if is_a_repair { GREEN } else { BRIGHT }))
    });
    let listing = Listing(lines.collect());
    let panel = Rect { y: 30.0, height: listing.height(), ..BODY };
    listing.draw(scene, panel);
    scene.paragraph(LEFT, panel.bottom() + 10.0, BODY.width, Pen::left(BRIGHT), CLAMP);
    let source = "The whole program is docs/repaired_loop.c, in tickpong's source.";
    scene.text(LEFT, panel.bottom() + 38.0, Pen::left(ACCENT), source);
}

pub fn draw_verdict(scene: &mut Scene) {
    const INDENT: f32 = 38.0;
    draw_heading(scene, "Our verdict on the article");
    for (row, (color, name, text)) in VERDICT.into_iter().enumerate() {
        let y = 32.0 + 28.0 * row as f32;
        scene.text(LEFT, y, Pen::left(color), name);
        scene.paragraph(LEFT + INDENT, y, BODY.width - INDENT, Pen::left(BRIGHT), text);
    }
}
