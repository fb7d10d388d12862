//! The frame clock, the limiter and the vsync detector.

use super::*;

/// One simulated frame. Its times are in milliseconds.
#[derive(Clone, Copy)]
struct Paced {
    began: f64,
    waited: f64,
    raw: f64,
    seen: f64,
    locked: bool,
}

/// `swap_ends` is given a frame's number and when it began.
fn simulate(pace: Pace, mut swap_ends: impl FnMut(usize, f64) -> f64) -> Vec<Paced> {
    let mut pacer = Pacer::new(pace);
    let (mut last_began, mut last_clock) = (0.0, 0.0);
    let frame = |i| {
        let ended = from_millis(swap_ends(i, last_began));
        pacer.presented(ended);
        let start = pacer.next_start();
        let [began, waited, clock] = [start, start - ended, pacer.begin(start).time].map(to_millis);
        assert!((clock - began).abs() <= 30.0, "the clock is more than 30 ms from real time");
        let (raw, seen) = (began - last_began, clock - last_clock);
        (last_began, last_clock) = (began, clock);
        Paced { began, waited, raw, seen, locked: pacer.stats().refresh_period.is_some() }
    };
    (0..6000).map(frame).collect()
}

fn vsync(reported: u32) -> Pace {
    Pace::Vsync(period(reported))
}

/// The first refresh that a frame begun `at` is drawn in time for.
fn refresh_after(at: f64, hertz: f64) -> f64 {
    next_refresh(at + 0.5, hertz)
}

fn rate(frames: &[Paced]) -> f64 {
    1000.0 * (frames.len() - 1) as f64 / (frames[frames.len() - 1].began - frames[0].began)
}

fn is_even(frames: &[Paced], hertz: f64) -> bool {
    frames.iter().all(|frame| frame.locked && (frame.seen - 1000.0 / hertz).abs() < 0.1)
}

#[test]
fn late_frames_cost_no_rate_and_cause_no_burst() {
    for fps in [60, 144] {
        let interval = 1000.0 / f64::from(fps);
        let pace = Pace::Limited(period(fps));
        let frames = simulate(pace, |i, at| at + if i % 500 == 7 { 2.5 * interval } else { 2.0 });
        assert!((rate(&frames) / f64::from(fps) - 1.0).abs() < 1e-4);
        assert!(frames.iter().all(|frame| frame.raw > 0.899 * interval && (frame.seen - frame.raw).abs() < 0.002));
    }
}

#[test]
fn a_busy_machine_costs_no_rate() {
    for fps in [60, 144] {
        let mut random = Random(1);
        // One frame in 20 is held up by as much as 30 ms.
        let mut work = || if random.next() < 0.05 { 30.0 * random.next() } else { 2.0 };
        let frames = simulate(Pace::Limited(period(fps)), |_, at| at + work());
        assert!((rate(&frames) / f64::from(fps) - 1.0).abs() < 1e-3, "{}", rate(&frames));
    }
}

#[test]
fn a_stall_is_written_off() {
    let pace = Pace::Limited(period(50));
    let frames = simulate(pace, |i, at| at + if i == 0 { 1000.0 } else { 1.0 });
    assert_eq!([frames[0].began, frames[1].began, frames[2].began], [1000.0, 1020.0, 1040.0]);
}

#[test]
fn vsync_that_is_ignored_still_limits_the_rate() {
    let mut random = Random(1);
    for (reported, scatter) in [(60, 0.0), (60, 0.5), (144, 0.0), (144, 0.5)] {
        for work in [0.5, 1.5, 4.0] {
            let pace = Pace::LowLatency(period(reported));
            let frames =
                simulate(pace, |_, at| at + work * (1.0 + scatter * (random.next() - 0.5)));
            let excess = rate(&frames[100..]) / f64::from(reported) - 1.0;
            assert!((-1e-3..0.02).contains(&excess), "{reported} Hz, {work} ms: {excess}");
        }
    }
}

#[test]
fn a_swap_that_blocks_is_never_held_back_and_its_frames_get_even_times() {
    for (reported, real) in [(59, 59.94), (74, 74.97), (60, 165.0), (60, 240.0), (144, 50.0)] {
        for seed in 0..10 {
            let mut random = Random(seed);
            let spike = f64::min(8.0, 0.8 * 1000.0 / real);
            let mut lateness = || random.next() * if random.next() < 0.04 { spike } else { 2.0 };
            let frames = simulate(vsync(reported), |_, at| refresh_after(at, real) + lateness());
            assert!(frames[60..].iter().all(|frame| frame.waited == 0.0), "{real} Hz");
            assert!(is_even(&frames[60..], real), "{real} Hz, seed {seed}");
        }
    }
}

#[test]
fn a_500_hz_monitor_that_reports_60_keeps_its_rate() {
    let mut random = Random(1);
    let frames = simulate(vsync(60), |_, at| refresh_after(at, 500.0) + 0.9 * random.next());
    assert!((rate(&frames) - 500.0).abs() < 0.1 && is_even(&frames[100..], 500.0));
}

#[test]
fn the_limiter_lets_go_when_vsync_starts_to_work() {
    for (reported, real) in [(59, 59.94), (60, 165.0), (60, 120.0), (60, 60.0)] {
        let swap_ends = |i, at| if i < 200 { at + 0.5 } else { refresh_after(at, real) };
        let frames = simulate(vsync(reported), swap_ends);
        assert!(frames[199].waited > 10.0 && frames[400..].iter().all(|it| it.waited == 0.0));
        assert!(is_even(&frames[450..], real), "{real} Hz");
    }
}

#[test]
fn the_frame_clock_is_pulled_back_to_real_time() {
    // Before the refresh is found every frame is 8 ms late, so the clock starts that far ahead.
    let swap_ends = |i, at| refresh_after(at, 60.0) + if i < 41 { 8.0 } else { 0.0 };
    let frames = simulate(vsync(60), swap_ends);
    let clock: f64 = frames.iter().map(|frame| frame.seen).sum();
    assert!((clock - frames[frames.len() - 1].began).abs() < 0.1, "{clock}");
}

#[test]
fn a_missed_refresh_counts_as_two() {
    let swap_ends = |i, at| refresh_after(at + if i % 100 == 99 { 20.0 } else { 0.0 }, 60.0);
    let frames = simulate(vsync(60), swap_ends);
    assert!((frames[199].seen - 2000.0 / 60.0).abs() < 0.01 && is_even(&frames[200..299], 60.0));
}

#[test]
fn a_move_to_another_monitor_is_followed_without_a_jump() {
    for (first, second) in
        [(60.0, 144.0), (144.0, 60.0), (120.0, 60.0), (60.0, 59.94), (75.0, 60.0)]
    {
        let mut random = Random(1);
        let hertz = |i| if i < 1000 { first } else { second };
        let frames =
            simulate(vsync(first as u32), |i, at| refresh_after(at, hertz(i)) + random.next());
        assert!(frames.iter().all(|it| it.waited < 1.0));
        assert!(frames.iter().all(|it| it.locked || (it.seen / it.raw - 1.0).abs() < 0.0053));
        assert!(is_even(&frames[1200..], second), "{first} to {second}");
    }
}

#[test]
fn frames_that_follow_no_steady_refresh_get_the_raw_clock() {
    // Variable refresh, a struggling machine, and one that misses every other refresh at random.
    let kinds: [fn(f64, f64) -> f64; 3] = [
        |at, luck| at + 8.0 + 6.0 * luck,
        |at, luck| at + 20.0 + 30.0 * luck,
        |at, luck| refresh_after(at + 14.0 * luck, 144.0),
    ];
    for swap_ends in kinds {
        let mut random = Random(1);
        let frames = simulate(vsync(144), |_, at| swap_ends(at, random.next()));
        let raw = frames.iter().filter(|it| (it.seen / it.raw - 1.0).abs() < 0.0053).count();
        assert!(raw > 5940, "{raw} of 6000");
    }
}

#[test]
fn the_frame_clock_jumps_only_to_stay_within_30_ms_and_never_backwards() {
    let mut clock = FrameClock::default();
    let steps = [(10.0, 100.0), (100.0, 110.0), (10.0, 100.0), (100.0, 250.0)];
    let times = steps.map(|(step, real)| to_millis(clock.advance_by(step, real).time));
    assert_eq!(times, [70.0, 140.0, 140.0, 240.5]);
}

#[test]
fn the_deltas_add_up_to_the_time() {
    let (mut pacer, mut random, mut total) = (Pacer::new(vsync(60)), Random(1), Duration::ZERO);
    for refresh in 0..300 {
        let frame = pacer.begin(pacer.next_start());
        total += frame.delta;
        assert_eq!(total, frame.time);
        pacer.presented(period(60) * (refresh + 1) + from_millis(random.next()));
    }
    assert!(total.abs_diff(period(60) * 299) < period(60), "{total:?}");
}

#[test]
fn a_cap_takes_effect_at_once_and_forgets_the_refreshes() {
    let mut pacer = Pacer::new(vsync(50));
    for refresh in 1..=200 {
        pacer.begin(pacer.next_start());
        pacer.presented(period(50) * refresh);
    }
    assert_eq!(pacer.stats().refresh_period, Some(period(50)));
    pacer.set_pace(Pace::Limited(period(10)));
    assert_eq!((pacer.stats().refresh_period, to_millis(pacer.next_start())), (None, 4080.0));
}

#[test]
fn the_limiter_makes_up_a_sixteenth_of_a_delay_within_its_limits() {
    for (delay, made_up) in [(0.0, 0.0), (16.0, 1.0), (250.0, 2.0), (250.1, 0.0), (-0.1, 0.0)] {
        let mut limiter = Limiter::default();
        limiter.begin(100.0, None);
        limiter.begin(120.0 + delay, Some(20.0));
        assert_near(limiter.next_start_ms(120.0 + delay, 20.0), 140.0 + delay - made_up);
    }
}

#[test]
fn a_locked_clock_corrects_a_hundredth_of_its_error_and_at_most_a_200th_of_a_step() {
    for (error, correction) in [(2.0, 0.02), (-2.0, -0.02), (20.0, 0.1), (-20.0, -0.1)] {
        let mut clock = FrameClock::default();
        clock.advance_by(100.0, 100.0);
        let frame = clock.advance_to(Refresh { time_ms: 140.0 + error, period_ms: 20.0 });
        assert_near(to_millis(frame.time), 120.0 + correction);
    }
}
