//! A grid of buttons, each of which shows its key. The lab and a replay both have one.

use super::nav::Nav;
use super::screen::Context;
use crate::game::input::{Action, Bindings, Button as PadButton, Event, Key};
use crate::game::math::{Rect, Vec2, vec2};
use crate::game::render::palette::{ACCENT, BRIGHT, DIM, HIGHLIGHT, PANEL};
use crate::game::render::{Pen, Scene};

const GAP: f32 = 2.0;

/// A button that acts on a `T`.
pub struct Button<T> {
    pub key: Key,
    /// The hotkey that does the same in a match.
    pub hotkey: Option<Action>,
    pub caption: fn(&T) -> String,
    pub press: fn(&mut T),
}

pub const fn button<T>(key: Key, caption: fn(&T) -> String, press: fn(&mut T)) -> Button<T> {
    Button { key, hotkey: None, caption, press }
}

impl<T> Button<T> {
    pub const fn or(self, hotkey: Action) -> Self {
        Self { hotkey: Some(hotkey), ..self }
    }

    /// Whether the event is this button's key or hotkey. A pad's Start is the pause key.
    pub fn has_shortcut(&self, event: Event, bindings: &Bindings) -> bool {
        let (key, action) = match event {
            Event::KeyDown(press) => (press.plain(bindings), Action::of(press, bindings)),
            Event::PadDown(_, PadButton::Start) => (None, Some(Action::Pause)),
            _ => return false,
        };
        key == Some(self.key) || (action.is_some() && action == self.hotkey)
    }
}

pub struct Grid {
    pub first_cell: Rect,
    pub columns: usize,
    pub buttons: usize,
}

impl Grid {
    pub fn cell(&self, index: usize) -> Rect {
        let (row, column) = ((index / self.columns) as f32, (index % self.columns) as f32);
        let Rect { width, height, .. } = self.first_cell;
        self.first_cell.moved(vec2(column * (width + GAP), row * (height + GAP)))
    }

    pub fn button_at(&self, point: Vec2) -> Option<usize> {
        (0..self.buttons).find(|&index| self.cell(index).contains(point))
    }

    /// Selects the button under the pointer. Returns whether the selected button was pressed.
    pub fn navigate(&self, nav: Nav, selected: &mut usize, context: &mut Context) -> bool {
        let (Nav::Hover(at) | Nav::Click(at)) = nav else { return nav == Nav::Confirm };
        let pointed_at = self.button_at(at);
        context.select(selected, pointed_at.unwrap_or(*selected));
        pointed_at.is_some() && nav == Nav::Click(at)
    }

    pub fn draw<'a, T: 'a>(
        &self,
        scene: &mut Scene,
        buttons: impl IntoIterator<Item = &'a Button<T>>,
        target: &T,
        selected: usize,
    ) {
        for (index, button) in buttons.into_iter().enumerate() {
            let area = self.cell(index);
            let (fill, color) = if index == selected { (HIGHLIGHT, BRIGHT) } else { (PANEL, DIM) };
            let key = button.key.name().unwrap_or_default();
            scene.fill(area, fill);
            scene.text(area.centre().x, area.y + 2.0, Pen::centre(ACCENT), key);
            scene.text(
                area.centre().x,
                area.y + 11.0,
                Pen::centre(color),
                (button.caption)(target),
            );
        }
    }
}
