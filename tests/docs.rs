//! The commands, listings and tables in the docs are true.
#![cfg(feature = "game")]

mod support;

use std::fs::read_to_string;
use support::{blocks, prints, tickpong};

#[test]
fn every_tickpong_command_in_the_readme_runs_as_typed() {
    let folder = tempfile::TempDir::new().unwrap();
    let script = blocks("README.md", "sh").concat();
    let typed: Vec<&str> = script.lines().filter_map(|it| it.strip_prefix("make play")).collect();
    assert!(typed.len() > 1);
    for line in typed {
        let arguments = line.split('#').next().unwrap().replace("ARGS=", "").replace('"', "");
        let mut command = tickpong(&arguments);
        command.args(["--seconds", "0.05"]).env("SDL_VIDEODRIVER", "offscreen");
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
}

fn pages() -> Vec<String> {
    let files =
        std::fs::read_dir("docs").unwrap().map(|it| it.unwrap().path().display().to_string());
    files.filter(|path| path.ends_with(".md")).chain(["README.md".into()]).collect()
}

#[test]
fn every_line_of_c_in_the_docs_is_from_a_file_that_is_compiled() {
    let files = ["docs/repaired_loop.c", "tests/reference/logged_loop.c"];
    let compiled = files.map(|file| read_to_string(file).unwrap()).concat();
    let printed = read_to_string("tests/reference/glut_loop.c").unwrap();
    let listings: Vec<String> = pages().iter().flat_map(|page| blocks(page, "c")).collect();
    assert!(listings.len() >= 5);
    for listing in listings.iter().filter(|listing| !printed.contains(*listing)) {
        for line in listing.lines() {
            let code = line.split("/*").next().unwrap().trim();
            assert!(compiled.contains(code), "{line}");
        }
    }
}

#[test]
fn every_formula_in_the_docs_is_the_c_files_whether_in_a_listing_or_a_sentence() {
    let source = read_to_string("docs/repaired_loop.c").unwrap();
    let text: String = pages().iter().map(|page| read_to_string(page).unwrap()).collect();
    let is_a_formula = |it: &&str| it.contains("(now +") || it.contains("* interpolation");
    let formulas: Vec<&str> = text.split(['\n', '`', ':', ';']).filter(is_a_formula).collect();
    assert!(formulas.len() >= 7);
    // The port's listing is Rust, and is checked against its own file.
    for formula in formulas.into_iter().filter(|it| !it.contains(" as f64")) {
        assert!(source.contains(formula.trim()), "{formula}");
    }
}

#[test]
fn the_docs_quote_the_verdict_that_compare_gives_on_the_slip() {
    let said = prints(&mut tickpong("compare tests/data/loops/slip.csv"));
    assert!(said.starts_with(&blocks("docs/files.md", "text")[0]), "{said}");
    assert!(said.contains(&blocks("README.md", "text")[0]), "{said}");
}

#[test]
fn every_link_leads_to_a_file_and_to_a_heading_in_it() {
    let anchor = |heading: &str| -> String {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.chars().filter(|it| it.is_alphanumeric() || *it == '-').collect()
    };
    let mut links = 0;
    for page in pages().into_iter().chain(["CHANGELOG.md".into()]) {
        let text = read_to_string(&page).unwrap();
        let targets = text.split("](").skip(1).map(|rest| rest.split(')').next().unwrap());
        for target in targets.filter(|it| !it.starts_with("http")) {
            let (file, wanted) = target.split_once('#').unwrap_or((target, ""));
            let own = std::path::Path::new(&page);
            let path = if file.is_empty() { own.into() } else { own.with_file_name(file) };
            assert!(path.exists(), "{page}: {target}");
            if !wanted.is_empty() {
                let text = read_to_string(path).unwrap();
                let mut headings = text.lines().filter(|line| line.starts_with('#'));
                assert!(headings.any(|it| anchor(it) == wanted), "{page}: {target}");
            }
            links += 1;
        }
    }
    assert!(links > 0);
}
