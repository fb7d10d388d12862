//! The figures of a logged loop, against which each known fault is tried.

use super::motion::{CLOCK_SLACK_MS, Motion, Step, total};

pub struct Measures<'a> {
    /// Every frame outside a pause.
    pub stretches: &'a [&'a mut [Step<'a>]],
    pub motion: &'a Motion<'a>,
    pub tick_ms: f64,
    /// How far a prediction may be from the log.
    pub slack_ms: f64,
    pub most_ticks: f64,
    pub rate: f64,
    pub lowest: f64,
    pub highest: f64,
    /// Whether every value is 0 or 1.
    pub is_on_ticks: bool,
}

impl<'a> Measures<'a> {
    pub fn new(stretches: &'a [&'a mut [Step<'a>]], motion: &'a Motion, rounding: f64) -> Self {
        let all = || stretches.iter().flat_map(|it| it.iter());
        let values = || all().map(|step| step.to.value);
        // A value that has run away is not time that the game has played.
        let part = |value: f64| value.clamp(0.0, 1.0);
        let ticks =
            total(&motion.steady, |it| it.ticks() + part(it.to.value) - part(it.from.value));
        Self {
            stretches,
            motion,
            tick_ms: motion.steady[0].unit_ms,
            slack_ms: 2.0 * CLOCK_SLACK_MS + rounding * motion.steady[0].unit_ms,
            most_ticks: all().map(Step::ticks).fold(0.0, f64::max),
            rate: 1000.0 * ticks / total(&motion.steady, Step::passed_ms),
            lowest: values().fold(f64::MAX, f64::min),
            highest: values().fold(f64::MIN, f64::max),
            is_on_ticks: values().all(|value| value == 0.0 || value == 1.0),
        }
    }

    pub fn all(&self) -> impl Iterator<Item = &Step<'a>> {
        self.stretches.iter().flat_map(|it| it.iter())
    }

    /// The steady frames that ran a tick, or those that ran none.
    pub fn ticking(&self, ticks: bool) -> impl Iterator<Item = &Step<'a>> {
        self.motion.steady.iter().filter(move |step| (step.ticks() > 0.0) == ticks)
    }

    /// Steps from each steady frame that is `wanted` to the next.
    pub fn between(&self, wanted: fn(&&Step) -> bool) -> Vec<Step<'a>> {
        let ends = |run: &'a [Step<'a>]| run.iter().filter(wanted);
        let runs = self.motion.steady.chunk_by(|a, b| a.to.line == b.from.line);
        let pairs = runs.flat_map(|run| ends(run).zip(ends(run).skip(1)));
        pairs.map(|(before, step)| Step { from: before.to, ..*step }).collect()
    }
}

/// The milliseconds of a stall that the game leapt over, fast-forwarded through, and dropped.
pub fn cost_ms(stall: &[Step]) -> [f64; 3] {
    let leap_ms = stall[0].ticks() * stall[0].unit_ms;
    let repaid_ms = total(&stall[1..], |it| it.ticks() * it.unit_ms - it.passed_ms()).max(0.0);
    [leap_ms, repaid_ms, (stall[0].passed_ms() - leap_ms - repaid_ms).max(0.0)]
}
