//! Rebinding the paddles' keys.

use super::prelude::*;
use crate::game::input::Bindings;
use crate::game::math::WIDTH;
use crate::game::render::palette::RED;

/// The first four rows are the four slots of `Bindings`, in order.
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
    /// Still listening, after a key that cannot be bound. The text names that key's own job, if
    /// any.
    Refused(Option<&'static str>),
}

pub struct Keys {
    menu: Menu,
    state: State,
    /// The slot that lost its key to the latest binding.
    swapped: Option<usize>,
}

impl Keys {
    pub fn new() -> Self {
        Self { menu: Menu::new(79.0, 210.0, ROWS.len()), state: State::Choosing, swapped: None }
    }

    /// Returns the key to bind, once there is one.
    fn listen(&mut self, event: UiEvent) -> Option<Key> {
        match (event.raw, event.nav) {
            (_, Some(Nav::Back | Nav::Click(_))) | (Event::FocusLost, _) => {
                self.state = State::Choosing
            }
            (Event::KeyDown(press), _)
                if press.physical.can_be_bound() && press.logical.is_none_or(Key::can_be_bound) =>
            {
                self.state = State::Choosing;
                return Some(press.physical);
            }
            (Event::KeyDown(press), _) => {
                let job =
                    press.logical.and_then(Key::reserved_for).or(press.physical.reserved_for());
                self.state = State::Refused(job);
            }
            _ => {}
        }
        None
    }
}

/// Names each hotkey that no longer works, because its key is bound to a paddle.
fn draw_lost_hotkeys(context: &Context, scene: &mut Scene) {
    let lost = Action::unreserved().filter(|&action| context.is_taken_by_a_paddle(action));
    let names: Vec<String> =
        lost.map(Action::hint).map(|(key, job)| format!("{key} ({job})")).collect();
    if !names.is_empty() {
        let names = names.join(", ");
        let note = format_args!("Now only for a paddle: {names}");
        scene.fitted_text(MIDDLE, 214.0, WIDTH - 8.0, Pen::centre(ACCENT), note);
    }
    if context.is_taken_by_a_paddle(Action::Replay) {
        scene.text(MIDDLE, 224.0, Pen::centre(DIM), "The pause menu still has the replay");
    }
}

impl Screen for Keys {
    fn name(&self) -> ScreenName {
        ScreenName::Keys
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        let mut settings = *context.settings;
        if self.state != State::Choosing {
            let key = self.listen(event)?;
            self.swapped = settings.keys.bind(self.menu.selected, key);
            context.requests.push(Request::SaveSettings(settings));
            return None;
        }
        if event.nav? == Nav::Back {
            return Some(Goto::Back);
        }
        self.menu.navigate(event.nav?, context)?;
        self.swapped = None;
        match self.menu.selected {
            DEFAULTS => {
                settings.keys = Bindings::DEFAULT;
                context.requests.push(Request::SaveSettings(settings));
            }
            BACK => return Some(Goto::Back),
            _ => self.state = State::Listening,
        }
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        court::walls(scene);
        heading(scene, 49.0, "KEYS");
        self.menu.draw(scene, 0.0, ROWS);
        for (row, key) in context.settings.keys.0.into_iter().enumerate() {
            if row == self.menu.selected && self.state != State::Choosing {
                self.menu.draw_value(scene, row, "press a key");
            } else {
                self.menu.draw_value(scene, row, context.globals.labels.of(key));
            }
        }
        if let Some(slot) = self.swapped {
            let (action, key) =
                (ROWS[slot], context.globals.labels.of(context.settings.keys.0[slot]));
            let note = format_args!("That key was in use. {action} is now {key}");
            scene.text(MIDDLE, 193.0, Pen::centre(ACCENT), note);
        }
        let note = match self.state {
            State::Choosing => "With one player, all four work the left paddle",
            _ => "Press the new key, or Esc to keep the old one",
        };
        if let State::Refused(job) = self.state {
            let reason =
                job.map_or("has no name to save".into(), |job| format!("is kept for \"{job}\""));
            scene.text(
                MIDDLE,
                204.0,
                Pen::centre(RED),
                format_args!("That key {reason}, so a paddle cannot use it"),
            );
        }
        self.menu.draw_note(scene, note);
        draw_lost_hotkeys(context, scene);
    }

    fn flags(&self) -> ScreenFlags {
        let is_binding_a_key = self.state != State::Choosing;
        ScreenFlags { owns_keyboard: is_binding_a_key, is_binding_a_key, ..self.menu.flags() }
    }
}
