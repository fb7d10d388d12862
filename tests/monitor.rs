//! The real binary before a simulated monitor. Its clock is virtual, so every figure repeats.
#![cfg(feature = "game")]

mod support;

use support::monitor::{DRIVERS, Lateness, MESA, MONITORS, Monitor, NVIDIA, figures_and_targets};

const DEMO: &str = "--start demo --seconds 9 --window 80x60";
const COMMON: Monitor = Monitor::new(59.94, 59, MESA, Lateness::Usual);

/// Over the last five seconds.
fn frame_rate(monitor: Monitor, flags: &str) -> f64 {
    let shown = monitor.play(&format!("{DEMO} {flags}"), "", false).shown;
    let last = shown[shown.len() - 1];
    let recent = &shown[shown.partition_point(|at| *at < last - 5000.0)..];
    1000.0 * (recent.len() - 1) as f64 / (last - recent[0])
}

#[test]
fn motion_and_response_meet_their_targets_on_every_monitor() {
    for monitor in MONITORS {
        for (what, figure, most) in figures_and_targets(monitor) {
            assert!(figure <= most, "{what} is {figure} on {monitor:?}");
        }
    }
}

#[test]
fn the_slip_is_uneven_and_predicting_and_a_late_start_each_answer_sooner() {
    assert!(COMMON.unevenness("--loop article") > 10.0);
    let delays = ["--between blend --no-low-latency", "--no-low-latency", ""]
        .map(|flags| COMMON.response(flags).mean);
    assert!(delays.is_sorted_by(|later, sooner| *sooner < later - 5.0), "{delays:?}");
}

#[test]
fn bursts_of_slow_frames_repeat_at_most_one_refresh_in_500() {
    const BURSTS: [f64; 200] = {
        let mut times = [0.5; 200];
        (times[150], times[151], times[152], times[153]) = (8.0, 8.0, 6.0, 8.0);
        times
    };
    for driver in DRIVERS {
        let monitor = Monitor { driver, drawing: &BURSTS, ..COMMON };
        let run = monitor.play("--start demo --seconds 20 --window 80x60", "", false);
        assert!(monitor.repeats(&run) <= 2, "{driver:?}");
    }
}

#[test]
fn a_monitor_with_variable_refresh_is_as_even_and_as_quick_as_a_fixed_one() {
    for driver in [NVIDIA, MESA] {
        let fixed = Monitor { driver, ..COMMON };
        let variable = Monitor { is_variable: true, ..fixed };
        assert!(variable.unevenness("") <= 0.1, "{driver:?}");
        assert!(variable.response("").mean <= fixed.response("").mean + 0.3, "{driver:?}");
    }
}

#[test]
fn the_labs_port_lane_is_as_even_as_a_match_at_any_refresh_rate() {
    for monitor in MONITORS {
        let run = monitor.play("lab --seconds 6 --window 80x60", "", false);
        let unevenness = run.unevenness(&run.column("ball_x"));
        assert!(unevenness <= 0.1 && monitor.repeats(&run) == 0, "{unevenness} on {monitor:?}");
    }
}

#[test]
fn the_articles_loop_never_starts_late() {
    let [default, without] = ["", "--no-low-latency"].map(|flag| {
        COMMON.play(&format!("{DEMO} --loop article {flag}"), "", false).column("now_ms")
    });
    assert_eq!(default, without);
}

#[test]
fn a_500_hz_monitor_that_reports_nothing_runs_at_500_fps() {
    let monitor = Monitor::new(500.0, 0, MESA, Lateness::Never);
    assert!((frame_rate(monitor, "") - 500.0).abs() < 0.01);
}

#[test]
fn the_raw_clock_and_the_small_canvas_each_cost_evenness() {
    let (raw, pixels) =
        (COMMON.unevenness("--raw-clock --no-low-latency"), COMMON.motion("--pixels"));
    assert!(raw > 0.7, "{raw:?}");
    assert!(pixels.in_positions <= 0.1 && pixels.in_pixels > 1.0, "{pixels:?}");
}

#[test]
fn the_clock_stays_near_real_time_and_is_real_time_for_the_article_or_under_a_cap() {
    for (flags, is_raw) in
        [("", false), ("--loop article", true), ("--raw-clock", true), ("--fps 60", true)]
    {
        let run = COMMON.play(&format!("{DEMO} {flags}"), "", false);
        let (now, clock) = (run.column("now_ms"), run.column("clock_ms"));
        assert!(clock.is_sorted() && now.iter().zip(&clock).all(|(a, b)| (a - b).abs() <= 30.0));
        assert_eq!(now == clock, is_raw, "{flags}");
    }
}

#[test]
fn a_cap_keeps_its_rate_where_sleeps_overshoot() {
    for overshoot in [1.6, 2.0] {
        for cap in [60.0, 144.0, 240.0] {
            let rate = frame_rate(
                Monitor { overshoot, lateness: Lateness::Never, ..COMMON },
                &format!("--fps {cap}"),
            );
            assert!((rate / cap - 1.0).abs() < 1e-3, "{rate} under a cap of {cap}");
        }
    }
}

#[test]
fn input_is_read_after_the_limiters_wait() {
    // A press waits half a frame on average to be read. Read before the wait, it would take 1.5.
    let response = COMMON.response("--fps 30");
    assert!(response.mean < 0.5 * 1000.0 / 30.0 + 2.0, "{response:?}");
}

#[test]
fn ignored_vsync_is_limited_until_it_starts_to_work() {
    let fast = Monitor::new(165.0, 0, NVIDIA, Lateness::Usual);
    assert!((frame_rate(Monitor { vsync_from: 1e9, ..fast }, "") - 60.0).abs() < 1.5);
    assert!((frame_rate(Monitor { vsync_from: 3000.0, ..fast }, "") - 165.0).abs() < 0.01);
}

#[test]
fn a_log_made_under_vsync_replays_exactly_whatever_keys_were_pressed() {
    // Enter, P, F5, P, F5, F6, F7 and F5. In the lab: pause, L, B, slow, run, stall, jitter, K, N,
    // R.
    for (command, scancodes, screen) in [
        ("", &[40, 19, 62, 19, 62, 63, 64, 62][..], "countdown"),
        ("lab", &[44, 15, 5, 23, 44, 22, 13, 14, 17, 21], "lab"),
        ("lesson", &[44, 79, 44, 79, 79, 79, 79, 44], "lesson"),
    ] {
        let press = |(second, key): (u32, _)| format!("{0} {key} 1\n{0} {key} 0\n", 1400 * second);
        let keys: String = (1..).zip(scancodes).map(press).collect();
        let run = COMMON.play(&format!("{command} --seconds 15 --window 80x60"), &keys, false);
        assert!(run.log.iter().any(|row| row.text("screen") == screen));
        support::assert_replays(&run.read_back("trace"), &run.log);
    }
}

#[test]
fn the_log_of_a_lab_capped_below_the_displays_rate_can_be_judged() {
    let run = COMMON.play("lab --fps 30 --seconds 4 --window 80x60", "", false);
    let report = run.read_back("compare");
    assert!(report.contains(" 33.3") && !report.contains("too short"), "{report}");
}
