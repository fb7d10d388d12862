//! The page after each rung: how it went, and whether to go on.

use super::outcome::{Outcome, Outcomes, nothing_to_see};
use super::score::Verdict;
use super::stage::{LADDER, Rung};
use super::tables::{self, LEFT, TEXT_WIDTH};
use crate::game::math::Rect;
use crate::game::render::palette::{BLUE, HIGHLIGHT};
use crate::game::ui::screens::prelude::*;

const PAGE: Rect = Rect::new(LEFT - 7.0, 72.0, TEXT_WIDTH + 14.0, 88.0);
/// The menu is below the question's buttons, so that one click too many chooses nothing.
const MENU_TOP: f32 = 180.0;

/// A row's label, and the rung that it leads to. The results are `None`.
type Row = (String, Option<Rung>);

pub struct VerdictPage {
    rung: Rung,
    rows: Vec<Row>,
    menu: Menu,
}

impl VerdictPage {
    pub fn new(rung: Rung, outcomes: &Outcomes) -> Self {
        let rows = rows_after(rung, outcomes);
        Self { rung, menu: Menu::new(MENU_TOP, 150.0, rows.len()), rows }
    }

    /// Returns the chosen row's rung, or `Some(None)` for the results.
    pub fn handle(&mut self, nav: Nav, context: &mut Context) -> Option<Option<Rung>> {
        if nav == Nav::Back {
            return Some(None);
        }
        self.menu.navigate(nav, context)?;
        Some(self.rows[self.menu.selected].1)
    }

    pub fn draw(&self, outcomes: &Outcomes, scene: &mut Scene) {
        let Some(outcome) = outcomes.of_rung(self.rung) else { return };
        court::walls(scene);
        scene.text(MIDDLE, 22.0, Pen::centre(BLUE), self.rung.place());
        scene.text(MIDDLE, 38.0, Pen::centre(outcome.color()).scaled(3.0), outcome.headline());
        scene.fill(PAGE, HIGHLIGHT);
        let top = PAGE.y + 7.0;
        if outcome.verdict == Verdict::NothingToSee {
            scene.paragraph(LEFT, top, TEXT_WIDTH, Pen::left(BRIGHT), nothing_to_see(outcome.fps));
        } else if self.rung.stage == LADDER {
            tables::draw_answers(scene, top, outcome);
            tables::draw_ladder(scene, top + 51.0, outcomes);
        } else {
            tables::draw_answers(scene, top, outcome);
            tables::draw_judder(scene, top + 55.0, outcome);
        }
        self.menu.draw(scene, 0.0, self.rows.iter().map(|(label, _)| label));
    }
}

fn rows_after(rung: Rung, outcomes: &Outcomes) -> Vec<Row> {
    let has_passed = outcomes.of_rung(rung).is_some_and(Outcome::is_a_pass);
    let stop = ("Stop, and see the results".into(), None);
    let results = ("See the results".into(), None);
    match (rung.next().filter(|_| has_passed), outcomes.stage_after(rung.stage)) {
        (Some(next), _) => vec![(format!("Go on to {} ms", next.lag_ms()), Some(next)), stop],
        (None, Some(stage)) => {
            vec![(format!("Go on to stage {}", stage + 1), Some(Rung::first_of(stage))), stop]
        }
        (None, None) if rung.stage == LADDER && !has_passed => {
            vec![results, (format!("Try {} ms again", rung.lag_ms()), Some(rung))]
        }
        (None, None) => vec![results],
    }
}
