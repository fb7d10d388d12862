//! The loop lab: lanes of real loops, one ball and one clock.

mod caption;
mod clock;
mod formulas;
mod lane;
mod schedule;
#[cfg(test)]
mod tests;
mod view;

use crate::frames::{DryRun, LiveMean};
use crate::math::{Rect, cycle, vec2};
use crate::output::FrameState;
use crate::pong::Pose;
use crate::scene::Scene;
use crate::timing::FrameCap::{self, Fps, Uncapped};
use crate::timing::{Between, Gate, Loop, Timing};
use lane::Lane;
use schedule::Schedule;
use std::time::Duration;
use strum::VariantArray;

/// Half as many units again as the court: two pixels each at 960x720.
const BOUNDS: Rect = Rect::new(0.0, 0.0, 480.0, 360.0);
/// Where the lanes and the formulas end.
pub const BUTTONS_TOP: f32 = 314.0;
pub const MAX_LANES: usize = 4;
const CAPS: [FrameCap; 7] = [Fps(8), Fps(30), Fps(50), Fps(60), Fps(144), Fps(240), Uncapped];
/// The article offers 1, 20, 29 and 100. At 200 its formula is right.
const TICK_RATES: [i64; 7] = [1, 20, 29, 50, 100, 200, 1000];
const CATCH_UP_CAPS: [i64; 5] = [1, 2, 5, 20, 100];

/// How the lab starts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Setup {
    pub cap: FrameCap,
    pub lanes: [Option<Timing>; MAX_LANES],
}

impl Setup {
    /// The port blends here, as the others do, so that the lanes differ in their loops alone.
    pub const USUAL: Self = Self {
        cap: Fps(60),
        lanes: [
            Some(Timing::of(Loop::Article)),
            Some(Timing::of(Loop::Port).with(Between::Hold)),
            Some(Timing::of(Loop::Port).with(Between::Blend)),
            Some(Timing::of(Loop::Accumulator)),
        ],
    };
}

pub struct Lab {
    pub schedule: Schedule,
    pub gate: Gate,
    lanes: Vec<Lane>,
    /// The lane that the keys change and the log follows.
    pub selected: usize,
    /// The article and the port, run for their formulas whichever lanes are chosen.
    formulas: [DryRun; 2],
    /// The rate of the lab's frames that reach the window.
    achieved: LiveMean,
    /// The time of the latest one that did.
    presented: Option<Duration>,
}

impl Lab {
    pub fn new(setup: Setup, gate: Gate, seed: u64) -> Self {
        let cap = if setup.cap == FrameCap::Vsync { Setup::USUAL.cap } else { setup.cap };
        let timings = setup.lanes.into_iter().flatten();
        let lanes: Vec<Lane> = timings.map(|timing| Lane::new(Timing { gate, ..timing })).collect();
        let port = lanes.iter().rposition(|lane| lane.timing().kind == Loop::Port);
        Self {
            schedule: Schedule::new(cap, seed),
            gate,
            lanes,
            selected: port.unwrap_or(0),
            formulas: formulas(gate),
            achieved: LiveMean::default(),
            presented: None,
        }
    }

    /// Moves `by` places through the caps.
    pub fn change_cap(&mut self, by: isize) {
        self.schedule.cap = cycle(&CAPS, self.schedule.cap, by);
        self.reset();
    }

    pub fn change_tick_rate(&mut self) {
        self.gate.tick_rate = cycle(&TICK_RATES, self.gate.tick_rate, 1);
        self.reset();
    }

    pub fn change_max_ticks(&mut self) {
        self.gate.max_ticks = cycle(&CATCH_UP_CAPS, self.gate.max_ticks, 1);
        self.reset();
    }

    pub fn select_next_lane(&mut self) {
        self.selected = (self.selected + 1) % self.lanes.len();
    }

    pub fn change_loop(&mut self) {
        let timing = self.lanes[self.selected].timing();
        self.replace_lane(Timing { kind: cycle(Loop::VARIANTS, timing.kind, 1), ..timing });
    }

    pub fn change_between(&mut self) {
        let timing = self.lanes[self.selected].timing();
        self.replace_lane(timing.with(cycle(Between::VARIANTS, timing.between(), 1)));
    }

    /// Starts the lanes afresh.
    pub fn reset(&mut self) {
        self.schedule.restart();
        for lane in &mut self.lanes {
            *lane = Lane::new(Timing { gate: self.gate, ..lane.timing() });
        }
        self.formulas = formulas(self.gate);
        self.achieved = LiveMean::default();
        self.presented = None;
        self.advance(Duration::ZERO);
    }

    pub fn step(&mut self) {
        let now = self.schedule.step();
        run_loops(&mut self.lanes, &mut self.formulas, now, self.schedule.stall_gap());
    }

    /// Lets `real` time pass before one of the window's frames.
    pub fn run(&mut self, real: Duration) -> FrameState {
        self.advance(real);
        let lane = &self.lanes[self.selected];
        let latest = lane.latest();
        let gap = self.presented.map(|before| latest.now - before);
        self.presented = Some(latest.now);

        let is_new = gap != Some(Duration::ZERO);
        // A stall says nothing of the rate that the window can keep.
        if let Some(gap) = gap.filter(|gap| is_new && *gap <= self.schedule.stall_gap()) {
            self.achieved.count(1, gap);
        }
        let ticks = if is_new { latest.ticks } else { 0 };
        let pose = Pose { ball: vec2(lane.ball(&latest, latest.alpha), 0.0), ..Pose::default() };
        FrameState { kind: lane.timing().kind, ticks, alpha: latest.alpha, pose, score: [0; 2] }
    }

    pub fn draw(&self, scene: &mut Scene) {
        scene.bounds = BOUNDS;
        scene.smooth = true;
        formulas::heading(scene, &self.schedule, self.achieved.get().unwrap_or_default());
        for (index, lane) in self.lanes.iter().enumerate() {
            view::draw_lane(scene, lane, index, index == self.selected, &self.schedule);
        }
        formulas::formulas(scene, &self.formulas);
    }

    fn replace_lane(&mut self, timing: Timing) {
        self.lanes[self.selected] = Lane::new(timing);
        self.reset();
    }

    fn advance(&mut self, real: Duration) {
        let stall = self.schedule.stall_gap();
        self.schedule
            .advance(real, |now| run_loops(&mut self.lanes, &mut self.formulas, now, stall));
    }
}

fn formulas(gate: Gate) -> [DryRun; 2] {
    [Loop::Article, Loop::Port].map(|kind| DryRun::new(Timing { gate, ..Timing::of(kind) }))
}

fn run_loops(lanes: &mut [Lane], formulas: &mut [DryRun], now: Duration, stall: Duration) {
    for lane in lanes {
        lane.run(now, stall);
    }
    for formula in formulas {
        formula.frame(now);
    }
}
