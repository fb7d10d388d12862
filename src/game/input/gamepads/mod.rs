//! Decides which devices are players' pads, and turns what those do into events.
//!
//! A device gets a number, which decides its side, when somebody first uses it. Not every device is
//! a pad of its own. Some keyboards show up as joysticks that never send anything. Steam and some
//! adapters show one pad twice, so a gesture that only echoes a numbered pad's earns no number.

#[cfg(test)]
mod tests;

use super::stick::StickAxis;
use super::{Button, Event, MAX_PADS};
use crate::game::math::{Vec2, vec2};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A pad's copy repeats each gesture within this time, or at least by the next poll.
const ECHO_TIME: Duration = Duration::from_millis(50);

/// SDL's GUID, which is the same for every device of one model.
pub type Model = [u8; 16];

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    X,
    Y,
}

/// What a hand did. Two copies of one pad agree on this, though not on exact positions.
#[derive(Clone, Copy, PartialEq)]
enum Gesture {
    Press(Button),
    Lean { axis: Axis, side: i8 },
}

/// An event that has no pad's number yet.
#[derive(Clone, Copy)]
enum Change {
    Down(Button),
    Up(Button),
    Stick { tilt: Vec2, is_a_push: bool, lean: Option<Gesture> },
}

struct Device {
    id: u32,
    model: Model,
    number: Option<usize>,
    stick: [StickAxis; 2],
    /// What it has done that has not been passed on yet.
    changes: Vec<Change>,
    has_echoed: bool,
    /// Since when one of its gestures has been waiting for a numbered pad to make it too.
    waiting_since: Option<Instant>,
}

#[derive(Default)]
pub struct Gamepads {
    devices: Vec<Device>,
    /// The model that last had each number, so that a replugged pad gets its side back.
    last_models: [Option<Model>; MAX_PADS],
    /// What the numbered pads have done lately, and when.
    recent_gestures: Vec<(Gesture, Instant)>,
    events: VecDeque<Event>,
}

impl Gamepads {
    pub fn plug_in(&mut self, id: u32, model: Model) {
        self.devices.push(Device {
            id,
            model,
            number: None,
            stick: Default::default(),
            changes: Vec::new(),
            has_echoed: false,
            waiting_since: None,
        });
    }

    pub fn unplug(&mut self, id: u32) {
        let removed = self.devices.extract_if(.., |device| device.id == id);
        self.events.extend(removed.filter_map(|device| device.number).map(Event::Unplugged));
    }

    pub fn set_button(&mut self, id: u32, button: Button, is_down: bool) {
        let Some(device) = self.device(id) else { return };
        device.changes.push(if is_down { Change::Down(button) } else { Change::Up(button) });
    }

    /// `position` goes from -1 to 1. An axis's first position is taken to be where it rests.
    pub fn set_axis(&mut self, id: u32, axis: Axis, position: f32) {
        let Some(device) = self.device(id) else { return };
        let tilt_before = device.tilt();
        let moved = &mut device.stick[axis as usize];
        let is_a_push = moved.move_to(position);
        let lean = moved.side().map(|side| Gesture::Lean { axis, side });
        let tilt = device.tilt();
        // A stick that trembles in its dead zone must not wake an idle game.
        if tilt != tilt_before || lean.is_some() {
            device.changes.push(Change::Stick { tilt, is_a_push, lean });
        }
    }

    /// Turns the changes so far into events. Call it once every device has been read.
    pub fn end_poll(&mut self, now: Instant) {
        // The numbered pads go first, so that the others can be compared with them.
        self.devices.sort_by_key(|device| device.number.is_none());
        for index in 0..self.devices.len() {
            if self.devices[index].number.is_none() {
                self.number_if_used(index, now);
            }
            let device = &mut self.devices[index];
            let Some(number) = device.number else { continue };
            for change in device.changes.drain(..) {
                self.events.push_back(change.event(number));
                self.recent_gestures.extend(change.gesture().map(|gesture| (gesture, now)));
            }
        }
        self.recent_gestures.retain(|(_, time)| now - *time <= ECHO_TIME);
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// The device that has this number.
    pub fn id_of(&self, number: usize) -> Option<u32> {
        self.devices.iter().find(|device| device.number == Some(number)).map(|device| device.id)
    }

    fn device(&mut self, id: u32) -> Option<&mut Device> {
        self.devices.iter_mut().find(|device| device.id == id)
    }

    fn number_if_used(&mut self, index: usize, now: Instant) {
        let free_number = self.free_number(self.devices[index].model);
        let device = &mut self.devices[index];
        device.drop_echoes(&self.recent_gestures);
        let is_used = device.changes.iter().any(|change| change.is_deliberate());
        let Some(number) = free_number.filter(|_| is_used) else {
            device.changes.clear();
            device.waiting_since = None;
            return;
        };
        // A copy can also be read just before its original, so one that has echoed must wait.
        let waited = now - *device.waiting_since.get_or_insert(now);
        if !device.has_echoed || waited > ECHO_TIME {
            device.number = Some(number);
            self.last_models[number] = Some(device.model);
        }
    }

    /// The number that this model last had, or else the lowest that is free.
    fn free_number(&self, model: Model) -> Option<usize> {
        let free = (0..MAX_PADS).filter(|number| self.id_of(*number).is_none());
        free.min_by_key(|&number| self.last_models[number] != Some(model))
    }
}

impl Device {
    fn tilt(&self) -> Vec2 {
        let [x, y] = self.stick.map(StickAxis::tilt);
        vec2(x, y)
    }

    fn drop_echoes(&mut self, recent: &[(Gesture, Instant)]) {
        let is_recent = |gesture: Gesture| recent.iter().any(|(it, _)| *it == gesture);
        let count = self.changes.len();
        self.changes.retain(|it| !(it.is_deliberate() && it.gesture().is_some_and(is_recent)));
        self.has_echoed |= self.changes.len() < count;
    }
}

impl Change {
    fn is_deliberate(self) -> bool {
        matches!(self, Self::Down(_) | Self::Stick { is_a_push: true, .. })
    }

    fn gesture(self) -> Option<Gesture> {
        match self {
            Self::Down(button) => Some(Gesture::Press(button)),
            Self::Up(_) => None,
            Self::Stick { lean, .. } => lean,
        }
    }

    fn event(self, pad: usize) -> Event {
        match self {
            Self::Down(button) => Event::PadDown(pad, button),
            Self::Up(button) => Event::PadUp(pad, button),
            Self::Stick { tilt, is_a_push: true, .. } => Event::Stick(pad, tilt),
            Self::Stick { tilt, .. } => Event::StickShift(pad, tilt),
        }
    }
}
