//! The confetti for a win, shot up from both bottom corners.

use crate::game::math::{COURT, Rect, vec2};
use crate::game::pong::Side;
use crate::game::render::Scene;
use crate::game::render::palette::{ACCENT, BLUE, GREEN, RED};
use fastrand::Rng;
use std::time::Duration;

/// After this long, the last piece has fallen out of the picture.
pub const LENGTH: Duration = Duration::from_secs(3);
const PIECES_A_SIDE: usize = 70;
/// The seconds over which the pieces set off.
const BURST: f32 = 0.5;
/// In units a second squared.
const GRAVITY: f32 = 300.0;

/// Every piece's place follows from `age`, so there is nothing to keep between frames.
pub fn draw(scene: &mut Scene, age: Duration) {
    let mut rng = Rng::with_seed(0);
    scene.within(COURT, |scene| {
        for side in Side::BOTH {
            for color in [ACCENT, BLUE, GREEN, RED].into_iter().cycle().take(PIECES_A_SIDE) {
                let seconds = age.as_secs_f32() - BURST * rng.f32();
                let inwards = -side.direction() * (15.0 + 110.0 * rng.f32());
                let velocity = vec2(inwards, -220.0 - 145.0 * rng.f32());
                let spin = 6.0 + 10.0 * rng.f32();

                let corner = vec2(side.goal_x(), COURT.bottom() + 2.0);
                let fall = vec2(0.0, GRAVITY / 2.0 * seconds * seconds);
                let size = vec2(3.0, 1.0 + 2.0 * (spin * seconds).sin().abs());
                scene.fill(Rect::around(corner + velocity * seconds + fall, size), color);
            }
        }
    });
}
