//! The process and its surroundings: its folder, its terminal and its signals.

use sdl2::messagebox::{MessageBoxFlag, show_simple_message_box};
use std::io::{IsTerminal, stderr, stdin, stdout};
use std::path::PathBuf;

pub fn data_folder() -> Option<PathBuf> {
    Some(dirs::data_dir()?.join("tickpong"))
}

/// A Linux desktop need not name a folder for pictures, and then the convention is `~/Pictures`.
pub fn pictures_folder() -> Option<PathBuf> {
    dirs::picture_dir().or_else(|| Some(dirs::home_dir()?.join("Pictures")))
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
