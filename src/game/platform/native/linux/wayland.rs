//! SDL's window on Wayland, and whether it would have a title bar there.

use super::loaded::find_function;
use super::presentation::{Presentation, Reports};
use super::{Displayed, Native};
use sdl2::sys::{self, SDL_WindowFlags::SDL_WINDOW_FULLSCREEN};
use std::ffi::{c_int, c_void};
use std::path::PathBuf;
use std::time::Instant;
use wayland_client::Connection;
use wayland_client::globals::registry_queue_init;

/// Where distributions keep libraries. libdecor's plugins are in a folder below one of them.
const LIBRARY_FOLDERS: [&str; 4] =
    ["/usr/lib/x86_64-linux-gnu", "/usr/lib/aarch64-linux-gnu", "/usr/lib64", "/usr/lib"];

type GetError = unsafe extern "C" fn(display: *mut c_void) -> c_int;

pub struct WaylandWindow {
    sdl_window: *mut sys::SDL_Window,
    /// SDL's own `wl_display`.
    display: *mut c_void,
    get_error: GetError,
    presentation: Option<Presentation>,
}

impl WaylandWindow {
    /// # Safety
    ///
    /// The pointers must be SDL's window with its `wl_display` and `wl_surface`, and outlive the
    /// result.
    pub unsafe fn new(
        sdl_window: *mut sys::SDL_Window,
        display: *mut c_void,
        surface: *mut c_void,
    ) -> Option<Self> {
        // SAFETY: `GetError` is the function's real type, and the caller vouches for the pointers.
        unsafe {
            let get_error = find_function(c"libwayland-client.so.0", c"wl_display_get_error")?;
            let presentation = Presentation::new(display, surface);
            Some(Self { sdl_window, display, get_error, presentation })
        }
    }
}

impl Native for WaylandWindow {
    fn request_feedback(&mut self, began: Instant) {
        if let Some(presentation) = &mut self.presentation {
            presentation.request_feedback(began);
        }
    }

    fn next_feedback(&mut self) -> Option<Displayed> {
        // The wayland crate would print a message of its own for each try.
        if self.is_disconnected() {
            return None;
        }
        self.presentation.as_mut()?.next_feedback()
    }

    fn is_unseen(&self) -> bool {
        self.presentation.as_ref().is_some_and(Presentation::is_unseen)
    }

    /// On Wayland, unlike X11, SDL's flag follows the compositor's own switches.
    fn is_fullscreen(&self) -> Option<bool> {
        // SAFETY: the window outlives `self`.
        let flags = unsafe { sys::SDL_GetWindowFlags(self.sdl_window) };
        Some(flags & SDL_WINDOW_FULLSCREEN as u32 != 0)
    }

    fn is_disconnected(&self) -> bool {
        // SAFETY: the display outlives `self`.
        unsafe { (self.get_error)(self.display) != 0 }
    }
}

/// Whether the compositor draws title bars, or libdecor has a plugin with which SDL can.
pub fn windows_have_title_bars() -> bool {
    let Ok(connection) = Connection::connect_to_env() else { return false };
    let Ok((globals, _)) = registry_queue_init::<Reports>(&connection) else { return false };
    let interfaces = globals.contents().clone_list();
    interfaces.iter().any(|it| it.interface == "zxdg_decoration_manager_v1")
        || has_libdecor_plugin()
}

fn has_libdecor_plugin() -> bool {
    let folders: Vec<PathBuf> = match std::env::var_os("LIBDECOR_PLUGIN_DIR") {
        Some(list) => std::env::split_paths(&list).collect(),
        None => LIBRARY_FOLDERS.map(|it| PathBuf::from(it).join("libdecor/plugins-1")).into(),
    };
    let mut files = folders.iter().flat_map(std::fs::read_dir).flatten().flatten();
    files.any(|file| file.path().extension().is_some_and(|it| it == "so"))
}
