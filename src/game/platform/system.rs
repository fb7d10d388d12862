//! The process and its surroundings: its folders, its environment, its terminal and its signals.

use crate::game::terminal::quote;
use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};
use std::io::{IsTerminal, stderr, stdin, stdout};
use std::path::PathBuf;

pub const DISPLAY_VARIABLES: [&str; 2] = ["DISPLAY", "WAYLAND_DISPLAY"];

pub fn data_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("tickpong"))
}

/// A Linux desktop need not name a folder for pictures, and then the convention is `~/Pictures`.
pub fn pictures_folder() -> Option<PathBuf> {
    dirs::picture_dir().or_else(|| Some(dirs::home_dir()?.join("Pictures")))
}

/// An environment variable's value, unless it is unset or empty.
pub fn variable(name: &str) -> Option<String> {
    let value = std::env::var_os(name).filter(|value| !value.is_empty())?;
    Some(value.to_string_lossy().into_owned())
}

/// What to do when there is no display. It names the variables that are in the way.
pub fn display_advice() -> String {
    let describe = |name: &str| Some(format!("{name} is {}", quote(&variable(name)?)));
    let displays: Vec<String> = DISPLAY_VARIABLES.into_iter().filter_map(describe).collect();
    if let Some(driver) = describe("SDL_VIDEODRIVER") {
        format!("{driver}, so no other driver was tried. Unset it to let the game choose.")
    } else if !displays.is_empty() {
        let displays = displays.join(" and ");
        format!("{displays}, but no monitor can be reached there. Start tickpong from a desktop.")
    } else {
        "Start tickpong from a desktop, with DISPLAY or WAYLAND_DISPLAY set. \
        To run it unseen on purpose, set SDL_VIDEODRIVER=offscreen and give --seconds."
            .into()
    }
}

/// On Windows the program has no console of its own, so that none opens beside the game. If it was
/// started from one, this lets it print there.
pub fn attach_console() {
    #[cfg(windows)]
    {
        unsafe extern "system" {
            safe fn AttachConsole(process: u32) -> i32;
        }
        const PARENT: u32 = u32::MAX;
        AttachConsole(PARENT);
    }
}

/// Turns SIGHUP, which a closing terminal sends, into SIGTERM, which SDL turns into a clean quit.
pub fn quit_on_hang_up() {
    #[cfg(unix)]
    // SAFETY: the handler calls only `raise`, which a handler may.
    unsafe {
        use libc::{SIG_IGN, SIGHUP, SIGTERM, raise, signal};
        unsafe extern "C" fn terminate(_: i32) {
            // SAFETY: `raise` has no conditions.
            unsafe { raise(SIGTERM) };
        }
        // Under `nohup` the signal is already ignored, and must stay so.
        if signal(SIGHUP, terminate as *const () as usize) == SIG_IGN {
            signal(SIGHUP, SIG_IGN);
        }
    }
}

/// Whether there is a terminal in which a message can be read.
pub fn has_terminal() -> bool {
    stdin().is_terminal() || stdout().is_terminal() || stderr().is_terminal()
}

/// Shows a message box and waits for it to be closed. With no display it does nothing.
pub fn show_error(message: &str) {
    // On X11 the box does not wrap its text.
    let a_sentence_a_line = message.replace(". ", ".\n");
    let _ = show_simple_message_box(MessageBoxFlag::ERROR, "tickpong", &a_sentence_a_line, None);
}
