//! The timing overlay.

use crate::choice::Choice;
use crate::display::FrameCap;
use crate::driver::Shown;
use crate::frames::Rate;
use crate::math::Rect;
use crate::scene::palette::{GREEN, INK, LINE, PANEL, QUIET, RED};
use crate::scene::{Pen, Scene};
use std::time::Duration;

const FRAMES: usize = 62;
/// Between the left paddle and the menus.
const PANEL_AREA: Rect = Rect::new(20.0, 72.0, 68.0, 94.0);
/// One unit of height is a millisecond and a half.
const GRAPH: Rect = Rect::new(23.0, 139.0, FRAMES as f32, 24.0);
const GRAPH_MILLIS: f32 = 36.0;

pub struct Overlay {
    pub visible: bool,
    frames: Rate,
    ticks: Rate,
    /// In milliseconds, oldest first.
    frame_times: [f32; FRAMES],
}

impl Overlay {
    pub fn new() -> Self {
        let (frames, ticks) = Default::default();
        Self { visible: false, frames, ticks, frame_times: [0.0; FRAMES] }
    }

    pub fn record(&mut self, real: Duration, ticks: u32) {
        self.frames.add(1, real);
        self.ticks.add(ticks, real);
        self.frame_times.rotate_left(1);
        self.frame_times[FRAMES - 1] = real.as_secs_f32() * 1000.0;
    }

    pub fn draw(&self, scene: &mut Scene, shown: &Shown, cap: FrameCap) {
        scene.fill(PANEL_AREA, PANEL);
        let mut y = PANEL_AREA.y + 4.0;
        let mut row = |name: &str, value: std::fmt::Arguments| {
            scene.text(GRAPH.x, y, Pen::left(QUIET), name);
            scene.text(GRAPH.right(), y, Pen::right(INK), value);
            y += 10.0;
        };
        row("", format_args!("{}", shown.kind.name()));
        row("cap", format_args!("{cap}"));
        row("fps", format_args!("{:.1}", self.frames.per_second()));
        row("ticks/s", format_args!("{:.0}", self.ticks.per_second()));
        row("ticks now", format_args!("{}", shown.ticks));
        row("alpha", format_args!("{:.2}", shown.alpha));

        let height = |millis: f32| ((millis / GRAPH_MILLIS).min(1.0) * GRAPH.height).round();
        let mean = self.frame_times.iter().sum::<f32>() / FRAMES as f32;
        for (column, &millis) in self.frame_times.iter().enumerate() {
            let (x, height) = (GRAPH.x + column as f32, height(millis).max(1.0));
            let color = if millis > 1.5 * mean + 1.0 { RED } else { GREEN.faded(0.6) };
            scene.fill(Rect::new(x, GRAPH.bottom() - height, 1.0, height), color);
        }
        scene.fill(Rect { height: 1.0, ..GRAPH }, LINE);
        let latest = self.frame_times[FRAMES - 1];
        scene.text(GRAPH.right(), GRAPH.y + 3.0, Pen::right(QUIET), format_args!("{latest:.1} ms"));
    }
}
