//! One page of the guided lesson: a small lab, with the page's text and its part of the loop.

mod closing;
mod pages;
#[cfg(test)]
mod tests;

pub use pages::PAGES;

use super::lane::{Lane, TRACK_LENGTH};
use super::{Lab, Setup, formulas, view};
use crate::game::clock::{FrameCap, to_millis};
use crate::game::math::{Rect, WIDTH};
use crate::game::render::palette::{ACCENT, BRIGHT, DIM};
use crate::game::render::{Color, Pen, Scene};
use crate::game::timing::TickSettings;
use crate::game::view::loop_label::{Unevenness, color_of};
use pages::{Code, Experiment, Figure, Page, Playback};
use std::time::Duration;

pub const LEFT: f32 = 8.0;
pub const RIGHT: f32 = WIDTH - LEFT;
/// The lanes, and below them the code.
const BODY: Rect = Rect::new(LEFT, 70.0, RIGHT - LEFT, 125.0);
const CODE_LINE_HEIGHT: f32 = 10.0;
const CODE_MARGIN: f32 = 4.0;
/// Long enough that making it up can be seen, even on a fast display.
const STALL: Duration = Duration::from_secs(2);
/// The time that the ball takes to cross its lane. Each is a whole number of ticks and a half, so
/// that a bounce falls between two. In slow motion the ball is quicker, so that the ticks' outlines
/// stand apart, and it starts some way from its paddle.
const CROSSING_MS: f64 = 750.0;
const SLOW_CROSSING_MS: f64 = 410.0;
const HEAD_START_FRAMES: u32 = 36;
/// The whole loop and the verdict follow `PAGES`.
pub const LAST_PAGE: usize = PAGES.len() + 1;

pub struct Lesson {
    pub index: usize,
    pub lab: Lab,
    is_switched: bool,
}

impl Lesson {
    pub fn at_page(index: usize) -> Self {
        let page = PAGES.get(index).unwrap_or(&PAGES[0]);
        Self { index, lab: lab_for(page, page.playback), is_switched: false }
    }

    pub fn try_experiment(&mut self) {
        let Some(page) = PAGES.get(self.index) else { return };
        match page.experiment {
            Experiment::Stall => self.lab.schedule.stall_for(STALL),
            Experiment::Switch(other, _) => {
                self.is_switched ^= true;
                self.lab = lab_for(page, if self.is_switched { other } else { page.playback });
            }
        }
    }

    /// What `try_experiment` will do.
    pub fn experiment_label(&self) -> Option<&'static str> {
        Some(match PAGES.get(self.index)?.experiment {
            Experiment::Stall if self.lab.schedule.is_stalled() => "stalled...",
            Experiment::Stall => "stall for two seconds",
            Experiment::Switch(_, offers) => offers[usize::from(self.is_switched)],
        })
    }

    pub fn draw(&self, scene: &mut Scene) {
        let place = format_args!("{} of {}", self.index + 1, LAST_PAGE + 1);
        scene.text(RIGHT, 4.0, Pen::right(DIM), place);
        match PAGES.get(self.index) {
            Some(page) => self.draw_page(page, scene),
            None if self.index == LAST_PAGE => closing::draw_verdict(scene),
            None => closing::draw_whole_loop(scene),
        }
    }

    fn draw_page(&self, page: &Page, scene: &mut Scene) {
        draw_heading(scene, page.title);
        scene.text(RIGHT, 14.0, Pen::right(ACCENT), self.frame_rate());
        scene.paragraph(LEFT, 27.0, RIGHT - LEFT, Pen::left(BRIGHT), page.text);

        let (code, comment) = self.code();
        let panel_height = code_panel_height(code.len() + 1);
        let panel = Rect { y: BODY.bottom() - panel_height, height: panel_height, ..BODY };
        let lines = code.iter().map(|line| (line.as_str(), BRIGHT));
        draw_code(scene, panel, lines.chain([(comment.as_str(), DIM)]));

        let height = ((BODY.height - panel_height) / page.lanes.len() as f32).floor();
        for (row, (lane, (timing, label))) in self.lab.lanes.iter().zip(page.lanes).enumerate() {
            let top = BODY.y + row as f32 * height;
            scene.text(LEFT, top + 1.0, Pen::left(color_of(*timing)), label);
            scene.text(RIGHT, top + 1.0, Pen::right(DIM), figure(&page.figure, lane));
            let track = Rect { y: top + 11.0, height: height - 14.0, ..BODY };
            view::draw_track(scene, lane, track, &self.lab.schedule);
        }
    }

    /// The lines of C on the page, and the line below them.
    fn code(&self) -> (Vec<String>, String) {
        let [article, port] = &self.lab.formulas;
        let [formula, numbers] = match PAGES[self.index].code {
            Code::Lines(lines, comment) => {
                return (lines.iter().map(|line| line.to_string()).collect(), comment.into());
            }
            Code::PrintedFormula => formulas::article_formula(article),
            Code::RepairedFormula => formulas::port_formula(port),
        };
        (vec![format!("interpolation = {formula};")], numbers)
    }

    /// The frames that the lanes are getting.
    fn frame_rate(&self) -> String {
        let schedule = &self.lab.schedule;
        match (schedule.cap, schedule.clock.slowdown) {
            (FrameCap::Fps(fps), 1) => format!("{fps} fps"),
            (FrameCap::Fps(fps), slowdown) => format!("{fps} fps, at 1/{slowdown} speed"),
            _ => match self.lab.achieved.get() {
                Some(fps) => format!("your display: {fps:.0} fps"),
                None => "your display".into(),
            },
        }
    }
}

fn draw_heading(scene: &mut Scene, text: &str) {
    scene.text(LEFT, 6.0, Pen::left(BRIGHT).scaled(2.0), text);
}

fn code_panel_height(lines: usize) -> f32 {
    lines as f32 * CODE_LINE_HEIGHT + 2.0 * CODE_MARGIN - 2.0
}

fn draw_code<'a>(scene: &mut Scene, panel: Rect, lines: impl Iterator<Item = (&'a str, Color)>) {
    scene.panel(panel);
    for (row, (line, color)) in lines.enumerate() {
        let y = panel.y + CODE_MARGIN + row as f32 * CODE_LINE_HEIGHT;
        scene.text(panel.x + CODE_MARGIN, y, Pen::left(color), line);
    }
}

fn lab_for(page: &Page, playback: Playback) -> Lab {
    let lanes = std::array::from_fn(|row| page.lanes.get(row).map(|(timing, _)| *timing));
    let mut lab =
        Lab::new(Setup { cap: playback.cap, capture: None, lanes }, TickSettings::AS_PRINTED, 0);
    lab.schedule.clock.slowdown = playback.slowdown;
    let is_slow = playback.slowdown > 1;
    for lane in &mut lab.lanes {
        lane.speed = f64::from(TRACK_LENGTH) / if is_slow { SLOW_CROSSING_MS } else { CROSSING_MS };
        // A jump back into step would look like a fault of the loop.
        lane.rejoins = false;
    }
    if is_slow {
        (0..HEAD_START_FRAMES).for_each(|_| lab.step());
        lab.schedule.clock.paused = false;
    }
    lab
}

fn figure(figure: &Figure, lane: &Lane) -> String {
    let (stats, ball_speed) = (lane.history.stats(), lane.speed / f64::from(view::BALL));
    match (figure, stats.motion_error().zip(stats.delay.get())) {
        (Figure::TimeOwed, _) => format!("{:.0} ms owed", to_millis(lane.history.latest().backlog)),
        (_, None) => String::new(),
        (Figure::Speed, _) => format!("speed {:.0}%", stats.speed()),
        (Figure::Unevenness, Some((error, _))) => Unevenness::new(error, ball_speed).to_string(),
        (Figure::Delay, Some((_, delay))) => format!("{:.0} ms of delay", delay.abs()),
    }
}
