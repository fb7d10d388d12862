//! The lane that plays a log's own motion. It runs no loop, so the cursor alone says what it shows.

use super::course::{Course, Dot};
use super::lane::{TRACK_LENGTH, USUAL_SPEED, bounced};
use super::schedule::Schedule;
use super::view::{self, LaneLayout};
use super::{FrameList, MAX_LANES};
use crate::game::analysis::LoggedMotion;
use crate::game::analysis::capture::Capture;
use crate::game::math::{Rect, percentile};
use crate::game::render::palette::{BLUE, BRIGHT, DIM};
use crate::game::render::{Pen, Scene, shorten_text};
use crate::game::terminal::report;
use crate::game::timing::History;
use std::ops::Range;

const NAME: &str = "Your loop";
/// The least speed at which `x` is shown, in units a millisecond.
const MIN_SPEED: f64 = USUAL_SPEED / 8.0;

#[derive(Debug, PartialEq)]
pub struct YourLane {
    motion: LoggedMotion,
    /// The place that is at the track's left end, and the track's units for each of the log's.
    origin: f64,
    scale: f64,
}

impl YourLane {
    /// `None` if the file shows no motion, or it cannot be played beside `other_lanes` more.
    pub fn read(capture: &Capture, other_lanes: usize) -> Option<Self> {
        let why_not = match LoggedMotion::of(capture) {
            Ok(Some(_)) if other_lanes == MAX_LANES => "`--lanes` leaves no room for it".into(),
            Ok(motion) => return motion.map(|motion| Self::new(motion, capture)),
            Err(error) => format!("{error:#}"),
        };
        report(format!("the lab plays this log's times, but not its motion: {why_not}"));
        None
    }

    fn new(motion: LoggedMotion, capture: &Capture) -> Self {
        if !motion.is_x {
            return Self { motion, origin: 0.0, scale: USUAL_SPEED };
        }
        let places = || motion.places.iter().copied();
        let origin = places().fold(f64::MAX, f64::min);
        let to_fit = f64::from(TRACK_LENGTH) / (places().fold(f64::MIN, f64::max) - origin);

        // A far teleport or a long level must not shrink the motion to nothing. What then goes
        // beyond the track is folded back onto it.
        let steps = motion.places.windows(2).map(|pair| (pair[1] - pair[0]).abs());
        let frame_ms = percentile(capture.times_ms.windows(2).map(|it| it[1] - it[0]), 50);
        let to_be_seen = MIN_SPEED * frame_ms / percentile(steps.filter(|it| *it > 0.0), 50);
        let scale = to_fit.max(to_be_seen);
        Self { motion, origin, scale: if scale.is_finite() { scale } else { 0.0 } }
    }

    /// Where the ball is in this frame, from 0 to `TRACK_LENGTH`.
    fn ball(&self, frame: usize) -> f32 {
        bounced((self.motion.places[frame] - self.origin) * self.scale)
    }

    pub fn draw(&self, scene: &mut Scene, capture: &FrameList, schedule: &Schedule) {
        let layout = LaneLayout::of(0);
        let frames = self.latest_frames(capture, schedule);
        layout.draw_name(scene, BLUE, NAME, self.figure(&frames));
        let verdict = shorten_text(&self.motion.verdict, layout.graph.right() - layout.track.x);
        scene.text(layout.track.x, layout.caption_y, Pen::left(BRIGHT), verdict);

        let (latest, course) = (frames.end - 1, Course::new(layout.track, USUAL_SPEED));
        let dot = |frame: usize| Dot {
            index: frame as u64,
            age: capture.times[latest] - capture.times[frame],
            along: self.ball(frame),
            has_not_moved_on: frame > 0 && self.has_not_moved_on(frame),
        };
        course.draw(scene, frames.clone().rev().map(dot), BLUE, schedule);
        course.draw_ball(scene, self.ball(latest));
        self.draw_speeds(scene, layout.graph, capture, frames);
    }

    /// The frames of the last two seconds, as in any lane's history.
    fn latest_frames(&self, capture: &FrameList, schedule: &Schedule) -> Range<usize> {
        // The log's last row may be cut off, so it has a time but no place.
        let end = schedule.frames_given.clamp(1, self.motion.places.len());
        let since = capture.times[end - 1].saturating_sub(History::LENGTH);
        let start = capture.times.partition_point(|time| *time < since);
        start.max(end.saturating_sub(History::MAX_FRAMES))..end
    }

    fn step(&self, frame: usize) -> f64 {
        self.motion.places[frame] - self.motion.places[frame - 1]
    }

    /// `x` may go either way, but the game's time should only go forwards.
    fn has_not_moved_on(&self, frame: usize) -> bool {
        if self.motion.is_x { self.step(frame) == 0.0 } else { self.step(frame) <= 0.0 }
    }

    fn figure(&self, frames: &Range<usize>) -> String {
        let before = |frame: usize| self.motion.jerks.partition_point(|jerk| *jerk < frame);
        match before(frames.end) - before(frames.start) {
            0 => "no jerks".into(),
            1 => "1 jerk".into(),
            many => format!("{many} jerks"),
        }
    }

    /// The log may not say how fast it should be, so this graph has speeds and not errors.
    fn draw_speeds(
        &self,
        scene: &mut Scene,
        area: Rect,
        capture: &FrameList,
        frames: Range<usize>,
    ) {
        let speed = |frame: usize| {
            let seconds = (capture.times[frame] - capture.times[frame - 1]).as_secs_f64();
            (seconds > 0.0).then(|| (capture.times[frame], self.step(frame) / seconds))
        };
        let speeds = || (frames.start.max(1)..frames.end).rev().filter_map(speed);
        // One leap, as when `x` wraps round, must not flatten the rest.
        let sizes = speeds().map(|(_, speed)| speed.abs()).filter(|size| *size > 0.0);
        let top = 1.5 * percentile(sizes, 90).max(f64::MIN_POSITIVE);
        view::draw_graph(scene, area, speeds().map(|(time, speed)| (time, speed / top)), BLUE);
        scene.text(area.right(), area.y - 11.0, Pen::right(DIM), "this graph: its speed");
    }
}
