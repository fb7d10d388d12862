//! The loop lab: four lanes of real loops, one ball and one clock.

mod lane;
mod schedule;
#[cfg(test)]
mod tests;
mod view;

use crate::choice::cycle;
use crate::display::FrameCap::{self, Fps, Uncapped};
use crate::frames::{CONTENDERS, Rate};
use crate::math::Rect;
use crate::scene::palette::{ACCENT, BLUE, GREEN, INK, QUIET, RED};
use crate::scene::{Color, Pen, Scene};
use lane::Lane;
use schedule::{LONG_GAP, Schedule};
use std::time::Duration;
use view::LANE_HEIGHT;

/// Half as many units again as the court: two pixels each at 960x720.
const BOUNDS: Rect = Rect::new(0.0, 0.0, 480.0, 360.0);
const HEAD: f32 = 30.0;
/// Where the lanes end.
pub const FOOT: f32 = HEAD + 4.0 * LANE_HEIGHT;
const CAPS: [FrameCap; 7] = [Fps(8), Fps(30), Fps(50), Fps(60), Fps(144), Fps(240), Uncapped];
const COLORS: [Color; 4] = [RED, ACCENT, GREEN, BLUE];
/// The lane that the log follows.
const PORT: usize = 2;

/// What the log records of a frame of the lab.
#[derive(Clone, Copy, Default)]
pub struct Sample {
    pub ticks: u32,
    pub alpha: f32,
    pub ball: f32,
}

pub struct Lab {
    pub schedule: Schedule,
    lanes: [Lane; 4],
    /// The rate of the lab's frames that reach the window.
    achieved: Rate,
    /// The time of the latest one that did.
    presented: Option<Duration>,
}

impl Lab {
    pub const FIRST_CAP: FrameCap = Fps(60);

    pub fn new(cap: FrameCap, seed: u64) -> Self {
        let cap = if cap == FrameCap::Vsync { Self::FIRST_CAP } else { cap };
        let (schedule, lanes) = (Schedule::new(cap, seed), CONTENDERS.map(Lane::new));
        Self { schedule, lanes, achieved: Rate::default(), presented: None }
    }

    /// Moves `by` places through the caps.
    pub fn change_cap(&mut self, by: isize) {
        self.schedule.cap = cycle(&CAPS, self.schedule.cap, by);
        self.reset();
    }

    /// Starts the lanes afresh.
    pub fn reset(&mut self) {
        self.schedule.restart();
        self.lanes = CONTENDERS.map(Lane::new);
        (self.achieved, self.presented) = (Rate::default(), None);
        self.advance(Duration::ZERO);
    }

    pub fn step(&mut self) {
        let now = self.schedule.step();
        self.lanes.iter_mut().for_each(|lane| lane.run(now));
    }

    /// Lets `real` time pass before one of the window's frames.
    pub fn run(&mut self, real: Duration) -> Sample {
        self.advance(real);
        let lane = &self.lanes[PORT];
        let latest = lane.latest();
        let gap = self.presented.map(|before| latest.now - before);
        self.presented = Some(latest.now);

        let is_new = gap != Some(Duration::ZERO);
        // A stall says nothing of the rate that the window can keep.
        let longest = self.schedule.cap.interval().unwrap_or_default() * 2 + LONG_GAP;
        if let Some(gap) = gap.filter(|gap| is_new && *gap < longest) {
            self.achieved.add(1, gap);
        }
        let ticks = if is_new { latest.ticks } else { 0 };
        Sample { ticks, alpha: latest.alpha, ball: lane.ball(&latest, latest.alpha) }
    }

    fn advance(&mut self, real: Duration) {
        self.schedule.advance(real, |now| self.lanes.iter_mut().for_each(|lane| lane.run(now)));
    }

    pub fn draw(&self, scene: &mut Scene) {
        let Schedule { cap, clock, .. } = &self.schedule;
        let show_ticks = clock.paused || clock.slowdown > 1;
        let trail = (6 * cap.interval().unwrap_or_default()).max(Duration::from_millis(300));
        scene.bounds = BOUNDS;
        scene.smooth = true;
        self.draw_heading(scene, show_ticks);
        for (index, (lane, color)) in self.lanes.iter().zip(COLORS).enumerate() {
            let top = HEAD + index as f32 * LANE_HEIGHT;
            view::draw_lane(scene, lane, top, color, trail, show_ticks);
        }
    }

    fn draw_heading(&self, scene: &mut Scene, show_ticks: bool) {
        let end = scene.text(6.0, 7.0, Pen::left(INK).scaled(2.0), "LOOP");
        let x = scene.text(end + 6.0, 7.0, Pen::left(ACCENT).scaled(2.0), "LAB") + 10.0;
        let pen = Pen::left(QUIET);
        scene.text(x, 5.0, pen, "One ball, one clock. The dots are its earlier frames:");
        let end = scene.text(x, 16.0, pen, "a straight line is smooth motion.");
        if show_ticks {
            scene.text(end + 4.0, 16.0, pen, "Outlines: true ticks.");
        }

        let rate = self.achieved.per_second();
        let (color, status) = match self.schedule.cap {
            _ if self.schedule.is_stalled() => (RED, "stalled".into()),
            cap if rate == 0.0 => (INK, format!("cap {cap}")),
            Fps(cap) => (INK, format!("cap {cap}, achieved {rate:.1}")),
            _ => (INK, format!("uncapped, achieved {rate:.0}")),
        };
        scene.text(474.0, 5.0, Pen::right(color), status);
        scene.text(474.0, 16.0, Pen::right(QUIET), "Graphs: error in ms, last 2 s");
    }
}
