//! The court and what stands on it.

use crate::game::math::{HEIGHT, Rect, Vec2, WIDTH, vec2};
use crate::game::play::Snapshot;
use crate::game::pong::geometry::{BALL_SIZE, PADDLE_SIZE, WALL};
use crate::game::pong::{Pose, Side};
use crate::game::render::palette::{ACCENT, BRIGHT, DIM, LINE, RED};
use crate::game::render::{Color, Pen, Scene};
use std::fmt::{self, Display, Write};

const BALL: Vec2 = vec2(BALL_SIZE, BALL_SIZE);

/// Seconds that each flash takes to fade.
const HIT_GLOW: f32 = 0.18;
const POINT_GLOW: f32 = 0.6;
const MISS_GHOST: f32 = 1.2;

/// Which of the optional parts to draw.
#[derive(Clone, Copy)]
pub struct CourtStyle {
    pub effects: bool,
    pub net_and_score: bool,
}

impl CourtStyle {
    /// A flash's brightness, `since` seconds after its event: from 1 down to 0 at `length`.
    fn glow(self, since: f32, length: f32) -> f32 {
        if self.effects { (1.0 - since / length).clamp(0.0, 1.0) } else { 0.0 }
    }
}

/// Draws each match in its own rectangle: first all that stands still, then all that moves.
pub fn draw<'a>(
    scene: &mut Scene,
    style: CourtStyle,
    courts: impl Iterator<Item = (&'a Snapshot, Rect)> + Clone,
) {
    for (snapshot, area) in courts.clone() {
        scene.within(area, |scene| background(scene, snapshot, style));
    }
    scene.begin_foreground();
    for (snapshot, area) in courts {
        scene.within(area, |scene| moving_parts(scene, snapshot, style));
    }
}

/// Step 5 of the article's eight: the score. The net and the walls are drawn with it.
fn background(scene: &mut Scene, snapshot: &Snapshot, style: CourtStyle) {
    for side in Side::BOTH {
        let glow = style.glow(snapshot.effects.since_point[side], POINT_GLOW);
        if style.net_and_score {
            score(scene, side, snapshot.score[side], glow);
        }
        goal(scene, side.other(), glow);
    }
    if style.net_and_score {
        net(scene);
    }
    walls(scene);
}

/// Step 8: the paddles and the ball, where the snapshot has them.
fn moving_parts(scene: &mut Scene, snapshot: &Snapshot, style: CourtStyle) {
    if style.effects && snapshot.winner.is_none() {
        trail(scene, &snapshot.effects.trail);
    }
    for side in Side::BOTH {
        let glow = style.glow(snapshot.effects.since_hit[side], HIT_GLOW);
        paddle(scene, side, snapshot.pose.paddles[side], glow);
    }
    for side in Side::BOTH {
        let opacity = 1.0 - snapshot.effects.since_point[side] / MISS_GHOST;
        if style.net_and_score && opacity > 0.0 {
            miss(scene, side.other(), snapshot.effects.miss, opacity);
        }
    }
    if snapshot.winner.is_none() {
        ball(scene, snapshot.pose.ball, 1.0);
        if let Some(receiver) = snapshot.receiver {
            serve_arrow(scene, snapshot.pose.ball, receiver);
        }
    }
}

fn trail(scene: &mut Scene, ghosts: &[Vec2]) {
    for (index, ghost) in ghosts.iter().enumerate() {
        let age = (index + 1) as f32 / (ghosts.len() + 1) as f32;
        ball(scene, *ghost, 0.25 * (1.0 - age));
    }
}

pub fn walls(scene: &mut Scene) {
    scene.fill(Rect::new(0.0, WALL - 2.0, WIDTH, 2.0), LINE);
    scene.fill(Rect::new(0.0, HEIGHT - WALL, WIDTH, 2.0), LINE);
}

fn net(scene: &mut Scene) {
    for dash in 0..19 {
        scene.fill(Rect::new(WIDTH / 2.0 - 1.0, WALL + 3.0 + 12.0 * dash as f32, 2.0, 6.0), LINE);
    }
}

fn score(scene: &mut Scene, side: Side, points: u32, glow: f32) {
    let pen = [Pen::right, Pen::left][side](DIM.mixed(ACCENT, glow)).scaled(4.0);
    scene.text(WIDTH / 2.0 + 28.0 * side.direction(), 18.0, pen, Scoreboard(points));
}

fn paddle(scene: &mut Scene, side: Side, y: f32, glow: f32) {
    let area = paddle_area(side, y);
    if glow > 0.0 {
        scene.fill(area.grown(vec2(2.0, 2.0)), ACCENT.faded(0.3 * glow));
    }
    scene.fill(area, BRIGHT.mixed(ACCENT, glow));
}

fn ball(scene: &mut Scene, centre: Vec2, opacity: f32) {
    scene.fill(Rect::around(centre, BALL), BRIGHT.faded(opacity));
}

/// Outlines a ball's true place at a tick. The lab and a replay show these in slow motion.
pub fn tick_outline(scene: &mut Scene, centre: Vec2, ball_size: f32, color: Color) {
    scene.outline(Rect::around(centre, vec2(ball_size + 3.0, ball_size + 3.0)), 0.5, color);
}

/// An arrow beside the waiting ball, pointing at whoever will receive it.
fn serve_arrow(scene: &mut Scene, ball: Vec2, receiver: Side) {
    let x = ball.x + 8.0 * receiver.direction();
    scene.text(x, ball.y - 4.0, Pen::centre(ACCENT), ['◂', '▸'][receiver]);
}

/// Draws the ghost of a miss: the ball and the paddle, as the ball went past. It stands in front of
/// the live paddle, which would otherwise slide under it and seem to have let the ball through.
fn miss(scene: &mut Scene, side: Side, pose: Pose, opacity: f32) {
    let (color, aside) = (RED.faded(opacity.min(0.8)), vec2(-10.0 * side.direction(), 0.0));
    scene.outline(paddle_area(side, pose.paddles[side]).moved(aside), 1.0, color);
    scene.fill(Rect::around(pose.ball + aside, BALL), color);
}

pub fn paddle_area(side: Side, y: f32) -> Rect {
    Rect::around(vec2(side.paddle_x(), y), PADDLE_SIZE)
}

/// Lights up the goal line that the ball has just crossed.
fn goal(scene: &mut Scene, side: Side, glow: f32) {
    if glow > 0.0 {
        let line = Rect::around(vec2(side.goal_x(), HEIGHT / 2.0), vec2(6.0, HEIGHT - 2.0 * WALL));
        scene.fill(line, ACCENT.faded(0.7 * glow));
    }
}

/// A number below 100 in the scoreboard's square digits.
pub struct Scoreboard(pub u32);

impl Display for Scoreboard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digit = |value: u32| ('０'..='９').nth(value as usize).ok_or(fmt::Error);
        if self.0 >= 10 {
            f.write_char(digit(self.0 / 10)?)?;
        }
        f.write_char(digit(self.0 % 10)?)
    }
}
