use super::output_file::OutputFile;
use super::*;
use crate::game::clock::FrameDelta;
use crate::game::play::Game;
use crate::game::pong::{Match, Rules};
use crate::game::timing::{Loop, Timing};
use crate::game::view::ScreenName;
use std::fs;
use std::path::Path;
use std::sync::Barrier;
use std::time::Duration;
use tempfile::TempDir;

fn make_pipe(path: &Path) {
    assert!(std::process::Command::new("mkfifo").arg(path).status().unwrap().success());
}

#[test]
fn a_log_whose_queue_overflows_holds_up_no_frame_and_says_that_it_ends_early() {
    let folder = TempDir::new().unwrap();
    let pipe = folder.path().join("pipe");
    make_pipe(&pipe);
    let mut log = Log::start(Destination::check(&pipe, Content::Log).unwrap(), true);
    let pong = Match::new(Rules { computers: [None; 2], score_to_win: 11 }, 0);
    let state = Game::new(pong, Timing::of(Loop::Port)).frame_state();
    for _ in 0..100_000 {
        log.frame(ScreenName::Playing, state, FrameDelta::default(), Duration::ZERO);
    }
    let reader = std::thread::spawn(|| fs::read_to_string(pipe).unwrap());
    assert!(format!("{:#}", log.finish().err().unwrap()).contains("ends early"));
    assert!(reader.join().unwrap().ends_with('\n'));
}

#[test]
fn of_several_runs_that_start_together_only_one_gets_the_log() {
    for round in 0..50 {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("log");
        if round % 2 == 0 {
            fs::write(&path, "").unwrap();
        }
        let runs = [(); 3].map(|()| OutputFile::create(&path, Content::Log).unwrap());
        let start = &Barrier::new(runs.len());
        let outcomes = std::thread::scope(|scope| {
            let publish = |run: OutputFile| {
                scope.spawn(move || {
                    start.wait();
                    run.publish()
                })
            };
            runs.map(publish).map(|thread| thread.join().unwrap())
        });
        assert_eq!(outcomes.iter().flatten().count(), 1, "{outcomes:?}");
    }
}

#[test]
fn nothing_of_another_kind_that_appears_while_an_output_is_written_is_replaced() {
    let intruders: [fn(&Path); 4] = [
        |path| fs::write(path, "my notes").unwrap(),
        |path| fs::create_dir(path).unwrap(),
        |path| std::os::unix::fs::symlink("elsewhere", path).unwrap(),
        make_pipe,
    ];
    for appear in intruders {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join("x.png");
        let output = OutputFile::create(&path, Content::Picture).unwrap();
        appear(&path);
        assert!(output.publish().is_err());
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

/// A writer creates its temporary file, and only then locks it.
#[test]
fn an_unlocked_temporary_file_is_removed_unless_another_run_may_have_just_created_it() {
    let (now, long_ago) = (std::time::SystemTime::now(), std::time::UNIX_EPOCH);
    // A time ahead of the clock is still recent however long this test takes.
    let just_now = now + Duration::from_secs(3600);
    for (name, text, modified, is_kept) in [
        (".tickpong-a.new", "", just_now, true),
        (".tickpong-a.new", "", long_ago, false),
        (".tickpong-a.new", "half", just_now, false),
        (".tickpong-notes", "mine", long_ago, true),
        ("notes.new", "mine", long_ago, true),
    ] {
        let folder = TempDir::new().unwrap();
        let path = folder.path().join(name);
        fs::write(&path, text).unwrap();
        fs::File::open(&path).unwrap().set_modified(modified).unwrap();
        AtomicFile::in_folder(folder.path()).unwrap();
        assert_eq!(path.exists(), is_kept, "{name} with {text:?}");
    }
}
