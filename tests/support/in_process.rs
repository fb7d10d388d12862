use super::Log;
use std::ffi::OsString;
use std::process::{Command, ExitCode};

/// Ends the game when the script ends, even in a panic. SDL turns SIGTERM into a quit event.
struct Quit;

impl Drop for Quit {
    fn drop(&mut self) {
        let _ = Command::new("sh").args(["-c", &format!("kill {}", std::process::id())]).status();
    }
}

/// Runs the game unseen on this thread, and `script` on another once every device has started.
pub fn play_in_process(arguments: &str, script: impl FnOnce(&mut Log) + Send) {
    let folder = tempfile::TempDir::new().unwrap();
    let path = folder.path().join("log.csv");
    let flags = ["tickpong", "--window", "320x240"].into_iter().chain(arguments.split(' '));
    let places = ["--data-dir".into(), folder.path().into(), "--log".into(), path.clone().into()];
    // SAFETY: a test that calls this has its process to itself, and has started no thread yet.
    #[allow(unsafe_code)]
    unsafe {
        std::env::set_var("SDL_VIDEODRIVER", "offscreen");
        std::env::set_var("SDL_AUDIODRIVER", "dummy");
    }
    std::thread::scope(|scope| {
        scope.spawn(|| {
            let (_quit, mut log) = (Quit, Log::new(path.clone()));
            log.next("a second frame", |row| row.number("now_ms") > 0.0);
            script(&mut log);
        });
        assert_eq!(tickpong::run(flags.map(OsString::from).chain(places)), ExitCode::SUCCESS);
    });
}
