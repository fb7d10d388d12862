//! Where one or two courts, and the menus, go in the picture.
//!
//! The picture's units are the main court's. Two courts are shown smaller than one, so menus and
//! text are then drawn larger, to keep the size and the place in the window that they have with one.

use crate::game::math::{COURT, HEIGHT, Rect, Size, Vec2, WIDTH, vec2};
use crate::game::render::{Letterbox, Scene};

/// The height of a notice, along the top of the picture, at a text scale of 1.
pub const NOTICE_HEIGHT: f32 = 12.0;
/// The text scales that two courts can have, each with the height of the label beneath a court.
const PLAIN_TEXT: (f32, f32) = (1.0, 44.0);
const LARGER_TEXT: [(f32, f32); 2] = [(2.0, 106.0), (1.5, 70.0)];
/// In a window more than this many times as long as the menus, the rest is left to the letterbox.
const MAX_STRETCH: f32 = 3.0;

#[derive(Clone, Copy)]
pub struct Layout {
    pub bounds: Rect,
    /// It is left of the main court, or above it.
    second_court: Option<Rect>,
    pub label_height: f32,
    text_scale: f32,
    menu_origin: Vec2,
    menu_scale: f32,
}

impl Layout {
    pub const SINGLE: Self = Self {
        bounds: COURT,
        second_court: None,
        text_scale: PLAIN_TEXT.0,
        label_height: PLAIN_TEXT.1,
        menu_origin: vec2(0.0, 0.0),
        menu_scale: 1.0,
    };
    /// Two courts and their labels, with no room around them.
    pub const SIDE_BY_SIDE: Self = Self {
        bounds: Rect::new(-WIDTH, 0.0, 2.0 * WIDTH, HEIGHT + PLAIN_TEXT.1),
        second_court: Some(COURT.moved(vec2(-WIDTH, 0.0))),
        ..Self::SINGLE
    };
    const STACKED: Self = {
        let cell = HEIGHT + PLAIN_TEXT.1;
        Self {
            bounds: Rect::new(0.0, -cell, WIDTH, 2.0 * cell),
            second_court: Some(COURT.moved(vec2(0.0, -cell))),
            ..Self::SINGLE
        }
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

        // Text is the largest that has room, and that is little larger than the menus'.
        let fits = |&(scale, label): &(f32, f32)| {
            let needed = HEIGHT + label + 2.0 * scale * NOTICE_HEIGHT;
            !is_stacked && scale <= menu_scale + 0.1 && needed <= room.y
        };
        let (text_scale, label_height) = LARGER_TEXT.into_iter().find(fits).unwrap_or(PLAIN_TEXT);
        let used =
            Rect { height: courts.bounds.height + label_height - PLAIN_TEXT.1, ..courts.bounds };

        let corner = used.centre() - room * 0.5;
        let [x, y, width, height] =
            [corner.x, corner.y, width * menu_scale, height * menu_scale].map(f32::round);
        let menu_origin = vec2(x, y) + margin * menu_scale;
        let bounds = Rect::new(x, y, width, height);
        Self { bounds, label_height, text_scale, menu_origin, menu_scale, ..courts }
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
