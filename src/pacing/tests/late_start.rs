//! The late start, with each place in which a driver can wait for the screen.

use super::machine::*;
use super::*;

const QUICK: f64 = 0.5;

/// Runs `machine` for `seconds`, after the quick frames of a first span in which the margin is
/// wider. Times and frame numbers count from the end of that span.
fn run<L: Into<Load>>(
    machine: Machine,
    seconds: f64,
    mut load: impl FnMut(usize, f64) -> L,
) -> Vec<Shown> {
    let first = (10.5 * machine.hertz) as usize;
    let start = first as f64 * machine.period();
    let mut frames = machine.run(first + (seconds * machine.hertz) as usize, |index, now| {
        index.checked_sub(first).map_or(QUICK.into(), |index| load(index, now - start).into())
    });
    frames.drain(..first);
    frames.iter_mut().for_each(|it| (it.began, it.shown) = (it.began - start, it.shown - start));
    frames
}

/// Frames of `slow` milliseconds in the second that begins at `from`, and quick ones otherwise.
fn one_slow_second(from: f64, slow: f64) -> impl FnMut(usize, f64) -> f64 {
    move |_, now| if (from..from + 1.0).contains(&(now / 1000.0)) { slow } else { QUICK }
}

/// Something outside the program holds up some frames for `millis`, after they are drawn.
fn held_up(millis: f64, is_held: impl Fn(usize) -> bool) -> impl FnMut(usize, f64) -> Load {
    move |index, _| Load {
        drawing: QUICK,
        after_drawing: if is_held(index) { millis } else { 0.0 },
    }
}

/// Frames are shown less than 4 ms after they read input, beside the time in the driver's queue.
fn is_fresh(machine: Machine, frames: &[Shown]) -> bool {
    input_age(frames) - machine.queued() < 4.0
}

#[test]
fn a_quick_frame_starts_just_before_its_refresh_and_none_is_repeated() {
    for driver in DRIVERS {
        for hertz in [50.0, 59.94, 74.97, 120.0, 165.0] {
            for has_variable_refresh in [false, driver != Driver::NextRefresh] {
                let machine = Machine { has_variable_refresh, ..Machine::new(driver, hertz) };
                let frames = &run(machine, 10.0, |_, _| QUICK);
                assert!(is_fresh(machine, frames), "{machine:?}");
                assert!(machine.repeats(frames) == 0 && unevenness(frames) < 0.02, "{machine:?}");
            }
        }
    }
}

#[test]
fn thirty_seconds_after_a_second_of_12_ms_frames_input_is_as_fresh_as_before() {
    for driver in DRIVERS.into_iter().chain([Driver::Compositor(3.0, Tells::Period)]) {
        for hertz in [50.0, 60.0, 75.0, 85.0, 120.0, 144.0, 240.0] {
            let frames = run(Machine::new(driver, hertz), 36.0, one_slow_second(3.0, 12.0));
            let [before, after] =
                [2.0, 34.0].map(|from| input_age(between(&frames, from, from + 1.0)));
            assert!((after - before).abs() < 1.0, "{driver:?} at {hertz}: {before}, {after}");
        }
    }
}

#[test]
fn hiccups_and_stalls_that_no_margin_would_prevent_leave_input_fresh() {
    for driver in DRIVERS {
        let machine = Machine::new(driver, 60.0);
        let hiccups = run(machine, 30.0, |index, _| if index % 90 == 89 { 19.0 } else { QUICK });
        let stalls = run(machine, 30.0, held_up(45.0, |index| index % 90 == 89));
        for frames in [hiccups, stalls] {
            assert!(is_fresh(machine, &frames[1720..1790]), "{driver:?}");
            let missed = |index: usize| frames[index].stats.missed_refreshes as usize;
            assert_eq!(missed(1790) - missed(0), machine.repeats(&frames[..=1790]));
        }
    }
}

#[test]
fn one_slow_frame_leaves_input_fresh() {
    for driver in DRIVERS {
        let machine = Machine::new(driver, 60.0);
        let frames = run(machine, 5.0, |index, _| if index == 10 { 12.0 } else { QUICK });
        assert!(is_fresh(machine, &frames[20..]), "{driver:?}");
    }
}

#[test]
fn a_short_slow_spell_leaves_no_frame_in_the_drivers_queue() {
    for driver in DRIVERS {
        for start in (0..40).map(|step| 3000.0 + 0.43 * f64::from(step)) {
            let change = |at, hertz| Change { at, hertz, monitor_hertz: 60.0, is_reported: false };
            let machine = Machine::new(driver, 60.0);
            let changes = [change(start, 30.0), change(start + 500.0, 60.0)];
            let frames = machine.run_through(&changes, 2200, |_, _| QUICK);
            assert!(is_fresh(machine, &frames[2100..]), "{driver:?} from {start}");
        }
    }
}

/// A virtual monitor's timer wanders, so its refreshes are lost and found again all the time.
#[test]
fn a_rate_that_wanders_a_little_repeats_at_most_one_refresh_in_500() {
    let change = |step: u32| {
        let hertz = if step.is_multiple_of(2) { 59.8 } else { 60.2 };
        Change { at: 1500.0 * f64::from(step), hertz, monitor_hertz: hertz, is_reported: false }
    };
    let changes: Vec<Change> = (1..30).map(change).collect();
    for driver in DRIVERS {
        let machine = Machine { lateness: 0.3, ..Machine::new(driver, 60.0) };
        let frames = machine.run_through(&changes, 2500, |_, _| QUICK);
        assert!(machine.repeats(&frames) <= 5, "{driver:?}: {}", machine.repeats(&frames));
    }
}

#[test]
fn room_is_made_for_a_delay_that_cannot_be_measured_and_given_back_when_it_ends() {
    for driver in [Driver::Finish, Driver::BlockingSwap, Driver::NextRefresh] {
        let machine = Machine::new(driver, 60.0);
        let frames = run(machine, 150.0, held_up(6.0, |index| index < 3600));
        assert!(machine.repeats(&frames[60..3600]) <= 3600 / 500, "{driver:?}");
        assert!(is_fresh(machine, &frames[8000..]), "{driver:?}");
    }
}

#[test]
fn slow_frames_steady_or_in_bursts_repeat_at_most_one_refresh_in_500() {
    let mut random = Random(2);
    for driver in DRIVERS.into_iter().chain([Driver::Compositor(5.0, Tells::Period)]) {
        for slow in [4.0, 8.0] {
            let machine = Machine::new(driver, 59.94);
            // A burst's length, and the frames from one burst to the next. Length 0 is random
            // times.
            for (length, every) in [(1, 1), (1, 7), (10, 200), (3, 700), (5, 3000), (0, 1)] {
                let drawing = |i: usize, _| match length {
                    0 => random.between(QUICK, slow),
                    _ if (i + 300) % every < length => slow,
                    _ => QUICK,
                };
                let repeats = machine.repeats(&machine.run(10_100, drawing)[100..]);
                assert!(repeats <= 20, "{machine:?}, {slow} ms, {length} in {every}: {repeats}");
            }
        }
    }
}

#[test]
fn a_frame_that_needs_most_of_a_refresh_starts_as_it_would_without_a_late_start() {
    for driver in DRIVERS {
        let late = Machine::new(driver, 60.0);
        let plain = Machine { pace: Pace::Vsync(period(60)), ..late };
        let [with, without] =
            [late, plain].map(|machine| machine.run(3100, |_, _| 14.0).split_off(100));
        assert!(late.repeats(&with) <= 6, "{late:?}: {}", late.repeats(&with));
        assert!((input_age(&without) - input_age(&with)).abs() < 2.0, "{late:?}");
    }
}

#[test]
fn a_compositors_deadline_is_learned_even_if_it_is_more_than_a_refresh_ahead() {
    for notice in [2.0, 7.0, 14.0, 16.0, 20.0, 26.0] {
        for tells in [Tells::Nothing, Tells::Period] {
            let machine = Machine::new(Driver::Compositor(notice, tells), 60.0);
            let frames = &machine.run(10_000, |_, _| QUICK)[300..];
            let (age, repeats) = (input_age(frames), machine.repeats(frames));
            let is_fresh = age < f64::max(11.0, notice + 1.75);
            assert!(is_fresh && repeats <= 20, "{notice}, {tells:?}: {age}, {repeats}");
        }
    }
}

/// With no fixed refreshes, a frame that misses its deadline is late by only a part of a refresh.
#[test]
fn a_compositor_with_variable_refresh_keeps_its_full_rate() {
    for tells in [Tells::Nothing, Tells::Period] {
        for notice in [2.0, 9.0, 10.0, 12.0, 15.0] {
            let machine = Machine::new(Driver::Compositor(notice, tells), 60.0);
            let machine = Machine { has_variable_refresh: true, ..machine };
            let repeats = machine.repeats(&machine.run(3000, |_, _| QUICK));
            assert!(repeats <= 15, "{notice}, {tells:?}: {repeats}");
        }
    }
}

#[test]
fn a_late_report_that_the_next_makes_up_for_leaves_input_fresh() {
    let margin_after = |jitter_ms: f64| {
        let mut pacer = Pacer::new(Pace::LowLatency(period(50)));
        for index in 1..500 {
            let began = pacer.next_start().max(period(50) * (index - 1));
            pacer.begin(began);
            pacer.drawn(began + from_millis(QUICK));
            pacer.presented(began + from_millis(QUICK));
            let jitter = from_millis(if index % 20 == 0 { jitter_ms } else { 0.0 });
            pacer.displayed_with_refresh(0, period(50) * index + jitter, period(50));
        }
        pacer.stats().margin.unwrap()
    };
    assert!(margin_after(4.0).abs_diff(margin_after(0.0)) < from_millis(0.5));
}

#[test]
fn the_late_start_comes_back_after_a_compositor_stops_reporting() {
    let mut pacer = Pacer::new(Pace::LowLatency(period(50)));
    for frame in 1..190 {
        let start = pacer.next_start();
        pacer.begin(start);
        pacer.drawn(start);
        pacer.presented(period(50) * frame);
        if frame < 100 {
            pacer.displayed(0, period(50) * frame);
        }
    }
    assert!(pacer.next_start() > period(50) * 190 - period(200));
}

#[test]
fn without_drawn_there_is_no_late_start_but_motion_is_even() {
    for driver in DRIVERS {
        let machine = Machine { reports_work: false, ..Machine::new(driver, 60.0) };
        let frames = &run(machine, 10.0, |_, _| QUICK);
        assert!(frames.iter().all(|it| it.stats.margin.is_none()) && !is_fresh(machine, frames));
        assert!(machine.repeats(frames) == 0 && unevenness(frames) < 0.02, "{driver:?}");
    }
}

#[test]
fn a_500_hz_monitor_that_reports_60_is_not_taken_for_broken_vsync() {
    for driver in [Driver::SwapEnd, Driver::BackBuffer] {
        let machine = Machine {
            pace: Pace::LowLatency(period(60)),
            lateness: 2.0,
            ..Machine::new(driver, 500.0)
        };
        let repeats = machine.repeats(&machine.run(10_100, |_, _| QUICK)[100..]);
        assert!(repeats < 1000, "{driver:?}: {repeats}");
    }
}
