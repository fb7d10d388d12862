//! The files that the game writes: settings and records, the log, and pictures.

mod atomic_file;
mod destination;
mod export;
mod gif_file;
mod log;
mod output_file;
mod picture;
pub mod store;
#[cfg(all(test, unix))]
mod tests;
mod worker;

pub use atomic_file::AtomicFile;
pub use destination::{Destination, Written, is_same_file};
pub use export::Export;
pub use log::{HIDDEN_LOOP, Log, NO_LOOP};
pub use output_file::Content;
pub use picture::{Animation, Format};
#[cfg(target_os = "linux")]
pub use worker::wait_for_workers;
pub use worker::{MAX_WAIT, POLL_INTERVAL};
