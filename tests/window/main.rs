//! The real binary in real windows, each test on an X server of its own.
#![cfg(feature = "game")]

mod desktop;
mod ending;
mod engines;
mod failing;
mod glut;
mod menus;
mod pausing;
mod picture;
mod playing;
mod replay;
mod screen;
mod sound;
#[path = "../support/mod.rs"]
mod support;
mod wayland;
