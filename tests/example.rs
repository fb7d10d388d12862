//! The library's example before the simulated monitor, judged only by its pixels.
#![cfg(feature = "game")]

mod support;

use std::path::Path;
use std::process::Command;
use support::monitor::{Lateness, MONITORS, Monitor, NVIDIA, Run, key_script, mean, percentile_98};

/// The columns that the box moves in, and a column of each bar.
const BOX_COLUMNS: usize = 445;
const HELD_BAR: usize = 455;
const PRESSES_BAR: usize = 475;

/// `keys` is a script for `Monitor::watch`, and the window is closed at `end`.
fn watch_example(monitor: Monitor, keys: &str, end: f64) -> Run {
    let program = Path::new(env!("CARGO_BIN_EXE_tickpong")).with_file_name("examples/bouncing_box");
    assert!(program.exists(), "the example is not built: use `make test`");
    let keys = format!("{keys}{end} 0 1\n");
    monitor.watch(Command::new(program), tempfile::TempDir::new().unwrap(), &keys, true)
}

fn centre(columns: &[f64]) -> f64 {
    let moment: f64 = columns.iter().enumerate().map(|(x, light)| x as f64 * light).sum();
    moment / columns.iter().sum::<f64>()
}

/// A bar's height in each frame.
fn heights(run: &Run, column: usize) -> Vec<f64> {
    run.columns.iter().map(|frame| frame[column] / 255.0).collect()
}

#[test]
fn the_example_meets_the_games_targets_on_every_monitor() {
    for monitor in MONITORS {
        let presses = monitor.presses(60);
        let run = watch_example(monitor, &key_script(&presses), presses[59] + 200.0);

        let x: Vec<f64> = run.columns.iter().map(|frame| centre(&frame[..BOX_COLUMNS])).collect();
        let is_clear_of_walls: Vec<bool> = x.iter().map(|x| (30.0..410.0).contains(x)).collect();
        let unevenness = run.unevenness_where(&x, &is_clear_of_walls);
        assert!(unevenness <= 0.1 && monitor.repeats(&run) == 0, "{unevenness} on {monitor:?}");

        let bar = heights(&run, HELD_BAR);
        let delays: Vec<f64> = presses.iter().map(|at| run.delay(*at, &bar, 1.0)).collect();
        let (mean_target, high_target) = monitor.delay_targets();
        assert!(mean(&delays) <= mean_target, "{delays:?} on {monitor:?}");
        assert!(percentile_98(delays) <= high_target, "on {monitor:?}");
    }
}

#[test]
fn a_released_key_takes_nothing_back_and_each_press_counts_once() {
    // Most frames at 144 Hz run no tick, and each frame at 20 Hz runs three.
    for hertz in [144, 20] {
        let monitor = Monitor::new(f64::from(hertz), hertz, NVIDIA, Lateness::Usual);
        // W is held for 9 ms at a time, which is too little to reach the top.
        let press = |index: u32| {
            let at = 1000.0 + 103.0 * f64::from(index);
            format!("{at} 26 1\n{} 26 0\n", at + 9.0)
        };
        let run = watch_example(monitor, &(0..20).map(press).collect::<String>(), 3500.0);

        let bar = heights(&run, HELD_BAR);
        assert!(bar.is_sorted() && (20.0..120.0).contains(&bar[bar.len() - 1]), "{bar:?}");
        assert_eq!(heights(&run, PRESSES_BAR).last(), Some(&20.0), "at {hertz} Hz");
    }
}
