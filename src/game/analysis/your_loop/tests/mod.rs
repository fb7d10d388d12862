//! The verdicts on made-up loops, right and wrong.

mod program;

use super::*;
use fastrand::Rng;
use program::{Effect, Fault, Fault::*, Hitches, Machine, STYLES, Style, Style::*, log, pick};

const RIGHT: &str = "Your loop is right";
const EVEN: &str = "Your motion is even";
const UNEVEN: &str = "Your motion is uneven";
const NO_VERDICT: &str = "There is no verdict";
const SEEDS: u64 = 850;

fn verdicts(log: &str, tick_rate: Option<i64>) -> Vec<String> {
    let capture = Capture::read("log", log.as_bytes(), None).unwrap();
    reports(&capture, tick_rate).unwrap().into_iter().map(|report| report.verdict).collect()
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
            // On `x`, slow motion is a change of speed, which need not get a verdict.
            let needs_one = right == RIGHT || !matches!(machine.effect, Effect::SlowMotion(_));
            no_verdicts += u64::from(needs_one && said.starts_with(NO_VERDICT));
            let is_fair = said.starts_with(right) || said.starts_with(NO_VERDICT);
            assert!(is_fair, "seed {seed}: {style:?} on {machine:?}\n{said}");
        }
        assert!(no_verdicts < SEEDS / 20, "{no_verdicts}");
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
        let repaired = of_loop(style, None, Machine { tick_ms, ..machine }, seed);
        let is_named = faulty.lines().next().unwrap().contains(name);
        assert!(is_named, "seed {seed}: {fault:?} {style:?} on {machine:?}\n{faulty}");
        assert!(repaired.starts_with(RIGHT), "seed {seed}: {machine:?}\n{repaired}");
    }
}

#[test]
fn no_loop_that_loses_time_or_judders_passes_whatever_the_game_does_to_its_speed() {
    let faults = [Slip, Reversed, NoInterpolation, TickAFrame, FixedStep, CappedTime, CoarseClock];
    // The last three lose time in only a few hitches, which the calm frames cannot show.
    for seed in (0..SEEDS / 2).chain([880, 1390, 3057]) {
        let rng = &mut Rng::with_seed(seed);
        let fault = faults[seed as usize % faults.len()];
        let effect = pick(rng, &[Effect::Nothing, Effect::SlowMotion(0.5), Effect::HitStop(200.0)]);
        let machine = Machine { effect, ..Machine::showing(fault, rng) };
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
    assert!(said.starts_with(UNEVEN) && said.contains("at most"), "{said}");
}

#[test]
fn hitches_that_are_dropped_too_often_count_in_the_figure_that_is_given() {
    let said = of_steps(|frame| if frame % 10 == 5 { (200.0, 50.0) } else { (13.0, 13.0) });
    // One frame in ten is 150 ms short.
    assert!(said.starts_with(&format!("{UNEVEN} by 47.")), "{said}");
}

#[test]
fn a_picture_that_freezes_and_then_leaps_is_no_hit_stop() {
    let said = |leap_ms: f64| {
        of_steps(|frame| match frame % 50 {
            20..25 => (16.0, 0.0),
            25 => (16.0, 16.0 + leap_ms),
            _ => (16.0, 16.0),
        })
    };
    assert!(said(0.0).starts_with(EVEN) && said(0.0).contains("stands still"), "{}", said(0.0));
    assert!(said(80.0).starts_with(UNEVEN), "{}", said(80.0));
}

#[test]
fn a_speed_that_grows_or_falls_gets_no_cause_even_with_whole_ticks() {
    for growth in [-0.001, 0.002, 0.01] {
        let speed = |frame: usize| 1.0 + growth * frame as f64;
        let smooth = of_steps(|frame| (16.0, 16.0 * speed(frame)));
        assert!(!smooth.starts_with(UNEVEN), "{smooth}");
        let ticked = of_steps(|frame| (16.0, f64::from(frame % 5 != 0) * 20.0 * speed(frame)));
        assert!(ticked.starts_with(NO_VERDICT), "{ticked}");
    }
}

#[test]
fn whole_ticks_are_named_when_each_moves_by_a_few_whole_pixels() {
    for (frame_ms, pixels) in [(1, 3), (7, 2), (7, 3), (13, 3), (16, 4), (16, 10)] {
        let row = |now_ms: usize| format!("{now_ms},{}\n", now_ms / 20 * pixels);
        let rows: String = (0..4000).step_by(frame_ms).map(row).collect();
        let said = verdicts(&format!("now_ms,x\n{rows}"), None).remove(0);
        assert!(said.contains("50 ticks a second, it moves only by whole"), "{pixels}: {said}");
    }
}

#[test]
fn a_clamp_is_no_repair_for_a_loop_that_judders() {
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
        let is_faulty = said.starts_with("Your loop") && !said.starts_with(RIGHT);
        assert!(
            is_faulty && !said.contains("has no clamp"),
            "seed {seed}: {fault:?} {machine:?}\n{said}"
        );
    }
}

#[test]
fn judder_shows_in_the_positions_alone_and_gets_no_wrong_cause() {
    let causes = [
        (Slip, "slip"),
        (NoInterpolation, "whole ticks"),
        (PreviousKeptOnceAFrame, "does not show why"),
        (Wobble, "does not show why"),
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
        let is_fair = said.contains(cause) || said.contains("does not show why");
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
fn an_unknown_fault_gets_its_three_worst_lines() {
    let row = |frame: usize| {
        let leap = [(100, 9.0), (200, 30.0), (250, 20.0), (300, 25.0)]
            .map(|(at, by)| f64::from(frame >= at) * by);
        let played = (10.0 * frame as f64 + leap.iter().sum::<f64>()) / 20.0;
        (10 * frame, played)
    };
    let text: String = (1..400)
        .map(|it| {
            format!(
                "{},{},{}\n",
                row(it).0,
                row(it).1.floor() - row(it - 1).1.floor(),
                row(it).1.fract()
            )
        })
        .collect();
    let said = verdicts(&format!("now_ms,ticks,alpha\n{text}"), None).remove(0);
    let lines: Vec<&str> = said.split("At line ").skip(1).map(|it| &it[..3]).collect();
    assert!(
        said.starts_with("Your loop moves unevenly") && lines == ["201", "301", "251"],
        "{said}"
    );
}

#[test]
fn what_does_not_keep_its_speed_or_moves_by_coarse_steps_gets_no_verdict() {
    let paths: [fn(f64) -> f64; 3] =
        [|ms| (ms / 300.0).sin() * 99.0, |ms| (ms / 30.0).round(), |_| 5.0];
    for path in paths {
        let rows: String =
            (0..600).map(|it| format!("{},{:.3}\n", 16 * it, path(16.0 * f64::from(it)))).collect();
        assert!(verdicts(&format!("now_ms,x\n{rows}"), None)[0].starts_with(NO_VERDICT));
    }
}
