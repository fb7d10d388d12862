//! One vocabulary for the menus, whichever device is in the hand.

use crate::input::{Action, Bindings, Button, Event, Key, MAX_PADS, Stroke};
use crate::math::Vec2;

/// A stick makes a step when it leans this far, and must come back to `UPRIGHT` to make another.
const FLICK: f32 = 0.6;
const UPRIGHT: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nav {
    /// -1 is up, or left.
    Vertical(isize),
    Horizontal(isize),
    /// Left or right is being held. Only a value with many steps follows it.
    Slide(isize),
    /// The wheel turned, with the pointer here. -1 is towards the user.
    Wheel(isize, Option<Vec2>),
    Confirm,
    Back,
    Hover(Vec2),
    Click(Vec2),
}

#[derive(Default)]
pub struct Navigator {
    leaning: [bool; MAX_PADS],
    pointer: Option<Vec2>,
    /// The key that may repeat: one that was held on another screen may not.
    fresh_key: Option<Key>,
}

impl Navigator {
    pub fn change_screen(&mut self) {
        self.fresh_key = None;
    }

    pub fn translate(&mut self, event: Event, bindings: &Bindings) -> Option<Nav> {
        match event {
            Event::KeyDown(stroke) => {
                self.fresh_key = Some(stroke.place);
                key(stroke, bindings)
            }
            Event::KeyRepeat(stroke) if self.fresh_key == Some(stroke.place) => {
                match key(stroke, bindings)? {
                    Nav::Vertical(by) => Some(Nav::Vertical(by)),
                    Nav::Horizontal(by) => Some(Nav::Slide(by)),
                    _ => None,
                }
            }
            Event::Wheel(notches) => Some(Nav::Wheel(notches, self.pointer)),
            Event::PadDown(_, button) => Some(pad_button(button)),
            Event::Stick(pad, lean) => self.flick(pad, lean),
            Event::RightClick => Some(Nav::Back),
            Event::Pointer(at) => {
                self.pointer = Some(at);
                Some(Nav::Hover(at))
            }
            Event::Click { at, .. } => Some(Nav::Click(at)),
            _ => None,
        }
    }

    fn flick(&mut self, pad: usize, lean: Vec2) -> Option<Nav> {
        let was_leaning = self.leaning[pad];
        let reach = lean.x.abs().max(lean.y.abs());
        self.leaning[pad] = reach > if was_leaning { UPRIGHT } else { FLICK };
        (self.leaning[pad] && !was_leaning).then(|| {
            if lean.y.abs() == reach {
                Nav::Vertical(lean.y.signum() as isize)
            } else {
                Nav::Horizontal(lean.x.signum() as isize)
            }
        })
    }
}

fn key(stroke: Stroke, bindings: &Bindings) -> Option<Nav> {
    let paddle = bindings.action(stroke.place);
    match (stroke.plain(bindings), Action::of(stroke, bindings), paddle) {
        (Some(Key::UP), ..) => Some(Nav::Vertical(-1)),
        (Some(Key::DOWN), ..) => Some(Nav::Vertical(1)),
        (Some(Key::LEFT), ..) => Some(Nav::Horizontal(-1)),
        (Some(Key::RIGHT), ..) => Some(Nav::Horizontal(1)),
        (_, _, Some((_, sign))) => Some(Nav::Vertical(sign as isize)),
        (_, Some(Action::Back), _) => Some(Nav::Back),
        (_, Some(Action::Confirm), _) | (Some(Key::SPACE), ..) => Some(Nav::Confirm),
        _ => None,
    }
}

fn pad_button(button: Button) -> Nav {
    match button {
        Button::Up => Nav::Vertical(-1),
        Button::Down => Nav::Vertical(1),
        Button::Left => Nav::Horizontal(-1),
        Button::Right => Nav::Horizontal(1),
        Button::A | Button::Start => Nav::Confirm,
        Button::B => Nav::Back,
    }
}

/// Whether this pauses a running match, and resumes a paused one.
pub fn toggles_pause(event: Event, bindings: &Bindings) -> bool {
    match event {
        Event::KeyDown(stroke) => {
            matches!(Action::of(stroke, bindings), Some(Action::Back | Action::Pause))
        }
        Event::PadDown(_, Button::Start) | Event::RightClick => true,
        _ => false,
    }
}
