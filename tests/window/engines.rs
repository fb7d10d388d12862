//! `compare` on logs from real engines, made with the lines that the docs give.

use crate::support::{Desktop, blocks, frame_clock, prints};
use std::fs;

#[test]
fn a_ball_in_each_engine_is_even_only_with_interpolation() {
    let desktop = Desktop::start();
    let folder = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/reference");
    for (language, source, program, arguments, blend) in [
        ("lua", "love/main.lua", "love", &["love"][..], "blend"),
        (
            "gdscript",
            "godot/ball.gd",
            "godot3",
            &["--path", "godot", "--audio-driver", "Dummy"],
            "--blend",
        ),
    ] {
        let source = fs::read_to_string(format!("{folder}/{source}")).unwrap();
        for line in blocks("docs/files.md", language)[0].lines() {
            assert!(source.contains(line.split("  ").next().unwrap()), "{line}");
        }
        for (flag, verdict) in
            [(Some(blend), "Your motion is even"), (None, "moves only by whole ticks")]
        {
            let mut engine = desktop.command(program);
            engine.args(arguments).args(flag).current_dir(folder);
            let log = prints(engine.envs(frame_clock(13.3)));
            fs::write(desktop.home.path().join("log"), log).unwrap();
            let said = prints(&mut desktop.tickpong("compare log"));
            assert!(said.contains(verdict) && said.contains("stalls: 1"), "{program}: {said}");
        }
    }
}
