//! A replay's one or two courts, for the window and for a clip.

use super::court::{self, CourtStyle};
use super::layout::Layout;
use super::loop_label;
use crate::game::play::{Playback, ReplayFrame};
use crate::game::pong::geometry::BALL_SIZE;
use crate::game::render::palette::ACCENT;
use crate::game::render::{LINE_HEIGHT, Pen, Scene};
use crate::game::timing::Timing;
use std::time::Duration;

/// A replay, and how each of its courts is drawn.
#[derive(Clone)]
pub struct ReplayView {
    pub playback: Playback,
    pub timing: Timing,
    pub second_court: Option<Timing>,
}

impl ReplayView {
    /// Draws the courts as they were at `time`.
    pub fn draw(&self, scene: &mut Scene, layout: Layout, time: Duration, effects: bool) {
        let Playback { replay, clock, interval, .. } = &self.playback;
        let timings = std::iter::once(self.timing).chain(self.second_court);
        let frames: Vec<ReplayFrame> = timings.map(|timing| replay.frame(time, timing)).collect();
        let courts = frames.iter().zip(layout.courts());

        layout.apply(scene);
        let style = CourtStyle { effects, net_and_score: true };
        court::draw(scene, style, courts.clone().map(|(frame, area)| (&frame.snapshot, area)));
        scene.behind_foreground(|scene| {
            for (frame, area) in courts {
                if self.second_court.is_some() {
                    loop_label::draw(
                        scene,
                        area,
                        &replay.history(frame.snapshot.timing, *interval),
                    );
                }
                scene.within(area, |scene| {
                    draw_speed(scene, clock.slowdown);
                    for ball in frame.true_balls.into_iter().filter(|_| self.shows_ticks()) {
                        court::tick_outline(scene, ball, BALL_SIZE, ACCENT);
                    }
                });
            }
        });
    }

    /// The ticks are outlined only for a viewer who has asked to look closely.
    fn shows_ticks(&self) -> bool {
        let compares_slowly = self.second_court.is_some() && self.playback.clock.is_slowed();
        compares_slowly || self.playback.is_slow_by_choice()
    }
}

/// Says that this is a replay, and how slow it is, to the left of the score.
fn draw_speed(scene: &mut Scene, slowdown: u32) {
    const WIDTH: f32 = 66.0;
    let (pen, line) = (Pen::left(ACCENT).scaled(scene.text_scale), LINE_HEIGHT * scene.text_scale);
    scene.fitted_text(26.0, 14.0, WIDTH, pen, "REPLAY");
    if slowdown > 1 {
        scene.fitted_text(26.0, 14.0 + line, WIDTH, pen, format_args!("at 1/{slowdown} speed"));
    }
}
