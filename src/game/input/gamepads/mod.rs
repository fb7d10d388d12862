//! Gives each pad a number, which decides its side, and turns what the pad does into events.
//!
//! A device gets its number when somebody first uses it, since some keyboards show up as joysticks
//! that never send anything.
//!
//! Steam and some adapters show one pad twice. The two devices cannot be told from two players who
//! move together, so each gets a number. The menus ignore the second one's presses.

#[cfg(test)]
mod tests;

use super::stick::StickAxis;
use super::{Button, Event, MAX_PADS};
use crate::game::math::{Vec2, vec2};
use std::collections::VecDeque;

/// SDL's GUID, which is the same for every device of one model.
pub type Model = [u8; 16];

#[derive(Clone, Copy, PartialEq)]
pub enum Axis {
    X,
    Y,
}

struct Device {
    id: u32,
    model: Model,
    number: Option<usize>,
    stick: [StickAxis; 2],
}

#[derive(Default)]
pub struct Gamepads {
    devices: Vec<Device>,
    /// The model that last had each number, so that a replugged pad gets its side back.
    last_models: [Option<Model>; MAX_PADS],
    events: VecDeque<Event>,
}

impl Gamepads {
    pub fn plug_in(&mut self, id: u32, model: Model) {
        self.devices.push(Device { id, model, number: None, stick: Default::default() });
    }

    pub fn unplug(&mut self, id: u32) {
        let removed = self.devices.extract_if(.., |device| device.id == id);
        self.events.extend(removed.filter_map(|device| device.number).map(Event::Unplugged));
    }

    pub fn set_button(&mut self, id: u32, button: Button, is_down: bool) {
        let event = if is_down {
            self.give_number(id).map(|pad| Event::PadDown(pad, button))
        } else {
            self.number_of(id).map(|pad| Event::PadUp(pad, button))
        };
        self.events.extend(event);
    }

    /// `position` goes from -1 to 1. An axis's first position is taken to be where it rests.
    pub fn set_axis(&mut self, id: u32, axis: Axis, position: f32) {
        let Some(device) = self.device(id) else { return };
        let tilt_before = device.tilt();
        let is_a_push = device.stick[axis as usize].move_to(position);
        let tilt = device.tilt();
        let event = if is_a_push {
            self.give_number(id).map(|pad| Event::Stick(pad, tilt))
        } else if tilt != tilt_before {
            self.number_of(id).map(|pad| Event::StickShift(pad, tilt))
        } else {
            // A stick that trembles in its dead zone must not wake an idle game.
            None
        };
        self.events.extend(event);
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.events.pop_front()
    }

    /// The device that has this number.
    pub fn id_of(&self, number: usize) -> Option<u32> {
        self.devices.iter().find(|device| device.number == Some(number)).map(|device| device.id)
    }

    fn number_of(&self, id: u32) -> Option<usize> {
        self.devices.iter().find(|device| device.id == id)?.number
    }

    fn device(&mut self, id: u32) -> Option<&mut Device> {
        self.devices.iter_mut().find(|device| device.id == id)
    }

    /// The device's number, which it gets now if it has none. `None` if every number is taken.
    fn give_number(&mut self, id: u32) -> Option<usize> {
        let model = self.device(id)?.model;
        let number = self.number_of(id).or_else(|| self.free_number(model))?;
        self.device(id)?.number = Some(number);
        self.last_models[number] = Some(model);
        Some(number)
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
}
