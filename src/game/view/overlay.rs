//! The timing overlay: a panel right of the picture, where it hides nothing.

use super::loop_label::color_of;
use crate::game::clock::{DisplayInfo, FrameCap, Latency, to_millis};
use crate::game::math::{HEIGHT, LiveMean, Rect, vec2};
use crate::game::play::Game;
use crate::game::render::palette::{BRIGHT, DIM, GREEN, LINE, PANEL, RED};
use crate::game::render::{Pen, Scene};
use crate::game::timing::Loop;
use std::fmt::Arguments;
use std::time::Duration;

const FRAMES: usize = 102;
/// The panel is scaled to the picture's height, so its text is as large with two courts as with
/// one.
const AREA: Rect = Rect::new(0.0, 0.0, 112.0, HEIGHT);
const GRAPH: Rect = Rect::new(5.0, 16.0, FRAMES as f32, 24.0);
const GRAPH_MILLIS: f32 = 36.0;

/// The window's latest frames.
pub struct RecentFrames {
    frames: LiveMean,
    /// In milliseconds, oldest first.
    intervals: [f32; FRAMES],
}

impl RecentFrames {
    pub fn new() -> Self {
        Self { frames: LiveMean::default(), intervals: [0.0; FRAMES] }
    }

    pub fn add(&mut self, interval: Duration) {
        self.frames.count(1, interval);
        self.intervals.rotate_left(1);
        self.intervals[FRAMES - 1] = interval.as_secs_f32() * 1000.0;
    }

    fn draw(&self, scene: &mut Scene) {
        let mean = self.intervals.iter().sum::<f32>() / FRAMES as f32;
        for (column, &millis) in self.intervals.iter().enumerate() {
            let height = ((millis / GRAPH_MILLIS).min(1.0) * GRAPH.height).round().max(1.0);
            let color = if millis > 1.5 * mean + 1.0 { RED } else { GREEN.faded(0.4) };
            scene.fill(
                Rect::new(GRAPH.x + column as f32, GRAPH.bottom() - height, 1.0, height),
                color,
            );
        }
        scene.fill(Rect { height: 1.0, ..GRAPH }, LINE);
    }
}

pub fn draw<'a>(
    scene: &mut Scene,
    recent: &RecentFrames,
    games: impl Iterator<Item = &'a Game>,
    cap: FrameCap,
    display: DisplayInfo,
) {
    let (picture, scale) = (scene.bounds, scene.bounds.height / HEIGHT);
    scene.bounds.width += (AREA.width * scale).ceil();
    scene.magnified(vec2(picture.right(), picture.y), scale, |scene| {
        scene.fill(AREA, PANEL);
        recent.draw(scene);
        let mut panel = Panel { scene, y: GRAPH.bottom() + 4.0 };
        panel.describe_display(recent, cap, display);
        games.for_each(|game| panel.describe_game(game, display));
    });
}

struct Panel<'a> {
    scene: &'a mut Scene,
    y: f32,
}

impl Panel<'_> {
    fn describe_display(&mut self, recent: &RecentFrames, cap: FrameCap, display: DisplayInfo) {
        self.row("last frame", format_args!("{:.1} ms", recent.intervals[FRAMES - 1]));
        self.row("frames a second", format_args!("{:.1}", recent.frames.get().unwrap_or_default()));
        self.row("frame cap", format_args!("{cap}"));
        self.row("driver", format_args!("{}", display.driver));
        match display.measured_hertz() {
            Some(hertz) => self.row("display", format_args!("{hertz:.2} Hz")),
            None => self.row("display", format_args!("no steady rate")),
        }
        match display.pacing.margin.map(to_millis) {
            Some(margin) => self.row("late start", format_args!("{margin:.1} ms spare")),
            None => self.row("late start", format_args!("none")),
        }
    }

    fn describe_game(&mut self, game: &Game, display: DisplayInfo) {
        let (timing, latest, stats) =
            (game.history.timing, game.history.latest(), game.history.stats());
        for name in [timing.kind.name(), timing.between().name()] {
            self.scene.text(GRAPH.x, self.y + 6.0, Pen::left(color_of(timing)), name);
            self.y += 9.0;
        }
        self.y += 6.0;
        let is_locked = display.clock_is_locked && !timing.kind.reads_raw_clock();
        let clock = match timing.kind {
            Loop::Naive => "the frame rate",
            _ if is_locked => "the display",
            _ => "the wall clock",
        };
        self.row("timed by", format_args!("{clock}"));
        let speed = game.history.speed_set_by_frame_rate().unwrap_or(stats.speed());
        let rate = speed / 100.0 / timing.step().as_secs_f64();
        self.row("ticks a second", format_args!("{rate:.0}"));
        self.row("ticks this frame", format_args!("{}", latest.ticks));
        self.row("interpolation", format_args!("{:.2}", latest.alpha));
        // The delay to the screen is the display's, plus the age of the picture that is drawn.
        if let (Some(Latency { millis, is_measured }), Some(age)) =
            (display.latency, stats.delay.get())
        {
            let about = if is_measured { "" } else { "about " };
            self.row("delay", format_args!("{about}{:.0} ms", millis + age));
        }
    }

    fn row(&mut self, name: &str, value: Arguments) {
        self.scene.text(GRAPH.x, self.y, Pen::left(DIM), name);
        self.scene.text(GRAPH.right(), self.y, Pen::right(BRIGHT), value);
        self.y += 9.0;
    }
}
