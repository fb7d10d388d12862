//! Menus, driven by real keys and a real mouse.

use crate::support::{Desktop, Game};

#[test]
fn options_and_keys_chosen_by_keyboard_hold_in_the_next_run() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--pixels");
    game.keys("Up Up Return Up Up Return");
    game.log.screen("options");
    game.keys("Right Down Return Down Left Up Up Up Up Return");
    game.log.screen("keys");
    game.keys("Return q Escape Escape Escape Down Return");
    assert_eq!(game.ends_cleanly(), "");

    let settings =
        String::from_utf8(desktop.tickpong("settings").output().unwrap().stdout).unwrap();
    for line in ["level = \"hard\"", "score_to_win = 15", "volume = 60", "smooth = true"] {
        assert!(settings.contains(line), "{settings}");
    }
    let mut game = Game::start(&desktop, "--start solo");
    game.xdotool("keydown q");
    game.log.reaches("left_y", 22.0);
}

#[test]
fn the_mouse_works_every_menu_through_the_bars() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--window 1040x480");
    let mut click = |x: u32, y: u32, screen| {
        game.xdotool(&format!("mousemove --window % {} {} click 1", 200 + 2 * x, 2 * y));
        game.log.screen(screen);
    };
    click(160, 155, "title");
    click(100, 163, "options");
    click(208, 79, "options");
    desktop.wait_until_stored("settings.toml", "volume = 60");
    click(160, 184, "keys");
    click(160, 161, "options");
    click(160, 199, "title");
    click(160, 148, "records");
    click(160, 209, "title");
    click(160, 133, "lab");
    click(290, 221, "title");
    click(160, 178, "title");
    click(100, 103, "playing");
    game.xdotool("click 3");
    game.log.screen("paused");
    game.xdotool("mousemove --window % 520 300 click 1");
    game.log.screen("title");
    // Far enough from the last click not to be its double.
    game.xdotool("mousemove --window % 560 340 click 1");
    game.ends_cleanly();
}

#[test]
fn the_blind_test_can_be_left_in_a_rally_and_its_log_names_no_loop() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "blind");
    game.log.screen("blind");
    game.keys("space Return");
    game.log.next("a ball in flight", |row| row.number("ball_x") > 200.0);
    game.keys("Escape Down Return");
    game.log.screen("title");
    game.keys("Escape Return");
    assert_eq!(game.ends_cleanly(), "");

    for row in game.log.rows().iter().filter(|row| row.text("screen") == "blind") {
        let loops_columns = ["loop", "between", "alpha", "ticks"].map(|name| row.text(name));
        assert_eq!(loops_columns, ["hidden", "hidden", "0.0000", "0"]);
    }
    assert!(desktop.tickpong("trace log.csv").output().unwrap().status.success());
}

#[test]
fn the_lab_stalls_pauses_and_steps_on_its_keys() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "lab --fps 50");
    game.keys("space r n s n");
    // One tick before the stall and five after it, each 5 units, less a twentieth of a tick.
    game.log.next("the frame after the stall", |row| {
        [row.number("ticks"), row.number("ball_x")] == [5.0, 29.75]
    });
}

#[test]
fn a_bad_file_is_reported_on_screen_and_survives_a_change_of_options() {
    let desktop = Desktop::start();
    desktop.store("settings.toml", "volume = 10\nlevel = 'brutal'\n");
    let mut game = Game::start(&desktop, "");
    let accent = [0xff, 0xc2, 0x4b];
    game.shows("a notice", |picture| (0..640).any(|x| picture.at(x, 12) == accent));
    game.keys("Right Return");
    game.log.screen("playing");
    assert!(game.close().contains("settings.toml: line 2: level cannot be \"brutal\""));
    let text = std::fs::read_to_string(desktop.stored("settings.toml")).unwrap();
    assert_eq!(text, "volume = 10\nlevel = 'brutal'\n");
}
