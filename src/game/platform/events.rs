//! SDL's events, turned into the game's.

use super::pads::Pads;
use super::{Window, keyboard};
use crate::game::input::{Event, Key};
use crate::game::math::{Size, Vec2, vec2};
use crate::game::terminal::report;
use anyhow::{Error, Result};
use sdl2::event::{Event as SdlEvent, WindowEvent};
use sdl2::mouse::MouseButton;
use sdl2::sys::{self, SDL_EventType as Type};
use std::ops::RangeInclusive;
use std::time::{Duration, Instant};

/// How often an idle game checks a gamepad. SDL's own wait would poll it a thousand times a second.
const PAD_POLL: Duration = Duration::from_millis(25);
/// After this long with no input, gamepads are checked only every `SLOW_PAD_POLL`, to save power.
const SLOW_POLL_AFTER: Duration = Duration::from_secs(2);
const SLOW_PAD_POLL: Duration = Duration::from_millis(120);
/// A window that moves under a still pointer gets pointer events. They are ignored for this long.
const POINTER_SETTLE_TIME: Duration = Duration::from_millis(250);

const ALL_KEYS: RangeInclusive<u8> = 0..=u8::MAX;

/// What one pass over the event queue found, besides the input events that it returned.
#[derive(Default)]
pub struct PollResult {
    pub quit: bool,
    /// A window event came, such as an uncovering, a resize or a move.
    pub window_changed: bool,
    pub sound_device_added: bool,
    pub sound_device_lost: bool,
    /// At least one input event was returned.
    pub input: bool,
}

pub struct Events {
    pads: Option<Pads>,
    /// The keys whose labels have yet to be sent since the layout changed.
    stale_labels: RangeInclusive<u8>,
    window_moved: Instant,
    fullscreen: bool,
    _pump: sdl2::EventPump,
}

impl Events {
    pub fn new(window: &Window) -> Result<Self> {
        let _pump = window.sdl.event_pump().map_err(Error::msg)?;
        let (window_moved, fullscreen) = (Instant::now(), window.fullscreen);
        Ok(Self { pads: None, stale_labels: ALL_KEYS, window_moved, fullscreen, _pump })
    }

    pub fn start_pads(&mut self, window: &Window) {
        self.pads = Pads::new(&window.sdl)
            .inspect_err(|error| report(format_args!("no gamepads: {error}")))
            .ok();
    }

    pub fn has_pad(&self) -> bool {
        self.pads.as_ref().is_some_and(Pads::has_pad)
    }

    pub fn rumble(&mut self, pad: usize) {
        if let Some(pads) = &mut self.pads {
            pads.rumble(pad);
        }
    }

    /// Sleeps until there may be something to poll, for `limit` at most.
    pub fn wait(&self, limit: Duration, asleep_for: Duration) {
        if self.pads.as_ref().is_some_and(Pads::has_joystick) {
            let poll = if asleep_for < SLOW_POLL_AFTER { PAD_POLL } else { SLOW_PAD_POLL };
            std::thread::sleep(limit.min(poll));
        } else {
            // SAFETY: given no event to fill, SDL leaves it in the queue.
            unsafe {
                sys::SDL_WaitEventTimeout(std::ptr::null_mut(), limit.as_millis() as i32 + 1)
            };
        }
    }

    /// `locate` turns a fraction of the window's width and height into the scene's units.
    pub fn next(
        &mut self,
        window: &Window,
        locate: impl Fn(Vec2) -> Vec2,
        result: &mut PollResult,
    ) -> Option<Event> {
        // A fullscreen switch is noted here, since its pointer events can arrive before its window
        // events.
        if self.fullscreen != window.fullscreen {
            self.fullscreen = window.fullscreen;
            self.window_moved = Instant::now();
        }
        let pointer = |x: i32, y: i32| {
            let Size { width, height } = window.size();
            locate(vec2((x as f32 + 0.5) / width as f32, (y as f32 + 0.5) / height as f32))
        };
        while let Some(event) = self.next_known_event() {
            let event = match event {
                SdlEvent::Quit { .. } => {
                    result.quit = true;
                    None
                }
                SdlEvent::Window { win_event, .. } => {
                    result.window_changed = true;
                    self.window_event(win_event)
                }
                SdlEvent::KeyDown { scancode, keycode, keymod, repeat, .. } => {
                    let press = keyboard::press(scancode, keycode, keymod);
                    press.map(if repeat { Event::KeyRepeat } else { Event::KeyDown })
                }
                SdlEvent::KeyUp { scancode, .. } => keyboard::physical(scancode).map(Event::KeyUp),
                SdlEvent::MouseWheel { y, .. } => (y != 0).then_some(Event::Wheel(y as isize)),
                SdlEvent::AudioDeviceAdded { iscapture: false, .. } => {
                    result.sound_device_added = true;
                    None
                }
                SdlEvent::AudioDeviceRemoved { iscapture: false, .. } => {
                    result.sound_device_lost = true;
                    None
                }
                SdlEvent::MouseMotion { .. }
                    if self.window_moved.elapsed() < POINTER_SETTLE_TIME =>
                {
                    None
                }
                SdlEvent::MouseMotion { x, y, .. } => Some(Event::Pointer(pointer(x, y))),
                SdlEvent::MouseButtonDown {
                    mouse_btn: MouseButton::Left, x, y, clicks, ..
                } => Some(Event::Click { at: pointer(x, y), is_double_click: clicks > 1 }),
                SdlEvent::MouseButtonUp { mouse_btn: MouseButton::Left, .. } => {
                    Some(Event::LeftButtonUp)
                }
                SdlEvent::MouseButtonDown { mouse_btn: MouseButton::Right, .. } => {
                    Some(Event::RightClick)
                }
                other => {
                    if let Some(pads) = &mut self.pads {
                        pads.handle(&other);
                    }
                    None
                }
            };
            if event.is_some() {
                result.input = true;
                return event;
            }
        }
        let from_a_pad = self.pads.as_mut().and_then(Pads::next_event);
        let event =
            from_a_pad.or_else(|| self.stale_labels.find_map(|code| keyboard::label(Key(code))));
        result.input |= event.is_some();
        event
    }

    /// Empties the queue, and returns whether it held a quit. Ctrl+C and SIGTERM arrive as one.
    pub fn asks_to_quit(&mut self) -> bool {
        std::iter::from_fn(|| self.next_known_event()).any(|it| matches!(it, SdlEvent::Quit { .. }))
    }

    fn window_event(&mut self, event: WindowEvent) -> Option<Event> {
        match event {
            WindowEvent::FocusLost | WindowEvent::Minimized | WindowEvent::Hidden => {
                return Some(Event::FocusLost);
            }
            WindowEvent::Shown | WindowEvent::SizeChanged(..) | WindowEvent::Moved(..) => {
                self.window_moved = Instant::now();
            }
            _ => {}
        }
        None
    }

    /// The sdl2 crate aborts on events that it does not know, so it sees only those that we use.
    fn next_known_event(&mut self) -> Option<SdlEvent> {
        const LAST_BUTTON: u8 =
            sys::SDL_GameControllerButton::SDL_CONTROLLER_BUTTON_DPAD_RIGHT as u8;
        const LAST_AXIS: u8 = sys::SDL_GameControllerAxis::SDL_CONTROLLER_AXIS_LEFTY as u8;
        const PLAIN: [Type; 12] = [
            Type::SDL_QUIT,
            Type::SDL_WINDOWEVENT,
            Type::SDL_KEYDOWN,
            Type::SDL_KEYUP,
            Type::SDL_MOUSEMOTION,
            Type::SDL_MOUSEBUTTONDOWN,
            Type::SDL_MOUSEBUTTONUP,
            Type::SDL_MOUSEWHEEL,
            Type::SDL_AUDIODEVICEADDED,
            Type::SDL_AUDIODEVICEREMOVED,
            Type::SDL_JOYDEVICEADDED,
            Type::SDL_CONTROLLERDEVICEREMOVED,
        ];
        // SAFETY: all zeros is a valid event, and each part of the union is read only for its type.
        unsafe {
            let mut raw: sys::SDL_Event = std::mem::zeroed();
            while sys::SDL_PollEvent(&mut raw) == 1 {
                let is = |kind: Type| raw.type_ == kind as u32;
                if is(Type::SDL_KEYMAPCHANGED) {
                    self.stale_labels = ALL_KEYS;
                }
                let is_button =
                    is(Type::SDL_CONTROLLERBUTTONDOWN) || is(Type::SDL_CONTROLLERBUTTONUP);
                if PLAIN.into_iter().any(is)
                    || (is_button && raw.cbutton.button <= LAST_BUTTON)
                    || (is(Type::SDL_CONTROLLERAXISMOTION) && raw.caxis.axis <= LAST_AXIS)
                {
                    return Some(SdlEvent::from_ll(raw));
                }
            }
        }
        None
    }
}
