use super::*;
use crate::game::clock::FrameDelta;
use crate::game::play::Game;
use crate::game::pong::{Match, Rules};
use crate::game::timing::{Loop, Timing};
use crate::game::view::ScreenName;
use std::time::Duration;

#[test]
fn a_log_whose_queue_overflows_holds_up_no_frame_and_says_that_it_ends_early() {
    let folder = tempfile::TempDir::new().unwrap();
    let pipe = folder.path().join("pipe");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let mut log = Log::start(Destination::check(&pipe, Content::Log).unwrap(), true);
    let pong = Match::new(Rules { computers: [None; 2], score_to_win: 11 }, 0);
    let state = Game::new(pong, Timing::of(Loop::Port)).frame_state();
    for _ in 0..1_000_000 {
        log.frame(ScreenName::Playing, state, FrameDelta::default(), Duration::ZERO);
    }
    let reader = std::thread::spawn(|| std::fs::read_to_string(pipe).unwrap());
    assert!(format!("{:#}", log.finish().err().unwrap()).contains("ends early"));
    assert!(reader.join().unwrap().ends_with('\n'));
}
