//! Chooses between Wayland and X11, and finds out which of them SDL's window is on.

mod loaded;
mod presentation;
pub mod swapped_frames;
mod wayland;
mod x11;

use super::{DISCONNECTED, Displayed, Native, Shown};
use sdl2::sys;
use std::ffi::c_void;
use wayland::WaylandWindow;
use x11::X11Window;

/// SDL's Wayland driver crashes when the only monitor goes off and comes back: 2.26 does, 2.30.4
/// is reported to, and 2.32 does not.
const OLDEST_SDL_FOR_WAYLAND: (u8, u8) = (2, 32);

const SUBSYSTEM_X11: u32 = 2;
const SUBSYSTEM_WAYLAND: u32 = 6;

/// `SDL_SysWMinfo`, whose fields the sdl2 crate hides.
#[repr(C)]
struct WindowInfo {
    version: sys::SDL_version,
    subsystem: u32,
    display: *mut c_void,
    /// A `wl_surface` pointer, or an X11 window's number.
    window: *mut c_void,
    rest_of_union: [u8; 64],
}

/// # Safety
///
/// The result must be dropped before `window`.
pub unsafe fn of(window: &sdl2::video::Window) -> Option<Box<dyn Native>> {
    // SAFETY: all zeros is a valid `WindowInfo`, which is at least as large as SDL's struct. SDL
    // keeps its display and its surface for as long as the window.
    unsafe {
        let mut info: WindowInfo = std::mem::zeroed();
        sys::SDL_GetVersion(&mut info.version);
        sys::SDL_GetWindowWMInfo(window.raw(), (&raw mut info).cast());
        match info.subsystem {
            SUBSYSTEM_X11 => Some(Box::new(X11Window::new(info.display, info.window as u32)?)),
            SUBSYSTEM_WAYLAND => {
                Some(Box::new(WaylandWindow::new(window.raw(), info.display, info.window)?))
            }
            _ => None,
        }
    }
}

/// Asks for Wayland in a Wayland session, since Xwayland queues more frames. But an older SDL can
/// crash there, and a window with no title bar could not be moved or closed. SDL is told either
/// way, since sdl2-compat picks Wayland unasked.
pub fn choose_driver() {
    if std::env::var_os("WAYLAND_DISPLAY").is_none() {
        return;
    }
    let sdl = sdl2::version::version();
    let wants_wayland =
        (sdl.major, sdl.minor) >= OLDEST_SDL_FOR_WAYLAND && wayland::windows_have_title_bars();
    // The second driver is for a session that lacks the first. The environment's SDL_VIDEODRIVER
    // overrides this hint.
    sdl2::hint::set("SDL_VIDEODRIVER", if wants_wayland { "wayland,x11" } else { "x11,wayland" });
}
