//! A loop's name, and what it was measured to do. The courts, the lab and the lesson share the words.

use crate::game::clock::to_millis;
use crate::game::math::Rect;
use crate::game::render::palette::{ACCENT, BLUE, BRIGHT, DIM, GREEN, LINE, PANEL, RED};
use crate::game::render::{Color, Pen, Scene};
use crate::game::timing::{Between, History, Loop, Stats, Timing};
use std::fmt::{self, Display};

const MARGIN: f32 = 6.0;

pub fn color_of(timing: Timing) -> Color {
    match timing.kind {
        Loop::Naive => BRIGHT,
        _ if matches!(timing.between(), Between::Hold | Between::Extrapolate) => ACCENT,
        Loop::Article => RED,
        Loop::Port => GREEN,
        Loop::Accumulator => BLUE,
    }
}

/// The frame around a court and its label, with no text.
pub fn draw_frame(scene: &mut Scene, court: Rect, height: f32) {
    scene.fill(Rect { y: court.bottom(), height, ..court }, PANEL);
    scene.outline(Rect { height: court.height + height, ..court }, 1.0, LINE);
}

/// The label beneath one of two courts. `ball_speed` is as for [`Unevenness::new`].
pub fn draw(scene: &mut Scene, court: Rect, height: f32, history: &History, ball_speed: f64) {
    draw_frame(scene, court, height);
    let (x, y, width) = (court.x + MARGIN, court.bottom() + 4.0, court.width - 2.0 * MARGIN);
    let (timing, stats, scale) = (history.timing, history.stats(), scene.text_scale);
    scene.fitted_text(x, y, width, Pen::left(color_of(timing)).scaled(2.0), timing);
    let pen = |color: Color| Pen::left(color).scaled(scale);
    scene.paragraph(x, y + 18.0, width, pen(BRIGHT), Caption(history, &stats));
    if let Some(motion) = stats.motion_error().map(|error| Unevenness::new(error, ball_speed)) {
        let y = court.bottom() + height - 1.0 - 10.0 * scale;
        let pen = pen(if motion.can_be_seen() { RED } else { DIM });
        scene.fitted_text(x, y, width, pen, format_args!("Its motion is {motion}."));
    }
}

/// A motion error as a player can picture it: in widths of the ball.
pub struct Unevenness(pub f64);

impl Unevenness {
    /// `ball_speed` is in the ball's widths a millisecond.
    pub fn new(error_ms: f64, ball_speed: f64) -> Self {
        Self(error_ms * ball_speed)
    }

    pub fn can_be_seen(&self) -> bool {
        self.0 >= 0.05
    }
}

impl Display for Unevenness {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if self.can_be_seen() {
            write!(f, "uneven by {:.1} ball widths a frame", self.0)
        } else {
            write!(f, "even")
        }
    }
}

/// One sentence on what a loop has just done, and why.
pub struct Caption<'a>(pub &'a History, pub &'a Stats);

impl Display for Caption<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let History { timing, stall, .. } = self.0;
        let (step, is_slow) = (to_millis(timing.step()), self.0.is_slow());
        let most = to_millis(timing.longest_frame()) / step;
        match (timing.kind, stall) {
            (Loop::Naive, _) if self.1.judged > 0 => {
                write!(
                    f,
                    "One tick a frame, so the frame rate sets the speed: {:.0}%.",
                    self.1.speed()
                )
            }
            (Loop::Naive, _) => Ok(()),
            (Loop::Article, _) if is_slow => {
                write!(f, "Frames need more ticks than {most}: it falls ever further behind.")
            }
            _ if is_slow => write!(f, "Frames need more ticks than {most}: it runs slow."),
            (_, Some(stall)) if stall.backlog > timing.step() => {
                write!(f, "It repays a stall of {:.0} ms in fast-forward.", stall.passed)
            }
            (_, Some(stall)) => {
                let played = (f64::from(stall.ticks) * step).min(stall.passed);
                let dropped = stall.passed - played;
                write!(
                    f,
                    "After a stall it ran {played:.0} ms at once, and dropped {dropped:.0} ms."
                )
            }
            _ => steady_caption(f, *timing, self.1),
        }
    }
}

fn steady_caption(f: &mut fmt::Formatter, timing: Timing, stats: &Stats) -> fmt::Result {
    if stats.judged == 0 {
        return Ok(());
    }
    let (step, backwards) = (to_millis(timing.step()), stats.backwards());
    let (is_even, holds) = (stats.evenness.is_even(), timing.between() == Between::Hold);
    let has_the_slip = timing.kind == Loop::Article && !holds;
    f.write_str(match timing.between() {
        _ if has_the_slip && step == 5.0 => {
            "With 5 ms ticks the 5 is right by luck: there is no slip."
        }
        _ if is_even && (has_the_slip || holds) => {
            "At these rates of frames and ticks, its flaw is hidden."
        }
        _ if has_the_slip && backwards >= 1.0 => {
            return write!(f, "Divides by 5, not {step}: {backwards:.0}% of frames go backwards.");
        }
        _ if has_the_slip => {
            return write!(f, "Divides by 5, not {step}: the ball crawls and leaps.");
        }
        Between::Hold => "Draws only whole ticks: the ball moves in uneven jumps.",
        _ if !is_even => "A frame needed more ticks than it may run: the ball jumped.",
        Between::Blend => "Blends the last two ticks: the ball glides, a tick late.",
        Between::Predict => "Runs the next tick on a copy: the ball glides, on time.",
        Between::Extrapolate => "Guesses a straight path: the ball glides, but overshoots bounces.",
    })
}
