//! The few words that tell a match's story. Draw them behind the ball and the paddles.

use super::court::paddle_area;
use crate::game::Snapshot;
use crate::math::{COURT, Rect, vec2};
use crate::pong::Side;
use crate::scene::palette::{ACCENT, BACKGROUND, INK, QUIET};
use crate::scene::{Color, Pen, Scene};
use std::fmt::Display;
use std::ops::Range;

/// Seconds into a match: until the names go, and then when the tip shows.
const NAMES_UNTIL: f32 = 3.0;
pub const TIP_TIME: Range<f32> = 3.0..9.0;
const FADE: f32 = 0.4;
const LONG_RALLY: u32 = 6;

/// Whose paddle this is, beside it, for the first moments.
pub fn name(scene: &mut Scene, snapshot: &Snapshot, side: Side, name: &str, detail: impl Display) {
    if let Some(opacity) = opacity(snapshot, 0.0..NAMES_UNTIL) {
        let x = side.paddle_x() - 10.0 * side.direction();
        let y = snapshot.pose.paddles[side];
        let pen = [Pen::left, Pen::right][side];
        scene.text(x, y - 9.0, pen(INK.faded(opacity)), name);
        scene.text(x, y + 2.0, pen(QUIET.faded(opacity)), detail);
    }
}

/// A line for the first moments of a match that nobody plays.
pub fn title(scene: &mut Scene, snapshot: &Snapshot, text: impl Display) {
    if let Some(opacity) = opacity(snapshot, 0.0..NAMES_UNTIL) {
        across_the_net(scene, 56.0, QUIET.faded(opacity), text);
    }
}

/// `sides` are the people's. Their paddles' ends are pointed out.
pub fn tip(scene: &mut Scene, snapshot: &Snapshot, sides: &[Side]) {
    let Some(opacity) = opacity(snapshot, TIP_TIME) else { return };
    across_the_net(
        scene,
        212.0,
        ACCENT.faded(opacity),
        "Hit with the paddle's ends to angle the ball",
    );
    for &side in sides {
        let halo = paddle_area(side, snapshot.pose.paddles[side]).grown(vec2(2.0, 2.0));
        for y in [halo.y, halo.bottom() - 10.0] {
            scene.fill(Rect { y, height: 10.0, ..halo }, ACCENT.faded(opacity));
        }
    }
}

pub fn state_of_play(scene: &mut Scene, snapshot: &Snapshot) {
    for side in Side::BOTH.into_iter().filter(|&side| snapshot.has_match_point[side]) {
        let pen = [Pen::right, Pen::left][side](ACCENT);
        scene.text(COURT.centre().x + 28.0 * side.direction(), 48.0, pen, "match point");
    }
    if snapshot.rally >= LONG_RALLY {
        across_the_net(scene, 68.0, QUIET, format_args!("rally {}", snapshot.rally));
    }
}

pub fn muted(scene: &mut Scene) {
    scene.text(COURT.centre().x + 5.0, 8.0, Pen::left(QUIET), "muted");
}

/// On a gap in the net.
fn across_the_net(scene: &mut Scene, y: f32, color: Color, text: impl Display) {
    let middle = COURT.centre().x;
    scene.fill(Rect::new(middle - 2.0, y - 2.0, 4.0, 12.0), BACKGROUND);
    scene.text(middle, y, Pen::centre(color), text);
}

fn opacity(snapshot: &Snapshot, shown: Range<f32>) -> Option<f32> {
    let time = snapshot.effects.since_start;
    shown.contains(&time).then(|| ((shown.end - time) / FADE).min(1.0))
}
