//! Virtual gamepads. They exist only inside the process, so the game runs here, beside a thread
//! that plays it. SDL starts on one thread only, so this file has one test.
#![cfg(feature = "game")]
#![allow(unsafe_code, reason = "the sdl2 crate does not wrap virtual pads")]

mod support;

use sdl2::sys::{self, SDL_GameControllerButton as Button};
use std::ffi::{c_int, c_void};
use std::sync::atomic::{AtomicU32, Ordering};
use support::{Log, Row, play_in_process, wait_until};

static RUMBLES: AtomicU32 = AtomicU32::new(0);

extern "C" fn rumble(_: *mut c_void, low: u16, _high: u16) -> c_int {
    RUMBLES.fetch_add(u32::from(low > 0), Ordering::Relaxed);
    0
}

/// Makes changes that the game will read in one poll, however busy the machine is.
fn between_polls<T>(change: impl FnOnce() -> T) -> T {
    // SAFETY: no pointers are passed, and the lock is given back.
    unsafe {
        sys::SDL_LockJoysticks();
        let outcome = change();
        sys::SDL_UnlockJoysticks();
        outcome
    }
}

/// Presses or releases a button on all of these pads at the same moment.
fn set_on_all(pads: &[&Pad], button: Button, down: u8) {
    between_polls(|| {
        for pad in pads {
            // SAFETY: the joystick is never closed.
            unsafe { sys::SDL_JoystickSetVirtualButton(pad.0, button as c_int, down) };
        }
    });
    // SAFETY: as above.
    let is_read =
        |pad: &&Pad| unsafe { sys::SDL_JoystickGetButton(pad.0, button as c_int) == down };
    wait_until("the game to read the pads", || pads.iter().all(is_read));
}

fn tap_all(pads: &[&Pad], button: Button) {
    set_on_all(pads, button, 1);
    set_on_all(pads, button, 0);
}

struct Pad(*mut sys::SDL_Joystick);

impl Pad {
    fn plug_in(model: u16) -> Self {
        Self::of_kind(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_GAMECONTROLLER, model, 0)
    }

    /// Its vertical axis lies at `rest` from the start.
    fn of_kind(kind: sys::SDL_JoystickType, model: u16, rest: i16) -> Self {
        // SAFETY: all zeros is a valid description, which SDL copies. Its joystick calls lock.
        let pad = between_polls(|| unsafe {
            let description = sys::SDL_VirtualJoystickDesc {
                version: 1,
                type_: kind as u16,
                naxes: 6,
                nbuttons: 15,
                vendor_id: 0xf00d,
                product_id: model,
                Rumble: Some(rumble),
                ..std::mem::zeroed()
            };
            let joystick = sys::SDL_JoystickOpen(sys::SDL_JoystickAttachVirtualEx(&description));
            sys::SDL_JoystickSetVirtualAxis(joystick, 1, rest);
            sys::SDL_JoystickUpdate();
            Self(joystick)
        });
        assert!(!pad.0.is_null(), "{}", sdl2::get_error());
        // SAFETY: SDL answers null for a pad that the game has not opened yet.
        wait_until("the game to open the pad", || unsafe {
            !sys::SDL_GameControllerFromInstanceID(pad.id()).is_null()
        });
        pad
    }

    fn id(&self) -> i32 {
        // SAFETY: the joystick is never closed.
        unsafe { sys::SDL_JoystickInstanceID(self.0) }
    }

    fn unplug(self) {
        // SAFETY: no pointers are passed.
        unsafe {
            let index = (0..8).find(|&it| sys::SDL_JoystickGetDeviceInstanceID(it) == self.id());
            assert_eq!(sys::SDL_JoystickDetachVirtual(index.unwrap()), 0);
        }
    }

    fn tap(&self, button: Button) {
        tap_all(&[self], button);
    }

    fn tilt(&self, y: i16) {
        // SAFETY: the joystick is never closed.
        unsafe { sys::SDL_JoystickSetVirtualAxis(self.0, 1, y) };
        // SAFETY: as above.
        wait_until("the game to read the stick", || unsafe {
            sys::SDL_JoystickGetAxis(self.0, 1) == y
        });
    }
}

/// Events on which the sdl2 crate would abort: a button, an axis and a type that it does not know.
fn send_undecodable_events(pad: &Pad) {
    use sys::SDL_EventType::{SDL_CONTROLLERAXISMOTION, SDL_CONTROLLERBUTTONDOWN};
    for kind in [SDL_CONTROLLERBUTTONDOWN as u32, SDL_CONTROLLERAXISMOTION as u32, 0x7777] {
        // SAFETY: all zeros is a valid event, and SDL copies it. Both kinds have their number here.
        unsafe {
            let mut event: sys::SDL_Event = std::mem::zeroed();
            (event.type_, event.cbutton.which, event.cbutton.button) = (kind, pad.id(), 25);
            assert_eq!(sys::SDL_PushEvent(&mut event), 1);
        }
    }
}

fn screen_saver_is_allowed() -> bool {
    // SAFETY: no pointers are passed.
    unsafe { sys::SDL_IsScreenSaverEnabled() == sys::SDL_bool::SDL_TRUE }
}

fn pointer_is_shown() -> bool {
    // SAFETY: no pointers are passed.
    unsafe { sys::SDL_ShowCursor(sys::SDL_QUERY) == 1 }
}

/// SDL's own wait would wake every millisecond. A busy machine can only make the gaps longer.
fn wakes_rarely(thread: &std::path::Path) {
    let wakings = || -> u32 {
        let status = std::fs::read_to_string(thread.join("status")).unwrap();
        let count = status.lines().find_map(|it| it.strip_prefix("voluntary_ctxt_switches:"));
        count.unwrap().trim().parse().unwrap()
    };
    let (before, start) = (wakings(), std::time::Instant::now());
    wait_until("forty wakings", || wakings() > before + 40);
    assert!(start.elapsed().as_millis() > 200);
}

/// Drawing a frame wakes the game's thread many times, so only an idle game's wakings count.
fn wait_until_drawing_stops(log: &mut Log) {
    wait_until("the game to stop drawing", || {
        let frames = log.rows().len();
        std::thread::sleep(std::time::Duration::from_millis(200));
        log.rows().len() == frames
    });
}

fn paddles(row: &Row) -> [f64; 2] {
    [row.number("left_y"), row.number("right_y")]
}

/// It begins in a paused match between two players, with the left paddle at the bottom.
fn pads_in_step_pause_once_but_each_move_a_paddle_and_a_resting_pedal_moves_none(log: &mut Log) {
    use Button::*;
    let pedal = Pad::of_kind(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_WHEEL, 4, i16::MIN);
    let twins = [&Pad::plug_in(5), &Pad::plug_in(6)];
    [-31_000, i16::MIN].into_iter().for_each(|position| pedal.tilt(position));
    for screen in ["playing", "paused", "playing"] {
        tap_all(&twins, SDL_CONTROLLER_BUTTON_START);
        log.screen(screen);
    }
    assert_eq!(paddles(log.rows().last().unwrap()), [218.0, 22.0], "the pedal");
    assert!(!pointer_is_shown());
    set_on_all(&twins, SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
    log.next("both paddles at the bottom", |row| paddles(row) == [218.0; 2]);
    set_on_all(&twins, SDL_CONTROLLER_BUTTON_DPAD_UP, 1);
    log.next("both paddles at the top", |row| paddles(row) == [22.0; 2]);
}

#[test]
fn pads_work_the_menus_keep_their_sides_pause_when_unplugged_and_rumble() {
    use Button::*;
    sdl2::hint::set("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1");
    let game_thread = &std::fs::canonicalize("/proc/thread-self").unwrap();
    play_in_process("--seed 2", |log| {
        // Like some keyboards, this one never sends anything, so it must not take a side.
        let _silent = Pad::plug_in(9);
        let (second, first) = (Pad::plug_in(2), Pad::plug_in(1));
        send_undecodable_events(&first);
        assert!(pointer_is_shown());
        // More, and then Two players.
        (0..2).for_each(|_| first.tap(SDL_CONTROLLER_BUTTON_DPAD_UP));
        (0..2).for_each(|_| second.tap(SDL_CONTROLLER_BUTTON_A));
        log.screen("playing");

        first.tilt(6000);
        set_on_all(&[&second], SDL_CONTROLLER_BUTTON_DPAD_DOWN, 1);
        assert_eq!(paddles(&log.reaches("right_y", 218.0))[0], 120.0, "the dead zone");
        first.tilt(i16::MIN);
        log.reaches("left_y", 22.0);

        first.unplug();
        log.screen("paused");
        second.unplug();
        let (second, first) = (Pad::plug_in(2), Pad::plug_in(1));
        first.tap(SDL_CONTROLLER_BUTTON_START);
        log.screen("countdown");
        log.screen("playing");
        first.tilt(i16::MAX);
        second.tilt(-20_000);
        log.next("the same sides as before", |row| paddles(row) == [218.0, 22.0]);

        // Steer the left paddle into the ball's way.
        wait_until("a rumble", || {
            let row = log.rows().last().unwrap();
            first.tilt(((row.number("ball_y") - row.number("left_y")) * 2000.0) as i16);
            RUMBLES.load(Ordering::Relaxed) > 0
        });
        first.tap(SDL_CONTROLLER_BUTTON_START);
        log.screen("paused");

        // SDL has no mapping for this one. Its first button is A's.
        first.unplug();
        second.unplug();
        let stick = Pad::of_kind(sys::SDL_JoystickType::SDL_JOYSTICK_TYPE_FLIGHT_STICK, 3, 0);
        wait_until("the screen saver to be allowed", screen_saver_is_allowed);
        wait_until_drawing_stops(log);
        wakes_rarely(game_thread);
        stick.tap(SDL_CONTROLLER_BUTTON_A);
        log.screen("playing");
        assert!(!screen_saver_is_allowed());
        stick.tilt(i16::MIN);
        log.reaches("left_y", 22.0);
        stick.tilt(i16::MAX);
        log.next("the bottom", |row| row.number("left_y") == 218.0);

        stick.unplug();
        log.screen("paused");
        pads_in_step_pause_once_but_each_move_a_paddle_and_a_resting_pedal_moves_none(log);
    });
}
