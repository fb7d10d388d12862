//! Drawing a lane: its name, one figure, its ball and trail, its graph and its caption. Only the
//! selected lane shows more figures.

use super::MAX_LANES;
use super::lane::{Lane, TRACK_LENGTH};
use super::schedule::Schedule;
use crate::game::clock::to_millis;
use crate::game::math::{Rect, mean, vec2};
use crate::game::render::palette::{BRIGHT, DIM, HIGHLIGHT, LINE, PANEL};
use crate::game::render::{Color, Pen, Scene};
use crate::game::timing::{History, Stats};
use crate::game::view::court::tick_outline;
use crate::game::view::figure::{Caption, Figure};
use crate::game::view::loop_label::color_of;
use crate::loops::port::TICK_MS;
use std::fmt::Arguments;
use std::time::Duration;

const LANES_TOP: f32 = 23.0;
const LANE_HEIGHT: f32 = 62.0;
pub const LANES_END: f32 = LANES_TOP + MAX_LANES as f32 * LANE_HEIGHT;
pub const BALL: f32 = 6.0;
/// At the usual tick rate, the article's formula draws the ball up to 2.8 ticks before the previous
/// tick. Just after a bounce, that is behind the paddle.
const OVERSHOOT_MS: f64 = 2.8 * TICK_MS as f64;
/// How far a dot sinks each frame. It is more than a dot's size, so a repeated frame stands out.
const TRAIL_ROW: f32 = 3.0;
const TRAIL_DOTS: usize = 160;
/// A graph shows errors of up to this many milliseconds either way.
const GRAPH_MILLIS: f64 = 60.0;
const GRAPH_COLUMNS: usize = 120;

pub fn lane_area(index: usize) -> Rect {
    Rect::new(6.0, LANES_TOP + index as f32 * LANE_HEIGHT, 468.0, LANE_HEIGHT)
}

pub fn draw_lane(
    scene: &mut Scene,
    lane: &Lane,
    index: usize,
    selected: bool,
    schedule: &Schedule,
) {
    let top = lane_area(index).y;
    let (timing, stats) = (lane.timing(), lane.history.stats());
    let color = color_of(timing);
    if selected {
        scene.fill(Rect::new(8.0, top + 1.0, 466.0, 12.0), HIGHLIGHT);
    }
    scene.fill(Rect::new(6.0, top + 1.0, 2.0, LANE_HEIGHT - 4.0), color);
    scene.text(13.0, top + 3.0, Pen::left(color), timing);
    let motion = Figure::of_motion(&lane.history, &stats);
    scene.text(152.0, top + 3.0, Pen::left(BRIGHT), motion.phrase());

    let track = Rect::new(13.0, top + 14.0, 320.0, 33.0);
    let graph = Rect { x: 354.0, width: GRAPH_COLUMNS as f32, ..track };
    draw_track(scene, lane, track, schedule);
    draw_graph(scene, lane, graph, color);
    let caption_pen = Pen::left(if selected { BRIGHT } else { DIM });
    scene.text(13.0, top + 50.0, caption_pen, Caption(&lane.history, &stats));
    if selected {
        draw_more_figures(scene, lane, &stats, top + 3.0);
        draw_graph_scale(scene, graph);
    }
}

/// The ball between its two paddles, with its earlier frames as dots.
pub fn draw_track(scene: &mut Scene, lane: &Lane, track: Rect, schedule: &Schedule) {
    let color = color_of(lane.timing());
    let trail = schedule.interval() * ((track.height - 9.0) / TRAIL_ROW) as u32;
    scene.fill(track, PANEL);
    draw_paddles(scene, lane, track);
    draw_trail(scene, lane, track, color, trail);
    draw_ball(scene, lane, track, color, schedule.clock.is_slowed());
}

/// From the ball's turn at one paddle to its turn at the other. The rest of the track is left for
/// the article's overshoot.
fn course_width(track: Rect, lane: &Lane) -> f32 {
    let overshoot = (OVERSHOOT_MS * lane.speed) as f32;
    track.width - 2.0 * (overshoot + BALL)
}

fn draw_paddles(scene: &mut Scene, lane: &Lane, track: Rect) {
    let size = vec2(3.0, 12.0);
    for side in [-1.0, 1.0] {
        let x = track.centre().x + side * (course_width(track, lane) + BALL + size.x) / 2.0;
        scene.fill(Rect::around(vec2(x, track.y + 6.0), size), DIM);
    }
}

/// The x of a ball that is `along` its course. `None` if that is off the track.
fn on_track(track: Rect, lane: &Lane, along: f32) -> Option<f32> {
    let x = track.centre().x + (along / TRACK_LENGTH - 0.5) * course_width(track, lane);
    (track.x + BALL / 2.0..=track.right() - BALL / 2.0).contains(&x).then_some(x)
}

/// Each earlier frame sinks with its age, so even motion draws a straight line. A frame that stood
/// still or went back is a white dash.
fn draw_trail(scene: &mut Scene, lane: &Lane, track: Rect, color: Color, span: Duration) {
    let now = lane.history.latest().now;
    let recent = || lane.history.frames.iter().take_while(|frame| now - frame.now <= span);
    let stride = recent().count().div_ceil(TRAIL_DOTS).max(1) as u64;
    for frame in recent().filter(|frame| frame.index % stride == 0) {
        let age = (now - frame.now).div_duration_f32(span);
        if let Some(x) = on_track(track, lane, lane.ball(frame, frame.alpha)) {
            let centre = vec2(x, track.y + 6.0 + age * (track.height - 9.0));
            let has_not_moved_on = frame.index > 0 && frame.advanced <= 0.0;
            let (color, width) = if has_not_moved_on { (BRIGHT, 4.0) } else { (color, 2.0) };
            scene.fill(Rect::around(centre, vec2(width, 2.0)), color.faded(1.0 - 0.4 * age));
        }
    }
}

fn draw_ball(scene: &mut Scene, lane: &Lane, track: Rect, color: Color, show_ticks: bool) {
    let (latest, y) = (lane.history.latest(), track.y + 6.0);
    if show_ticks {
        for x in
            [0.0, 1.0].into_iter().filter_map(|at| on_track(track, lane, lane.ball(&latest, at)))
        {
            tick_outline(scene, vec2(x, y), BALL, color);
        }
    }
    let (along, alpha) = (lane.ball(&latest, latest.alpha), latest.alpha);
    if let Some(x) = on_track(track, lane, along) {
        scene.fill(Rect::around(vec2(x, y), vec2(BALL, BALL)), BRIGHT);
    } else if along < 0.0 {
        let text = format_args!("◂ the ball, at interpolation {alpha:.1}");
        scene.text(track.x + 10.0, y - 3.0, Pen::left(color), text);
    } else {
        let text = format_args!("the ball, at interpolation {alpha:.1} ▸");
        scene.text(track.right() - 10.0, y - 3.0, Pen::right(color), text);
    }
}

fn draw_graph(scene: &mut Scene, lane: &Lane, area: Rect, color: Color) {
    let zero = area.centre().y;
    scene.fill(area, PANEL);
    scene.fill(Rect::around(area.centre(), vec2(area.width, 0.5)), LINE);

    // Columns are fixed in time, so that the graph scrolls without flickering.
    let column_of = |time: Duration| {
        (time.div_duration_f64(History::LENGTH) * GRAPH_COLUMNS as f64 + 0.25) as usize
    };
    let mut columns: [Option<(f64, f64)>; GRAPH_COLUMNS] = [None; GRAPH_COLUMNS];
    let newest = column_of(lane.history.latest().now);
    for frame in &lane.history.frames {
        if let Some(column) = columns.get_mut(newest - column_of(frame.now)) {
            let (low, high) = column.unwrap_or_default();
            *column = Some((low.min(frame.error()), high.max(frame.error())));
        }
    }
    let y = |error: f64| {
        zero - (error / GRAPH_MILLIS).clamp(-1.0, 1.0) as f32 * (area.height - 1.0) / 2.0
    };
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
