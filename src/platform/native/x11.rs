//! The window's X11 properties, over a connection of their own.

use x11rb::connection::Connection;
use x11rb::protocol::xproto::{Atom, AtomEnum, ConnectionExt, PropMode};
use x11rb::rust_connection::RustConnection;
use x11rb::wrapper::ConnectionExt as _;

pub struct X11Window {
    connection: RustConnection,
    id: u32,
}

impl X11Window {
    pub fn new(id: u32) -> Option<Self> {
        let (connection, _screen) = RustConnection::connect(None).ok()?;
        Some(Self { connection, id })
    }

    /// Asks a compositor to send the window straight to the screen, which saves a frame of delay.
    /// SDL can ask only for a window's whole life, and that turns compositing off for the desktop.
    pub fn bypass_compositor(&self, bypass: bool) -> Option<()> {
        let (connection, property) = (&self.connection, self.atom("_NET_WM_BYPASS_COMPOSITOR")?);
        let value = [u32::from(bypass)];
        connection
            .change_property32(PropMode::REPLACE, self.id, property, AtomEnum::CARDINAL, &value)
            .ok()?;
        connection.flush().ok()
    }

    fn atom(&self, name: &str) -> Option<Atom> {
        Some(self.connection.intern_atom(false, name.as_bytes()).ok()?.reply().ok()?.atom)
    }
}
