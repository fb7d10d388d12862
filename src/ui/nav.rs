//! One vocabulary for the menus, whichever device is in the hand.

use crate::input::{Bindings, Button, Event, Key, MAX_PADS, Switch};
use crate::math::Vec2;

/// A stick makes a step when it leans this far, and must come back to `UPRIGHT` to make another.
const FLICK: f32 = 0.6;
const UPRIGHT: f32 = 0.3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nav {
    /// -1 is up, or left.
    Vertical(isize),
    Horizontal(isize),
    Confirm,
    Back,
    Hover(Vec2),
    Click(Vec2),
}

#[derive(Default)]
pub struct Navigator {
    leaning: [bool; MAX_PADS],
}

impl Navigator {
    pub fn translate(&mut self, event: Event, bindings: &Bindings) -> Option<Nav> {
        Some(match event {
            Event::Press(Switch::Key(Key::UP) | Switch::Pad(_, Button::Up)) => Nav::Vertical(-1),
            Event::Press(Switch::Key(Key::DOWN) | Switch::Pad(_, Button::Down)) => Nav::Vertical(1),
            Event::Press(Switch::Key(Key::LEFT) | Switch::Pad(_, Button::Left)) => {
                Nav::Horizontal(-1)
            }
            Event::Press(Switch::Key(Key::RIGHT) | Switch::Pad(_, Button::Right)) => {
                Nav::Horizontal(1)
            }
            Event::Press(Switch::Key(Key::ESCAPE) | Switch::Pad(_, Button::B)) => Nav::Back,
            Event::Press(Switch::Pad(_, Button::A | Button::Start)) => Nav::Confirm,
            Event::Press(Switch::Key(key)) => match bindings.action(key) {
                Some((_, sign)) => Nav::Vertical(sign as isize),
                None if [Key::ENTER, Key::NUM_ENTER, Key::SPACE].contains(&key) => Nav::Confirm,
                None => return None,
            },
            Event::RightClick => Nav::Back,
            Event::Pointer(at) => Nav::Hover(at),
            Event::Click { at, .. } => Nav::Click(at),
            Event::Stick(pad, lean) => self.flick(pad, lean)?,
            _ => return None,
        })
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

/// Whether this pauses a running match, and resumes a paused one.
pub fn toggles_pause(event: Event) -> bool {
    matches!(
        event,
        Event::Press(Switch::Key(Key::ESCAPE | Key::P) | Switch::Pad(_, Button::Start))
            | Event::RightClick
    )
}
