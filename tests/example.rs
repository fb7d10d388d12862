//! The library's example before the simulated monitor, judged only by its pixels.
#![cfg(feature = "game")]

mod support;

use std::path::Path;
use std::process::Command;
use support::monitor::{Lateness, Monitor, Run, key_script, mean, monitors};

/// The light in one column of the box when it is not stretched.
const BOX_COLUMN: f64 = 40.0 * 255.0;

fn watch_example(monitor: Monitor, presses: &[f64]) -> Run {
    let program = Path::new(env!("CARGO_BIN_EXE_tickpong")).with_file_name("examples/bouncing_box");
    assert!(program.exists(), "the example is not built: use `make test`");
    let close_window = format!("{} 0 1\n", presses[presses.len() - 1] + 200.0);
    let keys = key_script(presses) + &close_window;
    monitor.watch(Command::new(program), tempfile::TempDir::new().unwrap(), &keys, true)
}

fn centre(columns: &[f64]) -> f64 {
    let moment: f64 = columns.iter().enumerate().map(|(x, light)| x as f64 * light).sum();
    moment / columns.iter().sum::<f64>()
}

#[test]
fn the_example_meets_the_games_targets_at_every_rate_and_on_every_driver() {
    for monitor in monitors() {
        // Where sleeps end 5 ms late, chance decides whether a margin of 5 ms can be met.
        let monitor = Monitor { lateness: Lateness::Usual, ..monitor };
        let presses = monitor.presses(21);
        let run = watch_example(monitor, &presses);

        let x: Vec<f64> = run.columns.iter().map(|frame| centre(frame)).collect();
        let is_clear_of_walls: Vec<bool> = x.iter().map(|x| (30.0..450.0).contains(x)).collect();
        let unevenness = run.unevenness_where(&x, &is_clear_of_walls);
        assert!(unevenness <= 0.1 && monitor.repeats(&run) == 0, "{unevenness} on {monitor:?}");

        let is_stretched = |frame: &usize| run.columns[*frame].iter().any(|it| *it > BOX_COLUMN);
        let delay = |&at: &f64| {
            let next = run.shown.partition_point(|shown| *shown <= at);
            assert!(!is_stretched(&(next - 1)));
            run.shown[(next..x.len()).find(is_stretched).expect("a press was lost")] - at
        };
        let delays: Vec<f64> = presses.iter().map(delay).collect();
        let (mean_target, worst_target) = monitor.delay_targets();
        assert!(mean(&delays) <= mean_target, "{delays:?} on {monitor:?}");
        assert!(delays.iter().all(|delay| *delay <= worst_target), "{delays:?} on {monitor:?}");
    }
}

#[test]
fn the_example_has_at_most_80_lines() {
    assert!(std::fs::read_to_string("docs/bouncing_box.rs").unwrap().lines().count() <= 80);
}
