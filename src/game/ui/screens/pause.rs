//! A stopped match.

use super::prelude::*;
use crate::game::math::{Rect, vec2};
use crate::game::ui::menu::{ROW_HEIGHT, hints};
use crate::game::view::layout::Layout;

const MENU_BOTTOM: f32 = 157.0;
const MATCH_PANEL: Rect = Rect::new(22.0, 164.0, 276.0, 27.0);
const KEYS_PANEL: Rect = Rect::new(22.0, 193.0, 276.0, 16.0);

#[derive(Clone)]
enum Row {
    Go(Goto),
    /// A row that would throw the score away, so it asks first. It holds the question, the label
    /// of the answer "yes", and where that answer leads.
    Ask(&'static str, &'static str, Goto),
    KeepTheMatch,
}

pub struct Pause {
    paused: PausedMatch,
    heading: &'static str,
    rows: Vec<(&'static str, Row)>,
    menu: Menu,
}

impl Pause {
    pub fn new(paused: PausedMatch) -> Self {
        let restart = Row::Ask("RESTART?", "Yes, restart", Goto::Again(paused.setup));
        let mut rows = vec![("Resume", Row::Go(Goto::Back)), ("Restart", restart)];
        if paused.score != [0, 0] {
            rows.push(("Replay the last point", Row::Go(Goto::Replay(WhichRally::Last))));
        }
        rows.push(("Options", Row::Go(Goto::Options)));
        rows.push(("Leave the match", Row::Ask("LEAVE?", "Yes, leave", Goto::Title)));
        Self::with_rows(paused, "PAUSED", rows)
    }

    fn with_rows(
        paused: PausedMatch,
        heading: &'static str,
        rows: Vec<(&'static str, Row)>,
    ) -> Self {
        let top = MENU_BOTTOM - rows.len() as f32 * ROW_HEIGHT;
        Self { paused, heading, menu: Menu::new(top, 120.0, rows.len()), rows }
    }

    fn layout(&self, context: &Context) -> Layout {
        Layout::new(self.paused.setup.beside.is_some(), context.globals.window)
    }

    fn choose(&mut self, row: Row) -> Option<Goto> {
        match row {
            Row::Ask(question, yes, next) if self.paused.score != [0, 0] => {
                // "No" is selected, so a second press by accident keeps the match.
                let rows = vec![("No, keep this match", Row::KeepTheMatch), (yes, Row::Go(next))];
                *self = Self::with_rows(self.paused, question, rows);
            }
            Row::Go(next) | Row::Ask(.., next) => return Some(next),
            Row::KeepTheMatch => *self = Self::new(self.paused),
        }
        None
    }

    fn draw_match(&self, context: &Context, scene: &mut Scene) {
        let PausedMatch { setup, score: [left, right], score_to_win } = self.paused;
        let players = match setup.mode {
            Mode::Demo => format!("A demo at {}", setup.level),
            Mode::Solo => format!("You against the computer at {}", setup.level),
            Mode::Versus => "Two players".into(),
        };
        scene.panel(MATCH_PANEL);
        let text = format_args!("{players}: {left}-{right}, first to {score_to_win}");
        scene.text(MIDDLE, MATCH_PANEL.y + 4.0, Pen::centre(BRIGHT), text);
        paddle_hints(scene, MATCH_PANEL.y + 15.0, setup.mode, context);
    }
}

fn draw_keys(context: &Context, scene: &mut Scene) {
    use Action::{Mute, NextBetween, NextCap, NextLoop, ResetExperiments, Screenshot, Stall};
    let (actions, more): (&[Action], _) = if context.globals.shows_overlay {
        (&[NextLoop, NextBetween, NextCap, Stall, ResetExperiments], None)
    } else {
        (&[Mute, Screenshot], Some((Action::Overlay.hint().0, "timing and experiments")))
    };
    let working = actions.iter().filter(|&&action| !context.is_taken_by_a_paddle(action));
    let keys: Vec<_> = working.map(|action| action.hint()).chain(more).collect();
    scene.panel(KEYS_PANEL);
    hints(scene, vec2(MIDDLE, KEYS_PANEL.y + 4.0), &keys);
}

impl Screen for Pause {
    fn name(&self) -> ScreenName {
        ScreenName::Paused
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if event.nav == Some(Nav::Back) {
            return self.choose(self.rows[0].1.clone());
        } else if toggles_pause(event.raw, &context.settings.keys) {
            return Some(Goto::Back);
        } else if event.action == Some(Action::Replay) && self.paused.score != [0, 0] {
            return Some(Goto::Replay(WhichRally::Last));
        }
        let layout = self.layout(context);
        self.menu.navigate(event.nav?.with_points(|at| layout.in_menus(at)), context)?;
        self.choose(self.rows[self.menu.selected].1.clone())
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        scene.dim(0.55);
        self.layout(context).draw_menus(scene, |scene| {
            self.menu.draw(scene, 28.0, self.rows.iter().map(|(label, _)| label));
            heading(scene, self.menu.row_area(0).y - 24.0, self.heading);
            self.draw_match(context, scene);
            draw_keys(context, scene);
        });
    }

    fn flags(&self) -> ScreenFlags {
        ScreenFlags { is_overlay: true, ..self.menu.flags() }
    }
}
