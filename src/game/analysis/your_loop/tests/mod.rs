//! The verdicts on made-up loops, right and wrong.

mod mover;
mod program;

use super::*;
use fastrand::Rng;
use mover::Mover;
use program::{Effect, Fault, Fault::*, Hitches, Machine, STYLES, Style, Style::*, log, pick};

const RIGHT: &str = "Your loop is right";
const EVEN: &str = "Your motion is even";
const UNEVEN: &str = "Your motion is uneven";
const NO_VERDICT: &str = "There is no verdict";
const SEEDS: u64 = 850;

fn verdicts(log: &str, tick_rate: Option<i64>) -> Vec<String> {
    let capture = Capture::read("log", log.as_bytes(), None).unwrap();
    judge(&capture, tick_rate).unwrap().into_iter().map(|judgement| judgement.verdict).collect()
}

fn of_loop(style: Style, fault: Option<Fault>, machine: Machine, seed: u64) -> String {
    verdicts(&log("now_ms,ticks,alpha", style, fault, machine, seed), None).remove(0)
}

fn of_motion(style: Style, fault: Option<Fault>, machine: Machine, seed: u64) -> String {
    verdicts(&log("now_ms,x", style, fault, machine, seed), None).remove(0)
}

/// A right loop on a machine on which it can keep up.
fn any_right_loop(seed: u64) -> (Style, Machine) {
    let rng = &mut Rng::with_seed(seed);
    let (style, machine) = (pick(rng, &STYLES), Machine::any(rng));
    let longest_ms = machine.frame_ms
        * (if machine.hitches == Hitches::Never { 1.0 } else { 2.0 } + machine.jitter);
    let keeps_up = longest_ms < f64::min(50.0, 4.0 * machine.tick_ms);
    (if keeps_up { style } else { Clamped(250.0) }, machine)
}

#[test]
fn a_right_loop_is_never_called_wrong_and_seldom_gets_no_verdict() {
    for (judge, right) in [(of_loop as fn(_, _, _, _) -> _, RIGHT), (of_motion, EVEN)] {
        let mut no_verdicts = 0;
        for seed in 0..SEEDS {
            let (style, machine) = any_right_loop(seed);
            let said = judge(style, None, machine, seed);
            no_verdicts += u64::from(said.starts_with(NO_VERDICT));
            let is_fair = said.starts_with(right) || said.starts_with(NO_VERDICT);
            assert!(is_fair, "seed {seed}: {style:?} on {machine:?}\n{said}");
        }
        assert!(no_verdicts < SEEDS / 10, "{no_verdicts}");
    }
}

#[test]
fn each_fault_gets_its_name_and_the_same_loop_is_right_once_it_is_repaired() {
    let names = [
        (Slip, "times too fast between ticks, so it divides by 5 ms"),
        (ClampedSlip, "too fast between ticks"),
        (TooSlow, "times too slowly between ticks"),
        (Reversed, "the wrong way round"),
        (WholeNumbers, "has no interpolation, or divides whole numbers"),
        (NoInterpolation, "has no interpolation"),
        (ATickEarly, "draws outside its last two ticks"),
        (Unclamped, "has no clamp"),
        (FastForward, "repays a stall in fast-forward"),
        (NoLimit, "has no limit on catching up"),
        (TickAFrame, "runs one tick a frame, so"),
        (IfForWhile, "`if` for `while`"),
        (DroppedRemainder, "drops the time left"),
        (ValueBeforeTicks, "before its ticks"),
        (StaleValue, "only when it ticks"),
        (SecondClock, "reads the clock again"),
        (FixedStep, "moves equally far in every frame"),
        (CappedTime, "caps each frame's time"),
        (CannotKeepUp, "cannot keep up:"),
        (CoarseClock, "a coarse clock"),
        (Wobble, "moves unevenly"),
    ];
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let (fault, name) = names[seed as usize % names.len()];
        let (style, machine) = (pick(rng, &[Clamped(250.0), Port]), Machine::showing(fault, rng));
        let faulty = of_loop(style, Some(fault), machine, seed);
        let tick_ms = if fault == CannotKeepUp { machine.frame_ms / 2.5 } else { machine.tick_ms };
        // With two decimals, a right loop's steps may all look equal.
        let repaired = of_loop(style, None, Machine { tick_ms, decimals: 4, ..machine }, seed);
        let is_named = faulty.lines().next().unwrap().contains(name);
        assert!(is_named, "seed {seed}: {fault:?} {style:?} on {machine:?}\n{faulty}");
        assert!(repaired.starts_with(RIGHT), "seed {seed}: {machine:?}\n{repaired}");
    }
}

#[test]
fn no_loop_that_loses_time_or_judders_passes_whatever_the_game_does_to_its_speed() {
    let faults = [Slip, Reversed, NoInterpolation, TickAFrame, FixedStep, CappedTime, CoarseClock];
    for seed in 0..SEEDS / 2 {
        let rng = &mut Rng::with_seed(seed);
        let fault = faults[seed as usize % faults.len()];
        let effect = pick(rng, &[Effect::Nothing, Effect::SlowMotion(0.5), Effect::HitStop(200.0)]);
        let machine = Machine {
            effect,
            mover: pick(rng, &[Mover::Bounces, Mover::Wraps]),
            ..Machine::showing(fault, rng)
        };
        for said in verdicts(&log("now_ms,ticks,alpha,x", Port, Some(fault), machine, seed), None) {
            let passes = said.starts_with(RIGHT) || said.starts_with(EVEN);
            assert!(!passes, "seed {seed}: {fault:?} on {machine:?}\n{said}");
        }
    }
}

/// Ten seconds of `x`, from a function that gives a frame's time and the time that it moves by.
fn of_steps(step_ms: impl Fn(usize) -> (f64, f64)) -> String {
    let (mut text, mut now_ms, mut played_ms) = (String::from("now_ms,x\n"), 0.0, 0.0);
    for (passed_ms, moved_ms) in (0..600).map(step_ms) {
        (now_ms, played_ms) = (now_ms + passed_ms, played_ms + moved_ms);
        text += &format!("{now_ms:.3},{:.3}\n", played_ms / 7.0);
    }
    verdicts(&text, None).remove(0)
}

#[test]
fn a_fixed_step_is_uneven_on_frames_of_two_and_three_refreshes_in_any_pattern() {
    for period in 2..=20 {
        let refreshes = |frame: usize| if frame.is_multiple_of(period) { 3.0 } else { 2.0 };
        let said = of_steps(|frame| (refreshes(frame) * 1000.0 / 144.0, 16.0));
        assert!(said.starts_with(UNEVEN) && said.contains("equally far"), "{period}: {said}");
    }
}

#[test]
fn a_cap_that_cuts_only_slightly_long_frames_short_is_not_taken_for_smoothing() {
    let passed_ms = |frame: usize| 12.0 + (frame * 7 % 10) as f64;
    let said = of_steps(|frame| (passed_ms(frame), passed_ms(frame).min(16.0)));
    assert!(said.starts_with(UNEVEN) && said.contains("lose time"), "{said}");
}

#[test]
fn a_long_hitch_may_be_dropped_now_and_then_but_not_all_the_time() {
    let said =
        |every: usize| of_steps(|it| if it % every == 5 { (200.0, 50.0) } else { (13.0, 13.0) });
    assert!(said(10).starts_with(UNEVEN) && said(10).contains("lose time"), "{}", said(10));
    assert!(said(200).starts_with(EVEN), "{}", said(200));
}

/// A frame's time that varies a little, so that equal steps do not hide the clock.
fn about_16_ms(frame: usize) -> f64 {
    15.0 + (frame * 7 % 5) as f64 / 2.0
}

#[test]
fn a_standstill_is_a_hit_stop_a_doubt_or_judder_by_how_short_and_how_common_it_is() {
    let said = |still_frames: usize, every: usize| {
        of_steps(|it| (about_16_ms(it), f64::from(it % every >= still_frames) * about_16_ms(it)))
    };
    assert!(said(8, 50).starts_with(EVEN) && said(8, 50).contains("stands still"));
    assert!(said(4, 200).starts_with(EVEN), "{}", said(4, 200));
    assert!(said(4, 50).starts_with(NO_VERDICT), "{}", said(4, 50));
    assert!(said(4, 14).starts_with(UNEVEN) && !said(4, 14).contains("ticks."), "{}", said(4, 14));
}

#[test]
fn a_picture_that_freezes_and_then_leaps_is_no_hit_stop() {
    let said = |leap_ms: f64| {
        of_steps(|frame| match frame % 50 {
            20..28 => (about_16_ms(frame), 0.0),
            28 => (about_16_ms(frame), about_16_ms(frame) + leap_ms),
            _ => (about_16_ms(frame), about_16_ms(frame)),
        })
    };
    assert!(said(0.0).starts_with(EVEN) && !said(128.0).starts_with(EVEN), "{}", said(128.0));
}

#[test]
fn a_scroll_that_wraps_round_several_times_a_second_is_even() {
    let now_ms = |frame: usize| (0..frame).map(about_16_ms).sum::<f64>();
    let rows: String =
        (0..300).map(|it| format!("{},{:.3}\n", now_ms(it), 0.3 * now_ms(it) % 64.0)).collect();
    assert!(verdicts(&format!("now_ms,x\n{rows}"), None)[0].starts_with(EVEN));
}

/// `x` in whole pixels, with the hitches that the README asks for. `place` gets the frame and the time.
fn of_pixels(place: impl Fn(f64, f64) -> f64) -> String {
    let now_ms = |frame: usize| (frame + frame / 30 * 2) as f64 * 1000.0 / 60.0;
    let row = |it: usize| format!("{:.2},{:.0}\n", now_ms(it), place(it as f64, now_ms(it)));
    verdicts(&format!("now_ms,x\n{}", (0..400).map(row).collect::<String>()), None).remove(0)
}

#[test]
fn a_fixed_step_in_whole_pixels_does_not_pass_whether_it_walks_or_jumps() {
    let jump = |frames: f64| 0.2 * (frames % 47.0) * (47.0 - frames % 47.0);
    assert!(of_pixels(|frame, _| 3.3 * frame).starts_with(UNEVEN));
    assert!(!of_pixels(|frame, _| jump(frame)).starts_with(EVEN));
    assert!(of_pixels(|_, millis| 0.2 * millis).starts_with(EVEN));
    assert!(of_pixels(|_, millis| jump(millis * 0.06)).starts_with(EVEN));
}

#[test]
fn whole_ticks_are_named_when_frames_and_ticks_have_one_rate() {
    let ticks = |frame: usize| [0.0, 2.0].get(frame % 9).copied().unwrap_or(1.0);
    let said = of_steps(|frame| (about_16_ms(frame), 16.0 * ticks(frame)));
    assert!(said.contains("only by whole ticks"), "{said}");
}

#[test]
fn a_speed_that_grows_or_falls_is_even_and_its_whole_ticks_are_still_named() {
    for growth in [-0.001, 0.002, 0.01] {
        let speed = |frame: usize| 1.0 + growth * frame as f64;
        let smooth = of_steps(|frame| (about_16_ms(frame), about_16_ms(frame) * speed(frame)));
        assert!(smooth.starts_with(EVEN), "{smooth}");
        let ticked = of_steps(|frame| (16.0, f64::from(frame % 5 != 0) * 20.0 * speed(frame)));
        assert!(ticked.contains("whole ticks"), "{ticked}");
    }
}

#[test]
fn equal_steps_in_equal_frames_get_no_verdict_until_a_hitch_shows_the_clock() {
    assert!(of_steps(|_| (16.0, 16.0)).starts_with(NO_VERDICT));
    let frame_ms = |frame: usize| if frame % 100 == 50 { 32.0 } else { 16.0 };
    assert!(of_steps(|frame| (frame_ms(frame), frame_ms(frame))).starts_with(EVEN));
    assert!(of_steps(|frame| (frame_ms(frame), 16.0)).starts_with(UNEVEN));
}

/// Ten seconds of a 50 Hz loop, from a function like that of `of_steps`.
fn of_loop_steps(step_ms: impl Fn(usize) -> (f64, f64)) -> String {
    let (mut text, mut now_ms, mut played) = (String::from("now_ms,ticks,alpha\n"), 0.0, 0.0_f64);
    for (passed_ms, moved_ms) in (0..600).map(step_ms) {
        let ticks_before = played.floor();
        (now_ms, played) = (now_ms + passed_ms, played + moved_ms / 20.0);
        text += &format!("{now_ms:.3},{},{:.4}\n", played.floor() - ticks_before, played.fract());
    }
    verdicts(&text, None).remove(0)
}

#[test]
fn a_speed_that_falls_just_as_the_frames_grow_longer_is_no_slow_motion() {
    let is_in_the_spell = |frame: usize| (200..320).contains(&frame);
    let said = |longer: f64, slower: f64| {
        of_loop_steps(|frame| match (about_16_ms(frame), is_in_the_spell(frame)) {
            (millis, true) => (longer * millis, slower * millis),
            (millis, false) => (millis, millis),
        })
    };
    assert!(said(1.0, 0.7).starts_with(RIGHT) && said(1.0, 0.7).contains("slow motion"));
    assert!(said(1.35, 1.35).starts_with(RIGHT), "{}", said(1.35, 1.35));
    assert!(said(1.35, 1.0).contains("follows the frame rate"), "{}", said(1.35, 1.0));
}

#[test]
fn a_short_hit_stop_is_a_standstill_and_no_slow_motion() {
    let said = of_loop_steps(|it| (about_16_ms(it), f64::from(it % 100 < 95) * about_16_ms(it)));
    let is_a_standstill = said.contains("stands still") && !said.contains("slow motion");
    assert!(said.starts_with(RIGHT) && is_a_standstill, "{said}");
}

#[test]
fn a_low_cap_shows_in_a_few_loading_frames() {
    let passed_ms = |frame: usize| match frame {
        1 => 437.0,
        2 => 114.0,
        3 => 60.0,
        _ => about_16_ms(frame),
    };
    let said = of_loop_steps(|frame| (passed_ms(frame), passed_ms(frame).min(33.0)));
    assert!(said.contains("caps each frame's time at 33 ms"), "{said}");
}

#[test]
fn a_smoothed_clock_has_its_true_tick_rate() {
    let machine = Machine::showing(Wobble, &mut Rng::with_seed(1));
    let machine = Machine {
        tick_ms: 20.0,
        frame_ms: 16.0,
        jitter: 0.01,
        hitches: Hitches::Every(30),
        ..machine
    };
    for style in [Smoothed(4), Smoothed(10), Filtered(0.25)] {
        let text = log("now_ms,ticks,alpha", style, None, machine, 1);
        let passes = [48, 50, 52].map(|rate| verdicts(&text, Some(rate))[0].starts_with(RIGHT));
        assert_eq!(passes, [false, true, false], "{style:?}");
    }
}

#[test]
fn a_loop_that_is_given_the_time_of_a_pause_is_told_if_it_makes_it_up() {
    for seed in 0..SEEDS / 20 {
        let machine = Machine::showing(FastForward, &mut Rng::with_seed(seed));
        let machine = Machine { stall_ms: 0.0, pause_ms: 3000.0, sees_the_pause: true, ..machine };
        for (fault, words) in [
            (Some(FastForward), "repays a pause in fast-forward"),
            (Some(NoLimit), "no limit on catching up"),
            (None, RIGHT),
        ] {
            let said = of_loop(Port, fault, machine, seed);
            assert!(said.contains(words), "seed {seed}: {machine:?}\n{said}");
        }
    }
}

#[test]
fn a_clock_that_steps_about_once_a_frame_is_coarse_but_a_displays_refreshes_are_not() {
    for fps in [30.0, 45.0, 50.0, 59.94, 60.0] {
        for (step_ms, is_coarse) in [(15.625, true), (15.6001, true), (1000.0 / 144.0, false)] {
            let read_ms =
                |frame: usize| ((frame as f64 * 1000.0 / fps / step_ms).floor() * step_ms).floor();
            let passed_ms = |frame: usize| read_ms(frame + 1) - read_ms(frame);
            let said = of_loop_steps(|frame| (passed_ms(frame), passed_ms(frame)));
            let words = if is_coarse { "reads a coarse clock" } else { RIGHT };
            assert!(said.contains(words), "{fps} fps, {step_ms} ms: {said}");
        }
    }
}

#[test]
fn whole_ticks_are_named_when_each_moves_by_a_few_whole_pixels() {
    for (frame_ms, pixels) in [(1, 3), (7, 2), (7, 3), (13, 3), (16, 4), (16, 10)] {
        let row = |now_ms: usize| format!("{now_ms},{}\n", now_ms / 20 * pixels);
        let rows: String = (0..4000).step_by(frame_ms).map(row).collect();
        let said = verdicts(&format!("now_ms,x\n{rows}"), None).remove(0);
        assert!(said.contains("moves only by whole"), "{pixels}: {said}");
    }
}

#[test]
fn a_clamp_is_no_repair_for_a_loop_that_judders() {
    let mut no_verdicts = 0;
    for seed in 0..SEEDS / 10 {
        let rng = &mut Rng::with_seed(seed);
        let fault = pick(rng, &[Slip, ValueBeforeTicks, IfForWhile]);
        let machine = Machine { jitter: 0.2, ..Machine::showing(fault, rng) };
        let clamp = |row: &str| {
            let mut cells: Vec<String> = row.split(',').map(String::from).collect();
            cells[2] =
                cells[2].parse::<f64>().map_or("alpha".into(), |it| it.clamp(0.0, 1.0).to_string());
            cells.join(",") + "\n"
        };
        let text = log("now_ms,ticks,alpha", Clamped(250.0), Some(fault), machine, seed);
        let said = verdicts(&text.lines().map(clamp).collect::<String>(), None).remove(0);
        no_verdicts += u64::from(said.starts_with(NO_VERDICT));
        assert!(
            !said.starts_with(RIGHT) && !said.contains("has no clamp"),
            "seed {seed}: {fault:?} {machine:?}\n{said}"
        );
    }
    assert!(no_verdicts < 3, "{no_verdicts}");
}

#[test]
fn judder_shows_in_the_positions_alone_and_gets_no_wrong_cause() {
    let causes = [
        (Reversed, "going backwards"),
        (NoInterpolation, "whole ticks"),
        (PreviousKeptOnceAFrame, "find the cause"),
        (Wobble, "find the cause"),
    ];
    let mut unnamed = 0;
    for seed in 0..SEEDS / 5 {
        let rng = &mut Rng::with_seed(seed);
        let (fault, cause) = causes[seed as usize % causes.len()];
        let tick_ms = pick(rng, &[16.0, 1000.0 / 60.0, 20.0, 25.0]);
        let machine =
            Machine { tick_ms, frame_ms: 5.0 + 7.0 * rng.f64(), ..Machine::showing(fault, rng) };
        let said = of_motion(Clamped(250.0), Some(fault), machine, seed);
        unnamed += u64::from(!said.contains(cause));
        let is_fair = said.contains(cause) || said.contains("find the cause");
        assert!(said.starts_with(UNEVEN) && is_fair, "seed {seed}: {fault:?} {machine:?}\n{said}");
    }
    assert!(unnamed < SEEDS / 50, "{unnamed}");
}

#[test]
fn the_verdict_holds_at_ten_thousand_frames_a_second_on_a_clock_in_whole_milliseconds() {
    let machine = Machine::showing(Slip, &mut Rng::with_seed(1));
    let machine = Machine { frame_ms: 0.1, has_whole_clock: true, pause_ms: 0.0, ..machine };
    for (fault, words) in [(None, RIGHT), (Some(Slip), "by 5 ms"), (Some(StaleValue), "only when")]
    {
        let said = of_loop(Port, fault, machine, 1);
        assert!(said.contains(words), "{said}");
    }
}

#[test]
fn a_right_loop_with_a_wrong_blend_gets_both_verdicts() {
    let machine = Machine::showing(Wobble, &mut Rng::with_seed(1));
    let text = log("now_ms,ticks,alpha,x", Port, Some(PreviousKeptOnceAFrame), machine, 1);
    let [on_loop, on_motion] = verdicts(&text, None).try_into().unwrap();
    assert!(on_loop.starts_with(RIGHT) && on_motion.starts_with(UNEVEN));
}

#[test]
fn another_rate_than_the_users_is_no_pass() {
    let machine = Machine { tick_ms: 16.0, ..Machine::showing(Wobble, &mut Rng::with_seed(1)) };
    let text = log("now_ms,ticks,alpha", Port, None, machine, 1);
    assert!(verdicts(&text, Some(60))[0].starts_with("Your loop runs at 62.5 ticks a second"));
    assert!(verdicts(&text, Some(62))[0].starts_with(RIGHT));
}

#[test]
fn a_few_leaps_get_no_verdict_and_many_are_judder_and_either_way_their_lines_are_given() {
    let said = |leaps: &[usize]| {
        of_loop_steps(|it| {
            (about_16_ms(it), about_16_ms(it) + 9.0 * f64::from(leaps.contains(&it)))
        })
    };
    // The heading is line 1, and frame 0 is line 2.
    let few = said(&[10, 300, 330, 360]);
    assert!(few.starts_with(NO_VERDICT) && few.contains("302, 332 and 362"), "{few}");
    let many = said(&[10, 300, 320, 340, 360, 380, 400]);
    assert!(many.starts_with("Your loop moves unevenly") && many.contains("302, 322"), "{many}");
}

#[test]
fn what_stands_still_or_moves_by_coarse_steps_gets_no_verdict() {
    let paths: [fn(f64) -> f64; 2] = [|ms| (ms / 30.0).round(), |_| 5.0];
    for path in paths {
        let rows: String =
            (0..600).map(|it| format!("{},{:.3}\n", 16 * it, path(16.0 * f64::from(it)))).collect();
        assert!(verdicts(&format!("now_ms,x\n{rows}"), None)[0].starts_with(NO_VERDICT));
    }
}

#[test]
fn no_log_however_odd_makes_it_panic_or_print_a_number_that_is_none() {
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let times_ms = [(); 3].map(|_| pick(rng, &[0.0, 1.0, 16.0, 16.0, 40.0, 300.0, 2000.0]));
        let values = [(); 3].map(|_| pick(rng, &[0.0, 0.0, 0.3, 1.0, -2.0, 1e9]));
        let (most_ticks, mut now_ms) = (rng.u32(..4), 0.0);
        let mut text = String::from("now_ms,ticks,alpha,x\n");
        for _ in 0..pick(rng, &[1, 2, 3, 5, 30, 200]) {
            now_ms += pick(rng, &times_ms);
            let (ticks, value) = (rng.u32(..=most_ticks), pick(rng, &values));
            text += &format!("{now_ms},{ticks},{value},{value}\n");
        }
        let Ok(capture) = Capture::read("log", text.as_bytes(), None) else { continue };
        LoggedMotion::of(&capture).unwrap();
        for Judgement { figures, verdict, .. } in judge(&capture, Some(50)).unwrap() {
            let said = figures + &verdict;
            let is_odd =
                said.contains("NaN") || said.contains("inf") || said.contains("000000000000");
            assert!(!is_odd, "seed {seed}: {said}");
        }
    }
}

#[test]
fn many_jerks_in_steps_of_a_few_digits_are_not_called_seldom() {
    let row = |frame: usize| {
        let played = |frame: usize| 10 * frame + 6 * (frame / 7);
        let ticks = played(frame + 1) / 100 - played(frame) / 100;
        format!("{},{ticks},0.{:02}\n", 16 * frame, played(frame + 1) % 100)
    };
    let rows: String = (0..300).map(row).collect();
    let said = verdicts(&format!("now_ms,ticks,alpha\n{rows}"), None).remove(0);
    assert!(said.starts_with(NO_VERDICT) && said.contains("more decimals"), "{said}");
}
