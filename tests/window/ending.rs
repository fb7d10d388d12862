//! However the game ends, nothing is lost.

use crate::support::{Desktop, Game, Process, Row, wait_until};
use std::fs;

#[test]
fn closing_and_sigterm_leave_the_log_and_the_records_complete() {
    for terminate in [false, true] {
        let desktop = Desktop::start();
        let mut game = Game::start(&desktop, "--start solo --level hard --seed 2");
        game.log.next("the serve", |row| row.in_rally() && row.number("ball_x") > 170.0);
        game.log.next("the return", |row| row.number("ball_x") < 160.0);
        if terminate {
            game.process.signal("TERM");
            game.ends_cleanly();
        } else {
            game.close();
        }
        let records = fs::read_to_string(desktop.stored("records.toml")).unwrap();
        assert!(records.contains("longest_rally") && !records.contains("longest_rally = 0"));
        assert!(fs::read(desktop.home.path().join("log.csv")).unwrap().ends_with(b"\n"));
        assert!(game.log.rows().iter().any(Row::in_rally));
    }
}

#[test]
fn a_record_rally_is_on_disk_before_its_point_is_over() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--start solo --level hard --seed 2");
    game.log.next("the serve", |row| row.in_rally() && row.number("ball_x") > 170.0);
    game.log
        .next("the return", |row| row.number("ball_x") < 250.0 && row.number("now_ms") > 2000.0);
    game.keys("p");
    desktop.wait_until_stored("records.toml", "hard_rally = 1");
}

#[test]
fn a_save_that_is_still_waiting_when_the_x_server_goes_is_made() {
    let desktop = Desktop::start();
    desktop.store(".lock", "");
    let lock = fs::File::open(desktop.stored(".lock")).unwrap();
    lock.lock().unwrap();
    let mut game = Game::start(&desktop, "");
    game.keys("Right Return");
    game.log.screen("playing");

    desktop.server.signal("TERM");
    let said = || fs::read_to_string(desktop.home.path().join("stderr")).unwrap();
    wait_until("it to notice", || said().contains("has gone away"));
    // A game that waited only for a moment would be gone by now.
    std::thread::sleep(std::time::Duration::from_secs(1));
    drop(lock);
    assert_eq!(game.process.wait().code(), Some(1));
    desktop.wait_until_stored("settings.toml", "level = \"hard\"");
}

#[test]
fn a_kill_in_a_stream_of_saves_leaves_both_files_readable() {
    let desktop = Desktop::start();
    desktop.store("records.toml", "hard_wins = 3\n");
    // On the title, each press changes the level and saves it.
    let presses = "key --delay 8 --repeat 1000000 Right".split(' ');
    let _typist = Process::spawn(desktop.command("xdotool").args(presses));
    let saved = || fs::read_to_string(desktop.stored("settings.toml")).ok();
    for round in 0..8 {
        let game = Game::start(&desktop, "--window 320x240");
        for _ in 0..=round {
            let before = saved();
            wait_until("a save", || saved() != before);
        }
        game.process.signal("KILL");

        let output = desktop.tickpong("settings").output().unwrap();
        assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
        assert_eq!(saved().unwrap().lines().count(), 18);
    }
    desktop.wait_until_stored("records.toml", "hard_wins = 3");
}

#[test]
fn a_closed_standard_output_or_a_folder_that_cannot_be_written_does_not_stop_the_game() {
    let desktop = Desktop::start();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    // Not even root can write here.
    let mut command = desktop.tickpong("--window 320x240 --data-dir /proc/self");
    let mut game = Game::from_command(&desktop, command.stdout(writer));
    game.keys("Right Right Return");
    game.log.screen("playing");
    assert_eq!(game.close().matches("cannot save /proc/self/settings.toml").count(), 1);
}

#[test]
fn a_missing_data_folder_is_made_when_there_is_something_to_save() {
    let desktop = Desktop::start();
    let game = Game::start(&desktop, "--data-dir tickpong/new/folder");
    game.keys("Right");
    desktop.wait_until_stored("new/folder/settings.toml", "level = \"hard\"");
}
