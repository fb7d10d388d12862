//! Everything that the program writes: files, the log, pictures, and messages on the terminal.

mod atomic_file;
mod destination;
mod log;
mod picture;
mod terminal;

pub use atomic_file::AtomicFile;
pub use destination::{Destination, is_same_file};
pub use log::{FrameState, Log, ScreenName};
pub use picture::{Animation, save_png};
pub use terminal::{Progress, quote, report};
