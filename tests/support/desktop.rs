use super::{wait_for, wait_until};
use std::io::{BufRead, BufReader};
use std::os::unix::process::CommandExt;
use std::process::{Child, Command, ExitStatus, Stdio};
use tempfile::TempDir;

/// A child that is ended when it goes out of scope, even in a panic.
pub struct Process(pub Child);

impl Process {
    #[allow(unsafe_code)]
    pub fn spawn(command: &mut Command) -> Self {
        // A child inherits the signals that are ignored, as SIGHUP is under `nohup make test`, and
        // SIGINT in a script's background job.
        let obey_signals = || {
            for signal in [libc::SIGHUP, libc::SIGINT] {
                // SAFETY: `signal` may be called between a fork and an exec.
                unsafe { libc::signal(signal, libc::SIG_DFL) };
            }
            Ok(())
        };
        // SAFETY: the closure does nothing else.
        unsafe { command.pre_exec(obey_signals) };
        Self(command.spawn().unwrap_or_else(|error| panic!("cannot run {command:?}: {error}")))
    }

    pub fn signal(&self, name: &str) {
        let kill = format!("kill -{name} {}", self.0.id());
        assert!(Command::new("sh").args(["-c", &kill]).status().unwrap().success());
    }

    pub fn has_ended(&mut self) -> bool {
        self.0.try_wait().unwrap().is_some()
    }

    #[track_caller]
    pub fn wait(&mut self) -> ExitStatus {
        wait_for("a process to end", || self.0.try_wait().unwrap())
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

/// Xvfb and a window manager. Each test has its own, since there is only one focus.
pub struct Desktop {
    pub display: String,
    manager: Option<Process>,
    pub server: Process,
    pub home: TempDir,
}

impl Desktop {
    pub fn start() -> Self {
        let options = "-displayfd 1 -screen 0 1920x1080x24 -nolisten tcp -noreset".split(' ');
        let mut server = Process::spawn(
            Command::new("Xvfb").args(options).stdout(Stdio::piped()).stderr(Stdio::null()),
        );
        let number = BufReader::new(server.0.stdout.as_mut().unwrap()).lines().next();
        let display = format!(":{}", number.expect("Xvfb did not start").unwrap());
        let mut desktop = Self { display, manager: None, server, home: TempDir::new().unwrap() };

        // Openbox runs its start-up command once it is ready to manage windows.
        let (mut openbox, ready) = (desktop.command("openbox"), desktop.home.path().join("ready"));
        openbox.args(["--startup", &format!("touch '{}'", ready.display())]);
        openbox.stdout(Stdio::null()).stderr(Stdio::null());
        desktop.manager = Some(Process::spawn(&mut openbox));
        wait_until("openbox", || ready.exists());
        desktop.xdotool("mousemove 1919 1079");
        desktop
    }

    /// A desktop whose windows are tiles with no borders and no bar.
    pub fn start_tiling() -> Self {
        let mut desktop = Self::start();
        desktop.manager = None;
        let config = "# i3 config file (v4)\ndefault_border none\nexec touch tiling\n";
        std::fs::write(desktop.home.path().join("i3.conf"), config).unwrap();
        let mut i3 = desktop.command("i3");
        i3.args(["-c", "i3.conf"]).stdout(Stdio::null()).stderr(Stdio::null());
        desktop.manager = Some(Process::spawn(&mut i3));
        wait_until("i3", || desktop.home.path().join("tiling").exists());
        desktop
    }

    /// A command that sees this desktop and home, and none of the user's.
    pub fn command(&self, program: &str) -> Command {
        let mut command = Command::new(program);
        command.current_dir(self.home.path()).stdin(Stdio::null()).env_remove("WAYLAND_DISPLAY");
        command.envs([
            ("DISPLAY", &*self.display),
            ("SDL_VIDEODRIVER", "x11"),
            ("SDL_AUDIODRIVER", "dummy"),
        ]);
        command.envs(
            ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_RUNTIME_DIR"]
                .map(|it| (it, self.home.path())),
        );
        command
    }

    /// Starts Weston in a window of this desktop. Its socket is called `nested`.
    pub fn start_weston(&self, shell_options: &str) -> Process {
        let settings = "[core]\nrepaint-window=11\n[shell]\nlocking=false\n";
        std::fs::write(self.home.path().join("weston.ini"), settings).unwrap();
        let options = format!(
            "--backend=x11-backend.so --use-pixman --socket=nested --width=640 --height=480 {shell_options}"
        );
        let weston =
            Process::spawn(self.command("weston").args(options.split(' ')).stderr(Stdio::null()));
        wait_until("weston", || self.home.path().join("nested").exists());
        weston
    }

    /// Runs a tool to its end, and gives its output if it succeeded.
    pub fn try_tool(&self, line: &str) -> Option<Vec<u8>> {
        let words: Vec<_> = line.split(' ').collect();
        let output = self.command(words[0]).args(&words[1..]).output().expect(line);
        output.status.success().then_some(output.stdout)
    }

    #[track_caller]
    pub fn tool(&self, line: &str) -> String {
        String::from_utf8_lossy(&self.try_tool(line).expect(line)).trim().into()
    }

    #[track_caller]
    pub fn xdotool(&self, arguments: &str) -> String {
        self.tool(&format!("xdotool {arguments}"))
    }
}

impl Drop for Desktop {
    fn drop(&mut self) {
        // On SIGTERM, unlike SIGKILL, the server removes its socket.
        self.server.signal("TERM");
        let _ = self.server.0.wait();
    }
}
