//! Cuts a log into spans, each with one speed. Nothing changes them afterwards.

use super::frame::{Frame, total};
use super::log::Log;
use crate::game::math::percentile;

/// A span also ends after this long, since a speed that drifts never differs from its neighbour's.
const MAX_SPAN_MS: f64 = 500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Moving,
    /// A pause or a hit-stop. It includes the frames in which the game stopped and went on.
    Pause,
    Stall,
    /// Hitches whose time is gone.
    CutShort,
}

pub struct Span<'a> {
    pub kind: Kind,
    /// The index of its first frame in the log.
    pub start: usize,
    pub frames: &'a [Frame<'a>],
}

impl<'a> Span<'a> {
    /// `changes` and `cut_short` are the indices of frames, in order.
    pub fn all(
        log: &'a Log<'a>,
        changes: &[usize],
        cut_short: &[usize],
        min_pause_ms: f64,
    ) -> Vec<Self> {
        let kinds = kinds(log, cut_short, min_pause_ms);
        let (mut spans, mut start) = (Vec::new(), 0);
        for end in 1..=log.frames.len() {
            let span = Self { kind: kinds[start], start, frames: &log.frames[start..end] };
            let ends_by_itself = match span.kind {
                Kind::Moving => {
                    changes.binary_search(&end).is_ok() || span.took_ms() >= MAX_SPAN_MS
                }
                Kind::Stall => true,
                Kind::Pause | Kind::CutShort => false,
            };
            if ends_by_itself || kinds.get(end) != Some(&span.kind) {
                spans.push(span);
                start = end;
            }
        }
        spans
    }

    /// The whole span, as if it were one frame.
    pub fn whole(&self) -> Frame<'a> {
        Frame { from: self.frames[0].from, to: self.last().to }
    }

    pub fn last(&self) -> &'a Frame<'a> {
        &self.frames[self.frames.len() - 1]
    }

    pub fn took_ms(&self) -> f64 {
        self.whole().took_ms()
    }

    pub fn still_ms(&self) -> f64 {
        total(self.frames.iter().filter(|frame| frame.is_still()), Frame::took_ms)
    }
}

fn kinds(log: &Log, cut_short: &[usize], min_pause_ms: f64) -> Vec<Kind> {
    let by_length = |frame: &Frame| if log.is_a_stall(frame) { Kind::Stall } else { Kind::Moving };
    let mut kinds: Vec<Kind> = log.frames.iter().map(by_length).collect();
    cut_short.iter().for_each(|index| kinds[*index] = Kind::CutShort);

    // What moves by whole ticks stands still between them, and that is no pause.
    let shortest_pause_ms = min_pause_ms.max(2.0 * usual_gap_between_moves_ms(log));
    let mut start: usize = 0;
    for run in log.frames.chunk_by(|a, b| a.is_still() == b.is_still()) {
        let end = start + run.len();
        if run[0].is_still() && run.len() > 1 && total(run, Frame::took_ms) > shortest_pause_ms {
            let with_edges = start.saturating_sub(1)..log.frames.len().min(end + 1);
            kinds[with_edges].fill(Kind::Pause);
        }
        start = end;
    }
    kinds
}

fn usual_gap_between_moves_ms(log: &Log) -> f64 {
    let times_ms = log.frames.iter().filter(|it| !it.is_still()).map(|frame| frame.to.now_ms);
    percentile(times_ms.clone().zip(times_ms.skip(1)).map(|(last, next)| next - last), 50)
}
