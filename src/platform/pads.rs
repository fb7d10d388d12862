//! Gamepads. Each has a number that outlasts a replugging, though SDL's own id for it does not.

use crate::input::{Button, Event, MAX_PADS};
use crate::math::Vec2;
use sdl2::controller::{self, Axis, GameController};
use sdl2::event::Event as SdlEvent;
use sdl2::joystick::Guid;
use sdl2::{GameControllerSubsystem, JoystickSubsystem, Sdl};

/// A worn stick at rest can tilt this far.
const DEAD_ZONE: f32 = 0.25;
/// For a joystick that SDL has no mapping for: its first stick, hat and three buttons.
const PLAIN_JOYSTICK: &str =
    "leftx:a0,lefty:a1,a:b0,b:b1,start:b2,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";
const RUMBLE_STRENGTH: u16 = 0x6000;
const RUMBLE_MILLIS: u32 = 60;

#[derive(Default)]
struct Slot {
    device: Option<GameController>,
    /// The model that is here, or was last.
    model: Option<Guid>,
    tilt: Vec2,
}

pub struct Pads {
    slots: [Slot; MAX_PADS],
    controllers: GameControllerSubsystem,
    joysticks: JoystickSubsystem,
}

impl Pads {
    /// Pads that are already plugged in then arrive as events, like any other.
    pub fn new(sdl: &Sdl) -> Result<Self, String> {
        Ok(Self {
            slots: Default::default(),
            controllers: sdl.game_controller()?,
            joysticks: sdl.joystick()?,
        })
    }

    /// Whether anything is attached that SDL would poll, in use or not.
    pub fn any(&self) -> bool {
        self.joysticks.num_joysticks().is_ok_and(|count| count > 0)
    }

    pub fn rumble(&mut self, pad: usize) {
        if let Some(device) = &mut self.slots[pad].device {
            // Not every pad has a motor.
            let _ = device.set_rumble(RUMBLE_STRENGTH, RUMBLE_STRENGTH, RUMBLE_MILLIS);
        }
    }

    pub fn translate(&mut self, event: &SdlEvent) -> Option<Event> {
        match *event {
            SdlEvent::JoyDeviceAdded { which: index, .. } => {
                self.plug_in(index);
                None
            }
            SdlEvent::ControllerDeviceRemoved { which, .. } => {
                let pad = self.number(which)?;
                self.slots[pad] = Slot { model: self.slots[pad].model, ..Slot::default() };
                Some(Event::Unplugged(pad))
            }
            SdlEvent::ControllerButtonDown { which, button, .. } => {
                Some(Event::PadDown(self.number(which)?, known(button)?))
            }
            SdlEvent::ControllerButtonUp { which, button, .. } => {
                Some(Event::PadUp(self.number(which)?, known(button)?))
            }
            SdlEvent::ControllerAxisMotion { which, axis, value, .. } => {
                let pad = self.number(which)?;
                let tilt = &mut self.slots[pad].tilt;
                let before = *tilt;
                match axis {
                    Axis::LeftX => tilt.x = outside_dead_zone(value),
                    Axis::LeftY => tilt.y = outside_dead_zone(value),
                    _ => {}
                }
                (*tilt != before).then_some(Event::Stick(pad, *tilt))
            }
            _ => None,
        }
    }

    /// Gives a new pad the slot that the same model last had, or else the first free one.
    fn plug_in(&mut self, index: u32) -> Option<()> {
        let model = self.joysticks.device_guid(index).ok()?;
        if !self.controllers.is_game_controller(index) {
            self.controllers.add_mapping(&format!("{model},Joystick,{PLAIN_JOYSTICK}")).ok()?;
        }
        let device = self.controllers.open(index).ok()?;
        if self.number(device.instance_id()).is_some() {
            return None;
        }
        let free = self.slots.iter_mut().filter(|slot| slot.device.is_none());
        let slot = free.min_by_key(|slot| slot.model != Some(model))?;
        *slot = Slot { device: Some(device), model: Some(model), ..Slot::default() };
        Some(())
    }

    fn number(&self, id: u32) -> Option<usize> {
        self.slots
            .iter()
            .position(|slot| slot.device.as_ref().is_some_and(|it| it.instance_id() == id))
    }
}

fn known(button: controller::Button) -> Option<Button> {
    Some(match button {
        controller::Button::DPadUp => Button::Up,
        controller::Button::DPadDown => Button::Down,
        controller::Button::DPadLeft => Button::Left,
        controller::Button::DPadRight => Button::Right,
        controller::Button::A => Button::A,
        controller::Button::B => Button::B,
        controller::Button::Start => Button::Start,
        _ => return None,
    })
}

/// From -1 to 1, rising from 0 at the edge of the dead zone.
fn outside_dead_zone(value: i16) -> f32 {
    let tilt = f32::from(value) / f32::from(i16::MAX);
    ((tilt.abs() - DEAD_ZONE) / (1.0 - DEAD_ZONE)).clamp(0.0, 1.0).copysign(tilt)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stick_is_still_in_the_dead_zone_and_reaches_full_speed_both_ways() {
        let tilts = [i16::MIN, -8000, 0, 8000, i16::MAX].map(outside_dead_zone);
        assert_eq!(tilts, [-1.0, 0.0, 0.0, 0.0, 1.0]);
        assert!((outside_dead_zone(20_479) - 0.5).abs() < 1e-3);
    }
}
