//! How a loop recovers from each stall and pause, and the two ways of doing so badly.

use super::Evidence;
use super::evidence::TOLERANCE;
use crate::game::analysis::your_loop::log::{Log, STALL_MS};
use crate::game::analysis::your_loop::step::{Label, Step, total};
use crate::loops::port::MAX_TICKS;

/// A right loop may make up this much of a stall, or a full frame's ticks if that is more.
pub const MAX_MADE_UP_MS: f64 = 2.0 * STALL_MS;

pub struct Recovery<'a> {
    /// The stall, or the frame that ended the pause.
    pub cause: &'a Step<'a>,
    /// What the game leapt over in that frame, fast-forwarded through afterwards, and dropped.
    leapt_ms: f64,
    repaid_ms: f64,
    dropped_ms: f64,
}

impl<'a> Recovery<'a> {
    pub fn all(log: &'a Log<'a>) -> impl Iterator<Item = Self> {
        let groups = log.steps.chunk_by(|_, next| next.label == Label::Recovery);
        groups.filter(|group| matches!(group[0].label, Label::Stall | Label::Pause)).map(Self::of)
    }

    fn of(group: &'a [Step<'a>]) -> Self {
        let played_ms = |step: &Step| step.ticks() * step.unit_ms;
        let (cause, leapt_ms) = (&group[0], played_ms(&group[0]));
        let repaid_ms = total(&group[1..], |step| played_ms(step) - step.passed_ms());
        let repaid_ms = if repaid_ms > 0.0 { repaid_ms } else { 0.0 };
        let dropped_ms = (cause.passed_ms() - leapt_ms - repaid_ms).max(0.0);
        Self { cause, leapt_ms, repaid_ms, dropped_ms }
    }

    pub fn describe(&self) -> String {
        let [leapt, repaid, dropped] =
            [self.leapt_ms, self.repaid_ms, self.dropped_ms].map(|millis| millis / 1000.0);
        let line = self.cause.to.line;
        format!(
            "at line {line}: leapt {leapt:.2} s, fast-forwarded {repaid:.2}, dropped {dropped:.2}"
        )
    }
}

fn allowed_ms(evidence: &Evidence) -> f64 {
    MAX_MADE_UP_MS.max((MAX_TICKS + 1) as f64 * evidence.tick_ms)
}

pub fn fast_forward(evidence: &Evidence) -> Option<String> {
    let recovery = Recovery::all(evidence.log).find(|it| it.repaid_ms > allowed_ms(evidence))?;
    let cause = if recovery.cause.label == Label::Stall { "stall" } else { "pause" };
    Some(format!("repays a {cause} in fast-forward"))
}

pub fn no_limit(evidence: &Evidence) -> Option<String> {
    let leaps_over_all = |it: &Recovery| {
        it.leapt_ms > allowed_ms(evidence) && it.dropped_ms < TOLERANCE * it.leapt_ms
    };
    let ticks = Recovery::all(evidence.log).find(leaps_over_all)?.cause.ticks();
    Some(format!("has no limit on catching up: {ticks} ticks in one frame"))
}
