//! How the blind test's court, rounds and pause are drawn.

use super::question;
use super::stage::Difference;
use super::{Blind, RALLY_LENGTH, Step};
use crate::game::math::{COURT, Rect};
use crate::game::pong::Side;
use crate::game::render::palette::LINE;
use crate::game::ui::screens::prelude::*;
use crate::game::view::court::CourtStyle;

/// Each rally's name, and the bar that fills as it is played. The bars lie on the top wall, out of
/// the ball's way.
const RALLIES: [(&str, Rect); 2] =
    [("First", Rect::new(0.0, 2.0, 159.0, 4.0)), ("Second", Rect::new(161.0, 2.0, 159.0, 4.0))];
const FOOT_Y: f32 = 220.0;

impl Blind {
    pub(super) fn draw_step(&self, context: &Context, scene: &mut Scene) {
        let rung = self.score.rung;
        match &self.step {
            Step::TryOut(try_out) => {
                self.draw_court(context, scene);
                scene.behind_foreground(|it| try_out.draw(rung, self.fps(context), context, it));
            }
            &Step::Blank(rally) => {
                court::walls(scene);
                self.draw_progress(scene, rally, 0.0);
            }
            &Step::Rally(rally) => {
                self.draw_court(context, scene);
                let played = self.step_time.div_duration_f32(RALLY_LENGTH);
                scene.behind_foreground(|scene| self.draw_progress(scene, rally, played));
            }
            Step::Question(question) => {
                self.draw_around_buttons(scene);
                question.draw(context, scene);
            }
            &Step::Answered(rally) => {
                self.draw_around_buttons(scene);
                question::draw_answer(scene, rally);
            }
            Step::Verdict(page) => page.draw(&self.outcomes, scene),
            Step::Results(results) => results.draw(&self.outcomes, scene),
        }
    }

    fn draw_court(&self, context: &Context, scene: &mut Scene) {
        let snapshot = self.game.snapshot();
        if self.score.rung.difference() == Difference::Judder {
            let style = CourtStyle { effects: context.settings.effects, net_and_score: false };
            court::draw(scene, style, std::iter::once((snapshot, COURT)));
        } else {
            // With nothing else to look at, the paddle stands in the middle.
            let paddle = court::paddle_area(Side::Left, snapshot.pose.paddles[Side::Left]);
            court::walls(scene);
            scene.begin_foreground();
            scene.fill(Rect { x: MIDDLE - paddle.width / 2.0, ..paddle }, BRIGHT);
        }
    }

    /// `played` is the part of this rally that has been seen.
    fn draw_progress(&self, scene: &mut Scene, rally: usize, played: f32) {
        for (index, (name, bar)) in RALLIES.into_iter().enumerate() {
            let color = if index == rally { ACCENT } else { LINE };
            let filled = (rally as f32 + played - index as f32).clamp(0.0, 1.0);
            scene.text(bar.centre().x, 16.0, Pen::centre(color).scaled(2.0), name);
            scene.fill(bar, LINE);
            scene.fill(Rect { width: bar.width * filled, ..bar }, DIM);
        }
        self.draw_foot(scene, self.score.rung.difference().reminder());
    }

    fn draw_around_buttons(&self, scene: &mut Scene) {
        court::walls(scene);
        heading(scene, 90.0, self.score.rung.difference().question());
        self.draw_foot(scene, "Esc pauses");
    }

    /// The middle is left free for the ladder's paddle.
    fn draw_foot(&self, scene: &mut Scene, hint: &str) {
        let round = self.score.answers.len() + 1;
        let [left, right] = RALLIES.map(|(_, bar)| bar.centre().x);
        scene.text(left, FOOT_Y, Pen::centre(DIM), format_args!("Round {round}"));
        scene.text(right, FOOT_Y, Pen::centre(DIM), hint);
    }

    pub(super) fn draw_pause(&self, menu: &Menu, scene: &mut Scene) {
        court::walls(scene);
        heading(scene, 100.0, "Stop the test?");
        let loss = if self.score.answers.is_empty() {
            "You can go on from where you were."
        } else {
            "If you stop, the answers since round 1 are lost."
        };
        scene.text(MIDDLE, 126.0, Pen::centre(DIM), loss);
        let stop =
            if self.outcomes.is_empty() { "Leave the test" } else { "Stop, and see the results" };
        menu.draw(scene, 0.0, ["Go on with the test", stop]);
    }
}
