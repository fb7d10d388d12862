//! What SDL does not offer, asked of Wayland or X11 directly. Other systems do without.

#[cfg(target_os = "linux")]
pub mod linux;

use std::time::{Duration, Instant};

pub const DISCONNECTED: &str = "the compositor or X server has gone away, and the window with it.";

/// A compositor's report that a frame has reached the screen.
#[derive(Clone, Copy)]
pub struct Displayed {
    /// 0 for the frame last swapped, 1 for the one before, and so on.
    pub frames_ago: u32,
    pub shown: Shown,
    /// When that frame read its input.
    pub began: Instant,
}

/// The refresh that showed a frame.
#[derive(Clone, Copy)]
pub struct Shown {
    pub at: Instant,
    /// The monitor's period, or 0 if the compositor does not know it.
    pub refresh: Duration,
}

/// The window as its window system knows it. Each system implements only what it can do.
pub trait Native {
    /// Asks when the next swap's frame, which read its input at `began`, reaches the screen.
    fn request_feedback(&mut self, _began: Instant) {}

    fn next_feedback(&mut self) -> Option<Displayed> {
        None
    }

    /// Whether the compositor has stopped showing the window's frames. Wayland has no other sign
    /// of a minimised or covered window.
    fn is_unseen(&self) -> bool {
        false
    }

    /// Whether the compositor has gone, which SDL reports as an ordinary request to quit.
    fn is_disconnected(&self) -> bool {
        false
    }

    /// The window manager's own answer, if it can be asked. The size does not tell, since a tile
    /// with no borders can be as large as the screen.
    fn is_fullscreen(&self) -> Option<bool> {
        None
    }

    fn resume_screen_saver(&self) {}

    /// Asks a compositor to send the window straight to the screen, which saves a frame of delay.
    fn bypass_compositor(&self, _bypass: bool) {}
}

/// A window of which only SDL knows anything.
struct SdlOnly;

impl Native for SdlOnly {}

/// # Safety
///
/// The result must be dropped before the window.
pub unsafe fn of(_window: &sdl2::video::Window) -> Box<dyn Native> {
    #[cfg(target_os = "linux")]
    // SAFETY: the caller keeps the window for longer.
    if let Some(native) = unsafe { linux::of(_window) } {
        return native;
    }
    Box::new(SdlOnly)
}

/// Tells SDL which video driver to use, where there is a choice. Call it before video starts.
pub fn choose_driver() {
    #[cfg(target_os = "linux")]
    linux::choose_driver();
}
