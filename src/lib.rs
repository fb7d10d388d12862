//! Pong on a fixed-timestep game loop.

mod choice;
mod clock;
pub mod loops;
mod pong;
