//! Waiting for a frame's start.

use super::*;
use std::cell::Cell;
use std::time::Instant;

/// Waits for moments 10 ms apart, with sleeps that each end `overshoot` late. Returns how long the
/// last wait spun, and how late it ended.
fn wait_often(sleeper: &mut Sleeper, waits: u32, overshoot: f64) -> [f64; 2] {
    let (now, woke) = (Cell::new(0.0), Cell::new(0.0));
    for wait in 1..=waits {
        let clock = || from_millis(now.replace(now.get() + 0.001));
        sleeper.wait_until(period(100) * wait, clock, |length| {
            now.set(now.get() + to_millis(length) + overshoot);
            woke.set(now.get());
        });
    }
    [now.get() - woke.get(), now.get() - 10.0 * f64::from(waits)]
}

#[test]
fn a_wait_ends_on_time_with_little_spinning_whatever_sleeps_overshoot_by() {
    let mut sleeper = Sleeper::default();
    for overshoot in [0.0, 1.0, 2.0, 0.0] {
        let [spun, late] = wait_often(&mut sleeper, 300, overshoot);
        assert!(spun < 0.3 && late.abs() < 0.01, "{overshoot}: {spun}, {late}");
    }
}

#[test]
fn the_spinning_is_limited_and_shrinks_slowly_once_sleeps_are_exact() {
    let mut sleeper = Sleeper::default();
    wait_often(&mut sleeper, 30, 2.5);
    let [spun, _] = wait_often(&mut sleeper, 101, 0.0);
    assert!((spun - 1.15).abs() < 0.01, "{spun}");
}

#[test]
fn wait_returns_no_sooner_than_the_next_start() {
    let (mut pacer, start) = (Pacer::new(Pace::Limited(period(50))), Instant::now());
    pacer.wait(|| start.elapsed());
    assert!(pacer.next_start() == period(50) && start.elapsed() >= period(50));
}
