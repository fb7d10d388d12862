//! SDL's window on X11. Its properties are read and set over a second connection.

use super::loaded::find_function;
use super::{DISCONNECTED, Native};
use crate::game::terminal::report;
use std::ffi::{c_int, c_void};
use x11rb::connection::Connection;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, PropMode};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

pub struct X11Window {
    connection: RustConnection,
    id: u32,
    /// SDL's own Xlib `Display`.
    sdl_display: *mut c_void,
}

impl X11Window {
    /// # Safety
    ///
    /// `sdl_display` must be an Xlib `Display` that outlives the result.
    pub unsafe fn new(sdl_display: *mut c_void, id: u32) -> Option<Self> {
        exit_when_disconnected();
        let (connection, _screen) = RustConnection::connect(None).ok()?;
        Some(Self { connection, id, sdl_display })
    }

    fn atom(&self, name: &str) -> Option<Atom> {
        Some(self.connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
    }

    fn set_number(&self, name: &str, value: u32) -> Option<()> {
        let (connection, property) = (&self.connection, self.atom(name)?);
        connection
            .change_property32(PropMode::REPLACE, self.id, property, AtomEnum::CARDINAL, &[value])
            .ok()?;
        connection.flush().ok()
    }
}

impl Native for X11Window {
    /// SDL can ask only for a window's whole life, and that turns compositing off for the desktop.
    fn bypass_compositor(&self, bypass: bool) {
        self.set_number("_NET_WM_BYPASS_COMPOSITOR", bypass.into());
    }

    fn is_fullscreen(&self) -> Option<bool> {
        let (state, fullscreen) =
            (self.atom("_NET_WM_STATE")?, self.atom("_NET_WM_STATE_FULLSCREEN")?);
        let request = self.connection.get_property(false, self.id, state, AtomEnum::ATOM, 0, 64);
        let states = request.ok()?.reply().ok()?;
        Some(states.value32().into_iter().flatten().any(|atom| atom == fullscreen))
    }

    /// On a desktop with no D-Bus screen saver, SDL 2.26 suspends X11's and never resumes it. Only
    /// the client that suspended it can, so this uses SDL's connection and SDL's copy of libXss.
    fn resume_screen_saver(&self) {
        type Suspend = unsafe extern "C" fn(display: *mut c_void, suspend: c_int);
        // SAFETY: `Suspend` is the function's real type, and the display outlives `self`.
        unsafe {
            if let Some(suspend) = find_function::<Suspend>(c"libXss.so.1", c"XScreenSaverSuspend")
            {
                suspend(self.sdl_display, 0);
            }
        }
    }
}

/// When the server goes, Xlib calls a handler that must not return. So the game cannot end in its
/// usual way, and only the other threads can finish their work.
fn exit_when_disconnected() {
    type Handler = extern "C" fn(display: *mut c_void) -> c_int;
    type SetHandler = unsafe extern "C" fn(handler: Handler) -> Option<Handler>;
    extern "C" fn exit(_display: *mut c_void) -> c_int {
        report(DISCONNECTED);
        crate::game::files::wait_for_workers();
        std::process::exit(1)
    }
    // SAFETY: `SetHandler` is the function's real type.
    unsafe {
        if let Some(set) = find_function::<SetHandler>(c"libX11.so.6", c"XSetIOErrorHandler") {
            set(exit);
        }
    }
}
