//! The question after a round, and its three buttons.

use super::stage::Stage;
use crate::game::math::Rect;
use crate::game::render::palette::{HIGHLIGHT, PANEL};
use crate::game::ui::buttons::Grid;
use crate::game::ui::screens::prelude::*;

/// The buttons appear only once nothing has been pressed for this long. A press that was meant for
/// the rally therefore answers nothing, however often it is repeated.
const QUIET_TIME: Duration = Duration::from_millis(500);
const GRID: Grid = Grid { first_cell: Rect::new(14.0, 126.0, 96.0, 40.0), columns: 3, buttons: 3 };
/// Each button's label, key and pad button.
const BUTTONS: [(Choice, &str, &str, &str); 3] = [
    (Choice::Rally(0), "First", "Left", "pad ◂"),
    (Choice::SeeAgain, "Again", "Enter", "pad A"),
    (Choice::Rally(1), "Second", "Right", "pad ▸"),
];
const SEE_AGAIN: usize = 1;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Rally(usize),
    SeeAgain,
}

#[derive(Clone, Copy, PartialEq)]
pub struct Question {
    /// The button under the pointer.
    selected: usize,
    quiet_for: Duration,
}

impl Question {
    pub const NEW: Self = Self { selected: SEE_AGAIN, quiet_for: Duration::ZERO };

    fn takes_answers(self) -> bool {
        self.quiet_for >= QUIET_TIME
    }

    pub fn update(&mut self, delta: FrameDelta) {
        self.quiet_for += delta.smoothed;
    }

    pub fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Choice> {
        let nav = event.nav?;
        if !self.takes_answers() {
            let is_a_press = matches!(
                event.raw,
                Event::KeyDown(_) | Event::PadDown(..) | Event::Stick(..) | Event::Click { .. }
            );
            if is_a_press {
                self.quiet_for = Duration::ZERO;
            }
            return None;
        }
        match nav {
            Nav::Horizontal(by) => Some(Choice::Rally(usize::from(by > 0))),
            Nav::Confirm => Some(Choice::SeeAgain),
            _ => GRID.navigate(nav, &mut self.selected, context).then(|| BUTTONS[self.selected].0),
        }
    }

    pub fn draw(self, stage: &Stage, context: &Context, scene: &mut Scene) {
        heading(scene, 90.0, stage.difference.question());
        if !self.takes_answers() {
            return;
        }
        for (index, (choice, label, key, pad)) in BUTTONS.into_iter().enumerate() {
            let (area, x) = (GRID.cell(index), GRID.cell(index).centre().x);
            let is_pointed_at = index == self.selected && index != SEE_AGAIN;
            scene.fill(area, if is_pointed_at { HIGHLIGHT } else { PANEL });
            let color = if choice == Choice::SeeAgain { DIM } else { ACCENT };
            scene.text(x, area.y + 7.0, Pen::centre(color).scaled(2.0), label);
            if context.globals.has_pad {
                scene.text(x, area.y + 27.0, Pen::centre(DIM), format_args!("{key} or {pad}"));
            } else {
                scene.text(x, area.y + 27.0, Pen::centre(DIM), key);
            }
        }
    }
}
