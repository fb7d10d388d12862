//! The loop lab: lanes of real loops, one ball and one clock.

mod checkpoints;
mod course;
mod formulas;
mod frame_list;
mod heading;
mod lane;
pub mod lesson;
pub mod plot;
mod schedule;
#[cfg(test)]
mod tests;
mod view;
mod your_lane;

pub use frame_list::FrameList;

use crate::game::analysis::capture::Capture;
use crate::game::clock::DisplayInfo;
use crate::game::clock::FrameCap::{self, Fps, Uncapped, Vsync};
use crate::game::math::{LiveMean, Rect, Vec2, cycle, vec2};
use crate::game::play::FrameState;
use crate::game::pong::Pose;
use crate::game::render::Scene;
use crate::game::timing::{Between, DryRun, History, Loop, LoopInput, TickSettings, Timing};
use anyhow::Result;
use checkpoints::Checkpoints;
use lane::Lane;
use schedule::Schedule;
use std::rc::Rc;
use std::time::Duration;
use your_lane::YourLane;

/// The lab is 1.5 times the court's size, so a unit is two pixels in a 960x720 window.
pub const BOUNDS: Rect = Rect::new(0.0, 0.0, 480.0, 360.0);
/// Where the lanes and the formulas end.
pub const BUTTONS_TOP: f32 = 320.0;
pub const MAX_LANES: usize = 4;
const CAPS: [FrameCap; 8] =
    [Vsync, Fps(8), Fps(30), Fps(50), Fps(60), Fps(144), Fps(240), Uncapped];
/// The article suggests trying 1, 20, 29 and 100 ticks a second. At 200 its formula is right.
const TICK_RATES: [i64; 7] = [1, 20, 29, 50, 100, 200, 1000];
const CATCH_UP_CAPS: [i64; 5] = [1, 2, 5, 20, 100];
/// In a capture: how far one step moves the cursor, and how long before a hitch it lands.
const SEEK_STEPS: u32 = 50;
const BEFORE_HITCH: Duration = Duration::from_millis(500);

/// How the lab starts.
#[derive(Clone, Debug, PartialEq)]
pub struct Setup {
    /// `Vsync` means the frames of the real display.
    pub cap: FrameCap,
    pub capture: Option<Rc<FrameList>>,
    pub lanes: [Option<Timing>; MAX_LANES],
}

impl Setup {
    /// The port blends here, as the others do, so that the lanes differ in their loops alone.
    pub const USUAL: Self = Self {
        cap: Vsync,
        capture: None,
        lanes: [
            Some(Timing::of(Loop::Article)),
            Some(Timing::of(Loop::Port).with(Between::Hold)),
            Some(Timing::of(Loop::Port).with(Between::Blend)),
            Some(Timing::of(Loop::Accumulator)),
        ],
    };
    /// Beneath a log's own motion: the repaired loop, and then two faults to compare it with.
    const BENEATH_YOURS: [Option<Timing>; MAX_LANES] =
        [Self::USUAL.lanes[2], Self::USUAL.lanes[1], Self::USUAL.lanes[0], None];

    /// `lanes` are those that the user chose.
    pub fn new(
        cap: FrameCap,
        capture: Option<&Capture>,
        lanes: Option<[Option<Timing>; MAX_LANES]>,
    ) -> Result<Self> {
        let Some(capture) = capture else {
            return Ok(Self { cap, capture: None, lanes: lanes.unwrap_or(Self::USUAL.lanes) });
        };
        let mut frames = FrameList::read(capture)?;
        frames.yours = YourLane::read(capture, lanes.iter().flatten().flatten().count());
        let usual = if frames.yours.is_some() { Self::BENEATH_YOURS } else { Self::USUAL.lanes };
        Ok(Self { cap, capture: Some(Rc::new(frames)), lanes: lanes.unwrap_or(usual) })
    }
}

pub struct Lab {
    pub schedule: Schedule,
    pub tick_settings: TickSettings,
    lanes: Vec<Lane>,
    /// `None` unless the frames come from a capture.
    checkpoints: Option<Checkpoints>,
    /// The lane that shows all its figures, that the keys change, and that the log follows.
    pub selected: usize,
    /// The article's loop and the port. They always run, so that their formulas have numbers to
    /// show.
    formulas: [DryRun; 2],
    /// The rate of the lab's frames that reach the window.
    achieved: LiveMean,
    /// The time of the latest frame that reached the window.
    presented: Option<Duration>,
    /// The pacer's count of missed refreshes, in the first frame after the last reset.
    missed_before: Option<u64>,
}

impl Lab {
    pub fn new(setup: Setup, tick_settings: TickSettings, seed: u64) -> Self {
        let has_yours = setup.capture.as_ref().is_some_and(|capture| capture.yours.is_some());
        let timings = setup.lanes.into_iter().flatten();
        let mut lanes: Vec<Lane> =
            timings.map(|timing| Lane::new(Timing { tick_settings, ..timing })).collect();
        // A logged ball never jumps back into step after a stall, so those beneath it must not.
        lanes.iter_mut().for_each(|lane| lane.rejoins = !has_yours);
        let port = lanes.iter().rposition(|lane| lane.timing().kind == Loop::Port);
        let mut lab = Self {
            checkpoints: setup.capture.is_some().then(|| Checkpoints::new(&lanes)),
            schedule: Schedule::new(setup.cap, setup.capture, seed),
            tick_settings,
            lanes,
            selected: port.filter(|_| !has_yours).unwrap_or(0),
            formulas: formulas(tick_settings),
            achieved: LiveMean::default(),
            presented: None,
            missed_before: None,
        };
        lab.make_checkpoints();
        lab
    }

    /// Steps through `CAPS`, forwards or backwards.
    pub fn change_cap(&mut self, by: isize) {
        self.schedule.cap = cycle(&CAPS, self.schedule.cap, by);
        self.reset();
    }

    /// Moves to `fraction` of the way through the capture.
    pub fn seek(&mut self, fraction: f32) {
        if let Some(capture) = &self.schedule.capture {
            self.seek_to(capture.length().mul_f64(fraction.into()));
        }
    }

    pub fn seek_by(&mut self, steps: isize) {
        if let Some(capture) = &self.schedule.capture {
            let fraction = self.schedule.clock.now().div_duration_f32(capture.length());
            self.seek((fraction + steps as f32 / SEEK_STEPS as f32).clamp(0.0, 1.0));
        }
    }

    /// Moves to just before the capture's next hitch, or its first if there is no later one.
    pub fn seek_next_hitch(&mut self) {
        let Some(capture) = self.schedule.capture.clone() else { return };
        let lead = BEFORE_HITCH / self.schedule.clock.slowdown;
        let places = || capture.hitch_starts.iter().map(|start| start.saturating_sub(lead));
        let now = self.schedule.clock.now();
        if let Some(place) = places().find(|place| *place > now).or_else(|| places().next()) {
            self.seek_to(place);
        }
    }

    pub fn change_tick_rate(&mut self) {
        self.tick_settings.tick_rate = cycle(&TICK_RATES, self.tick_settings.tick_rate, 1);
        self.rerun();
    }

    pub fn change_max_ticks(&mut self) {
        self.tick_settings.max_ticks = cycle(&CATCH_UP_CAPS, self.tick_settings.max_ticks, 1);
        self.rerun();
    }

    pub fn select_next_lane(&mut self) {
        self.selected = (self.selected + 1) % self.lanes.len();
    }

    pub fn select_lane_at(&mut self, point: Vec2) {
        let is_there = |&lane: &usize| view::lane_area(self.row_of(lane)).contains(point);
        let lane = (0..self.lanes.len()).find(is_there);
        self.selected = lane.unwrap_or(self.selected);
    }

    pub fn change_loop(&mut self) {
        self.replace_lane(Timing::with_next_loop);
    }

    pub fn change_between(&mut self) {
        self.replace_lane(Timing::with_next_between);
    }

    /// Starts the lanes again from time 0.
    pub fn reset(&mut self) {
        self.go_back_to_the_start();
        self.advance(Duration::ZERO);
    }

    pub fn step(&mut self) {
        if self.schedule.has_ended() {
            return self.reset();
        }
        let now = self.schedule.step();
        let stall = self.schedule.stall_gap();
        run_loops(&mut self.lanes, &mut self.formulas, &mut self.checkpoints, now, stall);
    }

    /// Lets `real` time pass before one of the window's frames.
    pub fn run(&mut self, real: Duration, display: DisplayInfo) -> FrameState {
        self.schedule.display = display;
        if !self.schedule.clock.paused && self.schedule.has_ended() {
            self.reset();
        }
        self.missed_before.get_or_insert(display.pacing.missed_refreshes);
        self.advance(real);
        let lane = &self.lanes[self.selected];
        let latest = lane.history.latest();
        let gap = self.presented.map(|before| latest.now.saturating_sub(before));
        self.presented = Some(latest.now);

        let is_new = gap != Some(Duration::ZERO);
        // A stall says nothing of the rate that the window can keep.
        if let Some(gap) = gap.filter(|gap| is_new && *gap <= self.schedule.stall_gap()) {
            self.achieved.count(1, gap);
        }
        let ticks = if is_new { latest.ticks } else { 0 };
        let pose = Pose { ball: vec2(lane.ball(&latest, latest.alpha), 0.0), ..Pose::default() };
        let loop_input = is_new.then_some(LoopInput { clock: latest.now, due: latest.due });
        FrameState {
            timing: lane.timing(),
            loop_input,
            ticks,
            alpha: latest.alpha,
            pose,
            score: [0; 2],
        }
    }

    pub fn draw(&self, scene: &mut Scene) {
        scene.bounds = BOUNDS;
        scene.smooth = true;
        heading::draw(scene, self);
        for (index, lane) in self.lanes.iter().enumerate() {
            view::draw_lane(
                scene,
                lane,
                self.row_of(index),
                index == self.selected,
                &self.schedule,
            );
        }
        match &self.schedule.capture {
            Some(capture) => {
                capture.yours.iter().for_each(|yours| yours.draw(scene, capture, &self.schedule));
                let frame_ms = self.lanes[self.selected].history.latest().passed;
                plot::draw(scene, capture, self.schedule.clock.now(), frame_ms);
            }
            None => formulas::draw(scene, &self.formulas, self.lanes[self.selected].timing().kind),
        }
    }

    /// A log's own motion takes the first row.
    fn row_of(&self, lane: usize) -> usize {
        lane + usize::from(self.schedule.capture.as_ref().is_some_and(|it| it.yours.is_some()))
    }

    /// Runs a capture through once, so that no seek has far to run.
    fn make_checkpoints(&mut self) {
        let Some(capture) = &self.schedule.capture else { return };
        self.schedule.clock.seek(capture.length());
        while self.schedule.is_catching_up() {
            self.advance(Duration::ZERO);
        }
        self.go_back_to_the_start();
    }

    /// Moves a capture's clock. The frames up to there are left for `run`, so that many seeks
    /// between two of the window's frames cost no more than one.
    fn seek_to(&mut self, time: Duration) {
        let (Some(capture), Some(checkpoints)) = (&self.schedule.capture, &self.checkpoints) else {
            return;
        };
        // A lane shows its latest frames, so those must all be run.
        let frames = capture.frames_by(time);
        let shown_from = capture.times[frames - 1].saturating_sub(History::LENGTH);
        let first_in_time = capture.times.partition_point(|frame| *frame < shown_from);
        let first_shown = first_in_time.max(frames.saturating_sub(History::MAX_FRAMES));

        let (frames_run, lanes) = checkpoints.before(first_shown);
        // The lanes go on from where they are, if that is between the checkpoint and `time`.
        // Otherwise they restart from the checkpoint.
        let first_kept = self.schedule.frames_given - self.lanes[0].history.frames.len();
        let can_run_on = (frames_run..=frames).contains(&self.schedule.frames_given);
        if !can_run_on || first_kept > first_shown {
            self.lanes = lanes;
            self.schedule.go_to_frame(frames_run);
            self.presented = None;
        }
        self.schedule.clock.seek(time);
    }

    fn go_back_to_the_start(&mut self) {
        self.schedule.restart();
        for lane in &mut self.lanes {
            lane.restart(Timing { tick_settings: self.tick_settings, ..lane.timing() });
        }
        self.formulas = formulas(self.tick_settings);
        self.achieved = LiveMean::default();
        self.presented = None;
        self.missed_before = None;
    }

    fn replace_lane(&mut self, change: fn(Timing) -> Timing) {
        let lane = &mut self.lanes[self.selected];
        lane.restart(change(lane.timing()));
        self.rerun();
    }

    /// Resets the lanes after a change. A capture keeps its place.
    fn rerun(&mut self) {
        if self.schedule.capture.is_none() {
            return self.reset();
        }
        let now = self.schedule.clock.now();
        self.go_back_to_the_start();
        self.checkpoints = Some(Checkpoints::new(&self.lanes));
        self.schedule.clock.seek(now);
    }

    fn advance(&mut self, real: Duration) {
        let stall = self.schedule.stall_gap();
        self.schedule.advance(real, |now| {
            run_loops(&mut self.lanes, &mut self.formulas, &mut self.checkpoints, now, stall)
        });
    }
}

fn formulas(tick_settings: TickSettings) -> [DryRun; 2] {
    [Loop::Article, Loop::Port]
        .map(|kind| DryRun::new(Timing { tick_settings, ..Timing::of(kind) }))
}

fn run_loops(
    lanes: &mut [Lane],
    formulas: &mut [DryRun],
    checkpoints: &mut Option<Checkpoints>,
    now: Duration,
    stall: Duration,
) {
    for lane in lanes.iter_mut() {
        lane.run(now, stall);
    }
    // A capture's plot takes the place of the formulas.
    if let Some(checkpoints) = checkpoints {
        checkpoints.offer(lanes[0].history.latest().index as usize + 1, lanes);
    } else {
        for formula in formulas {
            formula.frame(now);
        }
    }
}
