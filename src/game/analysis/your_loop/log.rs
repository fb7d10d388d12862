//! A log's steps, with what is known of their usual length and of how they were rounded.

use super::step::{Label, Step, total};
use crate::game::analysis::capture::Sample;
use crate::game::analysis::{MIN_FRAMES, MIN_LENGTH_MS, Quality};

/// A hitch that is longer than this is a stall.
pub const STALL_MS: f64 = crate::loops::port::MAX_BACKLOG_MS as f64;
/// The loop's clock or the log's may be in whole milliseconds.
pub const CLOCK_SLACK_MS: f64 = 1.0;
/// A pass needs this share of the running time to be judged. Bounces and catching up are not.
const MIN_SHARE_JUDGED: f64 = 0.8;

pub struct Log<'a> {
    pub steps: Vec<Step<'a>>,
    pub pace: Pace,
    pub rounding: Rounding,
}

/// The median frame's time, and the time beyond which a frame is a hitch.
#[derive(Clone, Copy)]
pub struct Pace {
    pub usual_ms: f64,
    pub hitch_ms: f64,
}

impl Pace {
    /// The label that a frame has by its length alone.
    pub fn label(self, step: &Step) -> Label {
        match step.passed_ms() {
            millis if millis <= self.hitch_ms => Label::Steady,
            millis if millis <= STALL_MS => Label::Hitch,
            _ => Label::Stall,
        }
    }
}

/// The units to which the log's times and values were rounded. Each is 0 if it is too fine to matter.
#[derive(Clone, Copy)]
pub struct Rounding {
    pub time_ms: f64,
    pub value: f64,
}

impl Rounding {
    /// How far the value's rounding can put a frame's movement off.
    pub fn of_movement_ms(self, step: &Step) -> f64 {
        self.value * step.unit_ms.abs()
    }

    /// The size of an error, less what rounding can account for.
    pub fn beyond(self, error_ms: f64, step: &Step) -> f64 {
        (error_ms.abs() - self.time_ms / 2.0 - self.of_movement_ms(step)).max(0.0)
    }
}

impl<'a> Log<'a> {
    /// `value_units` are those to which the values may have been rounded, coarsest first.
    pub fn new(samples: &'a [Sample], value_units: &[f64]) -> Self {
        let mut steps = Step::all(samples);
        let frames = Quality::of(steps.iter().map(Step::passed_ms));
        let pace =
            Pace { usual_ms: frames.percentile_ms(50), hitch_ms: frames.hitch_threshold_ms() };
        for step in &mut steps {
            step.label = pace.label(step);
        }
        let rounding = Rounding {
            time_ms: first_unit_of(samples, |row| row.now_ms, &[CLOCK_SLACK_MS]),
            value: first_unit_of(samples, |row| row.value, value_units),
        };
        Self { steps, pace, rounding }
    }

    pub fn judged(&self) -> impl Iterator<Item = &Step<'a>> + Clone {
        self.steps.iter().filter(|step| step.is_judged())
    }

    pub fn labelled(&self, label: Label) -> impl Iterator<Item = &Step<'a>> + Clone {
        self.steps.iter().filter(move |step| step.label == label)
    }

    /// The unbroken runs of judged frames.
    pub fn stretches(&self) -> impl Iterator<Item = &[Step<'a>]> + Clone {
        self.steps.split(|step| !step.is_judged()).filter(|stretch| !stretch.is_empty())
    }

    /// The unbroken runs of frames with this label.
    pub fn runs_of(&self, label: Label) -> impl Iterator<Item = &[Step<'a>]> {
        self.steps.split(move |step| step.label != label).filter(|run| !run.is_empty())
    }

    pub fn has_hitches(&self) -> bool {
        self.labelled(Label::Hitch).next().is_some()
    }

    pub fn changes_speed(&self) -> bool {
        self.labelled(Label::SpeedChange).next().is_some()
    }

    /// Whether nearly all of the time outside pauses and stalls was judged.
    pub fn is_nearly_all_judged(&self) -> bool {
        let running =
            self.steps.iter().filter(|it| !matches!(it.label, Label::Pause | Label::Stall));
        total(self.judged(), Step::passed_ms) >= MIN_SHARE_JUDGED * total(running, Step::passed_ms)
    }

    pub fn is_too_short(&self) -> bool {
        self.judged().count() < MIN_FRAMES || total(self.judged(), Step::passed_ms) < MIN_LENGTH_MS
    }
}

/// The first of `units` of which every row's number is a multiple, or 0.
fn first_unit_of(samples: &[Sample], number: fn(&Sample) -> f64, units: &[f64]) -> f64 {
    let is_whole = |number: f64| (number - number.round()).abs() < 1e-3;
    let fits = |unit: &f64| samples.iter().all(|row| is_whole(number(row) / unit));
    units.iter().copied().find(fits).unwrap_or(0.0)
}
