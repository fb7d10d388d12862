//! The text on the court. Draw it behind the ball and the paddles.
//!
//! No two captions overlap, at any of the scene's text scales.

use super::court::paddle_area;
use crate::game::math::{COURT, Rect, vec2};
use crate::game::play::Snapshot;
use crate::game::pong::Side;
use crate::game::render::palette::{ACCENT, BACKGROUND, BLUE, DIM};
use crate::game::render::{Color, Pen, Scene};
use std::fmt::Display;
use std::ops::Range;

/// In seconds into a match: when the players' names fade out, and when the tip is shown.
const NAMES_UNTIL: f32 = 3.0;
pub const TIP_TIME: Range<f32> = 3.0..9.0;
const FADE: f32 = 0.4;
const TIP: &str = "Hit with the paddle's ends to angle the ball";
pub const LONG_RALLY: u32 = 6;
const MIDDLE: f32 = COURT.centre().x;
const BELOW_THE_SCORE: f32 = 48.0;
/// The room between a paddle and the countdown's panel.
const MAX_NAME_WIDTH: f32 = 112.0;

/// The lines along the foot of the court, from the lowest up.
#[derive(Clone, Copy)]
enum Foot {
    Footnote = 1,
    ReplayHint,
    MouseHint,
    Tip,
}

impl Foot {
    fn y(self, scene: &Scene) -> f32 {
        234.0 - 11.0 * scene.text_scale * f32::from(self as u8)
    }
}

/// Names a paddle's player, beside the paddle, at the start of a match.
pub fn name(scene: &mut Scene, snapshot: &Snapshot, side: Side, name: &str, detail: impl Display) {
    let Some(opacity) = opening_opacity(snapshot) else { return };
    let scale = scene.text_scale;
    let x = side.paddle_x() - 10.0 * side.direction();
    let lowest = Foot::MouseHint.y(scene) - 21.0 * scale;
    let y = (snapshot.pose.paddles[side] - 9.0 * scale).clamp(BELOW_THE_SCORE, lowest);
    let pen = |color: Color| [Pen::left, Pen::right][side](color.faded(opacity)).scaled(scale);
    scene.text(x, y, pen(BLUE), name);
    scene.fitted_text(x, y + 11.0 * scale, MAX_NAME_WIDTH, pen(DIM), detail);
}

/// A line of text at the start of a demo.
pub fn title(scene: &mut Scene, snapshot: &Snapshot, text: impl Display) {
    if let Some(opacity) = opening_opacity(snapshot) {
        centred_text(scene, 56.0, DIM.faded(opacity), text);
    }
}

/// The tip about aiming. The ends of the paddles on `sides` are highlighted.
pub fn tip(scene: &mut Scene, snapshot: &Snapshot, sides: &[Side]) {
    let Some(opacity) = opacity(snapshot, TIP_TIME) else { return };
    centred_text(scene, Foot::Tip.y(scene), ACCENT.faded(opacity), TIP);
    for &side in sides {
        let halo = paddle_area(side, snapshot.pose.paddles[side]).grown(vec2(2.0, 2.0));
        for y in [halo.y, halo.bottom() - 10.0] {
            scene.fill(Rect { y, height: 10.0, ..halo }, ACCENT.faded(opacity));
        }
    }
}

pub fn match_point(scene: &mut Scene, snapshot: &Snapshot) {
    for side in Side::BOTH.into_iter().filter(|&side| snapshot.has_match_point[side]) {
        let pen = [Pen::right, Pen::left][side](ACCENT).scaled(scene.text_scale);
        scene.text(MIDDLE + 28.0 * side.direction(), BELOW_THE_SCORE, pen, "match point");
    }
}

pub fn long_rally(scene: &mut Scene, snapshot: &Snapshot) {
    if snapshot.rally >= LONG_RALLY {
        centred_text(scene, 70.0, DIM, format_args!("rally {}", snapshot.rally));
    }
}

/// A line along the foot of the court.
pub fn footnote(scene: &mut Scene, text: impl Display) {
    centred_text(scene, Foot::Footnote.y(scene), ACCENT, text);
}

/// Tells a player whose pointer is captured how to get it back.
pub fn mouse_hint(scene: &mut Scene) {
    centred_text(scene, Foot::MouseHint.y(scene), DIM, "Click the mouse to pause");
}

/// Offers a replay between points.
pub fn replay_hint(scene: &mut Scene, text: impl Display) {
    centred_text(scene, Foot::ReplayHint.y(scene), DIM, text);
}

/// The countdown's number, in the half of the court that the ball is not in. It takes the place of
/// the rally's count and the hints.
pub fn countdown(scene: &mut Scene, snapshot: &Snapshot, number: u128) {
    let y = if snapshot.pose.ball.y > COURT.centre().y { 96.0 } else { 160.0 };
    scene.panel(Rect::around(vec2(MIDDLE, y), vec2(34.0, 37.0)));
    scene.text(MIDDLE, y - 10.5, Pen::centre(ACCENT).scaled(3.0), number);
}

/// Says that the sound is off, between the two scores.
pub fn muted(scene: &mut Scene) {
    centred_text(scene, 20.0, DIM, "muted");
}

/// Centred text, with the net blanked out behind it.
fn centred_text(scene: &mut Scene, y: f32, color: Color, text: impl Display) {
    let scale = scene.text_scale;
    scene.fill(Rect::new(MIDDLE - 2.0, y - 2.0 * scale, 4.0, 11.0 * scale), BACKGROUND);
    scene.fitted_text(MIDDLE, y, COURT.width - 8.0, Pen::centre(color).scaled(scale), text);
}

/// The opening captions go early if a point is scored, to make room for its hint.
fn opening_opacity(snapshot: &Snapshot) -> Option<f32> {
    opacity(snapshot, 0.0..NAMES_UNTIL).filter(|_| snapshot.score == [0, 0])
}

fn opacity(snapshot: &Snapshot, shown: Range<f32>) -> Option<f32> {
    let time = snapshot.effects.since_start;
    shown.contains(&time).then(|| ((shown.end - time) / FADE).min(1.0))
}
