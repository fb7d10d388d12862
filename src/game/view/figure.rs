//! What a loop was measured to do: one figure, and one sentence on its cause.
//!
//! The courts, the lab, the lesson and the blind test all take their words from here.

use crate::game::clock::to_millis;
use crate::game::timing::{Between, Evenness, History, Loop, MeasuredFrame, Stats, Timing};
use std::fmt::{self, Display};

/// One measurement of a loop. `Display` gives its value, and `name` the word that follows it.
#[derive(Clone, Copy)]
pub enum Figure {
    Judder(Evenness),
    /// In percent of real time.
    Speed(f64),
    /// How much older the picture is than another loop's, in milliseconds. The whole delay also
    /// depends on the machine, so only the difference is known.
    Lag(f64),
    /// The milliseconds of a stall that the loop makes up in fast-forward.
    Repaid(f64),
    /// The milliseconds of a stall that the loop never simulates.
    Dropped(f64),
}

impl Figure {
    /// The figure that says most about a loop's last two seconds.
    pub fn of(history: &History, stats: &Stats) -> Self {
        match (Self::of_motion(history, stats), &history.stall) {
            (Self::Judder(_), Some(stall)) => Self::of_stall(stall, history.timing),
            (figure, _) => figure,
        }
    }

    /// The judder, unless the frame rate sets the game's speed. Every frame then has an error, even
    /// if the ball moves evenly.
    pub fn of_motion(history: &History, stats: &Stats) -> Self {
        history.speed_set_by_frame_rate().map_or(Self::Judder(stats.evenness), Self::Speed)
    }

    /// What the loop did about the time that `frame` took.
    pub fn of_stall(frame: &MeasuredFrame, timing: Timing) -> Self {
        let played_ms = f64::from(frame.ticks) * to_millis(timing.step());
        if frame.backlog > timing.step() || played_ms >= frame.passed {
            Self::Repaid(frame.passed)
        } else {
            Self::Dropped(frame.passed - played_ms)
        }
    }

    /// False for the judder of a loop that has yet to draw a frame that can be judged.
    pub fn is_measured(self) -> bool {
        !matches!(self, Self::Judder(evenness) if evenness.error_ms().is_none())
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Judder(_) => "judder",
            Self::Speed(_) => "speed",
            Self::Lag(_) => "more lag",
            Self::Repaid(_) => "fast-forwarded",
            Self::Dropped(_) => "dropped",
        }
    }

    /// Such as "23 ms judder", "no judder" or "120% speed".
    pub fn phrase(self) -> String {
        format!("{self} {}", self.name())
    }
}

impl Display for Figure {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self {
            Self::Judder(evenness) => match evenness.error_ms() {
                None => write!(f, "-"),
                Some(_) if evenness.is_even() => write!(f, "no"),
                Some(millis) if millis < 10.0 => write!(f, "{millis:.1} ms"),
                Some(millis) => write!(f, "{millis:.0} ms"),
            },
            Self::Speed(percent) => write!(f, "{percent:.0}%"),
            Self::Lag(millis) | Self::Repaid(millis) | Self::Dropped(millis) => {
                write!(f, "{millis:.0} ms")
            }
        }
    }
}

/// One sentence that explains [`Figure::of`]. It is chosen by that figure, so the two agree.
pub struct Caption<'a>(pub &'a History, pub &'a Stats);

impl Display for Caption<'_> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self(history, stats) = *self;
        let timing = history.timing;
        let most_ticks = timing.longest_frame().div_duration_f64(timing.step());
        match (Figure::of(history, stats), timing.kind) {
            (Figure::Speed(_), Loop::Naive) => {
                write!(f, "One tick a frame, so the frame rate sets the speed.")
            }
            (Figure::Speed(_), Loop::Article) => {
                write!(f, "Frames need more ticks than {most_ticks}: it falls ever further behind.")
            }
            (Figure::Speed(_), _) => {
                write!(f, "Frames need more ticks than {most_ticks}: it runs slow.")
            }
            (stall @ Figure::Repaid(_), _) => {
                write!(f, "It repays a stall of {stall} in fast-forward.")
            }
            (lost @ Figure::Dropped(_), _) => write!(f, "It dropped {lost} of a stall."),
            _ if stats.evenness.is_even() => f.write_str(why_it_is_even(timing)),
            _ if stats.judged > 0 => write_why_it_judders(f, timing, stats),
            _ => Ok(()),
        }
    }
}

/// Whether the article's formula places the ball.
fn uses_printed_formula(timing: Timing) -> bool {
    timing.kind == Loop::Article && timing.between() != Between::Hold
}

fn why_it_is_even(timing: Timing) -> &'static str {
    const HIDDEN: &str = "At these rates of frames and ticks, its flaw is hidden.";
    if uses_printed_formula(timing) {
        let is_lucky = timing.tick_settings.tick_ms() == 5;
        return if is_lucky { "With 5 ms ticks the 5 is right: there is no slip." } else { HIDDEN };
    }
    match timing.between() {
        Between::Hold => HIDDEN,
        Between::Blend if timing.kind == Loop::Accumulator => {
            "Its ticks last only 5 ms, so the ball glides just 5 ms late."
        }
        Between::Blend => "Blends the last two ticks: the ball glides, a tick late.",
        Between::Predict => "Runs the next tick on a copy: the ball glides, on time.",
        Between::Extrapolate => "Guesses a straight path: the ball glides, but overshoots bounces.",
    }
}

fn write_why_it_judders(f: &mut fmt::Formatter, timing: Timing, stats: &Stats) -> fmt::Result {
    let (tick_ms, backwards) = (timing.tick_settings.tick_ms(), stats.backwards());
    if timing.between() == Between::Hold {
        write!(f, "Draws only whole ticks: the ball moves in uneven jumps.")
    } else if !uses_printed_formula(timing) {
        write!(f, "A frame needed more ticks than it may run: the ball jumped.")
    } else if tick_ms == 5 {
        write!(f, "With 5 ms ticks the 5 is right, but its coarse clock shakes the ball.")
    } else if backwards >= 1.0 {
        write!(f, "Divides by 5, not {tick_ms}: ticks throw the ball backwards.")
    } else {
        write!(f, "Divides by 5, not {tick_ms}: the ball crawls and leaps.")
    }
}
