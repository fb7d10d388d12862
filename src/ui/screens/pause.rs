//! A stopped match.

use super::prelude::*;
use crate::math::Rect;
use crate::ui::menu::hints;

const ROWS: [&str; 4] = ["Resume", "Restart", "Options", "Leave the match"];

pub struct Pause {
    setup: MatchSetup,
    menu: Menu,
}

impl Pause {
    pub fn new(setup: MatchSetup) -> Self {
        Self { setup, menu: Menu::new(104.0, 120.0, ROWS.len()) }
    }
}

impl Screen for Pause {
    fn name(&self) -> ScreenName {
        ScreenName::Paused
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if toggles_pause(event.raw, &context.settings.keys) || event.nav? == Nav::Back {
            return Some(Goto::Back);
        }
        self.menu.navigate(event.nav?)?;
        let again = MatchSetup { level: context.settings.level, ..self.setup };
        let places = [Goto::Back, Goto::Start(again), Goto::Options, Goto::Title];
        places.into_iter().nth(self.menu.selected)
    }

    fn draw(&self, _: &Context, scene: &mut Scene) {
        scene.dim(0.55);
        self.menu.draw(scene, 28.0, ROWS);
        heading(scene, 80.0, "PAUSED");
        let keys = [
            Action::Overlay,
            Action::NextLoop,
            Action::NextBetween,
            Action::NextCap,
            Action::Stall,
        ];
        scene.panel(Rect::new(22.0, 181.0, 276.0, 17.0));
        hints(scene, 186.0, &keys.map(Action::hint));
    }

    fn flags(&self) -> ScreenFlags {
        ScreenFlags { is_overlay: true, ..self.menu.flags() }
    }
}
