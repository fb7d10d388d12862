//! A replay, its clip and screenshots, in a real window.

use crate::screen::Picture;
use crate::support::{Desktop, Game, Gif, tickpong, wait_until};
use std::fs;
use std::path::Path;

fn names(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten();
    let mut names: Vec<_> =
        entries.map(|it| it.unwrap().file_name().into_string().unwrap()).collect();
    names.retain(|name| name.contains("tickpong-"));
    names.sort();
    names
}

fn in_a_replay<'a>(desktop: &'a Desktop, arguments: &str) -> Game<'a> {
    let mut game = Game::start(desktop, &format!("--start versus --seed 6 {arguments}"));
    game.log.next("a point", |row| row.number("left_score") + row.number("right_score") > 0.0);
    game.keys("p r");
    game.log.screen("replay");
    game
}

fn has_said(desktop: &Desktop, text: &str) -> bool {
    fs::read_to_string(desktop.home.path().join("stderr")).unwrap().contains(text)
}

#[test]
fn a_ten_second_clip_of_two_courts_is_under_2_mb_and_the_log_still_replays() {
    let desktop = Desktop::start();
    let mut game = in_a_replay(&desktop, "--data-dir data");
    game.keys("l t c");
    wait_until("the clip", || has_said(&desktop, "Saved data/tickpong-clip-001.gif"));
    let path = desktop.home.path().join("data/tickpong-clip-001.gif");
    let clip = Gif::play(&path, |_| {});
    assert!(clip.loops && clip.size == [996, 453] && clip.delays.iter().all(|delay| *delay == 3));
    let seconds = 0.03 * clip.delays.len() as f64;
    assert!(seconds > 10.0 && fs::metadata(&path).unwrap().len() < 2_000_000, "{seconds} s");
    // At the end each court has two paddles and half a ball, and nothing left over from earlier.
    let is_bright = |pixel: &&[u8; 3]| **pixel == crate::screen::BRIGHT;
    let bright = clip.picture[..996 * 369].iter().filter(is_bright).count();
    assert!((600..4 * 6 * 48 + 2 * 36).contains(&bright), "{bright}");

    game.keys("Escape Escape");
    game.log.screen("playing");
    game.close();
    let trace = tickpong("trace log.csv").current_dir(&desktop.home).output().unwrap().stdout;
    crate::support::assert_replays(&String::from_utf8(trace).unwrap(), game.log.rows());
}

#[test]
fn a_cancelled_or_interrupted_clip_leaves_no_file() {
    let desktop = Desktop::start();
    let folder = desktop.home.path().join("data");
    let mut game = in_a_replay(&desktop, "--data-dir data");
    game.keys("t t c");
    wait_until("the start", || !names(&folder).is_empty());
    game.keys("Escape");
    wait_until("the cancelling", || names(&folder).is_empty());
    wait_until("another start", || {
        game.keys("c");
        !names(&folder).is_empty()
    });
    assert!(game.close().contains("Not saved: the game ended before the clip was complete"));
    assert_eq!(names(&folder), [""; 0]);
}

#[test]
fn each_press_of_f12_is_saved_even_in_one_frame_during_a_clip_or_as_the_game_ends() {
    let desktop = Desktop::start();
    let folder = desktop.home.path().join("data");
    let screenshots = || names(&folder).iter().filter(|name| name.contains("screenshot")).count();
    let mut game = in_a_replay(&desktop, "--data-dir data");
    game.keys("t t c");
    wait_until("the start", || !names(&folder).is_empty());
    // While the game is stopped the presses queue up, so that one frame reads them all.
    game.process.signal("STOP");
    game.keys("--delay 40 --repeat 10 F12");
    game.process.signal("CONT");
    wait_until("ten screenshots", || screenshots() == 10);

    game.process.signal("STOP");
    game.keys("--delay 40 F12 F12");
    desktop.tool(&format!("wmctrl -i -c {}", game.window));
    game.process.signal("CONT");
    assert_eq!(game.ends_cleanly().matches("Saved data/tickpong-screenshot").count(), 12);
    assert_eq!(screenshots(), 12);
}

#[test]
fn screenshots_go_to_the_pictures_folder_under_new_names_or_say_why_not() {
    let desktop = Desktop::start();
    let pictures = desktop.home.path().join("Bilder");
    fs::write(
        desktop.home.path().join("user-dirs.dirs"),
        format!("XDG_PICTURES_DIR={pictures:?}\n"),
    )
    .unwrap();
    fs::write(&pictures, "in the way").unwrap();
    let game = Game::start(&desktop, "lab");
    game.keys("F12");
    wait_until("the reason", || has_said(&desktop, "Not saved: cannot write in"));

    fs::remove_file(&pictures).unwrap();
    for number in ["001", "002"] {
        game.keys("F12");
        wait_until("a screenshot", || has_said(&desktop, &format!("screenshot-{number}.png")));
    }
    assert_eq!(names(&pictures), ["tickpong-screenshot-001.png", "tickpong-screenshot-002.png"]);
    let picture = Picture::from_png(&pictures.join("tickpong-screenshot-002.png"));
    assert_eq!([picture.width, picture.height], [640, 480]);
    assert_eq!(picture.at(320, 0), crate::screen::BACKGROUND, "the first one's notice is in it");
}
