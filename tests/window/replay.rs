//! A replay, its clip and screenshots, in a real window.

use crate::screen::Picture;
use crate::support::{Desktop, Game, tickpong, wait_until};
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

/// Puts an animation's frames together, and gives its length in seconds and its last picture.
fn play_clip(path: &Path) -> (f64, Vec<u8>) {
    let file = std::io::Cursor::new(fs::read(path).unwrap());
    let mut reader = png::Decoder::new(file).read_info().unwrap();
    let row_bytes = 3 * reader.info().width as usize;
    let (mut seconds, mut picture) = (0.0, vec![0; reader.output_buffer_size().unwrap()]);
    let mut part = picture.clone();
    for _ in 0..reader.info().animation_control().unwrap().num_frames {
        let frame = reader.next_frame(&mut part).unwrap();
        let control = reader.info().frame_control().unwrap();
        assert_eq!((control.delay_num, control.delay_den), (17, 1000));
        seconds += 0.017;
        for (y, row) in part[..frame.buffer_size()].chunks(frame.line_size).enumerate() {
            let start = (control.y_offset as usize + y) * row_bytes + 3 * control.x_offset as usize;
            picture[start..][..row.len()].copy_from_slice(row);
        }
    }
    (seconds, picture)
}

#[test]
fn a_ten_second_clip_of_two_courts_is_under_2_mb_and_the_log_still_replays() {
    let desktop = Desktop::start();
    let mut game = in_a_replay(&desktop, "--data-dir data");
    game.keys("l t c");
    wait_until("the clip", || has_said(&desktop, "Saved data/tickpong-clip-001.png"));
    let path = desktop.home.path().join("data/tickpong-clip-001.png");
    let (seconds, picture) = play_clip(&path);
    assert!(seconds > 10.0 && fs::metadata(&path).unwrap().len() < 2_000_000, "{seconds} s");
    // At the end each court has two paddles and half a ball, and nothing left over from earlier.
    let is_bright = |pixel: &&[u8]| *pixel == crate::screen::BRIGHT;
    let bright = picture[..3 * 960 * 360].chunks(3).filter(is_bright).count();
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
    game.close();
    assert_eq!(names(&folder), [""; 0]);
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
}
