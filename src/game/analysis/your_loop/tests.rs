//! Logs of made-up loops, right and wrong, on made-up machines.

use super::*;
use fastrand::Rng;
use std::fmt::Write;

const RIGHT: &str = "Your loop is right";
const NO_VERDICT: &str = "There is no verdict";
const SEEDS: u64 = 850;

/// Each fault is one line of `Program::frame`, and its repair is that line's other branch.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Fault {
    Slip,
    ClampedSlip,
    TooSlow,
    Reversed,
    WholeNumbers,
    NoInterpolation,
    ATickEarly,
    Unclamped,
    FastForward,
    NoLimit,
    TickAFrame,
    IfForWhile,
    DroppedRemainder,
    ValueBeforeTicks,
    StaleValue,
    SecondClock,
    /// No known fault: the value wavers at random.
    Wobble,
    /// In the picture only: the blend starts from the last frame's state.
    PreviousKeptOnceAFrame,
}
use Fault::*;

/// The ways in which right loops differ.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Style {
    /// Adds this many milliseconds a frame at most.
    Clamped(f64),
    /// Runs five ticks at most, and drops a backlog, as `docs/repaired_loop.c` does.
    Port,
    StallAsOneTick,
    /// Takes the mean of its last four frame times, or whole refreshes.
    Smoothed,
    Snapped,
}
use Style::*;
const STYLES: [Style; 7] =
    [Clamped(50.0), Clamped(100.0), Clamped(250.0), Port, StallAsOneTick, Smoothed, Snapped];

#[derive(Clone, Copy, Debug)]
struct Machine {
    tick_ms: f64,
    frame_ms: f64,
    /// Each frame's length varies by up to this share.
    jitter: f64,
    /// One long frame after a third of the log, and a pause after two thirds.
    stall_ms: f64,
    pause_ms: f64,
    start_ms: f64,
    has_whole_clock: bool,
    decimals: usize,
    /// The time is logged up to this much later than the loop read it.
    logs_late_ms: f64,
}

fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Machine {
    fn any(rng: &mut Rng) -> Self {
        let any_rate = 10.0 * 25_f64.powf(rng.f64());
        let tick_rate = pick(rng, &[any_rate, any_rate, 20.0, 30.0, 50.0, 60.0, 64.0, 200.0]);
        let any_fps = 25.0 * 40_f64.powf(rng.f64());
        let fps = pick(rng, &[any_fps, any_fps, tick_rate.max(30.0), 30.0, 59.94, 60.0, 144.0]);
        Self {
            tick_ms: 1000.0 / tick_rate,
            frame_ms: 1000.0 / fps,
            jitter: pick(rng, &[0.0, 0.01, 0.1, 0.2, 0.5]),
            stall_ms: pick(rng, &[0.0, 0.0, 60.0, 120.0, 240.0, 400.0, 2000.0, 30_000.0]),
            pause_ms: pick(rng, &[0.0, 0.0, 600.0, 3000.0]),
            start_ms: pick(rng, &[0.0, -37.0, 86_400_000.0, 1.79e12]),
            has_whole_clock: rng.bool(),
            decimals: pick(rng, &[2, 4, 6]),
            logs_late_ms: pick(rng, &[0.0, 0.0, 0.05, 0.3]),
        }
    }

    /// A machine on which `fault` shows.
    fn showing(fault: Fault, rng: &mut Rng) -> Self {
        let tick_ms = 1000.0 / (15.0 + 55.0 * rng.f64());
        let frame_ms = match fault {
            IfForWhile => tick_ms * (1.2 + rng.f64()),
            _ => 5.0 + (0.8 * tick_ms - 5.0) * rng.f64(),
        };
        let stall_ms = match fault {
            FastForward | NoLimit => pick(rng, &[1500.0, 4000.0]),
            Unclamped => 7.5 * tick_ms,
            _ => pick(rng, &[0.0, 2000.0]),
        };
        let jitter = if fault == TickAFrame { 0.3 } else { pick(rng, &[0.02, 0.1, 0.2]) };
        Self { tick_ms, frame_ms, jitter, stall_ms, ..Self::any(rng) }
    }
}

struct Program {
    style: Style,
    fault: Option<Fault>,
    machine: Machine,
    accumulator: f64,
    recent_ms: [f64; 4],
    value: f64,
}

impl Program {
    /// Returns the ticks that it ran.
    fn frame(&mut self, passed_ms: f64, rng: &mut Rng) -> f64 {
        let (has, Machine { tick_ms, frame_ms, .. }) =
            (|fault| self.fault == Some(fault), self.machine);
        self.recent_ms.rotate_left(1);
        self.recent_ms[3] = passed_ms.min(250.0);
        self.accumulator += match self.style {
            _ if has(FastForward) || has(NoLimit) || has(Unclamped) => passed_ms,
            Clamped(most_ms) => passed_ms.min(most_ms),
            Port if self.accumulator + passed_ms > 250.0 + tick_ms => {
                5.5 * tick_ms - self.accumulator
            }
            StallAsOneTick if passed_ms > 250.0 => tick_ms,
            Smoothed => self.recent_ms.iter().sum::<f64>() / 4.0,
            Snapped => (passed_ms.min(250.0) / frame_ms).round().max(1.0) * frame_ms,
            _ => passed_ms,
        };
        let before = self.accumulator / tick_ms + 1e-9;
        let ticks = match self.style {
            _ if has(TickAFrame) => 1.0,
            _ if has(IfForWhile) => before.floor().min(1.0),
            _ if has(FastForward) || has(Unclamped) => before.floor().min(5.0),
            Port if !has(NoLimit) => before.floor().min(5.0),
            _ => before.floor(),
        };
        let drops = has(DroppedRemainder) && ticks > 0.0;
        self.accumulator = if drops { 0.0 } else { self.accumulator - ticks * tick_ms };

        let right = (self.accumulator / tick_ms).clamp(0.0, 1.0);
        self.value = match self.fault {
            Some(Slip) => 1.0 - (1.0 - right) * tick_ms / 5.0,
            Some(ClampedSlip) => (3.0 * right - 2.0).max(0.0),
            Some(TooSlow) => right / 2.0,
            Some(Reversed) => 1.0 - right,
            Some(WholeNumbers) => right.floor(),
            Some(NoInterpolation | TickAFrame) => 1.0,
            Some(ATickEarly) => right - 1.0,
            Some(Unclamped | IfForWhile) => self.accumulator / tick_ms,
            Some(ValueBeforeTicks) => before,
            Some(StaleValue) if ticks == 0.0 => self.value,
            Some(SecondClock) => (right + 1.5 / tick_ms).fract(),
            Some(Wobble) => (right + 0.7 * (rng.f64() - 0.5)).clamp(0.0, 1.0),
            _ => right,
        };
        ticks
    }
}

/// Eight seconds of rows with this heading. `x` bounces, or wraps round, every second or two.
fn log(heading: &str, style: Style, fault: Option<Fault>, machine: Machine, seed: u64) -> String {
    let Machine { tick_ms, frame_ms, decimals, .. } = machine;
    let rng = &mut Rng::with_seed(seed);
    let mut program = Program {
        style,
        fault,
        machine,
        accumulator: tick_ms * rng.f64(),
        recent_ms: [frame_ms; 4],
        value: 0.0,
    };
    let (crossing_ms, wraps) = (1000.0 + 1000.0 * rng.f64(), rng.bool());
    let (mut text, frames) = (format!("{heading}\n"), (8000.0 / frame_ms) as usize);
    let (mut time, mut clock, mut played_ms, mut x) = (0.0, 0.0, 0.0, 0.0);
    for frame in 0..frames + (machine.pause_ms / frame_ms) as usize {
        // Under vsync the frames keep to the refreshes, and only the time that is read wavers.
        let waver_ms = frame_ms * machine.jitter * (2.0 * rng.f64() - 1.0);
        time += frame_ms
            + f64::from(style != Snapped) * waver_ms
            + f64::from(frame == frames / 3) * machine.stall_ms;
        let read = time + f64::from(style == Snapped) * waver_ms / 4.0;
        let read = if machine.has_whole_clock { read.floor() } else { read };
        let passed_ms = read - std::mem::replace(&mut clock, read);
        let is_paused = frame
            .checked_sub(2 * frames / 3)
            .is_some_and(|it| (it as f64) * frame_ms < machine.pause_ms);
        let ticks = if is_paused { 0.0 } else { program.frame(passed_ms, rng) };
        if !is_paused {
            played_ms += ticks * tick_ms;
            let blended = if fault == Some(PreviousKeptOnceAFrame) { ticks } else { 1.0 };
            let at = (played_ms + blended * (program.value - 1.0) * tick_ms) / crossing_ms + 10.0;
            x = 640.0 * if wraps { at.fract() } else { (at % 2.0 - 1.0).abs() };
        }
        let late_ms = machine.logs_late_ms * rng.f64() * f64::from(frame_ms > 4.0);
        let (now, value) = (machine.start_ms + read + late_ms, program.value);
        match heading {
            "now_ms,x" => writeln!(text, "{now:.3},{x:.decimals$}"),
            _ => writeln!(text, "{now:.3},{ticks},{value:.decimals$},{x:.decimals$}"),
        }
        .unwrap();
    }
    text
}

fn verdicts(log: &str, tick_rate: Option<i64>) -> Vec<String> {
    let capture = Capture::read("log", log.as_bytes(), None).unwrap();
    reports(&capture, tick_rate).unwrap().into_iter().map(|report| report.verdict).collect()
}

fn of_loop(style: Style, fault: Option<Fault>, machine: Machine, seed: u64) -> String {
    verdicts(&log("now_ms,ticks,alpha,other", style, fault, machine, seed), None).remove(0)
}

fn of_motion(style: Style, fault: Option<Fault>, machine: Machine, seed: u64) -> String {
    verdicts(&log("now_ms,x", style, fault, machine, seed), None).remove(0)
}

/// A right loop on a machine on which it can keep up.
fn any_right_loop(seed: u64) -> (Style, Machine) {
    let rng = &mut Rng::with_seed(seed);
    let (style, machine) = (pick(rng, &STYLES), Machine::any(rng));
    let longest_ms = machine.frame_ms * (1.0 + machine.jitter);
    let keeps_up = longest_ms < f64::min(50.0, 4.0 * machine.tick_ms);
    (if keeps_up { style } else { Clamped(250.0) }, machine)
}

#[test]
fn a_right_loop_is_never_called_wrong_and_seldom_gets_no_verdict() {
    for (judge, right) in
        [(of_loop as fn(_, _, _, _) -> _, RIGHT), (of_motion, "Your motion is even")]
    {
        let mut no_verdicts = 0;
        for seed in 0..SEEDS {
            let (style, machine) = any_right_loop(seed);
            let said = judge(style, None, machine, seed);
            no_verdicts += u64::from(said.starts_with(NO_VERDICT));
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
        (Reversed, "moves backwards"),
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
        (Wobble, "moves unevenly"),
    ];
    for seed in 0..SEEDS {
        let rng = &mut Rng::with_seed(seed);
        let (fault, name) = names[seed as usize % names.len()];
        let (style, machine) = (pick(rng, &[Clamped(250.0), Port]), Machine::showing(fault, rng));
        let [faulty, repaired] = [Some(fault), None].map(|it| of_loop(style, it, machine, seed));
        let is_named = faulty.lines().next().unwrap().contains(name);
        assert!(is_named, "seed {seed}: {fault:?} {style:?} on {machine:?}\n{faulty}");
        assert!(repaired.starts_with(RIGHT), "seed {seed}: {machine:?}\n{repaired}");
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
        let text = log("now_ms,ticks,alpha,other", Clamped(250.0), Some(fault), machine, seed);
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
        assert!(
            said.starts_with("Your motion is uneven") && is_fair,
            "seed {seed}: {fault:?} {machine:?}\n{said}"
        );
    }
    assert!(unnamed < SEEDS / 50, "{unnamed}");
}

#[test]
fn the_verdict_holds_at_ten_thousand_frames_a_second_on_a_clock_in_whole_milliseconds() {
    let machine = Machine::showing(Slip, &mut Rng::with_seed(1));
    let machine = Machine { frame_ms: 0.1, has_whole_clock: true, ..machine };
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
    assert!(on_loop.starts_with(RIGHT) && on_motion.starts_with("Your motion is uneven"));
}

#[test]
fn another_rate_than_the_users_is_no_pass() {
    let machine = Machine { tick_ms: 16.0, ..Machine::showing(Wobble, &mut Rng::with_seed(1)) };
    let text = log("now_ms,ticks,alpha,other", Port, None, machine, 1);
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
