//! Rebinding the paddles' keys.

use super::prelude::*;
use crate::input::Bindings;
use crate::scene::court;

/// The first four are the slots of `Bindings`.
const ROWS: [&str; 6] = [
    "Left paddle up",
    "Left paddle down",
    "Right paddle up",
    "Right paddle down",
    "Defaults",
    "Back",
];
const DEFAULTS: usize = 4;
const BACK: usize = 5;

#[derive(PartialEq)]
enum State {
    Choosing,
    Listening,
    /// Still listening, after a key that cannot be used.
    Refused,
}

pub struct Keys {
    menu: Menu,
    state: State,
}

impl Keys {
    pub fn new() -> Self {
        Self { menu: Menu::new(79.0, 210.0, ROWS.len(), 0), state: State::Choosing }
    }

    fn listen(&mut self, event: Event, nav: Option<Nav>, shared: &mut Shared) {
        self.state = match (event, nav) {
            (_, Some(Nav::Back | Nav::Click(_))) | (Event::Away, _) => State::Choosing,
            (Event::Press(Switch::Key(key)), _) if key.can_be_bound() => {
                shared.store.change_settings(|it| it.keys.bind(self.menu.selected, key));
                State::Choosing
            }
            (Event::Press(Switch::Key(_)), _) => State::Refused,
            _ => return,
        };
    }
}

impl Screen for Keys {
    fn name(&self) -> &'static str {
        "keys"
    }

    fn handle(&mut self, event: Event, nav: Option<Nav>, shared: &mut Shared) -> Option<Goto> {
        if self.state != State::Choosing {
            self.listen(event, nav, shared);
            return None;
        }
        if nav? == Nav::Back {
            return Some(Goto::Back);
        }
        self.menu.navigate(nav?)?;
        match self.menu.selected {
            DEFAULTS => shared.store.change_settings(|it| it.keys = Bindings::DEFAULT),
            BACK => return Some(Goto::Back),
            _ => self.state = State::Listening,
        }
        None
    }

    fn frame(&mut self, _: Duration, shared: &mut Shared, scene: &mut Scene) -> Shown {
        court::walls(scene);
        heading(scene, 49.0, "KEYS");
        self.menu.draw(scene, 0.0, ROWS);
        for (row, key) in shared.store.settings.keys.0.into_iter().enumerate() {
            if row == self.menu.selected && self.state != State::Choosing {
                self.menu.draw_value(scene, row, "press a key");
            } else {
                self.menu.draw_value(scene, row, shared.labels.of(key));
            }
        }
        let note = match self.state {
            State::Choosing => "With one player, all four work the left paddle",
            State::Listening => "Press the new key, or Esc to keep the old one",
            State::Refused => "That key cannot be used. Try another, or Esc",
        };
        self.menu.draw_note(scene, note);
        shared.driver.shown()
    }

    fn is_still(&self) -> bool {
        true
    }

    fn owns_keyboard(&self) -> bool {
        self.state != State::Choosing
    }
}
