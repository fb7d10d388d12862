//! Drawing a lane: its name, one figure, its ball and trail, its graph and its caption. Only the
//! selected lane shows more figures.

use super::MAX_LANES;
pub use super::course::BALL;
use super::course::{Course, Dot};
use super::lane::Lane;
use super::schedule::Schedule;
use crate::game::clock::to_millis;
use crate::game::math::{Rect, mean, vec2};
use crate::game::render::palette::{BRIGHT, DIM, HIGHLIGHT, LINE, PANEL};
use crate::game::render::{Color, Pen, Scene};
use crate::game::timing::{History, MeasuredFrame, Stats};
use crate::game::view::court::tick_outline;
use crate::game::view::figure::{Caption, Figure};
use crate::game::view::loop_label::color_of;
use std::fmt::{Arguments, Display};
use std::time::Duration;

const LANES_TOP: f32 = 23.0;
const LANE_HEIGHT: f32 = 62.0;
pub const LANES_END: f32 = LANES_TOP + MAX_LANES as f32 * LANE_HEIGHT;
/// A graph shows errors of up to this many milliseconds either way.
const GRAPH_MILLIS: f64 = 60.0;
const GRAPH_COLUMNS: usize = 120;

pub fn lane_area(row: usize) -> Rect {
    Rect::new(6.0, LANES_TOP + row as f32 * LANE_HEIGHT, 468.0, LANE_HEIGHT)
}

/// Where the parts of one lane go.
pub struct LaneLayout {
    top: f32,
    pub track: Rect,
    pub graph: Rect,
    pub caption_y: f32,
}

impl LaneLayout {
    pub fn of(row: usize) -> Self {
        let top = lane_area(row).y;
        let track = Rect::new(13.0, top + 14.0, 320.0, 33.0);
        let graph = Rect { x: 354.0, width: GRAPH_COLUMNS as f32, ..track };
        Self { top, track, graph, caption_y: top + 50.0 }
    }

    pub fn draw_name(&self, scene: &mut Scene, color: Color, name: impl Display, figure: String) {
        scene.fill(Rect::new(6.0, self.top + 1.0, 2.0, LANE_HEIGHT - 4.0), color);
        scene.text(self.track.x, self.top + 3.0, Pen::left(color), name);
        scene.text(152.0, self.top + 3.0, Pen::left(BRIGHT), figure);
    }
}

pub fn draw_lane(scene: &mut Scene, lane: &Lane, row: usize, selected: bool, schedule: &Schedule) {
    let layout = LaneLayout::of(row);
    let (timing, stats) = (lane.timing(), lane.history.stats());
    let color = color_of(timing);
    if selected {
        scene.fill(Rect::new(8.0, layout.top + 1.0, 466.0, 12.0), HIGHLIGHT);
    }
    layout.draw_name(scene, color, timing, Figure::of_motion(&lane.history, &stats).phrase());
    draw_track(scene, lane, layout.track, schedule);
    let errors = lane.history.frames.iter().map(|frame| (frame.now, frame.error() / GRAPH_MILLIS));
    draw_graph(scene, layout.graph, errors, color);
    let caption_pen = Pen::left(if selected { BRIGHT } else { DIM });
    scene.text(layout.track.x, layout.caption_y, caption_pen, Caption(&lane.history, &stats));
    if selected {
        draw_more_figures(scene, lane, &stats, layout.top + 3.0);
        draw_graph_scale(scene, layout.graph);
    }
}

/// The ball between its two paddles, with its earlier frames as dots.
pub fn draw_track(scene: &mut Scene, lane: &Lane, track: Rect, schedule: &Schedule) {
    let (course, color) = (Course::new(track, lane.speed), color_of(lane.timing()));
    let latest = lane.history.latest();
    let dot = |frame: &MeasuredFrame| Dot {
        index: frame.index,
        age: latest.now - frame.now,
        along: lane.ball(frame, frame.alpha),
        has_not_moved_on: frame.index > 0 && frame.advanced <= 0.0,
    };
    course.draw(scene, lane.history.frames.iter().map(dot), color, schedule);
    if schedule.clock.is_slowed() {
        for tick in [0.0, 1.0].into_iter().filter_map(|at| course.place(lane.ball(&latest, at))) {
            tick_outline(scene, tick, BALL, color);
        }
    }
    let (along, alpha, y) = (lane.ball(&latest, latest.alpha), latest.alpha, course.ball_y() - 3.0);
    if course.draw_ball(scene, along) {
        // It is on the track, so it needs no arrow.
    } else if along < 0.0 {
        let text = format_args!("◂ the ball, at interpolation {alpha:.1}");
        scene.text(track.x + 10.0, y, Pen::left(color), text);
    } else {
        let text = format_args!("the ball, at interpolation {alpha:.1} ▸");
        scene.text(track.right() - 10.0, y, Pen::right(color), text);
    }
}

/// `values` are each frame's time and height, newest first. A height of 1 or -1 reaches the edge.
pub fn draw_graph(
    scene: &mut Scene,
    area: Rect,
    values: impl Iterator<Item = (Duration, f64)>,
    color: Color,
) {
    let zero = area.centre().y;
    scene.fill(area, PANEL);
    scene.fill(Rect::around(area.centre(), vec2(area.width, 0.5)), LINE);

    // Columns are fixed in time, so that the graph scrolls without flickering.
    let column_of = |time: Duration| {
        (time.div_duration_f64(History::LENGTH) * GRAPH_COLUMNS as f64 + 0.25) as usize
    };
    let mut columns: [Option<(f64, f64)>; GRAPH_COLUMNS] = [None; GRAPH_COLUMNS];
    let mut newest = None;
    for (time, height) in values {
        let age = *newest.get_or_insert(column_of(time)) - column_of(time);
        if let Some(column) = columns.get_mut(age) {
            let (low, high) = column.unwrap_or_default();
            *column = Some((low.min(height), high.max(height)));
        }
    }
    let y = |height: f64| zero - height.clamp(-1.0, 1.0) as f32 * (area.height - 1.0) / 2.0;
    for (age, (low, high)) in columns.into_iter().enumerate().filter_map(|(i, it)| Some((i, it?))) {
        let x = area.right() - 1.0 - age as f32;
        scene.fill(Rect::new(x, y(high) - 0.5, 1.0, y(low) - y(high) + 1.0), color);
    }
}

fn draw_graph_scale(scene: &mut Scene, graph: Rect) {
    let [top, zero, bottom] = [graph.y, graph.centre().y - 3.5, graph.bottom() - 7.0];
    for (y, millis) in [(top, GRAPH_MILLIS), (zero, 0.0), (bottom, -GRAPH_MILLIS)] {
        scene.text(graph.x - 2.0, y, Pen::right(DIM), millis);
    }
}

fn draw_more_figures(scene: &mut Scene, lane: &Lane, stats: &Stats, y: f32) {
    let mut figure = |x: f32, value: Arguments, name: &str| {
        let end = scene.text(x, y, Pen::left(BRIGHT), value);
        scene.text(end + 4.0, y, Pen::left(DIM), name);
    };
    // A loop's first frames are not judged, and a figure of 0 would call them perfect.
    let backwards =
        if stats.judged > 0 { format!("{:.0}%", stats.backwards()) } else { "-".into() };
    let latest = lane.history.latest();
    let frames = &lane.history.frames;
    let mean = mean(frames.iter().map(|it| f64::from(it.ticks))).unwrap_or_default();
    figure(223.0, format_args!("{backwards}"), "go back");
    figure(284.0, format_args!("{mean:.2}"), &format!("ticks a frame, now {}", latest.ticks));
    figure(413.0, format_args!("{:.0} ms", to_millis(latest.backlog)), "owed");
}
