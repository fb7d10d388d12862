//! The lab's heading, and the two formulas with this frame's numbers in them.

use super::schedule::Schedule;
use super::view::{LANES_END, color_of};
use crate::frames::DryRun;
use crate::scene::palette::{ACCENT, BRIGHT, DIM, RED};
use crate::scene::{Pen, Scene};
use crate::timing::FrameCap::Fps;
use crate::timing::to_millis;

const ARTICLE: &str = "is the loop of Jesse's GLUT article exactly as printed, slips and all.";
const PORT: &str =
    "is that loop with two repairs: it divides by the tick's length, and forgives a long stall.";

/// `achieved` is the rate at which the lab's frames reach the window.
pub fn heading(scene: &mut Scene, schedule: &Schedule, achieved: f64) {
    let end = scene.text(6.0, 5.0, Pen::left(BRIGHT).scaled(2.0), "LOOP");
    let x = scene.text(end + 6.0, 5.0, Pen::left(ACCENT).scaled(2.0), "LAB") + 10.0;
    let pen = Pen::left(DIM);
    scene.text(x, 3.0, pen, "One ball, one clock. The dots are its earlier frames:");
    let end = scene.text(x, 13.0, pen, "a straight line is smooth motion.");
    if schedule.is_slowed() {
        scene.text(end + 4.0, 13.0, pen, "Outlines: true ticks.");
    }

    let (color, status) = match schedule.cap {
        _ if schedule.is_stalled() => (RED, "stalled".into()),
        cap if achieved == 0.0 => (BRIGHT, format!("cap {cap}")),
        Fps(cap) => (BRIGHT, format!("cap {cap}, achieved {achieved:.1}")),
        _ => (BRIGHT, format!("uncapped, achieved {achieved:.0}")),
    };
    scene.text(474.0, 3.0, Pen::right(color), status);
    scene.text(474.0, 13.0, Pen::right(DIM), "Graphs: error in ms, last 2 s");
}

pub fn formulas(scene: &mut Scene, [article, port]: &[DryRun; 2]) {
    let rows = [(article, ARTICLE, article_formula(article)), (port, PORT, port_formula(port))];
    for (index, (run, meaning, [formula, numbers])) in rows.into_iter().enumerate() {
        let y = LANES_END + 1.0 + 21.0 * index as f32;
        scene.text(6.0, y, Pen::left(color_of(run.timing)), run.timing.kind);
        scene.text(38.0, y, Pen::left(BRIGHT), meaning);
        scene.text(38.0, y + 10.0, Pen::left(DIM), formula);
        scene.text(236.0, y + 10.0, Pen::left(BRIGHT), numbers);
    }
}

fn article_formula(run: &DryRun) -> [String; 2] {
    let frame = run.last.unwrap_or_default();
    let (now, next) = (frame.now.as_millis(), run.runner.next_tick);
    let numbers = format!("= ({now} + 5 - {next}) / 5 = {:.2}", frame.alpha);
    ["interpolation = (now + 5 - next) / 5".into(), numbers]
}

fn port_formula(run: &DryRun) -> [String; 2] {
    let frame = run.last.unwrap_or_default();
    let (now, next) = (to_millis(frame.now), run.runner.next_tick);
    let tick = run.timing.gate.tick_ms();
    let result = if frame.alpha == 1.0 { "is held to" } else { "=" };
    let numbers =
        format!("= ({now:.1} + {tick} - {next} - 1) / {tick} {result} {:.2}", frame.alpha);
    [format!("interpolation = (now + {tick} - next - 1) / {tick}"), numbers]
}
