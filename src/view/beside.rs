//! Two courts side by side. Menus keep their places, over the middle.

use crate::choice::Choice;
use crate::loops::{Between, Loop, Timing};
use crate::math::{COURT, HEIGHT, Rect, WIDTH, vec2};
use crate::scene::palette::{GREEN, INK, QUIET, RED};
use crate::scene::{Pen, Scene};

pub const BOUNDS: Rect = Rect::new(-WIDTH / 2.0, 0.0, 2.0 * WIDTH, HEIGHT);
/// The match that counts is on the right.
pub const COURTS: [Rect; 2] =
    [COURT.moved(vec2(WIDTH / 2.0, 0.0)), COURT.moved(vec2(-WIDTH / 2.0, 0.0))];
/// In milliseconds. Less than this cannot be seen.
const SMOOTH: f64 = 0.5;

pub fn divider(scene: &mut Scene) {
    scene.fill(Rect::around(BOUNDS.centre(), vec2(2.0, HEIGHT)), QUIET);
}

pub fn label(scene: &mut Scene, court: Rect, timing: Timing, motion_error: Option<f64>) {
    let (left, right) = (court.centre().x - 10.0, court.centre().x + 10.0);
    let manner = match (timing.kind, timing.between()) {
        (Loop::Article, Between::Blend) => "as printed",
        (Loop::Naive, _) => "one tick a frame",
        (_, between) => between.name(),
    };
    scene.text(left, 200.0, Pen::right(INK).scaled(2.0), timing.kind.name());
    scene.text(left, 219.0, Pen::right(QUIET), manner);

    let Some(motion_error) = motion_error else { return };
    let color = if motion_error < SMOOTH { GREEN } else { RED };
    scene.text(right, 200.0, Pen::left(color).scaled(2.0), format_args!("{motion_error:.1} ms"));
    scene.text(right, 219.0, Pen::left(QUIET), "motion error");
}
