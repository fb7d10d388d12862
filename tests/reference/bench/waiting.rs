//! What the game costs while it sleeps, and whether its limiter gets in the way of real vsync.

use crate::figures::{cpu, intervals, mean, settled, target};
use crate::support::{Desktop, Game, Log};
use std::time::Duration;

pub fn paused_and_minimised(desktop: &Desktop) {
    println!("CPU % while asleep, over 10 s, with a sound device open");
    for (what, arguments, action) in [
        ("a paused match", "--start solo", "key p"),
        ("a paused lab", "lab", "key space"),
        ("the title, minimised", "", "windowminimize %"),
        ("a demo, minimised", "--start demo", "windowminimize %"),
    ] {
        let game = Game::start(desktop, arguments);
        game.xdotool(action);
        std::thread::sleep(Duration::from_secs(1));
        target(what, cpu(&game.process, 10), 1.0);
    }
}

/// Weston, nested in the X server, makes the swap block as a real display does.
pub fn with_a_blocking_swap(desktop: &Desktop) {
    let (home, _weston) = (desktop.home.path(), desktop.start_weston("--shell=kiosk-shell.so"));
    let mut game = desktop.tickpong("--start demo --seconds 11 --log wayland.csv");
    game.envs([("SDL_VIDEODRIVER", "wayland"), ("WAYLAND_DISPLAY", "nested")]);
    assert!(game.status().unwrap().success());
    let mut log = Log::new(home.join("wayland.csv"));
    let rows = settled(log.rows());
    let waits: Vec<f64> = rows.iter().map(|row| row.number("wait_ms")).collect();
    println!("With a swap that blocks: {:.1} fps", 1000.0 / mean(&intervals(rows)));
    target("the limiter's mean wait, ms", mean(&waits), 0.01);
}
