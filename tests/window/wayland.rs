//! The game in a Wayland session.

mod sway;

use crate::support::{Desktop, Log, Process, peer, wait_until};
use std::fs::{self, File};
use std::process::{Command, Stdio};

const DISCONNECTED: &str =
    "tickpong: the compositor or X server has gone away, and the window with it.\n";

/// Whether a short run draws through Wayland. If it does, its frames must ask when they were shown.
fn uses_wayland(game: &mut Command) -> bool {
    game.envs([("WAYLAND_DISPLAY", "nested"), ("WAYLAND_DEBUG", "client")]);
    let output = game.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    let said = String::from_utf8(output.stderr).unwrap();
    assert_eq!(said.contains(".feedback("), said.contains(".create_surface("));
    said.contains(".create_surface(")
}

#[test]
fn wayland_is_chosen_with_a_new_sdl_and_a_title_bar_or_by_the_user_or_for_lack_of_x11() {
    let desktop = Desktop::start();
    let _weston = desktop.start_weston("--shell=kiosk-shell.so");
    // Weston draws no title bars, so they depend on libdecor having a plugin.
    fs::create_dir(desktop.home.path().join("plugins")).unwrap();
    fs::write(desktop.home.path().join("plugins/libdecor-cairo.so"), "").unwrap();
    let game = |sdl_minor: &str, plugins: &str| {
        let mut game = desktop.tickpong("--start demo --window 320x240 --seconds 0.2");
        game.env_remove("SDL_VIDEODRIVER").env("LD_PRELOAD", peer("other_sdl.so"));
        game.envs([("SDL_MINOR", sdl_minor), ("LIBDECOR_PLUGIN_DIR", plugins)]);
        game
    };
    assert!(uses_wayland(&mut game("32", "plugins")));
    assert!(!uses_wayland(&mut game("30", "plugins")));
    assert!(!uses_wayland(&mut game("32", "none")));
    assert!(!uses_wayland(game("32", "plugins").env("SDL_VIDEODRIVER", "x11")));
    assert!(uses_wayland(game("26", "none").env("SDL_VIDEODRIVER", "wayland")));
    assert!(uses_wayland(game("26", "none").env_remove("DISPLAY")));
}

#[test]
fn a_save_that_is_still_waiting_when_the_compositor_exits_is_made() {
    let desktop = Desktop::start();
    let path = |name| desktop.home.path().join(name);
    desktop.store(".lock", "");
    let lock = File::open(desktop.stored(".lock")).unwrap();
    lock.lock().unwrap();
    let weston = desktop.start_weston("--shell=kiosk-shell.so");
    let mut game = desktop.tickpong("--seconds 600 --log log.csv");
    game.envs([("WAYLAND_DISPLAY", "nested"), ("SDL_VIDEODRIVER", "wayland")]);
    let mut game = Process::spawn(game.stderr(File::create(path("stderr")).unwrap()));
    let mut log = Log::new(path("log.csv"));
    log.runs_for(600.0);
    desktop.xdotool("key Right Return");
    log.screen("playing");

    drop(weston);
    let said = || fs::read_to_string(path("stderr")).unwrap();
    wait_until("it to wait", || said().contains("for another program"));
    drop(lock);
    assert_eq!(game.wait().code(), Some(1));
    assert!(said().ends_with(DISCONNECTED), "{}", said());
    desktop.wait_until_stored("settings.toml", "level = \"hard\"");
}

#[test]
fn a_demo_whose_frames_are_not_shown_goes_idle_until_they_are() {
    let desktop = Desktop::start();
    // Weston stops showing frames when it blanks the screen, as a compositor does for a minimised
    // window. A key wakes it.
    let _weston = desktop.start_weston("--idle-time=2");
    let mut game = desktop.tickpong("--start demo --window 320x240 --log log.csv");
    game.envs([("WAYLAND_DISPLAY", "nested"), ("SDL_VIDEODRIVER", "wayland")]);
    let _game = Process::spawn(game.stderr(Stdio::null()));
    let mut log = Log::new(desktop.home.path().join("log.csv"));
    let mut is_running = || {
        let clocks: Vec<f64> =
            log.rows().iter().rev().take(4).map(|it| it.number("loop_ms")).collect();
        clocks.len() == 4 && clocks[0] > clocks[3]
    };
    let wake = || desktop.xdotool("key shift").is_empty();
    wait_until("the demo to start", || wake() && is_running());
    wait_until("the demo to stop", || !is_running());
    wait_until("the demo to go on", || wake() && is_running());
}
