//! How a loop recovers from each stall and pause, and the two ways of doing so badly.

use super::Evidence;
use super::evidence::TOLERANCE;
use crate::game::analysis::your_loop::books::{Account, Books, Entry};
use crate::game::analysis::your_loop::log::STALL_MS;
use crate::game::analysis::your_loop::spans::{Kind, Span};
use crate::loops::port::MAX_TICKS;

/// A right loop may make up this much of a stall, or a full frame's ticks if that is more.
pub const MAX_MADE_UP_MS: f64 = 2.0 * STALL_MS;

pub struct Recovery<'a> {
    /// The stall or the pause.
    pub cause: &'a Span<'a>,
    /// What the game leapt over at its end, fast-forwarded through afterwards, and dropped.
    leapt_ms: f64,
    repaid_ms: f64,
    dropped_ms: f64,
}

impl<'a> Recovery<'a> {
    pub fn all(books: &'a Books<'a>) -> impl Iterator<Item = Self> {
        let groups = books.entries.chunk_by(|_, next| next.account == Account::CaughtUp);
        let has_a_cause =
            |group: &&[Entry]| matches!(group[0].span.kind, Kind::Stall | Kind::Pause);
        groups.filter(has_a_cause).map(|group| Self::of(group, books))
    }

    fn of(group: &[Entry<'a>], books: &Books) -> Self {
        let cause = group[0].span;
        let leapt_ms = cause.last().ticks() * books.tick_ms;
        let gained_ms = |entry: &Entry| books.played_ms(&entry.span.whole()) - entry.span.took_ms();
        let repaid_ms = group[1..].iter().map(gained_ms).fold(0.0, |sum, millis| sum + millis);
        let dropped_ms = (cause.took_ms() - leapt_ms - repaid_ms).max(0.0);
        Self { cause, leapt_ms, repaid_ms, dropped_ms }
    }

    pub fn describe(&self) -> String {
        let [leapt, repaid, dropped] =
            [self.leapt_ms, self.repaid_ms, self.dropped_ms].map(|millis| millis / 1000.0);
        let line = self.cause.last().to.line;
        format!(
            "at line {line}: leapt {leapt:.2} s, fast-forwarded {repaid:.2}, dropped {dropped:.2}"
        )
    }
}

fn allowed_ms(evidence: &Evidence) -> f64 {
    MAX_MADE_UP_MS.max((MAX_TICKS + 1) as f64 * evidence.tick_ms)
}

pub fn fast_forward(evidence: &Evidence) -> Option<String> {
    let recovery = Recovery::all(evidence.books).find(|it| it.repaid_ms > allowed_ms(evidence))?;
    let cause = if recovery.cause.kind == Kind::Stall { "stall" } else { "pause" };
    Some(format!("repays a {cause} in fast-forward"))
}

pub fn no_limit(evidence: &Evidence) -> Option<String> {
    let leaps_over_all = |it: &Recovery| {
        it.leapt_ms > allowed_ms(evidence) && it.dropped_ms < TOLERANCE * it.leapt_ms
    };
    let ticks = Recovery::all(evidence.books).find(leaps_over_all)?.cause.last().ticks();
    Some(format!("has no limit on catching up: {ticks} ticks in one frame"))
}
