//! The project's layout: its top level, and the order of the modules in `docs/architecture.md`.

use std::fs;
use std::path::Path;

/// All the source in a file, or below a folder.
fn source(path: &Path) -> String {
    match fs::read_dir(path) {
        Ok(entries) => entries.map(|entry| source(&entry.unwrap().path())).collect(),
        Err(_) if path.extension().is_some_and(|it| it != "rs") => String::new(),
        Err(_) => fs::read_to_string(path.with_extension("rs")).unwrap(),
    }
}

#[test]
fn each_module_of_the_game_imports_only_those_below_it() {
    let page = fs::read_to_string("docs/architecture.md").unwrap();
    let table = page.split("| Module | Job |").nth(1).unwrap().split("\n\n").next().unwrap();
    let modules: Vec<&str> = table.lines().filter_map(|row| row.split('`').nth(1)).collect();
    let folder = Path::new("src/game");
    assert_eq!(modules.len() + 1, fs::read_dir(folder).unwrap().count(), "a module is not listed");

    for (index, module) in modules.iter().enumerate() {
        for path in source(&folder.join(module)).split("crate::game::").skip(1) {
            let imported = path.split(|it: char| !it.is_alphabetic()).next().unwrap();
            assert!(modules[index..].contains(&imported), "{module} imports {imported}");
        }
    }
}

#[test]
fn the_library_knows_nothing_of_the_game() {
    let library = source(Path::new("src/loops")) + &source(Path::new("src/pacing"));
    assert!(!library.contains("crate::game") && !library.contains("feature ="));
}

#[test]
fn the_top_level_has_the_required_layout_and_the_game_uses_the_required_packages() {
    for folder in ["src", "shaders", "assets", "tests"] {
        assert!(fs::read_dir(folder).is_ok_and(|entries| entries.count() > 0), "{folder}");
    }
    let (manifest, game) = (fs::read_to_string("Cargo.toml").unwrap(), source(Path::new("src")));
    for package in ["sdl2", "gl", "anyhow"] {
        assert!(manifest.contains(&format!("\n{package} = ")), "{package} is not a dependency");
        assert!(game.contains(&format!("use {package}::")), "{package} is not used");
    }
    for shader in fs::read_dir("shaders").unwrap() {
        let name = shader.unwrap().file_name();
        assert!(game.contains(&format!("{name:?}")), "{name:?} is not used");
    }
}
