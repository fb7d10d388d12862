//! How the blind test's introductions, rallies and pause are drawn.

use super::results::nothing_to_see;
use super::score::{FEWEST_ROUNDS_TO_PASS, MAX_ROUNDS};
use super::stage::STAGES;
use super::{Blind, RALLY_LENGTH};
use crate::game::math::{COURT, Rect, WIDTH};
use crate::game::render::palette::{BLUE, LINE};
use crate::game::ui::screens::prelude::*;
use crate::game::view::court::CourtStyle;

const MARGIN: f32 = 24.0;
const TEXT_WIDTH: f32 = WIDTH - 2.0 * MARGIN;
/// Each rally's name, and the bar that fills as it is played. The bars lie on the top wall, out of
/// the ball's way.
const RALLIES: [(&str, Rect); 2] =
    [("First", Rect::new(0.0, 2.0, 159.0, 4.0)), ("Second", Rect::new(161.0, 2.0, 159.0, 4.0))];
const FOOT_Y: f32 = 220.0;

impl Blind {
    pub(super) fn draw_introduction(&self, context: &Context, scene: &mut Scene) {
        let stage = &STAGES[self.stage];
        court::walls(scene);
        self.draw_place(scene);
        heading(scene, 58.0, stage.difference.question());
        if self.can_differ {
            let rules = format_args!(
                "A pass takes {FEWEST_ROUNDS_TO_PASS} to {MAX_ROUNDS} short rounds. Three wrong \
                answers end the stage, but missing the ball costs nothing."
            );
            scene.paragraph(MARGIN, 86.0, TEXT_WIDTH, Pen::left(BRIGHT), stage.advice);
            scene.paragraph(MARGIN, 116.0, TEXT_WIDTH, Pen::left(DIM), rules);
            paddle_hints(scene, FOOT_Y - 5.0, Mode::Solo, context);
        } else {
            let why = nothing_to_see(self.fps(context));
            scene.paragraph(MARGIN, 96.0, TEXT_WIDTH, Pen::left(ACCENT), why);
        }
        let go_on = if self.can_differ { "Start" } else { "Skip this stage" };
        self.menu.draw(scene, 0.0, [go_on, self.way_out()]);
    }

    /// Which stage this is, and how the one before it went.
    fn draw_place(&self, scene: &mut Scene) {
        let place = format_args!("Blind test: stage {} of {}", self.stage + 1, STAGES.len());
        scene.text(MIDDLE, 42.0, Pen::centre(BLUE), place);
        if let Some(result) = self.results.stages[..self.stage].last().and_then(Option::as_ref) {
            let (color, headline) = result.headline();
            let text = format_args!("Stage {}: {headline}", self.stage);
            scene.text(MIDDLE, 20.0, Pen::centre(color), text);
        }
    }

    pub(super) fn draw_rally(&self, rally: usize, context: &Context, scene: &mut Scene) {
        let style = CourtStyle { effects: context.settings.effects, net_and_score: false };
        court::draw(scene, style, std::iter::once((self.game.snapshot(), COURT)));
        scene.behind_foreground(|scene| {
            let played = rally as f32 + self.rally_time.div_duration_f32(RALLY_LENGTH);
            draw_progress(scene, played);
            self.draw_foot(scene, STAGES[self.stage].difference.reminder());
        });
    }

    /// The walls and the round's number, which stay on show while the question is asked.
    pub(super) fn draw_around_question(&self, scene: &mut Scene) {
        court::walls(scene);
        self.draw_foot(scene, "Esc pauses");
    }

    fn draw_foot(&self, scene: &mut Scene, hint: &str) {
        let round = self.score.answers.len() + 1;
        scene.text(MIDDLE, FOOT_Y, Pen::centre(DIM), format_args!("Round {round}  ·  {hint}"));
    }

    pub(super) fn draw_pause(&self, scene: &mut Scene) {
        court::walls(scene);
        heading(scene, 100.0, "Stop the test?");
        let loss = if self.score.answers.is_empty() {
            "You can go on from where you were."
        } else {
            "If you stop, this stage's answers are lost."
        };
        scene.text(MIDDLE, 126.0, Pen::centre(DIM), loss);
        self.menu.draw(scene, 0.0, ["Go on with the test", self.way_out()]);
    }

    fn way_out(&self) -> &'static str {
        if self.results.is_empty() { "Leave the test" } else { "Stop, and see the results" }
    }
}

/// `played` runs from 0 to 2 over the round's two rallies.
fn draw_progress(scene: &mut Scene, played: f32) {
    for (index, (name, bar)) in RALLIES.into_iter().enumerate() {
        let filled = played - index as f32;
        let color = if (0.0..1.0).contains(&filled) { ACCENT } else { LINE };
        scene.text(bar.centre().x, 16.0, Pen::centre(color).scaled(2.0), name);
        scene.fill(bar, LINE);
        scene.fill(Rect { width: bar.width * filled.clamp(0.0, 1.0), ..bar }, DIM);
    }
}
