//! Translates keys, gamepads and the mouse into one set of menu actions.

use crate::game::input::{Action, Bindings, Button, Event, Key, KeyPress, MAX_PADS};
use crate::game::math::{Rect, Vec2, vec2};
use std::time::Duration;
use strum::EnumCount;

/// A stick makes one menu step when it passes the threshold, and must return below the release to
/// make another.
const FLICK_THRESHOLD: f32 = 0.6;
const FLICK_RELEASE: f32 = 0.3;
/// A pad that the system shows twice makes each press twice. So a menu or the pause ignores a press
/// that another pad made less than this long ago.
const ECHO_TIME: Duration = Duration::from_millis(250);
/// A direction that a pad holds begins to repeat after this delay, as a key does.
const REPEAT_DELAY: Duration = Duration::from_millis(400);
const REPEAT_INTERVAL: Duration = Duration::from_millis(100);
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

/// A press of a pad's button. A flick of its stick counts as a press of the d-pad.
#[derive(Clone, Copy)]
struct PadPress {
    pad: usize,
    age: Duration,
}

/// A direction that a pad holds.
struct HeldDirection {
    pressed: Event,
    arrow: Key,
    until_repeat: Duration,
}

#[derive(Default)]
pub struct Navigator {
    /// For each button, its latest press within `ECHO_TIME`.
    recent_presses: [Option<PadPress>; Button::COUNT],
    held: Option<HeldDirection>,
    /// Whether a pad was pressed in this frame, whose time passed before that press.
    has_new_press: bool,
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
        self.held = None;
        self.pressed_at = None;
    }

    /// Whether it is timing a press, so that the game must not sleep.
    pub fn needs_frames(&self) -> bool {
        self.held.is_some() || self.recent_presses.iter().any(Option::is_some)
    }

    /// Lets time pass. A direction that a pad holds is repeated as the same arrow key would be.
    pub fn update(&mut self, delta: Duration) -> Option<Event> {
        if std::mem::take(&mut self.has_new_press) {
            return None;
        }
        for slot in &mut self.recent_presses {
            let aged = slot.map(|press| PadPress { age: press.age + delta, ..press });
            *slot = aged.filter(|press| press.age < ECHO_TIME);
        }

        let held = self.held.as_mut()?;
        held.until_repeat = held.until_repeat.saturating_sub(delta);
        held.until_repeat.is_zero().then(|| {
            held.until_repeat = REPEAT_INTERVAL;
            Event::KeyRepeat(KeyPress::of(held.arrow))
        })
    }

    /// Whether this is another pad's A, B or Start over again, which no screen should see. A
    /// repeated direction is only no menu step, since it may be a second player's move.
    pub fn is_an_echo(&self, event: Event) -> bool {
        matches!(event, Event::PadDown(pad, button @ (Button::A | Button::B | Button::Start))
            if self.was_just_pressed_on_another(pad, button))
    }

    pub fn translate(&mut self, event: Event, bindings: &Bindings) -> Option<Nav> {
        self.held.take_if(|held| releases(held.pressed, event));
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
            Event::PadDown(pad, button) => self.press_pad(pad, button, event),
            Event::Stick(pad, tilt) | Event::StickShift(pad, tilt) => {
                let direction = self.flick(pad, tilt)?;
                self.press_pad(pad, direction, event)
            }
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
            Event::Unplugged(pad) => {
                self.is_tilted[pad] = false;
                None
            }
            Event::FocusLost => {
                self.pressed_at = None;
                None
            }
            _ => None,
        }
    }

    fn was_just_pressed_on_another(&self, pad: usize, button: Button) -> bool {
        self.recent_presses[button as usize].is_some_and(|press| press.pad != pad)
    }

    fn press_pad(&mut self, pad: usize, button: Button, pressed: Event) -> Option<Nav> {
        if self.was_just_pressed_on_another(pad, button) {
            return None;
        }
        self.recent_presses[button as usize] = Some(PadPress { pad, age: Duration::ZERO });
        self.has_new_press = true;
        let (nav, arrow) = pad_button(button);
        self.repeatable_key = arrow;
        self.held = arrow.map(|arrow| HeldDirection { pressed, arrow, until_repeat: REPEAT_DELAY });
        Some(nav)
    }

    fn flick(&mut self, pad: usize, tilt: Vec2) -> Option<Button> {
        let was_tilted = self.is_tilted[pad];
        let (direction, reach) = lean(tilt);
        self.is_tilted[pad] = reach > if was_tilted { FLICK_RELEASE } else { FLICK_THRESHOLD };
        (self.is_tilted[pad] && !was_tilted).then_some(direction)
    }
}

/// The direction in which a stick leans most, and how far.
fn lean(tilt: Vec2) -> (Button, f32) {
    if tilt.y.abs() >= tilt.x.abs() {
        (if tilt.y < 0.0 { Button::Up } else { Button::Down }, tilt.y.abs())
    } else {
        (if tilt.x < 0.0 { Button::Left } else { Button::Right }, tilt.x.abs())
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

/// What a button does in a menu, and the arrow key that does the same.
fn pad_button(button: Button) -> (Nav, Option<Key>) {
    match button {
        Button::Up => (Nav::Vertical(-1), Some(Key::UP)),
        Button::Down => (Nav::Vertical(1), Some(Key::DOWN)),
        Button::Left => (Nav::Horizontal(-1), Some(Key::LEFT)),
        Button::Right => (Nav::Horizontal(1), Some(Key::RIGHT)),
        Button::A | Button::Start => (Nav::Confirm, None),
        Button::B => (Nav::Back, None),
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
        ) => {
            let (direction, reach) = lean(tilt);
            pad == moved && (direction != lean(before).0 || reach <= FLICK_RELEASE)
        }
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
