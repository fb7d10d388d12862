//! The article's formula and the repaired one, as C, and their working with this frame's numbers.

use super::view::LANES_END;
use crate::game::analysis::REPAIRED_FORMULA;
use crate::game::render::palette::{BRIGHT, DIM};
use crate::game::render::{Pen, Scene};
use crate::game::timing::{DryRun, Loop};
use crate::game::view::loop_label::color_of;

const PRINTED_FORMULA: &str = "(float)(now + 5 - next_tick) / 5";

const ARTICLE: &str = "Jesse's GLUT loop exactly as printed, slips and all.";
const PORT: &str = "The same, but it divides by the tick's length, and drops a long stall.";

/// Only the formula of the `selected` lane's loop gets its numbers.
pub fn draw(scene: &mut Scene, [article, port]: &[DryRun; 2], selected: Loop) {
    let rows = [(article, ARTICLE, article_formula(article)), (port, PORT, port_formula(port))];
    for (index, (run, meaning, [formula, numbers])) in rows.into_iter().enumerate() {
        let y = LANES_END + 2.0 + 23.0 * index as f32;
        scene.text(6.0, y, Pen::left(color_of(run.timing)), run.timing.kind.name());
        scene.text(72.0, y, Pen::left(DIM), meaning);
        scene.text(72.0, y + 10.0, Pen::left(DIM), formula);
        if run.timing.kind == selected {
            scene.text(304.0, y + 10.0, Pen::left(BRIGHT), numbers);
        }
    }
}

/// The article's formula, and its working with this frame's numbers.
pub fn article_formula(run: &DryRun) -> [String; 2] {
    let frame = run.last.unwrap_or_default();
    let (now, next) = (frame.now.as_millis(), run.runner.next_tick);
    let numbers = format!("= ({now} + 5 - {next}) / 5 = {:.2}", frame.alpha);
    [PRINTED_FORMULA.into(), numbers]
}

/// The formula of `docs/repaired_loop.c`, on the port's ticks. The port's own value differs from it
/// by at most a millisecond's worth, as `docs/loop.md` explains.
pub fn port_formula(run: &DryRun) -> [String; 2] {
    let now = run.last.unwrap_or_default().now.as_millis() as i64;
    let (next, tick) = (run.runner.next_tick, run.timing.tick_settings.tick_ms());
    let value = (now + tick - next) as f64 / tick as f64;
    let result = if value > 1.0 { ", held to 1".into() } else { format!(" = {value:.2}") };
    [REPAIRED_FORMULA.into(), format!("= ({now} + {tick} - {next}) / {tick}{result}")]
}
