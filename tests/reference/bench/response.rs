//! From a real key press to the end of the swap of the first frame in which the paddle has moved.

use crate::figures::{mean, percentile, target};
use crate::support::{Desktop, Game, peer};

/// As many as fit into a match that nobody is trying to win.
const PRESSES: usize = 150;

fn delays(desktop: &Desktop, kind: &str, fps: u32) -> Vec<f64> {
    let mut game = Game::start(desktop, &format!("--start versus --loop {kind} --fps {fps}"));
    game.log.runs_for(500.0);
    let presses = desktop.command(&peer("press_keys")).arg(PRESSES.to_string()).output().unwrap();
    game.log.runs_for(100.0);
    let rows = game.log.rows();
    let delay = |line: &str| {
        let pressed: f64 = line.parse().unwrap();
        let after = rows.partition_point(|row| row.number("unix_ms") < pressed);
        let resting = rows[after - 1].number("left_y");
        let moved = rows[after..].iter().find(|row| row.number("left_y") != resting);
        moved.expect("a press was lost").number("unix_ms") - pressed
    };
    String::from_utf8(presses.stdout).unwrap().lines().map(delay).collect()
}

pub fn key_to_frame(desktop: &Desktop) {
    for fps in [60, 144] {
        println!("Key press to frame at 640x480 and {fps} fps, {PRESSES} presses");
        let [port, _, accumulator] = ["port", "article", "accumulator"].map(|kind| {
            let delays = delays(desktop, kind, fps);
            let (mean, p99) = (mean(&delays), percentile(delays, 99));
            println!("  {kind:12} mean {mean:5.1} ms   p99 {p99:5.1} ms");
            (mean, p99)
        });
        target("port's mean beyond the accumulator's, ms", port.0 - accumulator.0, 1.0);
        target("port's p99, ms", port.1, 20.0 + 1000.0 / f64::from(fps) + 2.0);
    }
}
