//! Translates keys, gamepads and the mouse into one set of menu actions.

use crate::game::input::{Action, Bindings, Button, Event, Key, KeyPress, MAX_PADS};
use crate::game::math::{Rect, Vec2, vec2};

/// A stick makes one menu step when it passes the threshold, and must return below the release to
/// make another.
const FLICK_THRESHOLD: f32 = 0.6;
const FLICK_RELEASE: f32 = 0.3;
const TAP_AREA: Vec2 = vec2(8.0, 8.0);

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Nav {
    /// -1 is up, or left.
    Vertical(isize),
    Horizontal(isize),
    /// Left or right is repeating because it is held. Only a value with many steps responds.
    Slide(isize),
    /// The wheel turned, with the pointer here. -1 is towards the user.
    Wheel(isize, Option<Vec2>),
    Confirm,
    Back,
    Hover(Vec2),
    Click(Vec2),
    /// The left button came up where it went down. A drag, as of a paddle by a pen, is no tap.
    Tap,
    /// The pointer moved with its button held since a click at `from`.
    Drag {
        from: Vec2,
        to: Vec2,
    },
}

impl Nav {
    /// The same action, with each of its points converted.
    pub fn with_points(self, convert: impl Fn(Vec2) -> Vec2) -> Self {
        match self {
            Self::Wheel(by, at) => Self::Wheel(by, at.map(convert)),
            Self::Hover(at) => Self::Hover(convert(at)),
            Self::Click(at) => Self::Click(convert(at)),
            Self::Drag { from, to } => Self::Drag { from: convert(from), to: convert(to) },
            _ => self,
        }
    }

    /// If this clicks or drags a horizontal slider: how far along it, from 0 to 1.
    pub fn fraction_of(self, slider: Rect) -> Option<f32> {
        let (from, to) = match self {
            Self::Click(at) => (at, at),
            Self::Drag { from, to } => (from, to),
            _ => return None,
        };
        slider.contains(from).then(|| ((to.x - slider.x) / slider.width).clamp(0.0, 1.0))
    }
}

#[derive(Default)]
pub struct Navigator {
    is_tilted: [bool; MAX_PADS],
    pointer: Option<Vec2>,
    /// Where the left button went down, while it is held.
    pressed_at: Option<Vec2>,
    /// The key whose auto-repeat counts. A key held since an earlier screen does not repeat.
    repeatable_key: Option<Key>,
}

impl Navigator {
    pub fn change_screen(&mut self) {
        self.repeatable_key = None;
        self.pressed_at = None;
    }

    pub fn translate(&mut self, event: Event, bindings: &Bindings) -> Option<Nav> {
        match event {
            Event::KeyDown(press) => {
                self.repeatable_key = Some(press.physical);
                key(press, bindings)
            }
            Event::KeyRepeat(press) if self.repeatable_key == Some(press.physical) => {
                match key(press, bindings)? {
                    Nav::Vertical(by) => Some(Nav::Vertical(by)),
                    Nav::Horizontal(by) => Some(Nav::Slide(by)),
                    _ => None,
                }
            }
            Event::Wheel(notches) => Some(Nav::Wheel(notches, self.pointer)),
            Event::PadDown(_, button) => Some(pad_button(button)),
            Event::Stick(pad, tilt) | Event::StickShift(pad, tilt) => self.flick(pad, tilt),
            Event::RightClick => Some(Nav::Back),
            Event::Pointer(at) => {
                self.pointer = Some(at);
                Some(self.pressed_at.map_or(Nav::Hover(at), |from| Nav::Drag { from, to: at }))
            }
            Event::Click { at, .. } => {
                (self.pressed_at, self.pointer) = (Some(at), Some(at));
                Some(Nav::Click(at))
            }
            Event::LeftButtonUp => {
                let from = self.pressed_at.take()?;
                Rect::around(from, TAP_AREA).contains(self.pointer?).then_some(Nav::Tap)
            }
            Event::FocusLost => {
                self.pressed_at = None;
                None
            }
            _ => None,
        }
    }

    fn flick(&mut self, pad: usize, tilt: Vec2) -> Option<Nav> {
        let was_tilted = self.is_tilted[pad];
        let reach = tilt.x.abs().max(tilt.y.abs());
        self.is_tilted[pad] = reach > if was_tilted { FLICK_RELEASE } else { FLICK_THRESHOLD };
        (self.is_tilted[pad] && !was_tilted).then(|| {
            if tilt.y.abs() == reach {
                Nav::Vertical(tilt.y.signum() as isize)
            } else {
                Nav::Horizontal(tilt.x.signum() as isize)
            }
        })
    }
}

fn key(press: KeyPress, bindings: &Bindings) -> Option<Nav> {
    let paddle = bindings.action(press.physical);
    match (press.plain(bindings).map(Key::as_arrow), Action::of(press, bindings), paddle) {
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

/// Whether `event` lets go of the key, the pad's button or the stick that `pressed` came from.
pub fn releases(pressed: Event, event: Event) -> bool {
    match (pressed, event) {
        (Event::KeyDown(press), Event::KeyUp(key)) => press.physical == key,
        (Event::PadDown(pad, button), Event::PadUp(..)) => event == Event::PadUp(pad, button),
        (
            Event::Stick(pad, before) | Event::StickShift(pad, before),
            Event::Stick(moved, tilt) | Event::StickShift(moved, tilt),
        ) => pad == moved && tilt.x * before.x.signum() <= FLICK_RELEASE,
        _ => matches!(event, Event::FocusLost | Event::Unplugged(_)),
    }
}

/// Whether this pauses a running match, and resumes a paused one.
pub fn toggles_pause(event: Event, bindings: &Bindings) -> bool {
    match event {
        Event::KeyDown(press) => {
            matches!(Action::of(press, bindings), Some(Action::Back | Action::Pause))
        }
        Event::PadDown(_, Button::Start) | Event::RightClick => true,
        _ => false,
    }
}
