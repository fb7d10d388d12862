//! Two courts side by side. Menus keep their places, over the middle.

use crate::math::{COURT, HEIGHT, Rect, WIDTH, vec2};
use crate::scene::palette::{BRIGHT, DIM, GREEN, RED};
use crate::scene::{Pen, Scene};
use crate::timing::{Between, Loop, Timing};

pub const BOUNDS: Rect = Rect::new(-WIDTH / 2.0, 0.0, 2.0 * WIDTH, HEIGHT);
/// The match that counts is on the right.
pub const COURTS: [Rect; 2] =
    [COURT.moved(vec2(WIDTH / 2.0, 0.0)), COURT.moved(vec2(-WIDTH / 2.0, 0.0))];
/// A motion error below this many milliseconds cannot be seen.
const SMOOTH: f64 = 0.5;

pub fn divider(scene: &mut Scene) {
    scene.fill(Rect::around(BOUNDS.centre(), vec2(2.0, HEIGHT)), DIM);
}

pub fn label(scene: &mut Scene, court: Rect, timing: Timing, motion_error: Option<f64>) {
    let (left, right) = (court.centre().x - 10.0, court.centre().x + 10.0);
    let between = timing.between();
    let detail: &dyn std::fmt::Display = match (timing.kind, between) {
        (Loop::Article, Between::Blend) => &"as printed",
        (Loop::Naive, _) => &"one tick a frame",
        _ => &between,
    };
    scene.text(left, 200.0, Pen::right(BRIGHT).scaled(2.0), timing.kind);
    scene.text(left, 219.0, Pen::right(DIM), detail);

    let Some(motion_error) = motion_error else { return };
    let color = if motion_error < SMOOTH { GREEN } else { RED };
    scene.text(right, 200.0, Pen::left(color).scaled(2.0), format_args!("{motion_error:.1} ms"));
    scene.text(right, 219.0, Pen::left(DIM), "motion error");
}
