//! The end of the blind test: the result in one line, and a tab for each stage.

use super::lag_chart;
use super::outcome::{Outcome, Outcomes, nothing_to_see};
use super::score::Verdict;
use super::stage::{LADDER, STAGES};
use super::tables::{self, LEFT, TEXT_WIDTH};
use crate::game::math::{Rect, wrap};
use crate::game::render::palette::{BLUE, HIGHLIGHT, PANEL};
use crate::game::ui::buttons::Grid;
use crate::game::ui::screens::prelude::*;
use crate::game::view::confetti;

const TABS: Grid =
    Grid { first_cell: Rect::new(11.0, 46.0, 98.0, 25.0), columns: 3, buttons: STAGES.len() };
const PAGE: Rect = Rect::new(LEFT - 7.0, 71.0, TEXT_WIDTH + 14.0, 115.0);

#[derive(Clone, Copy)]
pub enum Choice {
    TryOut,
    Lesson,
    Leave,
}

const ROWS: [Choice; 3] = [Choice::TryOut, Choice::Lesson, Choice::Leave];

pub struct Results {
    /// The stage on show.
    pub tab: usize,
    menu: Menu,
    /// `None` once the confetti has fallen, or if there is none.
    confetti_age: Option<Duration>,
}

impl Results {
    pub fn new(tab: usize, has_confetti: bool) -> Self {
        let menu = Menu::new(194.0, 180.0, ROWS.len()).compact();
        Self { tab, menu, confetti_age: has_confetti.then_some(Duration::ZERO) }
    }

    pub fn is_static(&self) -> bool {
        self.confetti_age.is_none()
    }

    pub fn update(&mut self, time: Duration) {
        let age = self.confetti_age.map(|age| age + time);
        self.confetti_age = age.filter(|age| *age < confetti::LENGTH);
    }

    pub fn handle(&mut self, nav: Nav, context: &mut Context) -> Option<Choice> {
        match nav {
            // Results are not stored, so Esc only selects the row that leaves.
            Nav::Back => context.select(&mut self.menu.selected, Choice::Leave as usize),
            Nav::Horizontal(by) => {
                let next = wrap(self.tab, by, STAGES.len());
                context.select(&mut self.tab, next);
            }
            Nav::Click(_) => _ = TABS.navigate(nav, &mut self.tab, context),
            _ => {}
        }
        self.menu.navigate(nav, context)?;
        Some(ROWS[self.menu.selected])
    }

    pub fn draw(&self, outcomes: &Outcomes, scene: &mut Scene) {
        let (color, opening) = if outcomes.is_a_full_pass() {
            (ACCENT, "YOU PASSED ALL THREE STAGES!")
        } else {
            (BRIGHT, "Your result")
        };
        scene.text(MIDDLE, 14.0, Pen::centre(BLUE), opening);
        scene.text(MIDDLE, 25.0, Pen::centre(color).scaled(2.0), outcomes.one_line());
        for stage in 0..STAGES.len() {
            self.draw_tab(stage, outcomes.of_stage(stage), scene);
        }
        let arrows_y = TABS.first_cell.y + 9.0;
        scene.text(PAGE.x - 3.0, arrows_y, Pen::right(DIM), '◂');
        scene.text(PAGE.right() + 3.0, arrows_y, Pen::left(DIM), '▸');
        self.draw_page(outcomes, scene);

        let try_out = if self.tab == LADDER {
            format!("Feel both loops, and try {} ms", outcomes.rung_to_try(LADDER).lag_ms())
        } else {
            "See both loops, and try this stage".into()
        };
        self.menu.draw(scene, 0.0, [&try_out, "See why, in the lesson", "Leave the test"]);
        if let Some(age) = self.confetti_age {
            confetti::draw(scene, age);
        }
    }

    fn draw_tab(&self, stage: usize, outcome: Option<&Outcome>, scene: &mut Scene) {
        let area = TABS.cell(stage);
        let (fill, title_color) =
            if stage == self.tab { (HIGHLIGHT, BRIGHT) } else { (PANEL, DIM) };
        let headline = outcome.map_or("Not played".into(), Outcome::headline);
        let headline_pen = Pen::centre(outcome.map_or(DIM, Outcome::color));
        scene.fill(area, fill);
        scene.text(area.centre().x, area.y + 4.0, Pen::centre(title_color), STAGES[stage].title);
        scene.text(area.centre().x, area.y + 14.0, headline_pen, headline);
    }

    fn draw_page(&self, outcomes: &Outcomes, scene: &mut Scene) {
        let (top, explanation) = (PAGE.y + 5.0, STAGES[self.tab].explanation);
        let say = |scene: &mut Scene, y: f32, text: &str| {
            scene.paragraph(LEFT, y, TEXT_WIDTH, Pen::left(BRIGHT), text);
        };
        scene.fill(PAGE, HIGHLIGHT);
        match outcomes.of_stage(self.tab) {
            None => say(scene, top, "You have not finished this stage."),
            Some(it) if it.verdict == Verdict::NothingToSee => {
                say(scene, top, &nothing_to_see(it.fps));
            }
            Some(_) if self.tab == LADDER => {
                tables::draw_ladder(scene, top, outcomes);
                lag_chart::draw(scene, top + 31.0, outcomes.felt_ms());
                say(scene, top + 85.0, explanation);
            }
            Some(outcome) => {
                tables::draw_answers(scene, top, outcome);
                say(scene, top + 49.0, explanation);
                tables::draw_judder(scene, top + 87.0, outcome);
            }
        }
    }
}
