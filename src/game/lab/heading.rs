//! The lab's heading: where to look, and where its frames come from.

use super::Lab;
use crate::game::clock::DisplayInfo;
use crate::game::clock::FrameCap::{Fps, Uncapped, Vsync};
use crate::game::render::palette::{ACCENT, BRIGHT, DIM, RED};
use crate::game::render::{Color, Pen, Scene};

const RIGHT: f32 = 474.0;
/// Rates this close are the same: a display of 59.94 Hz suits a cap of 60.
const RATE_TOLERANCE: f64 = 0.005;

pub fn draw(scene: &mut Scene, lab: &Lab) {
    let end = scene.text(6.0, 5.0, Pen::left(BRIGHT).scaled(2.0), "LOOP");
    let x = scene.text(end + 6.0, 5.0, Pen::left(ACCENT).scaled(2.0), "LAB") + 10.0;
    scene.text(x, 3.0, Pen::left(ACCENT), "Watch the dots, each ball's earlier frames:");
    let end = scene.text(x, 13.0, Pen::left(ACCENT), "even motion is a straight line.");
    if lab.schedule.clock.is_slowed() {
        scene.text(end + 4.0, 13.0, Pen::left(DIM), "Outlines: true ticks.");
    }

    let (color, source) = source(lab);
    scene.text(RIGHT, 3.0, Pen::right(color), source);
    match mismatched_hertz(lab) {
        Some(hertz) => {
            let warning = format_args!("it does not divide your {hertz:.0} Hz: all will judder");
            scene.text(RIGHT, 13.0, Pen::right(RED), warning)
        }
        None => scene.text(RIGHT, 13.0, Pen::right(DIM), "Graphs: error in ms, last 2 s"),
    };
}

fn source(lab: &Lab) -> (Color, String) {
    let achieved = lab.achieved.get().unwrap_or_default();
    let missed = lab.schedule.display.pacing.missed_refreshes - lab.missed_before.unwrap_or(0);
    if lab.schedule.is_stalled() {
        return (RED, "stalled".into());
    }
    if lab.schedule.is_catching_up() {
        return (ACCENT, "catching up with the cursor".into());
    }
    let text =
        match (&lab.schedule.capture, lab.schedule.cap, lab.schedule.display.measured_hertz()) {
            (Some(log), ..) if log.yours.is_some() => {
                format!("a log of {} frames", log.times.len())
            }
            (Some(capture), ..) => format!("only the times of {} frames", capture.times.len()),
            (None, Vsync, Some(hertz)) => format!("your display: {hertz:.2} Hz, {missed} missed"),
            (None, Vsync, None) => format!("your display: no steady rate, {achieved:.0} fps"),
            (None, cap, _) if achieved == 0.0 => format!("cap {cap}"),
            (None, Fps(cap), _) => format!("cap {cap}, achieved {achieved:.1}"),
            (None, Uncapped, _) => format!("uncapped, achieved {achieved:.0}"),
        };
    (BRIGHT, text)
}

/// The display's rate, if the cap's frames cannot each be shown for the same number of refreshes.
fn mismatched_hertz(lab: &Lab) -> Option<f64> {
    let schedule = &lab.schedule;
    let (Fps(cap), None, false) = (schedule.cap, &schedule.capture, schedule.clock.is_slowed())
    else {
        return None;
    };
    let DisplayInfo { reported_rate, .. } = schedule.display;
    let hertz = schedule.display.measured_hertz().or(reported_rate.map(f64::from))?;
    let refreshes = hertz / f64::from(cap);
    ((refreshes / refreshes.round() - 1.0).abs() > RATE_TOLERANCE).then_some(hertz)
}
