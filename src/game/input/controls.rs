//! From keys, pads and the mouse to one input for each paddle.

use super::{Bindings, Button, Event, Key, MAX_PADS};
use crate::game::math::Vec2;
use crate::game::pong::paddle::{DIRECT_SPEED, SPEED};
use crate::game::pong::{Input, Side};

/// More keys and buttons than two people can hold at once.
const MAX_SWITCHES: usize = 32;
/// How far the mouse must travel to take a paddle over, so that a nudge of the desk does not.
const MOUSE_TAKEOVER_DISTANCE: f32 = 4.0;

/// A key or a gamepad button.
#[derive(Clone, Copy, PartialEq)]
enum Switch {
    Key(Key),
    Pad(usize, Button),
}

pub struct Controls {
    bindings: Bindings,
    /// In a solo match, everything works the left paddle.
    solo: bool,
    /// The switches that are down, oldest first. The newest wins, so a player can reverse without
    /// releasing first.
    held: Vec<Switch>,
    sticks: [f32; MAX_PADS],
    sticks_drive: [bool; MAX_PADS],
    pads_in_use: [bool; MAX_PADS],
    /// Where the pointer is while it drives a paddle, and otherwise where it was resting.
    pointer: Option<Vec2>,
    mouse_drives: bool,
}

impl Controls {
    pub fn new(solo: bool) -> Self {
        Self {
            bindings: Bindings::DEFAULT,
            solo,
            held: Vec::with_capacity(MAX_SWITCHES),
            sticks: [0.0; MAX_PADS],
            sticks_drive: [false; MAX_PADS],
            pads_in_use: [false; MAX_PADS],
            pointer: None,
            mouse_drives: false,
        }
    }

    pub fn set_bindings(&mut self, bindings: Bindings) {
        self.bindings = bindings;
    }

    pub fn handle(&mut self, event: Event, playing: bool) {
        match event {
            Event::KeyDown(press) => self.press(Switch::Key(press.physical)),
            Event::KeyUp(key) => self.release(Switch::Key(key)),
            Event::PadDown(pad, button) => self.press(Switch::Pad(pad, button)),
            Event::PadUp(pad, button) => self.release(Switch::Pad(pad, button)),
            Event::Stick(pad, tilt) => self.push_stick(pad, tilt.y),
            Event::StickShift(pad, tilt) => self.sticks[pad] = tilt.y,
            Event::Unplugged(pad) => {
                self.sticks_drive[pad] = false;
                self.pads_in_use[pad] = false;
                self.held.retain(|held| !matches!(held, Switch::Pad(it, _) if *it == pad));
            }
            Event::Pointer(at) => self.point(at, playing),
            Event::FocusLost => {
                self.held.clear();
                self.sticks = [0.0; MAX_PADS];
            }
            Event::KeyRepeat(_) | Event::KeyLabel(..) => {}
            Event::Click { .. } | Event::LeftButtonUp | Event::RightClick | Event::Wheel(_) => {}
        }
        // In a menu the pointer has other work, and the paddle must not follow it there.
        self.mouse_drives &= playing;
    }

    /// The current input for each paddle.
    pub fn inputs(&self) -> [Input; 2] {
        Side::BOTH.map(|side| {
            let mut latest_first = self.held.iter().rev().filter_map(|switch| self.action(*switch));
            if let Some((_, sign)) = latest_first.find(|(worked, _)| *worked == side) {
                return Input::Key(sign);
            }
            match self.pointer {
                Some(at) if self.mouse_drives && side == self.mouse_side() => {
                    // Between two people, one device must not be faster than another.
                    Input::Mouse { y: at.y, speed: if self.solo { DIRECT_SPEED } else { SPEED } }
                }
                _ => {
                    let driving = self.pads(side).filter(|&pad| self.sticks_drive[pad]);
                    Input::Stick(driving.map(|pad| self.sticks[pad]).sum())
                }
            }
        })
    }

    pub fn mouse_drives(&self) -> bool {
        self.mouse_drives
    }

    /// Whether this pad has been touched since the match began.
    pub fn is_in_use(&self, pad: usize) -> bool {
        self.pads_in_use[pad]
    }

    /// The pads in use on one side.
    pub fn pads(&self, side: Side) -> impl Iterator<Item = usize> {
        (0..MAX_PADS).filter(move |&pad| self.pads_in_use[pad] && self.pad_side(pad) == side)
    }

    /// Stops the mouse and the sticks from driving `side`, since another device has taken it.
    fn take_over(&mut self, side: Side) {
        self.mouse_drives &= side != self.mouse_side();
        for pad in 0..MAX_PADS {
            self.sticks_drive[pad] &= self.pad_side(pad) != side;
        }
    }

    fn push_stick(&mut self, pad: usize, tilt: f32) {
        self.sticks[pad] = tilt;
        // A sideways push takes no paddle over.
        if tilt != 0.0 {
            self.take_over(self.pad_side(pad));
            self.sticks_drive[pad] = true;
            self.pads_in_use[pad] = true;
        }
    }

    fn point(&mut self, at: Vec2, playing: bool) {
        let travel = at - *self.pointer.get_or_insert(at);
        // Squares are compared, since `hypot` would need a newer C library on Linux.
        let is_deliberate = travel.x.powi(2) + travel.y.powi(2) >= MOUSE_TAKEOVER_DISTANCE.powi(2);
        if playing && !self.mouse_drives && is_deliberate {
            self.take_over(self.mouse_side());
            self.mouse_drives = true;
        }
        if self.mouse_drives || !playing {
            self.pointer = Some(at);
        }
    }

    fn press(&mut self, switch: Switch) {
        if let Switch::Pad(pad, _) = switch {
            self.pads_in_use[pad] = true;
        }
        self.release(switch);
        if self.held.len() < MAX_SWITCHES {
            self.held.push(switch);
        }
        if let Some((side, _)) = self.action(switch) {
            self.take_over(side);
        }
    }

    fn release(&mut self, switch: Switch) {
        self.held.retain(|held| *held != switch);
    }

    fn action(&self, switch: Switch) -> Option<(Side, f32)> {
        let (side, sign) = match switch {
            Switch::Key(key) => self.bindings.action(key)?,
            Switch::Pad(pad, Button::Up) => (self.pad_side(pad), -1.0),
            Switch::Pad(pad, Button::Down) => (self.pad_side(pad), 1.0),
            Switch::Pad(..) => return None,
        };
        Some((if self.solo { Side::Left } else { side }, sign))
    }

    fn pad_side(&self, pad: usize) -> Side {
        if self.solo { Side::Left } else { Side::BOTH[pad % 2] }
    }

    /// With two players the mouse is on the right, as it is on most desks.
    fn mouse_side(&self) -> Side {
        if self.solo { Side::Left } else { Side::Right }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::math::vec2;
    use Event::Pointer;

    fn after(solo: bool, events: &[Event]) -> Controls {
        let mut controls = Controls::new(solo);
        events.iter().for_each(|&event| controls.handle(event, true));
        controls
    }

    #[test]
    fn the_latest_held_key_wins_and_each_player_has_their_own() {
        let mut controls =
            after(false, &[Event::key(Key::S), Event::key(Key::W), Event::key(Key::DOWN)]);
        assert_eq!(controls.inputs(), [Input::Key(-1.0), Input::Key(1.0)]);
        controls.handle(Event::KeyUp(Key::W), true);
        assert_eq!(controls.inputs(), [Input::Key(1.0), Input::Key(1.0)]);
    }

    #[test]
    fn nothing_stays_stuck_after_a_menu_a_lost_focus_or_an_unplugged_pad() {
        let mut controls = after(true, &[Event::key(Key::W), Event::PadDown(1, Button::Up)]);
        for event in [Event::KeyUp(Key::W), Event::Stick(1, vec2(0.0, 1.0)), Event::Unplugged(1)] {
            controls.handle(event, false);
        }
        assert_eq!(controls.inputs(), [Input::STILL; 2]);
        controls.handle(Event::key(Key::S), true);
        controls.handle(Event::FocusLost, false);
        assert_eq!(controls.inputs(), [Input::STILL; 2]);
    }

    #[test]
    fn the_mouse_takes_over_with_a_real_move_and_a_key_takes_the_paddle_back() {
        let mut controls = after(false, &[]);
        controls.handle(Pointer(vec2(50.0, 50.0)), false);
        controls.handle(Pointer(vec2(51.0, 52.0)), true);
        assert_eq!(controls.inputs(), [Input::STILL; 2]);
        for event in [Pointer(vec2(51.0, 60.0)), Event::key(Key::W), Event::KeyUp(Key::W)] {
            controls.handle(event, true);
        }
        assert_eq!(controls.inputs(), [Input::STILL, Input::Mouse { y: 60.0, speed: SPEED }]);
        // Pressed in the countdown, and held into play.
        controls.handle(Event::key(Key::DOWN), false);
        assert_eq!(controls.inputs()[1], Input::Key(1.0));
        controls.handle(Event::KeyUp(Key::DOWN), true);
        assert_eq!(controls.inputs()[1], Input::STILL);
    }

    #[test]
    fn the_first_pointer_event_and_a_click_on_a_menu_take_no_paddle() {
        let mut controls = after(true, &[Pointer(vec2(50.0, 50.0))]);
        assert_eq!(controls.inputs()[0], Input::STILL);
        controls.handle(Pointer(vec2(50.0, 60.0)), true);
        assert_eq!(controls.inputs()[0], Input::Mouse { y: 60.0, speed: DIRECT_SPEED });
        controls.handle(Pointer(vec2(160.0, 110.0)), false);
        controls.handle(Pointer(vec2(160.0, 111.0)), true);
        assert_eq!(controls.inputs()[0], Input::STILL);
    }

    #[test]
    fn only_a_push_gives_a_stick_the_paddle_and_then_it_can_be_gentle() {
        let shift = |y| Event::StickShift(0, vec2(0.0, y));
        let mut controls = after(true, &[shift(0.9), Event::Stick(0, vec2(1.0, 0.0))]);
        assert!(controls.inputs()[0] == Input::STILL && !controls.is_in_use(0));
        for event in [Event::Stick(0, vec2(0.0, 0.5)), shift(0.1)] {
            controls.handle(event, true);
        }
        assert_eq!(controls.inputs()[0], Input::Stick(0.1));
        for event in [Event::key(Key::W), Event::KeyUp(Key::W), shift(0.9)] {
            controls.handle(event, true);
        }
        assert_eq!(controls.inputs()[0], Input::STILL);
    }
}
