//! The figures of a logged loop, against which each known fault is tried.

use crate::game::analysis::your_loop::log::{CLOCK_SLACK_MS, Log};
use crate::game::analysis::your_loop::motion::Motion;
use crate::game::analysis::your_loop::step::{Label, Step, total};

/// A divisor or a value may be off by this share of a tick.
pub const TOLERANCE: f64 = 0.1;

pub struct Evidence<'a> {
    pub log: &'a Log<'a>,
    pub motion: &'a Motion<'a>,
    pub tick_ms: f64,
    /// How far a prediction may be from the log.
    pub slack_ms: f64,
    pub most_ticks: f64,
    /// Ticks a second: as measured in the steady frames, and as the user expects.
    pub rate: f64,
    pub expected_rate: Option<f64>,
    /// The range of the interpolation value.
    pub lowest: f64,
    pub highest: f64,
    /// Whether every value is 0 or 1.
    pub is_on_ticks: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(motion: &'a Motion<'a>, expected_rate: Option<f64>) -> Self {
        let (log, first) = (motion.log, &motion.log.steps[0]);
        let values = || running(log).map(|step| step.to.value);
        // A value that has run away is not time that the game has played.
        let part = |value: f64| value.clamp(0.0, 1.0);
        let played = |step: &Step| step.ticks() + part(step.to.value) - part(step.from.value);
        let usual = || log.judged().filter(|step| step.speed == 1.0);
        let share_played = total(usual(), played) / total(usual(), Step::movement);
        Self {
            log,
            motion,
            tick_ms: first.unit_ms,
            slack_ms: 2.0 * CLOCK_SLACK_MS + log.rounding.of_movement_ms(first),
            most_ticks: running(log).map(Step::ticks).fold(0.0, f64::max),
            rate: share_played * 1000.0 / first.unit_ms,
            expected_rate,
            lowest: values().fold(f64::MAX, f64::min),
            highest: values().fold(f64::MIN, f64::max),
            is_on_ticks: values().all(|value| value == 0.0 || value == 1.0),
        }
    }

    /// Every frame outside a pause.
    pub fn running(&self) -> impl Iterator<Item = &Step<'a>> {
        running(self.log)
    }

    pub fn steady(&self) -> impl Iterator<Item = &Step<'a>> + Clone {
        self.log.labelled(Label::Steady)
    }

    pub fn steady_with_ticks(&self) -> impl Iterator<Item = &Step<'a>> + Clone {
        self.steady().filter(|step| step.ticks() > 0.0)
    }

    pub fn steady_without_ticks(&self) -> impl Iterator<Item = &Step<'a>> + Clone {
        self.steady().filter(|step| step.ticks() == 0.0)
    }

    /// Steps from each steady frame that is `wanted` to the next, over any that are not.
    pub fn between(&self, wanted: fn(&&Step) -> bool) -> impl Iterator<Item = Step<'a>> {
        let ends = move |run: &'a [Step<'a>]| run.iter().filter(wanted);
        let runs = self.log.runs_of(Label::Steady);
        let pairs = runs.flat_map(move |run| ends(run).zip(ends(run).skip(1)));
        pairs.map(|(before, step)| Step { from: before.to, ..*step })
    }

    /// How far a right value may be outside 0 to 1.
    pub fn value_margin(&self) -> f64 {
        TOLERANCE.max(CLOCK_SLACK_MS / self.tick_ms)
    }
}

fn running<'s, 'a>(log: &'s Log<'a>) -> impl Iterator<Item = &'s Step<'a>> {
    log.steps.iter().filter(|step| step.label != Label::Pause)
}
