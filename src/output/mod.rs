//! Everything that the program writes: files, the log, pictures, and messages on the terminal.

mod atomic_file;
mod destination;
mod log;
mod names;
mod picture;
mod terminal;

pub use atomic_file::AtomicFile;
pub use destination::{Destination, is_same_file};
pub use log::{Log, LogRow};
pub use names::{ScreenName, parse_name};
pub use picture::{Animation, save_screenshot};
pub use terminal::{Progress, quote, report};
