use super::{Desktop, Log, Process, wait_for, wait_until};
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;

const BINARY: &str = env!("CARGO_BIN_EXE_tickpong");

/// The program with no display to find.
pub fn tickpong(arguments: &str) -> Command {
    let mut command = Command::new(BINARY);
    command.args(arguments.split_whitespace());
    for name in ["DISPLAY", "WAYLAND_DISPLAY", "XDG_RUNTIME_DIR", "SDL_VIDEODRIVER"] {
        command.env_remove(name);
    }
    command
}

impl Desktop {
    pub fn tickpong(&self, arguments: &str) -> Command {
        let mut command = self.command(BINARY);
        command.args(arguments.split_whitespace());
        command
    }

    /// A file in the game's usual data folder.
    pub fn stored(&self, name: &str) -> PathBuf {
        self.home.path().join("tickpong").join(name)
    }

    pub fn store(&self, name: &str, text: &str) {
        fs::create_dir_all(self.stored("")).unwrap();
        fs::write(self.stored(name), text).unwrap();
    }

    #[track_caller]
    pub fn wait_until_stored(&self, name: &str, line: &str) {
        wait_until(line, || {
            fs::read_to_string(self.stored(name))
                .is_ok_and(|text| text.lines().any(|it| it == line))
        });
    }
}

/// The real binary in a real window, which has the focus.
pub struct Game<'a> {
    pub process: Process,
    pub desktop: &'a Desktop,
    pub window: String,
    pub log: Log,
}

impl<'a> Game<'a> {
    /// A small window, unless `arguments` say otherwise.
    pub fn start(desktop: &'a Desktop, arguments: &str) -> Self {
        Self::from_command(
            desktop,
            &mut desktop.tickpong(&format!("--window 640x480 --seed 1 {arguments}")),
        )
    }

    pub fn from_command(desktop: &'a Desktop, command: &mut Command) -> Self {
        let path = |name| desktop.home.path().join(name);
        let _ = fs::remove_file(path("log.csv"));
        command.args(["--log", "log.csv"]).stderr(File::create(path("stderr")).unwrap());
        let (mut process, mut log) = (Process::spawn(command), Log::new(path("log.csv")));
        wait_until("the first frame", || {
            assert!(!process.has_ended(), "{}", fs::read_to_string(path("stderr")).unwrap());
            !log.rows().is_empty()
        });
        let window = wait_for("the focus", || {
            let window = desktop.try_tool("xdotool getactivewindow")?;
            let window = String::from_utf8(window).unwrap().trim().to_string();
            let owner = desktop.try_tool(&format!("xdotool getwindowpid {window}"))?;
            (owner.trim_ascii() == process.0.id().to_string().as_bytes()).then_some(window)
        });
        Self { process, desktop, window, log }
    }

    /// `%` stands for the game's window.
    #[track_caller]
    pub fn xdotool(&self, arguments: &str) -> String {
        self.desktop.xdotool(&arguments.replace('%', &self.window))
    }

    #[track_caller]
    pub fn keys(&self, names: &str) {
        self.xdotool(&format!("key {names}"));
    }

    /// Moves the pointer about within the window's pixel row `y`, until `column` reaches `value`.
    /// The game ignores the pointer while a new window settles.
    #[track_caller]
    pub fn point_at(&mut self, y: u32, column: &str, value: f64) {
        wait_until("the paddle to follow the mouse", || {
            self.xdotool(&format!("mousemove --window % 200 {y} mousemove --window % 300 {y}"));
            (self.log.rows().last().unwrap().number(column) - value).abs() < 0.1
        });
    }

    /// Closes the window, expects a clean exit, and gives what was said on standard error.
    #[track_caller]
    pub fn close(&mut self) -> String {
        self.desktop.tool(&format!("wmctrl -i -c {}", self.window));
        self.ends_cleanly()
    }

    #[track_caller]
    pub fn ends_cleanly(&mut self) -> String {
        let status = self.process.wait();
        let said = fs::read_to_string(self.desktop.home.path().join("stderr")).unwrap();
        assert!(status.success(), "{status}: {said}");
        said
    }
}
