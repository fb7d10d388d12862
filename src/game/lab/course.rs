//! Drawing a ball's course: its two paddles, the ball, and its earlier frames as dots.

use super::lane::TRACK_LENGTH;
use super::schedule::Schedule;
use crate::game::math::{Rect, Vec2, vec2};
use crate::game::render::palette::{BRIGHT, DIM, PANEL};
use crate::game::render::{Color, Scene};
use crate::loops::port::TICK_MS;
use std::time::Duration;

pub const BALL: f32 = 6.0;
/// At the usual tick rate, the article's formula draws the ball up to 2.8 ticks before the previous
/// tick. Just after a bounce, that is behind the paddle.
const OVERSHOOT_MS: f64 = 2.8 * TICK_MS as f64;
/// How far a dot sinks each frame. It is more than a dot's size, so a repeated frame stands out.
const TRAIL_ROW: f32 = 3.0;
const TRAIL_DOTS: usize = 160;

/// One of a ball's earlier frames.
pub struct Dot {
    pub index: u64,
    pub age: Duration,
    /// From 0 to `TRACK_LENGTH`, unless the ball has overshot.
    pub along: f32,
    pub has_not_moved_on: bool,
}

pub struct Course {
    pub track: Rect,
    /// From the ball's turn at one paddle to its turn at the other. The rest of the track is left
    /// for the article's overshoot.
    width: f32,
}

impl Course {
    /// `speed` is the ball's, in units a millisecond.
    pub fn new(track: Rect, speed: f64) -> Self {
        let overshoot = (OVERSHOOT_MS * speed) as f32;
        Self { track, width: track.width - 2.0 * (overshoot + BALL) }
    }

    /// The centre of a ball that is `along` its course. `None` if that is off the track.
    pub fn place(&self, along: f32) -> Option<Vec2> {
        let track = self.track;
        let x = track.centre().x + (along / TRACK_LENGTH - 0.5) * self.width;
        let is_on_it = (track.x + BALL / 2.0..=track.right() - BALL / 2.0).contains(&x);
        is_on_it.then_some(vec2(x, self.ball_y()))
    }

    pub fn ball_y(&self) -> f32 {
        self.track.y + 6.0
    }

    /// The track, the paddles and the trail. `dots` come newest first.
    pub fn draw(
        &self,
        scene: &mut Scene,
        dots: impl Iterator<Item = Dot> + Clone,
        color: Color,
        schedule: &Schedule,
    ) {
        scene.fill(self.track, PANEL);
        let size = vec2(3.0, 12.0);
        for side in [-1.0, 1.0] {
            let x = self.track.centre().x + side * (self.width + BALL + size.x) / 2.0;
            scene.fill(Rect::around(vec2(x, self.ball_y()), size), DIM);
        }
        self.draw_trail(scene, dots, color, schedule.interval());
    }

    /// Returns whether the ball is on the track.
    pub fn draw_ball(&self, scene: &mut Scene, along: f32) -> bool {
        let place = self.place(along);
        place.inspect(|at| scene.fill(Rect::around(*at, vec2(BALL, BALL)), BRIGHT)).is_some()
    }

    /// Each earlier frame sinks with its age, so even motion draws a straight line. A frame that
    /// stood still or went back is a white dash.
    fn draw_trail(
        &self,
        scene: &mut Scene,
        dots: impl Iterator<Item = Dot> + Clone,
        color: Color,
        interval: Duration,
    ) {
        let depth = self.track.height - 9.0;
        let span = interval * (depth / TRAIL_ROW) as u32;
        let recent = dots.take_while(|dot| dot.age <= span);
        let stride = recent.clone().count().div_ceil(TRAIL_DOTS).max(1) as u64;
        for dot in recent.filter(|dot| dot.index % stride == 0) {
            let age = dot.age.div_duration_f32(span);
            if let Some(top) = self.place(dot.along) {
                let centre = top + vec2(0.0, age * depth);
                let (color, width) =
                    if dot.has_not_moved_on { (BRIGHT, 4.0) } else { (color, 2.0) };
                scene.fill(Rect::around(centre, vec2(width, 2.0)), color.faded(1.0 - 0.4 * age));
            }
        }
    }
}
