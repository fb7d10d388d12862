//! Helpers for the tests and the benchmark: a private X server, the real game on it, and its log.
#![allow(dead_code, unused_imports, reason = "each test program uses a different part")]

mod animation;
mod desktop;
mod folder;
mod game;
mod in_process;
mod listings;
mod log;
pub mod monitor;

pub use animation::Gif;
pub use desktop::{Desktop, Process};
pub use folder::folder_with;
pub use game::{Game, tickpong};
pub use in_process::play_in_process;
pub use listings::blocks;
pub use log::{Log, Row, assert_replays};

use std::process::Command;
use std::time::{Duration, Instant, UNIX_EPOCH};

/// Only a failing test waits this long.
const TIMEOUT: Duration = Duration::from_secs(120);

/// Polls until `ask` has an answer.
#[track_caller]
pub fn wait_for<T>(what: &str, mut ask: impl FnMut() -> Option<T>) -> T {
    let start = Instant::now();
    loop {
        if let Some(answer) = ask() {
            return answer;
        }
        assert!(start.elapsed() < TIMEOUT, "gave up waiting for {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn wait_until(what: &str, mut condition: impl FnMut() -> bool) {
    wait_for(what, || condition().then_some(()));
}

/// The wall clock, as the log's `unix_ms` column gives it.
pub fn unix_ms() -> f64 {
    UNIX_EPOCH.elapsed().unwrap().as_secs_f64() * 1000.0
}

/// A reference program, which `make` builds from `tests/reference`.
pub fn peer(name: &str) -> String {
    let path = format!("{}/{name}", env!("CARGO_TARGET_TMPDIR"));
    assert!(
        std::fs::exists(&path).unwrap(),
        "{name} is not built: use `make test` or `make bench`"
    );
    path
}

/// The variables that put another program on a virtual clock, with frames of this length.
pub fn frame_clock(frame_ms: f64) -> [(&'static str, String); 2] {
    [("LD_PRELOAD", peer("frame_clock.so")), ("FRAME_MS", frame_ms.to_string())]
}

/// Runs a command that should fail without a panic, and gives what it said on standard error.
#[track_caller]
pub fn fails(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(matches!(output.status.code(), Some(1 | 2)), "{command:?} gave {output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// Runs a command that should succeed, and gives what it printed on standard output.
#[track_caller]
pub fn prints(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{command:?} gave {output:?}");
    String::from_utf8(output.stdout).unwrap()
}
