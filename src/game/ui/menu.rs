//! A column of rows to choose from, and the frame that all the menus share.

use super::Request;
use super::nav::Nav;
use super::screen::{Context, Mode, ScreenFlags};
use crate::game::math::{Rect, Vec2, WIDTH, vec2, wrap};
use crate::game::render::palette::{ACCENT, BRIGHT, DIM, HIGHLIGHT};
use crate::game::render::{Pen, Scene};
use crate::game::sound::Sound;
use std::fmt::Display;

pub const MIDDLE: f32 = WIDTH / 2.0;
pub const ROW_HEIGHT: f32 = 15.0;
const COMPACT_ROW_HEIGHT: f32 = 13.0;
/// The part of a row, at its right end, that holds the value.
const VALUE_WIDTH: f32 = 59.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Pick {
    Choose,
    Adjust(isize),
}

pub struct Menu {
    pub selected: usize,
    /// The first row's area.
    first: Rect,
    rows: usize,
    /// The extra space above a row, which sets a group of rows apart.
    space_above: fn(usize) -> f32,
    /// Whether a row has a value that can be stepped through.
    is_adjustable: fn(usize) -> bool,
}

impl Menu {
    pub fn new(top: f32, width: f32, rows: usize) -> Self {
        let first = Rect::new(MIDDLE - width / 2.0, top, width, ROW_HEIGHT);
        Self { selected: 0, first, rows, space_above: |_| 0.0, is_adjustable: |_| false }
    }

    /// The same menu with shorter rows, for a screen that has little room.
    pub fn compact(self) -> Self {
        Self { first: Rect { height: COMPACT_ROW_HEIGHT, ..self.first }, ..self }
    }

    pub fn with_groups(self, space_above: fn(usize) -> f32) -> Self {
        Self { space_above, ..self }
    }

    pub fn with_values(self, is_adjustable: fn(usize) -> bool) -> Self {
        Self { is_adjustable, ..self }
    }

    /// The flags of a screen that is only this menu.
    pub fn flags(&self) -> ScreenFlags {
        ScreenFlags { is_static: true, ..ScreenFlags::default() }
    }

    /// Moves the selection. If the selected row is chosen or adjusted, returns that. Both are heard.
    pub fn navigate(&mut self, nav: Nav, context: &mut Context) -> Option<Pick> {
        let before = self.selected;
        let pick = self.pick(nav);
        if pick.is_some() {
            context.requests.push(Request::Sound(Sound::Choose));
        } else if self.selected != before {
            context.requests.push(Request::Sound(Sound::Menu));
        }
        pick
    }

    fn pick(&mut self, nav: Nav) -> Option<Pick> {
        match nav {
            Nav::Vertical(by) => {
                self.selected = wrap(self.selected, by, self.rows);
                None
            }
            Nav::Horizontal(by) => (self.is_adjustable)(self.selected).then_some(Pick::Adjust(by)),
            Nav::Confirm => Some(Pick::Choose),
            Nav::Back | Nav::Slide(_) | Nav::Tap => None,
            Nav::Wheel(by, pointer) => {
                let is_over_the_row =
                    pointer.is_some_and(|at| self.row_area(self.selected).contains(at));
                if is_over_the_row && (self.is_adjustable)(self.selected) {
                    return Some(Pick::Adjust(by));
                }
                self.selected = self.selected.saturating_add_signed(-by).min(self.rows - 1);
                None
            }
            Nav::Hover(at) | Nav::Click(at) | Nav::Drag { to: at, .. } => {
                self.selected = (0..self.rows).find(|&row| self.row_area(row).contains(at))?;
                let into_value = at.x - (self.first.right() - VALUE_WIDTH);
                let pick = if !(self.is_adjustable)(self.selected) || into_value < -4.0 {
                    Pick::Choose
                } else {
                    Pick::Adjust(if into_value < VALUE_WIDTH / 4.0 { -1 } else { 1 })
                };
                (nav == Nav::Click(at)).then_some(pick)
            }
        }
    }

    /// Draws the rows on a panel, which reaches `above` units above them to make room for a
    /// heading.
    pub fn draw(&self, scene: &mut Scene, above: f32, labels: impl IntoIterator<Item: Display>) {
        let panel = self.area().grown(vec2(5.0, 5.0));
        scene.panel(Rect { y: panel.y - above, height: panel.height + above, ..panel });
        for (row, label) in labels.into_iter().enumerate() {
            self.draw_row(scene, row, label);
        }
    }

    fn draw_row(&self, scene: &mut Scene, row: usize, label: impl Display) {
        let area = self.row_area(row);
        if row == self.selected {
            scene.fill(area, HIGHLIGHT);
            scene.fill(Rect { width: 2.0, ..area }, ACCENT);
        }
        let color = if row == self.selected { BRIGHT } else { DIM };
        scene.text(area.x + 9.0, text_y(area), Pen::left(color), label);
    }

    pub fn draw_value(&self, scene: &mut Scene, row: usize, value: impl Display) {
        let area = self.row_area(row);
        let (left, right, y) = (area.right() - VALUE_WIDTH, area.right() - 6.0, text_y(area));
        let color = if row == self.selected { ACCENT } else { DIM };
        scene.text(((left + right) / 2.0).round(), y, Pen::centre(color), value);
        if row == self.selected && (self.is_adjustable)(row) {
            scene.text(left, y, Pen::left(color), '◂');
            scene.text(right, y, Pen::right(color), '▸');
        }
    }

    /// A line of help below the panel.
    pub fn draw_note(&self, scene: &mut Scene, note: impl Display) {
        scene.text(MIDDLE, self.area().bottom() + 11.0, Pen::centre(DIM), note);
    }

    pub fn row_area(&self, row: usize) -> Rect {
        let spaces: f32 = (0..=row).map(self.space_above).sum();
        self.first.moved(vec2(0.0, row as f32 * self.first.height + spaces))
    }

    fn area(&self) -> Rect {
        self.first.joined(self.row_area(self.rows - 1))
    }
}

/// Where a line of text goes, to be in the middle of a row.
fn text_y(row: Rect) -> f32 {
    row.centre().y - 3.5
}

pub fn heading(scene: &mut Scene, y: f32, text: impl Display) {
    scene.text(MIDDLE, y, Pen::centre(BRIGHT).scaled(2.0), text);
}

/// A line of keys, each followed by what it does. `top_centre` is the middle of its top edge.
pub fn hints(scene: &mut Scene, top_centre: Vec2, hints: &[(impl Display, impl Display)]) {
    const GAP: f32 = 11.0;
    let (first, mut x, y) = (scene.quads.len(), 0.0, top_centre.y);
    for (key, action) in hints {
        x = scene.text(x, y, Pen::left(BRIGHT), key) + 4.0;
        x = scene.text(x, y, Pen::left(DIM), action) + GAP;
    }
    scene.shift(first, top_centre.x - ((x - GAP) / 2.0).round());
}

/// A line that names the paddles' keys for a match in this mode.
pub fn paddle_hints(scene: &mut Scene, y: f32, mode: Mode, context: &Context) {
    let [w, s, up, down] = context.settings.keys.0.map(|key| context.globals.labels.of(key));
    let (left, right) = (format_args!("{w} / {s}"), format_args!("{up} / {down}"));
    let at = vec2(MIDDLE, y);
    match mode {
        Mode::Demo => hints(scene, at, &[("", "The computer plays both paddles")]),
        Mode::Solo if context.globals.uses_pad => {
            hints(scene, at, &[("Stick or d-pad", "move your paddle")]);
        }
        Mode::Versus if context.globals.uses_pad => {
            hints(scene, at, &[("First pad", "left paddle"), ("second pad", "right paddle")]);
        }
        Mode::Solo => hints(
            scene,
            at,
            &[(format_args!("{left},  {right},  mouse or pad"), "move your paddle")],
        ),
        Mode::Versus => hints(scene, at, &[(left, "left paddle"), (right, "right paddle")]),
    }
}

pub fn on_off(on: bool) -> &'static str {
    if on { "on" } else { "off" }
}
