//! SDL and the wall clock: the window, events, gamepads, sound and sleep.
#![allow(unsafe_code)]

mod audio;
mod events;
mod pads;
mod sleeper;
mod window;

pub use audio::Audio;
pub use events::{Events, News};
pub use sleeper::Sleeper;
pub use window::Window;

use anyhow::{Result, bail};
use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};
use std::ffi::CStr;
use std::io::{IsTerminal, stderr, stdin, stdout};
use std::path::PathBuf;

/// SDL's folder for this user's tickpong files, which it creates.
pub fn data_folder() -> Result<PathBuf> {
    // The crate's wrapper panics if the path is not UTF-8.
    // SAFETY: the names end with a nul, and SDL's answer is copied before it is freed.
    unsafe {
        let raw = sdl2::sys::SDL_GetPrefPath(c"".as_ptr(), c"tickpong".as_ptr());
        if raw.is_null() {
            bail!(sdl2::get_error());
        }
        let path = CStr::from_ptr(raw).to_str().map(PathBuf::from);
        sdl2::sys::SDL_free(raw.cast());
        Ok(path?)
    }
}

/// Whether there is a terminal in which a message can still be read once the program has ended.
pub fn has_terminal() -> bool {
    // Windows opens a console for a program started from the desktop, and closes it afterwards.
    #[cfg(windows)]
    {
        unsafe extern "system" {
            fn GetConsoleProcessList(list: *mut u32, room: u32) -> u32;
        }
        // SAFETY: there is room for the one id that it is told it may write.
        if unsafe { GetConsoleProcessList(&mut 0, 1) } == 1 {
            return false;
        }
    }
    stdin().is_terminal() || stdout().is_terminal() || stderr().is_terminal()
}

/// Waits until the box is dismissed. With no display there is no box, and nothing more to be done.
pub fn show_error(message: &str) {
    let _ = show_simple_message_box(MessageBoxFlag::ERROR, "tickpong", message, None);
}
