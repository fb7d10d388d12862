//! The lab's longest frame while its cursor is moved about in a capture of over two hours.

use crate::figures::{intervals, target};
use crate::support::{Desktop, Game};
use std::time::Instant;

const FRAMES: usize = 500_000;
const MAX_FRAME_MS: f64 = 50.0;
/// The plot, in the pixels of a 640x480 window.
const PLOT_Y: u32 = 395;
const PLOT_LEFT: u32 = 10;
const PLOT_RIGHT: u32 = 620;

/// The arguments with which xdotool drags the cursor through these places.
fn drag(places: &[u32]) -> String {
    let step = |x: &u32| format!("mousemove --window % {x} {PLOT_Y} sleep 0.008");
    let steps: Vec<String> = places.iter().map(step).collect();
    format!("{} mousedown 1 {} mouseup 1", steps[0], steps.join(" "))
}

pub fn in_a_long_capture(desktop: &Desktop) {
    // About 60 frames a second, with a hitch in every 10,000.
    let interval = |frame: usize| if frame % 10_000 == 9999 { "300\n" } else { "16.7\n" };
    let rows: String = (0..FRAMES).map(interval).collect();
    let path = desktop.home.path().join("capture.csv");
    std::fs::write(path, format!("MsBetweenPresents\n{rows}")).unwrap();
    let mut game = Game::start(desktop, "lab capture.csv");
    game.log.runs_for(1000.0);

    let forwards: Vec<u32> = (PLOT_LEFT..=PLOT_RIGHT).step_by(5).collect();
    let backwards: Vec<u32> = forwards.iter().rev().copied().collect();
    println!("The lab's longest frame at 640x480, with a capture of {FRAMES} frames");
    for (what, action, ends_late) in [
        ("playing, ms", "sleep 1".into(), false),
        ("dragging forwards, ms", drag(&forwards), true),
        ("dragging backwards, ms", drag(&backwards), false),
        ("jumping to the end and back, ms", drag(&[PLOT_LEFT, PLOT_RIGHT].repeat(20)), true),
        ("changing the tick rate there, ms", "key --delay 700 k k k".into(), true),
        ("changing the loop there, ms", "key --delay 700 l l l l".into(), true),
    ] {
        let first = game.log.rows().len() - 1;
        game.xdotool(&action);
        let last = game.log.runs_for(3000.0);
        let is_late = last.number("loop_ms") > 0.9 * 16.7 * FRAMES as f64;
        assert_eq!(is_late, ends_late, "the cursor is misplaced after {what}");
        let longest = intervals(&game.log.rows()[first..]).into_iter().fold(0.0, f64::max);
        target(what, longest, MAX_FRAME_MS);
    }

    game.keys("k");
    let signalled = Instant::now();
    game.process.signal("TERM");
    game.ends_cleanly();
    target("ending on SIGTERM just after that, ms", signalled.elapsed().as_millis() as f64, 250.0);
}
