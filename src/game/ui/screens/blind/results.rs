//! The end of the blind test: a tab for each stage, with its answers and what the difference was.

use super::score::{GUESSERS_PERCENT, Score, Verdict};
use super::stage::{STAGES, Stage};
use crate::game::math::{Rect, WIDTH, wrap};
use crate::game::render::Color;
use crate::game::render::palette::{BLUE, GREEN, HIGHLIGHT, PANEL, RED};
use crate::game::ui::buttons::Grid;
use crate::game::ui::screens::prelude::*;

const TABS: Grid =
    Grid { first_cell: Rect::new(11.0, 34.0, 98.0, 26.0), columns: 3, buttons: STAGES.len() };
const PAGE: Rect = Rect::new(11.0, 60.0, WIDTH - 22.0, 121.0);
const LEFT: f32 = PAGE.x + 7.0;
const TEXT_WIDTH: f32 = PAGE.width - 14.0;
/// The middle of the first round's column, and the distance to the next.
const FIRST_COLUMN: f32 = 76.0;
const COLUMN_WIDTH: f32 = 20.0;
const ORDINALS: [&str; 2] = ["1st", "2nd"];

/// A stage that was played to its end, or skipped because there was nothing to see.
pub struct StageResult {
    pub verdict: Verdict,
    pub score: Score,
    pub fps: f64,
}

impl StageResult {
    pub fn headline(&self) -> (Color, &'static str) {
        match self.verdict {
            Verdict::CouldTell => (GREEN, "You could tell"),
            Verdict::CouldNotTell => (ACCENT, "You could not tell"),
            Verdict::NothingToSee => (DIM, "Nothing to see"),
        }
    }
}

/// Why a stage cannot be played at this frame rate.
pub fn nothing_to_see(fps: f64) -> String {
    format!(
        "At {fps:.0} frames a second, the frames keep in step with the game, so both loops move \
        the ball evenly. There is no difference to see. Another frame rate, such as 60, shows it."
    )
}

pub enum Next {
    PlayStage(usize),
    Go(Goto),
}

pub struct Results {
    pub stages: [Option<StageResult>; STAGES.len()],
    /// The stage on show.
    pub tab: usize,
    pub menu: Menu,
}

impl Results {
    pub fn new() -> Self {
        Self { stages: Default::default(), tab: 0, menu: Menu::new(191.0, 160.0, 3).compact() }
    }

    pub fn is_empty(&self) -> bool {
        self.stages.iter().all(Option::is_none)
    }

    pub fn handle(&mut self, nav: Nav, context: &mut Context) -> Option<Next> {
        match nav {
            // Results are not stored, so Esc only selects the row that leaves.
            Nav::Back => context.select(&mut self.menu.selected, 2),
            Nav::Horizontal(by) => {
                let next = wrap(self.tab, by, STAGES.len());
                context.select(&mut self.tab, next);
            }
            Nav::Click(_) => _ = TABS.navigate(nav, &mut self.tab, context),
            _ => {}
        }
        self.menu.navigate(nav, context)?;
        Some(match self.menu.selected {
            0 => Next::Go(Goto::LessonPage(STAGES[self.tab].lesson_page)),
            1 => Next::PlayStage(self.tab),
            _ => Next::Go(Goto::Title),
        })
    }

    pub fn draw(&self, scene: &mut Scene) {
        heading(scene, 14.0, "Could you tell?");
        for (index, (stage, result)) in STAGES.iter().zip(&self.stages).enumerate() {
            draw_tab(scene, TABS.cell(index), stage, result.as_ref(), index == self.tab);
        }
        scene.text(PAGE.x - 3.0, 43.0, Pen::right(DIM), '◂');
        scene.text(PAGE.right() + 3.0, 43.0, Pen::left(DIM), '▸');

        scene.fill(PAGE, HIGHLIGHT);
        let (stage, result) = (&STAGES[self.tab], &self.stages[self.tab]);
        let mut say = |text: &str| {
            scene.paragraph(LEFT, PAGE.y + 8.0, TEXT_WIDTH, Pen::left(BRIGHT), text);
        };
        match result {
            None => say("You have not finished this stage."),
            Some(it) if it.verdict == Verdict::NothingToSee => say(&nothing_to_see(it.fps)),
            Some(result) => {
                draw_answers(scene, stage, result);
                draw_difference(scene, stage, result);
            }
        }
        let play = if result.is_some() { "Try this stage again" } else { "Play this stage" };
        self.menu.draw(scene, 0.0, ["See why, in the lesson", play, "Back to the title"]);
    }
}

fn draw_tab(
    scene: &mut Scene,
    area: Rect,
    stage: &Stage,
    result: Option<&StageResult>,
    is_on_show: bool,
) {
    let (fill, title_color) = if is_on_show { (HIGHLIGHT, BRIGHT) } else { (PANEL, DIM) };
    let (color, headline) = result.map_or((DIM, "Not played"), StageResult::headline);
    scene.fill(area, fill);
    scene.text(area.centre().x, area.y + 4.0, Pen::centre(title_color), stage.title);
    scene.text(area.centre().x, area.y + 14.0, Pen::centre(color), headline);
}

/// A column for each round, and then the total.
fn draw_answers(scene: &mut Scene, stage: &Stage, result: &StageResult) {
    let [round_y, better_y, chosen_y, total_y] = [7.0, 17.0, 27.0, 40.0].map(|y| PAGE.y + y);
    scene.text(LEFT, round_y, Pen::left(DIM), "Round");
    scene.text(LEFT, better_y, Pen::left(DIM), stage.difference.better());
    scene.text(LEFT, chosen_y, Pen::left(DIM), "You said");
    for (index, answer) in result.score.answers.iter().enumerate() {
        let x = FIRST_COLUMN + index as f32 * COLUMN_WIDTH;
        let color = if answer.is_right() { GREEN } else { RED };
        scene.text(x, round_y, Pen::centre(DIM), index + 1);
        scene.text(x, better_y, Pen::centre(BRIGHT), ORDINALS[answer.round.better_rally]);
        scene.text(x, chosen_y, Pen::centre(color), ORDINALS[answer.chosen_rally]);
    }

    let (right, rounds) = (result.score.right(), result.score.answers.len());
    let meaning = match result.verdict {
        Verdict::CouldTell => {
            format!("That is a pass, which under {GUESSERS_PERCENT}% of guessers get.")
        }
        _ => "Three wrong answers end a stage.".into(),
    };
    let pen = Pen::left(result.headline().0);
    scene.text(LEFT, total_y, pen, format_args!("{right} of {rounds} right. {meaning}"));
}

/// What the difference was, in words and as measured in the stage's rallies.
fn draw_difference(scene: &mut Scene, stage: &Stage, result: &StageResult) {
    scene.paragraph(LEFT, PAGE.y + 56.0, TEXT_WIDTH, Pen::left(BRIGHT), stage.explanation);
    let y = PAGE.bottom() - 23.0;
    scene.text(LEFT, y, Pen::left(DIM), "Measured as you played,");
    scene.text(
        LEFT,
        y + 10.0,
        Pen::left(DIM),
        format_args!("at {:.0} frames a second", result.fps),
    );
    for (which_loop, (_, name)) in stage.loops.into_iter().enumerate() {
        let y = y + 10.0 * which_loop as f32;
        scene.text(MIDDLE, y, Pen::left(BLUE), name);
        if let Some(figure) = result.score.figure(stage, which_loop) {
            scene.text(MIDDLE + 70.0, y, Pen::left(BRIGHT), figure.phrase());
        }
    }
}
