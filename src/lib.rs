//! Pong on a fixed-timestep game loop. Start reading at [`loops::port`].
//!
//! Only [`loops`], [`pacing`] and [`run`] are public. `docs/architecture.md` describes the other modules.

pub mod loops;
pub mod pacing;

mod app;
mod capture;
mod cli;
mod commands;
mod frames;
mod game;
mod gfx;
mod input;
mod lab;
mod math;
mod output;
mod platform;
mod pong;
mod scene;
mod sound;
mod store;
mod timing;
mod ui;
mod view;

pub use commands::run;
