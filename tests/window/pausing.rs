//! Nothing that the desktop does steals a point.

use crate::support::{Desktop, Game, Process, Row, unix_ms};
use std::time::Duration;

/// Checks that the match goes on from where it stopped, at its usual speed, with no point lost.
fn resumes_fairly(game: &mut Game) {
    let paused = game.log.screen("paused");
    game.keys("p");
    game.log.screen("countdown");
    let resumed = game.log.screen("playing");
    let columns =
        |row: &Row| ["ball_x", "ball_y", "left_score", "right_score"].map(|it| row.number(it));
    assert_eq!(columns(&resumed), columns(&paused));
    game.log.runs_for(100.0);

    for pair in game.log.rows().windows(2).filter(|pair| pair[1].in_rally()) {
        let change = |column| pair[1].number(column) - pair[0].number(column);
        assert!(pair[1].number("ticks") <= 5.0 && change("ball_x").abs() <= 26.0, "{pair:?}");
    }
}

#[test]
fn a_long_freeze_pauses_before_the_ball_moves_on() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--start solo");
    game.log.next("a rally", Row::in_rally);
    game.process.signal("STOP");
    std::thread::sleep(Duration::from_millis(650));
    let while_frozen = unix_ms();
    std::thread::sleep(Duration::from_millis(650));
    game.process.signal("CONT");
    resumes_fairly(&mut game);

    // A frame that was under way at the freeze began before it, though its row was written after.
    let rows = game.log.rows();
    let first_written_after = rows.partition_point(|row| row.number("unix_ms") < while_frozen);
    let mut pairs = rows[first_written_after - 1..].windows(2).take(2);
    let freeze = pairs.find(|it| it[1].number("now_ms") - it[0].number("now_ms") > 1100.0);
    let [before, after] = freeze.unwrap() else { unreachable!() };
    assert_eq!((after.text("screen"), after.text("ball_x")), ("paused", before.text("ball_x")));
}

#[test]
fn losing_the_focus_pauses_and_lets_go_of_a_held_key() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--start solo");
    game.xdotool("keydown s");
    game.log.reaches("left_y", 218.0);
    game.log.next("a rally", Row::in_rally);

    let other = Process::spawn(&mut desktop.tickpong("--window 900x700 --mute"));
    let paused = game.log.screen("paused");
    game.xdotool("keyup s");
    drop(other);
    game.xdotool("windowactivate --sync %");
    game.shows_court([640, 480], [0, 0, 640, 480]);
    resumes_fairly(&mut game);
    game.keys("w");
    game.log.next("a move up", |row| row.number("left_y") < paused.number("left_y"));
    assert!(game.log.runs_for(200.0).number("left_y") < 218.0, "the key stayed down");
}

#[test]
fn minimising_pauses_and_the_picture_comes_back() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--start versus");
    game.log.next("a rally", Row::in_rally);
    game.xdotool("windowminimize --sync %");
    game.log.screen("paused");
    game.xdotool("windowactivate --sync %");
    game.shows_court([640, 480], [0, 0, 640, 480]);
    resumes_fairly(&mut game);
}

#[test]
fn a_held_pause_key_pauses_once() {
    let desktop = Desktop::start();
    let mut game = Game::start(&desktop, "--start solo");
    game.keys("p");
    game.log.screen("paused");
    // The countdown outlasts the X server's delay before it repeats a key.
    game.xdotool("keydown p");
    game.log.screen("countdown");
    game.log.screen("playing");
    assert_eq!(game.log.runs_for(200.0).text("screen"), "playing");
}
