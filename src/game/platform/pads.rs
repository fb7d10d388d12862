//! Opens SDL's controllers and joysticks, and tells `input::Gamepads` what they do.

use crate::game::input::{Axis, Button, Event, Gamepads};
use sdl2::controller::{self, GameController};
use sdl2::event::Event as SdlEvent;
use sdl2::sys::{self, SDL_bool::SDL_TRUE};
use sdl2::{GameControllerSubsystem, JoystickSubsystem, Sdl};

/// For a joystick that SDL has no mapping for: its first stick, hat and three buttons.
const PLAIN_JOYSTICK: &str =
    "leftx:a0,lefty:a1,a:b0,b:b1,start:b2,dpup:h0.1,dpright:h0.2,dpdown:h0.4,dpleft:h0.8";
const RUMBLE_STRENGTH: u16 = 0x6000;
const RUMBLE_MILLIS: u32 = 60;

pub struct Pads {
    gamepads: Gamepads,
    open: Vec<GameController>,
    controllers: GameControllerSubsystem,
    joysticks: JoystickSubsystem,
}

impl Pads {
    /// Pads that are already plugged in then arrive as events, like any other.
    pub fn new(sdl: &Sdl) -> Result<Self, String> {
        // A Windows update broke this way of reading Xbox pads, and later SDLs turn it off.
        sdl2::hint::set("SDL_JOYSTICK_RAWINPUT", "0");
        Ok(Self {
            gamepads: Gamepads::default(),
            open: Vec::new(),
            controllers: sdl.game_controller()?,
            joysticks: sdl.joystick()?,
        })
    }

    /// Whether anything is attached that SDL would poll, in use or not.
    pub fn has_joystick(&self) -> bool {
        self.joysticks.num_joysticks().is_ok_and(|count| count > 0)
    }

    /// Whether a pad is open and can be played with.
    pub fn has_pad(&self) -> bool {
        !self.open.is_empty()
    }

    pub fn rumble(&mut self, number: usize) {
        let id = self.gamepads.id_of(number);
        if let Some(pad) = self.open.iter_mut().find(|pad| Some(pad.instance_id()) == id) {
            // Not every pad has a motor.
            let _ = pad.set_rumble(RUMBLE_STRENGTH, RUMBLE_STRENGTH, RUMBLE_MILLIS);
        }
    }

    pub fn handle(&mut self, event: &SdlEvent) {
        match *event {
            SdlEvent::JoyDeviceAdded { which: index, .. } => _ = self.plug_in(index),
            SdlEvent::ControllerDeviceRemoved { which, .. } => {
                self.open.retain(|pad| pad.instance_id() != which);
                self.gamepads.unplug(which);
            }
            SdlEvent::ControllerButtonDown { which, button, .. } => {
                self.set_button(which, button, true);
            }
            SdlEvent::ControllerButtonUp { which, button, .. } => {
                self.set_button(which, button, false);
            }
            SdlEvent::ControllerAxisMotion { which, axis, value, .. } => {
                self.set_axis(which, axis, value);
            }
            _ => {}
        }
    }

    pub fn next_event(&mut self) -> Option<Event> {
        self.gamepads.next_event()
    }

    fn plug_in(&mut self, index: u32) -> Option<()> {
        let model = self.joysticks.device_guid(index).ok()?;
        if !self.controllers.is_game_controller(index) {
            self.controllers.add_mapping(&format!("{model},Joystick,{PLAIN_JOYSTICK}")).ok()?;
        }
        let pad = self.controllers.open(index).ok()?;
        let id = pad.instance_id();
        if self.open.iter().all(|open| open.instance_id() != id) {
            self.gamepads.plug_in(id, model.raw().data);
            // If SDL has not read the axes yet, each one's first event gives where it rests.
            if has_read_axes(id) {
                for axis in [controller::Axis::LeftX, controller::Axis::LeftY] {
                    self.set_axis(id, axis, pad.axis(axis));
                }
            }
            self.open.push(pad);
        }
        Some(())
    }

    fn set_button(&mut self, id: u32, button: controller::Button, is_down: bool) {
        let button = match button {
            controller::Button::DPadUp => Button::Up,
            controller::Button::DPadDown => Button::Down,
            controller::Button::DPadLeft => Button::Left,
            controller::Button::DPadRight => Button::Right,
            controller::Button::A => Button::A,
            controller::Button::B => Button::B,
            controller::Button::Start => Button::Start,
            _ => return,
        };
        self.gamepads.set_button(id, button, is_down);
    }

    fn set_axis(&mut self, id: u32, axis: controller::Axis, value: i16) {
        let axis = match axis {
            controller::Axis::LeftX => Axis::X,
            controller::Axis::LeftY => Axis::Y,
            _ => return,
        };
        self.gamepads.set_axis(id, axis, f32::from(value) / f32::from(i16::MAX));
    }
}

fn has_read_axes(id: u32) -> bool {
    let mut first_value = 0;
    // SAFETY: SDL checks the joystick's pointer, and `first_value` is a valid place for the answer.
    unsafe {
        let joystick = sys::SDL_JoystickFromInstanceID(id as i32);
        sys::SDL_JoystickGetAxisInitialState(joystick, 0, &mut first_value) == SDL_TRUE
    }
}
