//! The try-out before each rung: one court with its loop's name on it, and a switch between the two
//! loops. Listening tests train people in the same way.

use super::outcome::nothing_to_see;
use super::score::{FEWEST_ROUNDS_TO_PASS, MAX_ROUNDS};
use super::stage::{BETTER, Difference, Rung, STAGES, WORSE};
use crate::game::math::{Rect, WIDTH};
use crate::game::render::palette::{BLUE, GREEN, HIGHLIGHT, LINE, PANEL, RED};
use crate::game::ui::buttons::Grid;
use crate::game::ui::screens::prelude::*;

/// The names of the worse loop and the better. The ladder's paddle passes between them.
const NAMES: [Rect; 2] = [Rect::new(21.0, 28.0, 134.0, 36.0), Rect::new(165.0, 28.0, 134.0, 36.0)];
const ADVICE_Y: f32 = 168.0;
const GRID: Grid = Grid { first_cell: Rect::new(20.0, 205.0, 92.0, 24.0), columns: 3, buttons: 3 };
/// Each button's key and pad button.
const BUTTONS: [(Choice, &str, &str); 3] = [
    (Choice::Back, "Esc", "pad B"),
    (Choice::Switch, "Space", "pad ◂ ▸"),
    (Choice::Start, "Enter", "pad A"),
];
const START: usize = 2;

#[derive(Clone, Copy, PartialEq)]
pub enum Choice {
    Back,
    Switch,
    Start,
}

#[derive(Clone, Copy, PartialEq)]
pub struct TryOut {
    pub which_loop: usize,
    /// Whether the two loops can look different at this frame rate.
    pub can_differ: bool,
    pub is_pointer_on_court: bool,
    /// The button that the pointer was last on.
    selected: usize,
}

impl TryOut {
    pub fn new(can_differ: bool) -> Self {
        Self { which_loop: WORSE, can_differ, is_pointer_on_court: true, selected: START }
    }

    pub fn switch(&mut self) {
        self.which_loop = if self.which_loop == WORSE { BETTER } else { WORSE };
    }

    pub fn handle(&mut self, event: UiEvent) -> Option<Choice> {
        match event.nav? {
            Nav::Back => Some(Choice::Back),
            Nav::Horizontal(_) => Some(Choice::Switch),
            Nav::Confirm if event.is_space() => Some(Choice::Switch),
            Nav::Confirm => Some(Choice::Start),
            Nav::Hover(at) | Nav::Drag { to: at, .. } => {
                self.is_pointer_on_court = at.y < ADVICE_Y;
                self.selected = GRID.button_at(at).unwrap_or(START);
                None
            }
            Nav::Click(at) => {
                let choice = GRID.button_at(at).map_or(Choice::Switch, |index| BUTTONS[index].0);
                // The first click of a double click may have been on the screen before.
                (choice == Choice::Switch || !event.is_double_click()).then_some(choice)
            }
            _ => None,
        }
    }

    pub fn draw(self, rung: Rung, fps: f64, context: &Context, scene: &mut Scene) {
        scene.text(NAMES[WORSE].x, 15.0, Pen::left(BLUE), rung.place());
        scene.text(NAMES[BETTER].right(), 15.0, Pen::right(DIM), "First, try both loops");
        for which_loop in [WORSE, BETTER] {
            self.draw_name(rung, which_loop, scene);
        }
        if self.can_differ {
            draw_advice(rung.difference(), context, scene);
        } else {
            scene.paragraph(24.0, ADVICE_Y, WIDTH - 48.0, Pen::left(ACCENT), nothing_to_see(fps));
        }
        self.draw_buttons(context, scene);
    }

    /// The loop that is running is lit.
    fn draw_name(self, rung: Rung, which_loop: usize, scene: &mut Scene) {
        let (area, (_, name)) = (NAMES[which_loop], STAGES[rung.stage].loops[which_loop]);
        let effect = match (rung.difference(), which_loop) {
            (Difference::Judder, WORSE) if self.can_differ => "The ball judders".into(),
            (Difference::Judder, _) => "The ball glides".into(),
            (Difference::Lag, WORSE) => format!("{} ms more lag", rung.lag_ms()),
            (Difference::Lag, _) => "The quicker paddle".into(),
        };
        let is_running = which_loop == self.which_loop;
        let color = if is_running { [RED, GREEN][which_loop] } else { LINE };
        scene.fill(area, if is_running { HIGHLIGHT } else { PANEL });
        scene.outline(area, 1.0, color);
        let [name_color, effect_color] = if is_running { [color, BRIGHT] } else { [DIM, DIM] };
        scene.text(area.centre().x, area.y + 5.0, Pen::centre(name_color).scaled(2.0), name);
        scene.text(area.centre().x, area.y + 24.0, Pen::centre(effect_color), effect);
    }

    fn draw_buttons(self, context: &Context, scene: &mut Scene) {
        for (index, (choice, key, pad)) in BUTTONS.into_iter().enumerate() {
            let (color, label) = match choice {
                Choice::Back => (DIM, "Back"),
                Choice::Switch => (BRIGHT, "Switch loops"),
                Choice::Start if self.can_differ => (ACCENT, "Start the rounds"),
                Choice::Start => (ACCENT, "Skip this stage"),
            };
            let (area, x) = (GRID.cell(index), GRID.cell(index).centre().x);
            scene.fill(area, if index == self.selected { HIGHLIGHT } else { PANEL });
            scene.text(x, area.y + 3.0, Pen::centre(color), label);
            if context.globals.has_pad {
                scene.text(x, area.y + 13.0, Pen::centre(DIM), format_args!("{key} or {pad}"));
            } else {
                scene.text(x, area.y + 13.0, Pen::centre(DIM), key);
            }
        }
    }
}

fn draw_advice(difference: Difference, context: &Context, scene: &mut Scene) {
    let advice = match difference {
        Difference::Judder => "Watch the ball. Space or a click switches loops.",
        Difference::Lag => "Move the paddle (a mouse is best). Space or a click switches loops.",
    };
    let rules = format_args!(
        "Then pick the {} loop blind. A pass takes {FEWEST_ROUNDS_TO_PASS} to {MAX_ROUNDS} rounds.",
        difference.better().to_lowercase()
    );
    scene.text(MIDDLE, ADVICE_Y, Pen::centre(ACCENT), advice);
    scene.text(MIDDLE, ADVICE_Y + 11.0, Pen::centre(DIM), rules);
    if difference == Difference::Lag {
        paddle_hints(scene, ADVICE_Y + 22.0, Mode::Solo, context);
    } else {
        let paddle = "The left paddle is yours, but missing the ball costs nothing.";
        scene.text(MIDDLE, ADVICE_Y + 22.0, Pen::centre(DIM), paddle);
    }
}
