//! What `make` does on machines that lack something. The system's programs are stand-ins.

use crate::support::{fails, prints};
use std::fs;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::Command;
use tempfile::TempDir;

const PLAIN_TOOLS: &str = "sh make find grep dirname mkdir install sed chmod cp true";

/// A Linux machine with every package, whose user is not root and may not use sudo.
struct Machine(TempDir);

impl Machine {
    fn without_apt() -> Self {
        let machine = Self(TempDir::new().unwrap());
        let find_tools = format!("for tool in {PLAIN_TOOLS}; do which $tool; done");
        for tool in prints(Command::new("sh").args(["-c", &find_tools])).lines() {
            symlink(tool, machine.0.path().join(tool.rsplit('/').next().unwrap())).unwrap();
        }
        for name in ["cc", "c++", "cmake", "pkg-config", "wayland-scanner"] {
            machine.program(name, "true");
        }
        machine.program("uname", "echo Linux");
        machine.program("id", "echo 1000");
        machine.program("sudo", "false");
        machine.builds("echo '#!/bin/sh\necho playing' >");
        machine
    }

    /// Debian, with every package but this one.
    fn lacking(package: &str) -> Self {
        let machine = Self::without_apt();
        machine.program("apt-get", "false");
        let answer = format!("case $4 in {package}) false ;; *) echo install ok installed ;; esac");
        machine.program("dpkg-query", &answer);
        machine
    }

    /// Another process writes the file. A child that another test forks while this one has it open
    /// would make it too busy to run.
    fn program(&self, name: &str, script: &str) {
        let (path, text) = (self.0.path().join(name), format!("#!/bin/sh\n{script}"));
        prints(Command::new("sh").args(["-c", r#"printf '%s\n' "$1" >"$0""#]).arg(&path).arg(text));
        fs::set_permissions(path, PermissionsExt::from_mode(0o755)).unwrap();
    }

    /// Cargo notes what it inherits, and makes the game by giving its path to `command`.
    fn builds(&self, command: &str) {
        let script = format!(
            "cd \"$PATH\"; export -p >inherited; mkdir -p target/release
            {command} target/release/tickpong"
        );
        self.program("cargo", &script);
    }

    fn inherited_by_cargo(&self) -> Option<String> {
        fs::read_to_string(self.0.path().join("inherited")).ok()
    }

    fn make(&self, arguments: &str) -> Command {
        let mut command = Command::new(self.0.path().join("make"));
        command.args(arguments.split(' ')).env_clear().env("PATH", self.0.path());
        command.env("CARGO_TARGET_DIR", self.0.path().join("target"));
        command
    }
}

#[test]
fn the_build_does_not_inherit_destdir() {
    let machine = Machine::without_apt();
    let stage = machine.0.path().join("stage");
    prints(machine.make("install").arg(format!("DESTDIR={}", stage.display())));
    assert!(stage.join("usr/local/bin/tickpong").exists());
    assert!(!machine.inherited_by_cargo().unwrap().contains("DESTDIR"));
}

#[test]
fn a_missing_title_bar_is_only_a_warning_for_someone_who_cannot_install_it() {
    for user in ["1000", "0"] {
        let machine = Machine::lacking("libdecor-0-plugin-*");
        machine.program("id", &format!("echo {user}"));
        let output = machine.make("play").output().unwrap();
        assert!(output.status.success() && output.stdout.ends_with(b"playing\n"), "{output:?}");
        assert!(String::from_utf8_lossy(&output.stderr).contains("libdecor-0-plugin-1-cairo"));
    }
}

#[test]
fn when_sudo_fails_the_packages_to_ask_for_are_named() {
    let said = fails(&mut Machine::lacking("libgl1-mesa-dri").make("build"));
    assert!(said.contains("apt-get install libgl1-mesa-dri"), "{said}");
}

#[test]
fn without_apt_every_missing_header_is_named_before_anything_is_built() {
    let machine = Machine::without_apt();
    machine.program("pkg-config", "case $2 in x11 | alsa | libudev) false ;; esac");
    let said = fails(&mut machine.make("build SDL=bundled"));
    assert!(["libx11-dev", "libasound2-dev", "libudev-dev"].iter().all(|it| said.contains(it)));
    assert!(!said.contains("libpulse") && machine.inherited_by_cargo().is_none(), "{said}");
}

/// The program under test uses the system's SDL, so it holds the game's own code and no driver.
#[test]
#[cfg(not(feature = "bundled"))]
fn the_games_own_code_passes_for_none_of_sdls_drivers() {
    let machine = Machine::without_apt();
    machine.builds(&format!("cp -sf '{}'", env!("CARGO_BIN_EXE_tickpong")));
    let said = fails(&mut machine.make("build SDL=bundled"));
    for driver in ["X11", "Wayland", "Xrandr", "decor", "asound", "pulse", "pipewire", "udev"] {
        assert!(said.contains(driver), "{said}");
    }
}
