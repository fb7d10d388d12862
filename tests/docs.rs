//! The commands, listings and tables in the docs are true.
#![cfg(feature = "game")]

mod support;

use std::fs::read_to_string;
use support::{prints, tickpong};

/// The text of each fenced block in `language`.
fn blocks(page: &str, language: &str) -> Vec<String> {
    let (text, opening) = (read_to_string(page).unwrap(), format!("```{language}\n"));
    text.split(&opening).skip(1).map(|rest| rest.split("```").next().unwrap().into()).collect()
}

#[test]
fn every_tickpong_command_in_the_readme_runs_as_typed() {
    let folder = tempfile::TempDir::new().unwrap();
    let script = blocks("README.md", "sh").concat();
    let typed: Vec<&str> = script.lines().filter_map(|it| it.strip_prefix("make play")).collect();
    assert!(typed.len() > 5);
    for line in typed {
        let arguments = line.split('#').next().unwrap().replace("ARGS=", "").replace('"', "");
        let mut command = tickpong(&arguments);
        if !arguments.contains("compare") {
            command.args(["--seconds", "0.05"]).env("SDL_VIDEODRIVER", "offscreen");
        }
        prints(command.arg("--data-dir").arg(folder.path()));
    }
}

#[test]
fn the_two_listings_are_the_functions_in_their_files() {
    for (language, file) in [("c", "tests/reference/glut_loop.c"), ("rust", "src/loops/port.rs")] {
        let listing = &blocks("docs/loop.md", language)[0];
        assert!(listing.contains("game_loop(") && listing.ends_with("\n}\n"));
        assert!(read_to_string(file).unwrap().contains(listing), "{file} has changed");
    }
}

#[test]
fn the_docs_quote_rows_that_compare_prints() {
    let table = prints(&mut tickpong("compare"));
    let quoted = &blocks("docs/loop.md", "text")[0];
    assert!(quoted.lines().count() > 5 && quoted.lines().all(|row| table.contains(row)), "{table}");

    let hitch = table.lines().find(|row| row.starts_with("hitch       port")).unwrap();
    let error = hitch.split_whitespace().nth(2).unwrap();
    assert!(read_to_string("README.md").unwrap().contains(&format!("{error} ms")), "{hitch}");
}
