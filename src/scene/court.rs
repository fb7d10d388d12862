//! The court and what stands on it.

use super::palette::{ACCENT, INK, LINE, QUIET};
use super::{Pen, Scene};
use crate::math::{HEIGHT, Rect, Vec2, WIDTH, vec2};
use crate::pong::Side;
use crate::pong::geometry::{BALL_SIZE, PADDLE_SIZE, WALL};
use std::fmt::{self, Display, Write};

const BALL: Vec2 = vec2(BALL_SIZE, BALL_SIZE);

pub fn walls(scene: &mut Scene) {
    scene.fill(Rect::new(0.0, WALL - 2.0, WIDTH, 2.0), LINE);
    scene.fill(Rect::new(0.0, HEIGHT - WALL, WIDTH, 2.0), LINE);
}

pub fn net(scene: &mut Scene) {
    for dash in 0..19 {
        scene.fill(Rect::new(WIDTH / 2.0 - 1.0, WALL + 3.0 + 12.0 * dash as f32, 2.0, 6.0), LINE);
    }
}

/// `glow` is from 0 to 1, here and below.
pub fn score(scene: &mut Scene, side: Side, points: u32, glow: f32) {
    let pen = [Pen::right, Pen::left][side](QUIET.mixed(ACCENT, glow)).scaled(4.0);
    scene.text(WIDTH / 2.0 + 28.0 * side.direction(), 18.0, pen, Scoreboard(points));
}

pub fn paddle(scene: &mut Scene, side: Side, y: f32, glow: f32) {
    let area = Rect::around(vec2(side.paddle_x(), y), PADDLE_SIZE);
    if glow > 0.0 {
        scene.fill(area.grown(vec2(2.0, 2.0)), ACCENT.faded(0.3 * glow));
    }
    scene.fill(area, INK.mixed(ACCENT, glow));
}

pub fn ball(scene: &mut Scene, centre: Vec2, opacity: f32) {
    scene.fill(Rect::around(centre, BALL), INK.faded(opacity));
}

/// An arrow beside the waiting ball, pointing at whoever will receive it.
pub fn serve_arrow(scene: &mut Scene, ball: Vec2, receiver: Side) {
    let x = ball.x + 8.0 * receiver.direction();
    scene.text(x, ball.y - 4.0, Pen::centre(ACCENT), ['◂', '▸'][receiver]);
}

/// Lights up the goal line that the ball has just crossed.
pub fn goal(scene: &mut Scene, side: Side, glow: f32) {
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
