//! The game among other programs: the window manager, the keyboard's layout, the terminal.

use crate::screen::BRIGHT;
use crate::support::{Desktop, Game, Process, peer, wait_until};
use std::fs::{self, File};
use std::process::Stdio;

/// After this long with no change, the game has saved whatever it will of a window's placement.
pub const SETTLED_MS: f64 = 1000.0;
const SMALL: ([usize; 2], [usize; 4]) = ([640, 480], [0, 0, 640, 480]);
const FULL: ([usize; 2], [usize; 4]) = ([1920, 1080], [240, 0, 1440, 1080]);

fn wmctrl(game: &Game, change: &str) {
    game.desktop.tool(&format!("wmctrl -i -r {} -b {change}", game.window));
}

fn has_property(game: &Game, text: &str) -> bool {
    game.desktop.tool(&format!("xprop -id {}", game.window)).contains(text)
}

/// A match in a window of the saved size, once the window has settled.
fn as_saved(desktop: &Desktop) -> Game<'_> {
    let mut game = Game::from_command(desktop, &mut desktop.tickpong("--start demo --seed 1"));
    game.log.runs_for(SETTLED_MS);
    game
}

#[test]
fn the_window_managers_fullscreen_costs_no_saved_size_and_f11_works_at_once_either_way() {
    let desktop = Desktop::start();
    desktop.store("settings.toml", "window = \"640x480\"\n");
    let mut game = as_saved(&desktop);
    wmctrl(&game, "add,fullscreen");
    game.shows_court(FULL.0, FULL.1);
    game.log.runs_for(SETTLED_MS);
    game.keys("F11");
    game.shows_court(SMALL.0, SMALL.1);

    game.keys("F11");
    game.shows_court(FULL.0, FULL.1);
    wmctrl(&game, "remove,fullscreen");
    game.shows_court(SMALL.0, SMALL.1);
    game.keys("F11");
    game.shows_court(FULL.0, FULL.1);
    game.close();
    assert!(fs::read_to_string(desktop.stored("settings.toml")).unwrap().contains("640x480"));
}

#[test]
fn a_maximised_window_comes_back_maximised_and_remembers_its_own_size() {
    let desktop = Desktop::start();
    desktop.store("settings.toml", "window = \"640x480\"\n");
    let mut game = as_saved(&desktop);
    assert!(!has_property(&game, "_NET_WM_BYPASS_COMPOSITOR"));
    wmctrl(&game, "add,maximized_vert,maximized_horz");
    desktop.wait_until_stored("settings.toml", "maximised = true");
    game.keys("F11");
    game.shows_court(FULL.0, FULL.1);
    wait_until("the bypass", || has_property(&game, "_NET_WM_BYPASS_COMPOSITOR(CARDINAL) = 1"));
    game.keys("F11");
    wait_until("its end", || has_property(&game, "_NET_WM_BYPASS_COMPOSITOR(CARDINAL) = 0"));
    game.shows("a maximised window", |picture| picture.width == 1920 && picture.height < 1080);
    game.close();

    let game = as_saved(&desktop);
    wait_until("it to be maximised", || has_property(&game, "MAXIMIZED_VERT"));
    wmctrl(&game, "remove,maximized_vert,maximized_horz");
    game.shows_court(SMALL.0, SMALL.1);
    desktop.wait_until_stored("settings.toml", "maximised = false");
    desktop.wait_until_stored("settings.toml", "window = \"640x480\"");
}

#[test]
fn named_keys_and_letters_go_by_the_layout_and_mute_is_remembered() {
    let desktop = Desktop::start();
    desktop.tool("setxkbmap fr -option caps:swapescape");
    let mut game = Game::start(&desktop, "--start solo");
    // On a US keyboard, 66 is Caps Lock, 47 is the semicolon and 58 is M.
    game.keys("58 super+47 ctrl+47 66");
    game.log.screen("paused");
    assert!(!desktop.stored("settings.toml").exists());
    game.keys("47");
    desktop.wait_until_stored("settings.toml", "mute = true");
}

#[test]
fn a_held_key_and_the_wheel_both_turn_the_volume() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "");
    game.keys("Up Up Return Up Up Return Down Down");
    game.log.screen("options");
    game.xdotool("keydown Left");
    desktop.wait_until_stored("settings.toml", "volume = 0");
    game.xdotool("keyup Left mousemove --window % 200 158 click 4 click 4");
    desktop.wait_until_stored("settings.toml", "volume = 20");
}

#[test]
fn the_game_plays_on_while_another_program_holds_the_folder_and_saves_as_it_exits() {
    let desktop = Desktop::start();
    desktop.store(".lock", "");
    let lock = File::open(desktop.stored(".lock")).unwrap();
    lock.lock().unwrap();
    let mut game = Game::start(&desktop, "");
    game.keys("Right Return");
    game.log.screen("playing");
    game.process.signal("HUP");
    let said = || fs::read_to_string(desktop.home.path().join("stderr")).unwrap();
    wait_until("it to wait", || said().contains("for another program"));
    drop(lock);
    game.ends_cleanly();
    desktop.wait_until_stored("settings.toml", "level = \"hard\"");
}

#[test]
fn under_nohup_the_game_plays_on_after_a_hang_up() {
    let desktop = Desktop::start();
    let mut nohup = desktop.command("nohup");
    nohup.args([env!("CARGO_BIN_EXE_tickpong"), "--start", "demo", "--window", "320x240"]);
    let mut game = Game::from_command(&desktop, nohup.stdout(Stdio::null()));
    game.process.signal("HUP");
    game.log.runs_for(600.0);
    assert_eq!(game.close(), "");
}

#[test]
fn a_match_on_two_courts_counts_down_and_f8_really_stalls_it() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--beside --window 664x480");
    game.log.screen("countdown");
    game.log.screen("playing");
    game.keys("F8");
    wait_until("a long frame", || {
        game.log
            .rows()
            .windows(2)
            .any(|it| it[1].number("now_ms") - it[0].number("now_ms") >= 500.0)
    });
    game.shows("the four paddles of two courts", |picture| {
        let has_paddle = |x| (0..picture.height).any(|y| picture.at(x, y) == BRIGHT);
        [22, 310, 354, 642].into_iter().all(has_paddle)
    });
}

#[test]
fn two_courts_open_wide_unless_a_size_was_chosen_and_that_shape_is_not_saved() {
    let desktop = Desktop::start();
    let beside =
        || Game::from_command(&desktop, &mut desktop.tickpong("--start demo --beside --fps 10"));
    desktop.store("settings.toml", "window = \"auto\"\n");
    let mut game = beside();
    game.shows("a wide window", |picture| picture.width > (2 * picture.height).max(1400));
    game.keys("m");
    game.log.runs_for(SETTLED_MS);
    game.close();
    desktop.wait_until_stored("settings.toml", "mute = true");
    desktop.wait_until_stored("settings.toml", "window = \"auto\"");

    desktop.store("settings.toml", "window = \"640x480\"\n");
    beside().shows("the chosen size", |picture| [picture.width, picture.height] == SMALL.0);
}

#[test]
fn a_tile_is_not_fullscreen_and_its_size_is_not_saved() {
    let desktop = Desktop::start_tiling();
    let mut game = as_saved(&desktop);
    game.shows_court(FULL.0, FULL.1);
    let other = Process::spawn(&mut desktop.tickpong("--data-dir other --mute"));
    game.shows("half of the screen", |picture| picture.width == 960);
    game.log.runs_for(SETTLED_MS);
    drop(other);
    game.shows_court(FULL.0, FULL.1);
    game.log.runs_for(SETTLED_MS);
    game.keys("F11");
    wait_until("fullscreen", || has_property(&game, "_NET_WM_STATE_FULLSCREEN"));
    desktop.wait_until_stored("settings.toml", "fullscreen = true");
    desktop.wait_until_stored("settings.toml", "window = \"auto\"");
}

#[test]
fn a_tile_that_is_smaller_than_the_saved_size_is_not_saved_either() {
    let desktop = Desktop::start_tiling();
    desktop.store("settings.toml", "window = \"1500x1080\"\n");
    let mut other = Game::start(&desktop, "--data-dir other --fps 10");
    let mut game = as_saved(&desktop);
    game.shows("half of the screen", |picture| picture.width == 960);
    other.close();
    game.shows_court(FULL.0, FULL.1);
    game.log.runs_for(SETTLED_MS);
    game.close();
    assert!(fs::read_to_string(desktop.stored("settings.toml")).unwrap().contains("1500x1080"));
}

#[test]
fn a_window_that_was_shrunk_to_fit_the_screen_is_no_tile() {
    let desktop = Desktop::start();
    desktop.store("settings.toml", "window = \"640x1080\"\n");
    let game = as_saved(&desktop);
    game.shows("room for the title bar", |picture| picture.height < 1080);
    game.xdotool("windowsize % 700 500");
    desktop.wait_until_stored("settings.toml", "window = \"700x500\"");
}

#[test]
fn while_the_saved_monitor_is_unplugged_the_main_one_is_used_and_not_saved() {
    let desktop = Desktop::start();
    desktop.store("settings.toml", "window = \"640x480\"\nmonitor = \"5000,0\"\n");
    let mut game = as_saved(&desktop);
    game.shows_court(SMALL.0, SMALL.1);
    game.xdotool("windowmove % 50 50 windowsize % 700 500");
    desktop.wait_until_stored("settings.toml", "window = \"700x500\"");
    game.close();
    assert!(fs::read_to_string(desktop.stored("settings.toml")).unwrap().contains("5000,0"));
}

#[test]
fn the_screen_saver_comes_on_in_a_menu_after_a_match() {
    use x11rb::protocol::screensaver::{ConnectionExt as _, State};
    use x11rb::protocol::xproto::{Blanking, ConnectionExt as _, Exposures};
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--start solo");
    let (x11, _) = x11rb::connect(Some(&desktop.display)).unwrap();
    x11.set_screen_saver(1, 0, Blanking::DEFAULT, Exposures::DEFAULT).unwrap().check().unwrap();
    let window = game.window.parse().unwrap();
    let is_on = || {
        x11.screensaver_query_info(window).unwrap().reply().unwrap().state == u8::from(State::ON)
    };
    game.log.runs_for(1500.0);
    assert!(!is_on());
    game.keys("p");
    wait_until("the screen saver", is_on);
}

#[test]
fn a_window_with_forced_multisampling_shows_the_court() {
    let desktop = Desktop::start();
    let mut command = desktop.tickpong("--start demo --seed 1 --window 640x480");
    let mut game = Game::from_command(&desktop, command.env("LD_PRELOAD", peer("multisample.so")));
    game.shows_court(SMALL.0, SMALL.1);
    assert_eq!(game.close(), "");
}
