//! The files that a run can leave behind: `--log`, `--screenshot` and `--record`.

mod file;
mod log;
mod picture;

pub use file::{Destination, is_same_file};
pub use log::{Log, Times};
pub use picture::{Film, save_screenshot};
