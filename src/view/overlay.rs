//! The timing overlay.

use crate::choice::Choice;
use crate::display::{FrameCap, Refresh};
use crate::frames::Recent;
use crate::game::Snapshot;
use crate::math::Rect;
use crate::scene::palette::{GREEN, INK, LINE, PANEL, QUIET, RED};
use crate::scene::{Pen, Scene};

const FRAMES: usize = Recent::KEPT;
/// Between the left paddle and the menus.
const PANEL_AREA: Rect = Rect::new(20.0, 66.0, 68.0, 114.0);
/// One unit of height is a millisecond and a half.
const GRAPH: Rect = Rect::new(23.0, 153.0, FRAMES as f32, 24.0);
const GRAPH_MILLIS: f32 = 36.0;

pub fn draw(
    scene: &mut Scene,
    recent: &Recent,
    snapshot: &Snapshot,
    cap: FrameCap,
    refresh: Refresh,
) {
    scene.fill(PANEL_AREA, PANEL);
    let mut y = PANEL_AREA.y + 4.0;
    let mut row = |name: &str, value: std::fmt::Arguments| {
        scene.text(GRAPH.x, y, Pen::left(QUIET), name);
        scene.text(GRAPH.right(), y, Pen::right(INK), value);
        y += 9.0;
    };
    row("", format_args!("{}", snapshot.timing.kind.name()));
    row("", format_args!("{}", snapshot.timing.between().name()));
    row("cap", format_args!("{cap}"));
    match refresh.hertz {
        Some(hertz) => row("Hz", format_args!("{hertz:.2}")),
        None => row("Hz", format_args!("unknown")),
    }
    let locked = refresh.locked && !snapshot.timing.kind.reads_raw_clock();
    row("clock", format_args!("{}", if locked { "locked" } else { "raw" }));
    row("fps", format_args!("{:.1}", recent.frames.per_second()));
    row("ticks/s", format_args!("{:.0}", recent.ticks.per_second()));
    row("ticks now", format_args!("{}", snapshot.ticks));
    row("alpha", format_args!("{:.2}", snapshot.alpha));

    let height = |millis: f32| ((millis / GRAPH_MILLIS).min(1.0) * GRAPH.height).round();
    let mean = recent.intervals.iter().sum::<f32>() / FRAMES as f32;
    for (column, &millis) in recent.intervals.iter().enumerate() {
        let (x, height) = (GRAPH.x + column as f32, height(millis).max(1.0));
        let color = if millis > 1.5 * mean + 1.0 { RED } else { GREEN.faded(0.4) };
        scene.fill(Rect::new(x, GRAPH.bottom() - height, 1.0, height), color);
    }
    scene.fill(Rect { height: 1.0, ..GRAPH }, LINE);
    let latest = recent.intervals[FRAMES - 1];
    scene.text(GRAPH.right(), GRAPH.y + 3.0, Pen::right(INK), format_args!("{latest:.1} ms"));
}
