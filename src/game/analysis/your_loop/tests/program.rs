//! Made-up loops, right and wrong, on made-up machines, and the logs that they write.

use super::mover::{MOVERS, Mover};
use fastrand::Rng;
use std::fmt::Write;

/// Each fault is one line of `Program::frame`, and its repair is that line's other branch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fault {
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
    /// Adds a usual frame's time: always, or at most.
    FixedStep,
    CappedTime,
    /// The port, on frames that need more than five ticks.
    CannotKeepUp,
    /// Reads a clock that moves 64 times a second.
    CoarseClock,
    /// No known fault: the value wavers at random.
    Wobble,
    /// In the picture only: the blend starts from the last frame's state.
    PreviousKeptOnceAFrame,
}
use Fault::*;

/// The ways in which right loops differ.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Style {
    /// Adds this many milliseconds a frame at most.
    Clamped(f64),
    /// Runs five ticks at most, and drops a backlog, as `docs/repaired_loop.c` does.
    Port,
    StallAsOneTick,
    /// Takes the mean of this many frame times.
    Smoothed(usize),
    /// Moves its step this share of the way to each frame's time.
    Filtered(f64),
    /// Takes whole refreshes.
    Snapped,
    /// Takes the time of the frame before.
    AFrameLate,
}
use Style::*;

pub const STYLES: [Style; 10] = [
    Clamped(50.0),
    Clamped(100.0),
    Clamped(250.0),
    Port,
    StallAsOneTick,
    Smoothed(4),
    Smoothed(10),
    Filtered(0.25),
    Snapped,
    AFrameLate,
];

/// Which frames take two or three times as long.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hitches {
    Never,
    Share(f64),
    Every(usize),
}

/// What the game does to its own time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effect {
    Nothing,
    /// This speed, for a second and a half.
    SlowMotion(f64),
    /// A stop of this many milliseconds, every second and a half.
    HitStop(f64),
}

#[derive(Clone, Copy, Debug)]
pub struct Machine {
    pub tick_ms: f64,
    pub frame_ms: f64,
    /// Each frame's length varies by up to this share.
    pub jitter: f64,
    pub hitches: Hitches,
    pub effect: Effect,
    /// One long frame after a third of the log, and a pause after two thirds.
    pub stall_ms: f64,
    pub pause_ms: f64,
    /// Whether the first frame after the pause is given all of the pause's time.
    pub sees_the_pause: bool,
    pub mover: Mover,
    pub start_ms: f64,
    pub has_whole_clock: bool,
    pub decimals: usize,
    /// The time is logged up to this much later than the loop read it.
    pub logs_late_ms: f64,
}

pub fn pick<T: Copy>(rng: &mut Rng, choices: &[T]) -> T {
    choices[rng.usize(..choices.len())]
}

impl Machine {
    pub fn any(rng: &mut Rng) -> Self {
        use {Effect::*, Hitches::*};
        let any_rate = 10.0 * 25_f64.powf(rng.f64());
        let tick_rate = pick(rng, &[any_rate, any_rate, 20.0, 30.0, 50.0, 60.0, 64.0, 200.0]);
        let any_fps = 25.0 * 40_f64.powf(rng.f64());
        let fps = pick(rng, &[any_fps, any_fps, tick_rate.max(30.0), 30.0, 59.94, 60.0, 144.0]);
        let stop_ms = f64::max(120.0, 3000.0 / tick_rate.min(fps));
        Self {
            tick_ms: 1000.0 / tick_rate,
            frame_ms: 1000.0 / fps,
            jitter: pick(rng, &[0.0, 0.01, 0.1, 0.2, 0.5]),
            hitches: pick(rng, &[Never, Never, Share(0.01), Share(0.1), Share(0.3), Every(20)]),
            effect: pick(rng, &[Nothing, Nothing, Nothing, SlowMotion(0.25), HitStop(stop_ms)]),
            stall_ms: pick(rng, &[0.0, 0.0, 60.0, 120.0, 240.0, 400.0, 2000.0, 30_000.0]),
            pause_ms: pick(rng, &[0.0, 0.0, 600.0, 3000.0]),
            start_ms: pick(rng, &[0.0, -37.0, 86_400_000.0, 1.79e12]),
            has_whole_clock: rng.bool(),
            decimals: pick(rng, &[2, 4, 6]),
            logs_late_ms: pick(rng, &[0.0, 0.0, 0.05, 0.3]),
            sees_the_pause: rng.bool(),
            mover: pick(rng, &MOVERS),
        }
    }

    /// A machine on which `fault` shows.
    pub fn showing(fault: Fault, rng: &mut Rng) -> Self {
        use Hitches::*;
        // Frames that need more than five ticks must still be too short to be stalls.
        let lowest_rate = if fault == CannotKeepUp { 50.0 } else { 15.0 };
        let tick_ms = 1000.0 / (lowest_rate + 55.0 * rng.f64());
        let frame_ms = match fault {
            IfForWhile => tick_ms * (1.2 + rng.f64()),
            CannotKeepUp => tick_ms * (7.0 + 2.0 * rng.f64()),
            FixedStep | CappedTime => 10.0 + 15.0 * rng.f64(),
            CoarseClock => 3.0 + 10.0 * rng.f64(),
            _ => 5.0 + (0.8 * tick_ms - 5.0) * rng.f64(),
        };
        let stall_ms = match fault {
            FastForward | NoLimit => pick(rng, &[1500.0, 4000.0]),
            Unclamped => 7.5 * tick_ms,
            _ => pick(rng, &[0.0, 2000.0]),
        };
        let hitches = match fault {
            FixedStep | CappedTime => pick(rng, &[Share(0.03), Share(0.3), Every(20)]),
            CannotKeepUp => Never,
            _ => pick(rng, &[Never, Share(0.01), Share(0.1)]),
        };
        let jitter = if fault == TickAFrame { 0.3 } else { pick(rng, &[0.02, 0.1, 0.2]) };
        let effect = Effect::Nothing;
        Self { tick_ms, frame_ms, jitter, hitches, effect, stall_ms, ..Self::any(rng) }
    }

    /// How many usual frames this one takes.
    fn length_of(&self, frame: usize, rng: &mut Rng) -> f64 {
        let is_a_hitch = match self.hitches {
            Hitches::Never => false,
            Hitches::Share(share) => rng.f64() < share,
            Hitches::Every(frames) => frame.is_multiple_of(frames),
        };
        if is_a_hitch { pick(rng, &[2.0, 2.0, 2.0, 3.0]) } else { 1.0 }
    }

    /// The game's speed, at this time into the log.
    fn speed_at(&self, millis: f64) -> f64 {
        match self.effect {
            Effect::SlowMotion(speed) if (700.0..2200.0).contains(&millis) => speed,
            Effect::HitStop(stop_ms) if millis % 1500.0 > 1500.0 - stop_ms => 0.0,
            _ => 1.0,
        }
    }
}

struct Program {
    style: Style,
    fault: Option<Fault>,
    machine: Machine,
    accumulator: f64,
    /// The latest frame times, newest first, and the latest that a filter gave.
    recent_ms: [f64; 10],
    filtered_ms: f64,
    value: f64,
}

impl Program {
    fn has(&self, fault: Fault) -> bool {
        self.fault == Some(fault)
    }

    /// The time that the loop takes a frame to have lasted.
    fn delta_ms(&mut self, passed_ms: f64) -> f64 {
        let Machine { tick_ms, frame_ms, .. } = self.machine;
        self.recent_ms.rotate_right(1);
        self.recent_ms[0] = passed_ms.min(250.0);
        match self.style {
            _ if self.has(FastForward) || self.has(NoLimit) || self.has(Unclamped) => passed_ms,
            _ if self.has(FixedStep) => frame_ms,
            _ if self.has(CappedTime) => passed_ms.min(frame_ms),
            Clamped(most_ms) => passed_ms.min(most_ms),
            Port if self.accumulator + passed_ms > 250.0 + tick_ms => {
                (5.5 * tick_ms).max(if self.has(CannotKeepUp) { 6.0 * tick_ms } else { 0.0 })
                    - self.accumulator
            }
            StallAsOneTick if passed_ms > 250.0 => tick_ms,
            Port | StallAsOneTick => passed_ms,
            Smoothed(frames) => self.recent_ms[..frames].iter().sum::<f64>() / frames as f64,
            Filtered(share) => {
                self.filtered_ms += share * (self.recent_ms[0] - self.filtered_ms);
                self.filtered_ms
            }
            Snapped => (self.recent_ms[0] / frame_ms).round().max(1.0) * frame_ms,
            AFrameLate => self.recent_ms[1],
        }
    }

    /// Returns the ticks that it ran.
    fn frame(&mut self, passed_ms: f64, speed: f64, rng: &mut Rng) -> f64 {
        let tick_ms = self.machine.tick_ms;
        self.accumulator += speed * self.delta_ms(passed_ms);
        let before = self.accumulator / tick_ms + 1e-9;
        let ticks = match (self.fault, self.style) {
            (Some(TickAFrame), _) => 1.0,
            (Some(IfForWhile), _) => before.floor().min(1.0),
            (Some(NoLimit), _) => before.floor(),
            (Some(FastForward | Unclamped | CannotKeepUp), _) | (_, Port) => {
                before.floor().min(5.0)
            }
            _ => before.floor(),
        };
        let drops = self.has(DroppedRemainder) && ticks > 0.0;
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

/// Eight seconds of frames with this heading. `x` crosses the screen every second or two.
pub fn log(
    heading: &str,
    style: Style,
    fault: Option<Fault>,
    machine: Machine,
    seed: u64,
) -> String {
    let Machine { tick_ms, frame_ms, decimals, .. } = machine;
    let rng = &mut Rng::with_seed(seed);
    let mut program = Program {
        style: if fault == Some(CannotKeepUp) { Port } else { style },
        fault,
        machine,
        accumulator: tick_ms * rng.f64(),
        recent_ms: [frame_ms; 10],
        filtered_ms: frame_ms,
        value: 0.0,
    };
    let crossing_ms = 1000.0 + 1000.0 * rng.f64();
    let (mut text, frames) = (format!("{heading}\n"), ((8000.0 / frame_ms) as usize).max(60));
    let (mut time, mut clock, mut played_ms, mut x) = (0.0, 0.0, 0.0, 0.0);
    for frame in 0..frames + (machine.pause_ms / frame_ms) as usize {
        // Under vsync the frames keep to the refreshes, and only the time that is read wavers.
        let waver_ms = frame_ms * machine.jitter * (2.0 * rng.f64() - 1.0);
        time += frame_ms * machine.length_of(frame, rng)
            + f64::from(style != Snapped) * waver_ms
            + f64::from(frame == frames / 3) * (machine.stall_ms / frame_ms).ceil() * frame_ms;
        let mut read = time + f64::from(style == Snapped) * waver_ms / 4.0;
        if program.has(CoarseClock) {
            read -= read % (1000.0 / 64.0);
        }
        if machine.has_whole_clock {
            read = read.floor();
        }
        let is_paused = frame
            .checked_sub(2 * frames / 3)
            .is_some_and(|it| (it as f64) * frame_ms < machine.pause_ms);
        let passed_ms = read - clock;
        if !(is_paused && machine.sees_the_pause) {
            clock = read;
        }
        let speed = machine.speed_at(frame as f64 * frame_ms);
        let ticks = if is_paused { 0.0 } else { program.frame(passed_ms, speed, rng) };
        if !is_paused {
            played_ms += ticks * tick_ms;
            let blended = if fault == Some(PreviousKeptOnceAFrame) { ticks } else { 1.0 };
            let crossings = |millis: f64| millis / crossing_ms + 12.0;
            let previous = crossings(played_ms - blended * tick_ms);
            x = machine.mover.x(previous, crossings(played_ms), program.value);
        }
        let can_be_late = frame_ms > 4.0 && !program.has(CoarseClock);
        let late_ms = machine.logs_late_ms * rng.f64() * f64::from(can_be_late);
        let (now, value) = (machine.start_ms + read + late_ms, program.value);
        match heading {
            "now_ms,x" => writeln!(text, "{now:.3},{x:.decimals$}"),
            "now_ms,ticks,alpha" => writeln!(text, "{now:.3},{ticks},{value:.decimals$}"),
            _ => writeln!(text, "{now:.3},{ticks},{value:.decimals$},{x:.decimals$}"),
        }
        .unwrap();
    }
    text
}
