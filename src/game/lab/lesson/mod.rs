//! One page of the guided lesson: a small lab, with the page's text and its part of the loop.

mod closing;
mod listing;
mod pages;
#[cfg(test)]
mod tests;

pub use pages::{DELAY_PAGE, INTERPOLATION_PAGE, PAGES, SLIP_PAGE};

use super::lane::{Lane, TRACK_LENGTH};
use super::{Lab, Setup, formulas, view};
use crate::game::clock::{DisplayInfo, FrameCap, to_millis};
use crate::game::math::{Rect, WIDTH};
use crate::game::play::FrameState;
use crate::game::render::palette::{ACCENT, BRIGHT, DIM};
use crate::game::render::{Pen, Scene};
use crate::game::timing::{History, Loop, TickSettings};
use crate::game::view::figure::Figure;
use crate::game::view::loop_label::color_of;
use listing::Listing;
use pages::{Code, Measure, Page, Playback};
use std::time::Duration;

pub const LEFT: f32 = 8.0;
pub const RIGHT: f32 = WIDTH - LEFT;
/// The lanes, and below them the code.
const BODY: Rect = Rect::new(LEFT, 80.0, RIGHT - LEFT, 115.0);
/// On a page with no code, this part of the body is left free for a button.
pub const SPARE_ROW: Rect = Rect { y: 181.0, height: 16.0, ..BODY };
/// On the page about stalls: when the first one begins.
const FIRST_STALL: Duration = Duration::from_secs(1);
/// The time that the ball takes to cross its lane. Each time ends half way through a tick, so
/// that a bounce falls between two ticks. In slow motion the ball is quicker, so that the ticks'
/// outlines stand apart, and it starts some way from its paddle.
const CROSSING_MS: f64 = 750.0;
const SLOW_CROSSING_MS: f64 = 410.0;
const HEAD_START_FRAMES: u32 = 36;
/// The whole loop and the verdict follow `PAGES`.
pub const LAST_PAGE: usize = PAGES.len() + 1;

pub struct Lesson {
    pub index: usize,
    pub lab: Lab,
    /// Which of the page's playbacks is on.
    playback: usize,
    /// When the next stall begins on the lab's clock, if the playback has stalls.
    next_stall: Duration,
}

impl Lesson {
    pub fn at_page(index: usize) -> Self {
        Self::new(index, 0)
    }

    fn new(index: usize, playback: usize) -> Self {
        let page = PAGES.get(index).unwrap_or(&PAGES[0]);
        let lab = lab_for(page, page.playbacks[playback]);
        Self { index, lab, playback, next_stall: FIRST_STALL }
    }

    /// Goes on to the page's next playback.
    pub fn try_experiment(&mut self) {
        if let Some(page) = PAGES.get(self.index) {
            *self = Self::new(self.index, (self.playback + 1) % page.playbacks.len());
        }
    }

    /// What `try_experiment` will do. `None` on a page with no lanes.
    pub fn experiment_label(&self) -> Option<&'static str> {
        let playbacks = PAGES.get(self.index)?.playbacks;
        Some(playbacks[(self.playback + 1) % playbacks.len()].name)
    }

    /// Lets `real` time pass before one of the window's frames.
    pub fn run(&mut self, real: Duration, display: DisplayInfo) -> FrameState {
        let frame = self.lab.run(real, display);
        let now = self.lab.schedule.clock.now();
        if let Some(length) = self.stall_length().filter(|_| now >= self.next_stall) {
            self.lab.schedule.stall_for(length);
            // The lanes remember each stall until the next one begins.
            self.next_stall = now + length + History::LENGTH;
        }
        frame
    }

    fn stall_length(&self) -> Option<Duration> {
        PAGES.get(self.index)?.playbacks[self.playback].stall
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

        let listing = self.listing(page);
        let panel = Rect { y: BODY.bottom() - listing.height(), height: listing.height(), ..BODY };
        let room = if listing.0.is_empty() {
            SPARE_ROW.y - BODY.y
        } else {
            listing.draw(scene, panel);
            BODY.height - panel.height
        };

        let height = (room / page.lanes.len() as f32).floor();
        for (row, (lane, (timing, label))) in self.lab.lanes.iter().zip(page.lanes).enumerate() {
            let top = BODY.y + row as f32 * height;
            let figure = self.figure(page.measure, lane).unwrap_or_default();
            scene.text(LEFT, top + 1.0, Pen::left(color_of(*timing)), label);
            scene.text(RIGHT, top + 1.0, Pen::right(BRIGHT), figure);
            let track = Rect { y: top + 11.0, height: height - 14.0, ..BODY };
            view::draw_track(scene, lane, track, &self.lab.schedule);
        }
    }

    fn listing(&self, page: &Page) -> Listing {
        let Code::Lines(lines, comments) = page.code else { return self.formulas(page) };
        let code = lines.iter().map(|line| (line.to_string(), BRIGHT));
        let comments = comments.iter().map(|comment| (format!("/* {comment} */"), DIM));
        Listing(code.chain(comments).collect())
    }

    /// Each lane's formula in that lane's colour, above a comment with this frame's numbers.
    fn formulas(&self, page: &Page) -> Listing {
        let [article, port] = &self.lab.formulas;
        let lines = page.lanes.iter().flat_map(|&(timing, _)| {
            let (name, [formula, numbers]) = match timing.kind {
                Loop::Article => ("as printed", formulas::article_formula(article)),
                _ => ("repaired", formulas::port_formula(port)),
            };
            let code = format!("interpolation = {formula};");
            [(code, color_of(timing)), (format!("/* {name:10} {numbers} */"), DIM)]
        });
        Listing(lines.collect())
    }

    /// `None` until there is something to say.
    fn figure(&self, measure: Measure, lane: &Lane) -> Option<String> {
        let stats = lane.history.stats();
        let figure = match measure {
            Measure::Stall => return self.stall_figure(lane),
            _ if stats.judged == 0 => return None,
            Measure::Speed => Figure::Speed(stats.speed()),
            Measure::Judder => Figure::Judder(stats.evenness),
            Measure::Lag => {
                let delays = self.lab.lanes.iter().filter_map(|it| it.history.stats().delay.get());
                let lag_ms = stats.delay.get()? - delays.reduce(f64::min)?;
                if lag_ms < 0.5 {
                    return Some("the least lag".into());
                }
                Figure::Lag(lag_ms)
            }
        };
        Some(figure.phrase())
    }

    /// What the lane is doing about the latest stall, or what it did.
    fn stall_figure(&self, lane: &Lane) -> Option<String> {
        let owed = lane.history.latest().backlog;
        if self.lab.schedule.is_stalled() {
            return Some("frozen".into());
        } else if owed > lane.timing().step() {
            return Some(format!("in fast-forward: {:.0} ms to go", to_millis(owed)));
        }
        let stall_ms = to_millis(self.stall_length()?);
        let stall = lane.history.frames.iter().find(|frame| frame.passed >= stall_ms)?;
        Some(Figure::of_stall(stall, lane.timing()).phrase())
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

fn lab_for(page: &Page, playback: Playback) -> Lab {
    let lanes = std::array::from_fn(|row| page.lanes.get(row).map(|(timing, _)| *timing));
    let mut lab =
        Lab::new(Setup { cap: playback.cap, capture: None, lanes }, TickSettings::AS_PRINTED, 0);
    lab.schedule.clock.slowdown = playback.slowdown;
    let is_slow = playback.slowdown > 1;
    for lane in &mut lab.lanes {
        lane.speed = f64::from(TRACK_LENGTH) / if is_slow { SLOW_CROSSING_MS } else { CROSSING_MS };
        // Lining the balls up after a stall would look like a fault of the loop.
        lane.rejoins = false;
    }
    if is_slow {
        (0..HEAD_START_FRAMES).for_each(|_| lab.step());
        lab.schedule.clock.paused = false;
    }
    lab
}
