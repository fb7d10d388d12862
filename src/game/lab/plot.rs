//! The plot of a whole capture, with its hitches marked and a cursor at the present.

use super::frame_list::{FrameList, PLOT_COLUMNS, PlotColumn};
use super::view::LANES_END;
use crate::game::math::Rect;
use crate::game::render::palette::{ACCENT, BRIGHT, DIM, LINE, PANEL, RED};
use crate::game::render::{Pen, Scene};
use std::time::Duration;

pub const AREA: Rect = Rect::new(6.0, LANES_END + 11.0, PLOT_COLUMNS as f32, 29.0);
/// The plot's top is this far above the median frame, so that even frames do not fill it and one
/// huge frame cannot flatten it.
const HEADROOM_MS: (f64, f64) = (10.0, 100.0);

/// `frame_ms` is how long the frame on show took.
pub fn draw(scene: &mut Scene, capture: &FrameList, now: Duration, frame_ms: f64) {
    let (least_ms, most_ms) = HEADROOM_MS;
    let top_ms = capture.worst_ms.clamp(capture.median_ms + least_ms, capture.median_ms + most_ms);
    scene.fill(AREA, PANEL);
    for (column, &PlotColumn { longest_ms, has_a_hitch }) in capture.columns.iter().enumerate() {
        let height = (longest_ms / top_ms).min(1.0) as f32 * AREA.height;
        let color = if has_a_hitch { RED } else { LINE };
        scene.fill(Rect::new(AREA.x + column as f32, AREA.bottom() - height, 1.0, height), color);
    }
    let fraction = now.div_duration_f32(capture.length()).min(1.0);
    scene.fill(Rect { x: AREA.x + fraction * (AREA.width - 1.0), width: 1.0, ..AREA }, ACCENT);

    let (y, seconds) = (LANES_END + 1.0, now.min(capture.length()).as_secs_f64());
    let (hitches, worst_ms) = (capture.hitch_starts.len(), capture.worst_ms);
    let key = format_args!(
        "Frame times. Drag, or press ▴ ▾. Hitches, in red: {hitches}. Worst: {worst_ms:.1} ms."
    );
    scene.text(AREA.x, y, Pen::left(DIM), key);
    scene.text(
        AREA.right(),
        y,
        Pen::right(BRIGHT),
        format_args!("{frame_ms:.1} ms at {seconds:.2} s"),
    );
}
