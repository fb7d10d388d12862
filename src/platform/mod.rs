//! SDL and the wall clock: the window, events, gamepads, sound and sleep.
#![allow(unsafe_code)]

mod audio;
mod events;
mod keyboard;
mod pads;
mod sleeper;
mod system;
mod window;

pub use audio::Audio;
pub use events::{Events, PollResult};
pub use sleeper::Sleeper;
pub use system::{attach_console, data_folder, has_terminal, show_error};
pub use window::{Placement, Window};
