//! The game under sway, a tiling Wayland compositor whose monitors can come and go.

use super::DISCONNECTED;
use crate::desktop::SETTLED_MS;
use crate::support::{Desktop, Log, Process, peer, prints, unix_ms, wait_for, wait_until};
use serde_json::Value;
use std::fs::{self, File};
use std::os::unix::fs::{MetadataExt, chown};
use std::os::unix::process::CommandExt;
use std::process::{Command, Stdio};
use tempfile::TempDir;

const NOBODY: u32 = 65534;

/// Sway and its Xwayland. Each monitor is a window of 800x600 on `desktop`, and the first is at 0,0.
struct Sway {
    process: Process,
    /// What sway tells its clients: where its sockets are.
    environment: Vec<(String, String)>,
    _runtime_folder: TempDir,
    desktop: Desktop,
}

impl Sway {
    fn start(monitors: u32) -> Self {
        let (desktop, folder) = (Desktop::start(), TempDir::new().unwrap());
        // Xwayland lets in only sway's own user, until `xhost` adds another.
        let config = "default_border none\ndefault_floating_border none\nxwayland force\n\
            output * resolution 800x600\noutput X11-1 position 0 0\n\
            exec xhost +si:localuser:root && env > partial && mv partial environment\n";
        fs::write(folder.path().join("config"), config).unwrap();
        let mut sway = desktop.command("sway");
        sway.args(["-c", "config"]).current_dir(&folder).env("XDG_RUNTIME_DIR", folder.path());
        sway.envs([("WLR_BACKENDS", "x11"), ("WLR_RENDERER", "pixman")]);
        sway.env("WLR_X11_OUTPUTS", monitors.to_string());
        // Sway refuses to run as root.
        if folder.path().metadata().unwrap().uid() == 0 {
            chown(&folder, Some(NOBODY), None).unwrap();
            sway.uid(NOBODY).gid(NOBODY);
        }
        let mut process = Process::spawn(sway.stdout(Stdio::null()).stderr(Stdio::null()));
        let listing = wait_for("sway", || {
            assert!(!process.has_ended(), "sway did not start");
            fs::read_to_string(folder.path().join("environment")).ok()
        });
        let names = ["DISPLAY", "WAYLAND_DISPLAY", "SWAYSOCK", "XDG_RUNTIME_DIR"];
        let environment = (listing.lines().filter_map(|line| line.split_once('=')))
            .filter(|(name, _)| names.contains(name))
            .map(|(name, value)| (name.into(), value.into()));
        Self { process, environment: environment.collect(), _runtime_folder: folder, desktop }
    }

    fn client(&self, program: &str) -> Command {
        let mut command = self.desktop.command(program);
        command.envs(self.environment.clone()).env_remove("SDL_VIDEODRIVER");
        command
    }

    /// Starts a demo, and waits until sway has shown it for long enough to save its placement.
    fn play(&self, driver: Option<&str>) -> (Process, Log) {
        let path = |name| self.desktop.home.path().join(name);
        let _ = fs::remove_file(path("log.csv"));
        let mut command = self.client(env!("CARGO_BIN_EXE_tickpong"));
        command.args("--start demo --fps 30 --seconds 600 --log log.csv".split(' '));
        command.envs(driver.map(|name| ("SDL_VIDEODRIVER", name)));
        let game = Process::spawn(command.stderr(File::create(path("stderr")).unwrap()));
        let mut log = Log::new(path("log.csv"));
        self.shows(&game, "the window", |_| true);
        log.runs_for(SETTLED_MS);
        (game, log)
    }

    #[track_caller]
    fn message(&self, words: &str) -> String {
        prints(self.client("swaymsg").args(words.split(' ')))
    }

    /// Closes the window that stands for a monitor. Sway numbers them from 1.
    fn unplug(&self, monitor: u32) {
        let name = format!("X11-{monitor}");
        wait_until("the monitor to go", || {
            self.desktop.try_tool(&format!("wmctrl -c {name}"));
            !self.message("-t get_outputs").contains(&name)
        });
    }

    /// Ends the game, which saves all that it has to, and gives the settings that it would load.
    fn settings_after(&self, mut game: Process) -> String {
        game.signal("TERM");
        assert!(game.wait().success());
        prints(&mut self.desktop.tickpong("settings"))
    }

    /// Waits until the game's left, top, width and height match.
    #[track_caller]
    fn shows(&self, game: &Process, what: &str, matches: impl Fn([u64; 4]) -> bool) {
        wait_until(what, || {
            let tree = serde_json::from_str(&self.message("-t get_tree")).unwrap();
            find_window(&tree, game.0.id()).is_some_and(|window| {
                matches(
                    ["x", "y", "width", "height"].map(|it| window["rect"][it].as_u64().unwrap()),
                )
            })
        });
    }
}

impl Drop for Sway {
    fn drop(&mut self) {
        // On SIGTERM, unlike SIGKILL, sway removes Xwayland's socket.
        if !self.process.has_ended() {
            self.process.signal("TERM");
            let _ = self.process.0.wait();
        }
    }
}

fn find_window(node: &Value, pid: u32) -> Option<&Value> {
    if node["pid"] == pid {
        return Some(node);
    }
    let lists = ["nodes", "floating_nodes"].into_iter().filter_map(|it| node[it].as_array());
    lists.flatten().find_map(|child| find_window(child, pid))
}

#[test]
fn the_game_opens_on_the_remembered_monitor() {
    let sway = Sway::start(2);
    for left in [800, 0] {
        let settings = format!("fullscreen = true\nmonitor = \"{left},0\"\n");
        sway.desktop.store("settings.toml", &settings);
        let (game, _) = sway.play(Some("wayland"));
        sway.shows(&game, "that monitor to be filled", |window| window == [left, 0, 800, 600]);
    }
}

#[test]
fn under_sdl2_compat_a_window_has_its_full_size_on_an_output_of_scale_2() {
    let sway = Sway::start(1);
    sway.message("output X11-1 scale 2");
    sway.message("for_window [title=tickpong] floating enable");
    let mut command = sway.client(env!("CARGO_BIN_EXE_tickpong"));
    command.args(["--window", "360x280"]).env("SDL_VIDEODRIVER", "wayland");
    command.env("LD_PRELOAD", peer("other_sdl.so")).env("OUTPUT_SCALE", "2");
    let game = Process::spawn(command.stderr(Stdio::null()));
    sway.shows(&game, "the full size", |[.., width, height]| [width, height] == [360, 280]);
}

#[test]
fn a_move_to_another_monitor_is_saved_but_not_the_move_back_when_that_is_unplugged() {
    for driver in ["wayland", "x11"] {
        let sway = Sway::start(2);
        sway.message("focus output X11-1");
        let (game, mut log) = sway.play(Some(driver));
        sway.message("move window to output X11-2");
        sway.desktop.wait_until_stored("settings.toml", "monitor = \"800,0\"");
        sway.unplug(2);
        sway.message("[title=tickpong] focus");
        sway.shows(&game, "the first monitor", |[left, ..]| left == 0);
        log.runs_for(SETTLED_MS);
        assert!(sway.settings_after(game).contains("monitor = \"800,0\""), "{driver}");
    }
}

#[test]
fn the_game_plays_on_when_the_only_monitor_goes_off_and_comes_back() {
    let sway = Sway::start(1);
    let (mut game, mut log) = sway.play(None);
    for monitor in [1, 2] {
        sway.unplug(monitor);
        sway.message("create_output");
        let back_at = unix_ms();
        wait_until("another second of frames", || {
            assert!(!game.has_ended(), "{}", game.wait());
            log.rows().last().unwrap().number("unix_ms") > back_at + 1000.0
        });
    }
    assert!(sway.settings_after(game).contains("monitor = \"auto\""));
}

#[test]
fn the_game_exits_cleanly_while_there_is_no_monitor() {
    let sway = Sway::start(1);
    let (mut game, mut log) = sway.play(Some("wayland"));
    sway.unplug(1);
    log.runs_for(100.0);
    game.signal("TERM");
    assert_eq!(game.wait().code(), Some(0));
}

#[test]
fn a_tile_is_saved_neither_as_a_size_nor_as_maximised() {
    for driver in ["wayland", "x11"] {
        let sway = Sway::start(1);
        let (game, mut log) = sway.play(Some(driver));
        sway.message("gaps inner all set 50");
        sway.shows(&game, "a smaller tile", |window| window == [50, 50, 700, 500]);
        log.runs_for(SETTLED_MS);
        let settings = sway.settings_after(game);
        assert!(settings.contains("window = \"auto\""), "{driver}: {settings}");
        assert!(settings.contains("maximised = false"), "{driver}: {settings}");
    }
}

#[test]
fn a_tile_that_fills_the_monitor_is_not_fullscreen_but_sways_own_fullscreen_is() {
    let sway = Sway::start(1);
    let (game, mut log) = sway.play(Some("wayland"));
    sway.desktop.xdotool("key F11");
    sway.desktop.wait_until_stored("settings.toml", "fullscreen = true");

    // With gaps, the window's size shows whether it is fullscreen.
    let is_a_tile = |window| window == [50, 50, 700, 500];
    sway.message("gaps inner all set 50");
    sway.desktop.xdotool("key F11");
    sway.shows(&game, "a tile", is_a_tile);
    log.runs_for(SETTLED_MS);
    sway.message("fullscreen enable");
    sway.shows(&game, "fullscreen", |window| window == [0, 0, 800, 600]);
    log.runs_for(SETTLED_MS);
    sway.desktop.xdotool("key F11");
    sway.shows(&game, "a tile again", is_a_tile);
}

#[test]
fn when_the_compositor_exits_the_game_says_so_once_and_fails_with_its_log_whole() {
    for driver in ["wayland", "x11"] {
        let sway = Sway::start(1);
        let (mut game, _) = sway.play(Some(driver));
        sway.process.signal("TERM");
        assert_eq!(game.wait().code(), Some(1), "{driver}");
        let read = |name| fs::read_to_string(sway.desktop.home.path().join(name)).unwrap();
        assert_eq!(read("stderr"), DISCONNECTED, "{driver}");
        assert!(read("log.csv").ends_with('\n'), "{driver}");
    }
}
