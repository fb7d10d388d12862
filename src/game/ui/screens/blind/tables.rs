//! The parts that a rung's verdict and the results both show.

use super::outcome::{Outcome, Outcomes};
use super::stage::{LADDER, Rung, STAGES};
use crate::game::math::{Rect, WIDTH};
use crate::game::render::palette::{BLUE, GREEN, PANEL, RED};
use crate::game::ui::buttons::Grid;
use crate::game::ui::screens::prelude::*;

pub const LEFT: f32 = 18.0;
pub const TEXT_WIDTH: f32 = WIDTH - 2.0 * LEFT;
/// The middle of the first round's column, and the distance to the next.
const FIRST_COLUMN: f32 = 76.0;
const COLUMN_WIDTH: f32 = 20.0;
const ORDINALS: [&str; 2] = ["1st", "2nd"];

/// A column for each round, and then the total.
pub fn draw_answers(scene: &mut Scene, top: f32, outcome: &Outcome) {
    let [round_y, better_y, chosen_y, total_y] = [0.0, 10.0, 20.0, 33.0].map(|y| top + y);
    scene.text(LEFT, round_y, Pen::left(DIM), "Round");
    scene.text(LEFT, better_y, Pen::left(DIM), outcome.score.rung.difference().better());
    scene.text(LEFT, chosen_y, Pen::left(DIM), "You said");
    for (index, answer) in outcome.score.answers.iter().enumerate() {
        let x = FIRST_COLUMN + index as f32 * COLUMN_WIDTH;
        let color = if answer.is_right() { GREEN } else { RED };
        scene.text(x, round_y, Pen::centre(DIM), index + 1);
        scene.text(x, better_y, Pen::centre(BRIGHT), ORDINALS[answer.round.better_rally]);
        scene.text(x, chosen_y, Pen::centre(color), ORDINALS[answer.chosen_rally]);
    }
    scene.text(LEFT, total_y, Pen::left(outcome.color()), outcome.score.summary());
}

/// Each loop's judder in the stage's rallies.
pub fn draw_judder(scene: &mut Scene, top: f32, outcome: &Outcome) {
    let rate = format_args!("at {:.0} frames a second", outcome.fps);
    scene.text(LEFT, top, Pen::left(DIM), "Measured as you played,");
    scene.text(LEFT, top + 10.0, Pen::left(DIM), rate);
    for (which_loop, (_, name)) in STAGES[outcome.score.rung.stage].loops.into_iter().enumerate() {
        let y = top + 10.0 * which_loop as f32;
        scene.text(MIDDLE, y, Pen::left(BLUE), name);
        scene.text(MIDDLE + 70.0, y, Pen::left(BRIGHT), outcome.score.judder(which_loop).phrase());
    }
}

/// Each rung's lag, above its tally.
pub fn draw_ladder(scene: &mut Scene, top: f32, outcomes: &Outcomes) {
    let rungs = STAGES[LADDER].tick_rates.len();
    let grid =
        Grid { first_cell: Rect::new(LEFT, top, 70.0, 23.0), columns: rungs, buttons: rungs };
    for rung in Rung::all_of(LADDER) {
        let (area, outcome) = (grid.cell(rung.index), outcomes.of_rung(rung));
        let pen = Pen::centre(outcome.map_or(DIM, Outcome::color));
        let tally = outcome.map_or("not tried".into(), |it| it.score.tally() + " right");
        scene.fill(area, PANEL);
        scene.text(area.centre().x, top + 3.0, pen, format_args!("{} ms", rung.lag_ms()));
        scene.text(area.centre().x, top + 13.0, pen, tally);
    }
}
