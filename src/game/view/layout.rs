//! Where one or two courts, and the menus, go in the picture.
//!
//! The picture's units are the main court's. Two courts are shown smaller than one, so menus and
//! text are then drawn larger, to keep the size and the place in the window that they have with
//! one.

use super::loop_label;
use crate::game::math::{COURT, HEIGHT, Rect, Size, Vec2, WIDTH, vec2};
use crate::game::render::{Letterbox, Scene};

/// The height of a notice, along the top of the picture, at a text scale of 1.
pub const NOTICE_HEIGHT: f32 = 12.0;
/// The text scales above 1 that two courts can have, largest first.
const LARGER_TEXT: [f32; 2] = [2.0, 1.5];
/// The space on each side of one of two courts. The court's frame is drawn in it.
const GUTTER: f32 = 6.0;
/// The main court with its label and its gutter, at a text scale of 1.
const CELL: Rect = Rect::new(
    -GUTTER,
    -GUTTER,
    WIDTH + 2.0 * GUTTER,
    HEIGHT + loop_label::height(1.0) + 2.0 * GUTTER,
);
/// The picture is at most this many times as wide or as tall as the menus. Bars fill the rest.
const MAX_STRETCH: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Layout {
    pub bounds: Rect,
    /// The second court is left of the main court, or above it.
    second_court: Option<Rect>,
    pub text_scale: f32,
    menu_origin: Vec2,
    menu_scale: f32,
}

impl Layout {
    pub const SINGLE: Self = Self {
        bounds: COURT,
        second_court: None,
        text_scale: 1.0,
        menu_origin: vec2(0.0, 0.0),
        menu_scale: 1.0,
    };
    /// Two courts in their frames, with no more room around them.
    pub const SIDE_BY_SIDE: Self = Self {
        bounds: Rect { x: CELL.x - CELL.width, width: 2.0 * CELL.width, ..CELL },
        second_court: Some(COURT.moved(vec2(-CELL.width, 0.0))),
        ..Self::SINGLE
    };
    /// The shape of a window that two courts fill, with room for a notice. It is half their size, so
    /// that one of its whole multiples suits any desktop.
    pub const WIDE_WINDOW: Vec2 = vec2(CELL.width, CELL.height / 2.0 + NOTICE_HEIGHT);
    const STACKED: Self = Self {
        bounds: Rect { y: CELL.y - CELL.height, height: 2.0 * CELL.height, ..CELL },
        second_court: Some(COURT.moved(vec2(0.0, -CELL.height))),
        ..Self::SINGLE
    };

    pub fn new(has_two_courts: bool, window: Size) -> Self {
        Self::with_controls(has_two_courts, window, 0.0)
    }

    /// Leaves room beneath the courts for controls of this height, in the menus' units.
    pub fn with_controls(has_two_courts: bool, window: Size, controls: f32) -> Self {
        let menus = vec2(WIDTH, HEIGHT + controls);
        if !has_two_courts {
            return Self { bounds: Rect { height: menus.y, ..COURT }, ..Self::SINGLE };
        }
        // In the menus' units: the window, the space around the menus, and the room for the courts.
        let pixels_a_unit = Letterbox::fit(menus, window);
        let width = (window.width as f32 / pixels_a_unit).min(MAX_STRETCH * menus.x);
        let height = (window.height as f32 / pixels_a_unit).min(MAX_STRETCH * menus.y);
        let margin = (vec2(width, height) - menus) * 0.5;
        let room = vec2(width, if controls > 0.0 { margin.y + HEIGHT } else { height });

        // Two courts are stacked if that makes them larger.
        let scale_for = |it: Self| (it.bounds.width / room.x).max(it.bounds.height / room.y);
        let is_stacked = scale_for(Self::STACKED) < scale_for(Self::SIDE_BY_SIDE);
        let courts = if is_stacked { Self::STACKED } else { Self::SIDE_BY_SIDE };
        let menu_scale = scale_for(courts);
        let room = room * menu_scale;

        // The text scale is the largest that leaves room for a notice, and is not much above the
        // menus' scale.
        let height_at =
            |scale: f32| courts.bounds.height + loop_label::height(scale) - loop_label::height(1.0);
        let fits = |&scale: &f32| {
            let needed = height_at(scale) + 2.0 * scale * NOTICE_HEIGHT;
            !is_stacked && scale <= menu_scale + 0.1 && needed <= room.y
        };
        let text_scale = LARGER_TEXT.into_iter().find(fits).unwrap_or(1.0);
        let used = Rect { height: height_at(text_scale), ..courts.bounds };

        let corner = used.centre() - room * 0.5;
        let [x, y, width, height] =
            [corner.x, corner.y, width * menu_scale, height * menu_scale].map(f32::round);
        let menu_origin = vec2(x, y) + margin * menu_scale;
        let bounds = Rect::new(x, y, width, height);
        Self { bounds, text_scale, menu_origin, menu_scale, ..courts }
    }

    /// The main court comes first.
    pub fn courts(&self) -> impl Iterator<Item = Rect> + Clone + use<> {
        std::iter::once(COURT).chain(self.second_court)
    }

    /// Gives the scene this layout's extent and size of text.
    pub fn apply(&self, scene: &mut Scene) {
        (scene.bounds, scene.text_scale) = (self.bounds, self.text_scale);
    }

    /// Draws in the menus' units, which are those of a picture with one court.
    pub fn draw_menus(&self, scene: &mut Scene, draw: impl FnOnce(&mut Scene)) {
        scene.magnified(self.menu_origin, self.menu_scale, draw);
    }

    /// A point of the picture, in the menus' units.
    pub fn in_menus(&self, point: Vec2) -> Vec2 {
        (point - self.menu_origin) * self.menu_scale.recip()
    }
}
