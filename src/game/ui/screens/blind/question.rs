//! The question after a round, and its three buttons.

use crate::game::math::Rect;
use crate::game::render::palette::{BACKGROUND, HIGHLIGHT, PANEL};
use crate::game::ui::buttons::Grid;
use crate::game::ui::screens::prelude::*;

/// A press that also does something in a rally may have been meant for the rally. It counts only
/// once the question has stood for this long.
const GUARD_TIME: Duration = Duration::from_millis(500);
/// A stick that is pushed sideways with more tilt up or down than this is working the paddle.
const STEERING_TILT: f32 = 0.4;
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
    guard_left: Duration,
}

impl Question {
    pub const NEW: Self = Self { selected: SEE_AGAIN, guard_left: GUARD_TIME };

    pub fn update(&mut self, time: Duration) {
        self.guard_left = self.guard_left.saturating_sub(time);
    }

    pub fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Choice> {
        let is_guarded = !self.guard_left.is_zero();
        match event.nav? {
            Nav::Horizontal(by) if !is_guarded || !moves_the_paddle(event.raw, context) => {
                Some(Choice::Rally(usize::from(by > 0)))
            }
            // A player who is still steering, or still pressing to end the rally, has not answered.
            Nav::Horizontal(_) | Nav::Confirm if is_guarded => {
                self.guard_left = GUARD_TIME;
                None
            }
            Nav::Click(_) if is_guarded => None,
            Nav::Confirm => Some(Choice::SeeAgain),
            nav => {
                GRID.navigate(nav, &mut self.selected, context).then(|| BUTTONS[self.selected].0)
            }
        }
    }

    pub fn draw(self, context: &Context, scene: &mut Scene) {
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

/// Lights up the button of the rally that the player chose.
pub fn draw_answer(scene: &mut Scene, chosen_rally: usize) {
    for (index, (choice, label, ..)) in BUTTONS.into_iter().enumerate() {
        if choice == Choice::Rally(chosen_rally) {
            let (area, pen) = (GRID.cell(index), Pen::centre(BACKGROUND));
            scene.fill(area, ACCENT);
            scene.text(area.centre().x, area.y + 7.0, pen.scaled(2.0), label);
            scene.text(area.centre().x, area.y + 27.0, pen, "Your answer");
        }
    }
}

fn moves_the_paddle(event: Event, context: &Context) -> bool {
    match event {
        Event::KeyDown(press) => context.settings.keys.action(press.physical).is_some(),
        Event::Stick(_, tilt) | Event::StickShift(_, tilt) => tilt.y.abs() > STEERING_TILT,
        _ => false,
    }
}
