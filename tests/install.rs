//! `make install` and `make uninstall`, and the pages that come with a download.
#![cfg(feature = "game")]

#[path = "install/building.rs"]
mod building;
mod support;

use serde_json::Value;
use std::fs;
use std::path::Path;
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
fn the_downloads_carry_the_notices_of_the_parts_that_sdl_builds_in() {
    let host = prints(Command::new("rustc").args(["--print", "host-tuple"]));
    let ask = ["metadata", "--locked", "--format-version=1", "--filter-platform", host.trim()];
    let crates: Value =
        serde_json::from_str(&prints(Command::new(env!("CARGO")).args(ask))).unwrap();
    let sdl = crates["packages"].as_array().unwrap().iter().find(|it| it["name"] == "sdl2-sys");
    let sdl = Path::new(sdl.unwrap()["manifest_path"].as_str().unwrap()).with_file_name("SDL");

    let notices = prints(Command::new("sh").arg(".ci/notices").arg(sdl));
    for part in ["edid-parse.c", "imKStoUCS.c", "e_pow.c", "wayland.xml", "xdg-shell.xml"] {
        let notice = notices.split("\n======== ").find(|it| it.starts_with(part)).expect(part);
        assert!(notice.contains("Copyright") && notice.contains("Permission"), "{notice}");
        assert!(!notice.contains("#include") && !notice.contains("<interface"), "{notice}");
    }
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
