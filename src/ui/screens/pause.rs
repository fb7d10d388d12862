//! A stopped match.

use super::prelude::*;
use crate::math::Rect;
use crate::ui::menu::hints;

const ROWS: [&str; 4] = ["Resume", "Restart", "Options", "Leave the match"];

pub struct Pause {
    menu: Menu,
}

impl Pause {
    pub fn new() -> Self {
        Self { menu: Menu::new(104.0, 120.0, ROWS.len(), 0) }
    }
}

impl Screen for Pause {
    fn name(&self) -> &'static str {
        "paused"
    }

    fn handle(&mut self, event: Event, nav: Option<Nav>, shared: &mut Shared) -> Option<Goto> {
        if toggles_pause(event) || nav? == Nav::Back {
            return Some(Goto::Countdown);
        }
        self.menu.navigate(nav?)?;
        let places = [Goto::Countdown, Goto::Start(shared.mode), Goto::Options, Goto::Title];
        Some(places[self.menu.selected])
    }

    fn frame(&mut self, _: Duration, shared: &mut Shared, scene: &mut Scene) -> Shown {
        let shown = shared.paint_match(scene);
        scene.dim(0.55);
        self.menu.draw(scene, 28.0, ROWS);
        heading(scene, 80.0, "PAUSED");
        let keys = [("F3", "timing"), ("F5", "loop"), ("F6", "interpolation"), ("F7", "frame cap")];
        scene.panel(Rect::new(30.0, 213.0, 260.0, 17.0));
        hints(scene, 218.0, &keys.each_ref().map(|(key, action)| (key as _, *action)));
        shown
    }

    fn is_still(&self) -> bool {
        true
    }
}
