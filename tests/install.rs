//! `make install` and `make uninstall`, and the pages that come with a download.
#![cfg(feature = "game")]

mod support;

use std::fs;
use std::process::Command;
use support::{prints, tickpong};
use tempfile::TempDir;

#[test]
fn make_installs_a_valid_desktop_entry_and_uninstalls_everything() {
    let root = TempDir::new().unwrap();
    let make = |target| {
        // The binary under test stands in for the release build.
        let binary = env!("CARGO_BIN_EXE_tickpong");
        let places = [format!("DESTDIR={}", root.path().display()), format!("GAME={binary}")];
        prints(
            Command::new("make").args([target, "PREFIX=/opt/my games", "-o", binary]).args(places),
        );
        prints(Command::new("find").args([".", "-type", "f"]).current_dir(&root)).lines().count()
    };
    assert_eq!(make("install"), 3);
    let prefix = root.path().join("opt/my games");
    let entry = prefix.join("share/applications/tickpong.desktop");
    assert_eq!(prints(Command::new("desktop-file-validate").arg(&entry)), "");
    assert!(fs::read_to_string(entry).unwrap().contains("Exec=\"/opt/my games/bin/tickpong\""));
    assert!(
        prints(Command::new(prefix.join("bin/tickpong")).arg("--version")).starts_with("tickpong")
    );
    assert_eq!(make("uninstall"), 0);
}

#[test]
fn the_manual_page_has_every_command_and_every_flag() {
    let page = prints(Command::new("sh").args([".ci/manual", env!("CARGO_BIN_EXE_tickpong")]));
    let sections: Vec<&str> = page.split(".SH \"tickpong ").collect();
    let commands = ["", "blind", "lesson", "lab", "compare", "trace", "settings"];
    assert_eq!(sections.len(), commands.len());
    for (command, section) in commands.into_iter().zip(sections) {
        assert!(section.starts_with(command), "{section}");
        let (help, section) = (prints(tickpong(command).arg("--help")), section.replace('\\', ""));
        let flags = help.split_whitespace().filter(|word| word.starts_with("--"));
        for flag in flags {
            assert!(section.contains(flag), "`tickpong {command}` lacks {flag}");
        }
    }
}

#[test]
fn the_commands_on_the_downloads_page_exist() {
    let page = fs::read_to_string("assets/README.txt").unwrap();
    let typed: Vec<&str> = page.lines().filter_map(|line| line.strip_prefix("tickpong ")).collect();
    assert!(!typed.is_empty());
    for line in typed {
        prints(tickpong(line.split("  ").next().unwrap()).arg("--help"));
    }
}
