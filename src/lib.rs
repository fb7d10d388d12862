//! Pong on a fixed-timestep game loop. Start reading at [`loops::port`].
//!
//! Time and input enter in one place, `app`, so the screens and the game run as well on a fake
//! clock. Only [`loops`] and [`run`] are public.
//!
//! The modules are listed from the top down, and each imports only those below it.

mod commands;

mod app;
mod cli;

mod gfx;
mod output;
mod platform;

mod ui;

mod lab;
mod view;

mod frames;
mod game;
mod store;

mod input;
mod pacing;
mod scene;
mod sound;

pub mod loops;
mod pong;

mod choice;
mod clock;
mod display;
mod draft;
mod math;
mod report;

pub use commands::run;
