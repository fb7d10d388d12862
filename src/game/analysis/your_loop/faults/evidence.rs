//! The figures of a logged loop, against which each known fault is tried.

use crate::game::analysis::your_loop::books::{Account, Books, Entry};
use crate::game::analysis::your_loop::frame::Frame;
use crate::game::analysis::your_loop::log::{CLOCK_STEP_MS, Log};
use crate::game::analysis::your_loop::motion::Motion;
use crate::game::analysis::your_loop::shares::SEVERAL;
use crate::game::analysis::your_loop::spans::Kind;

/// A divisor or a value may be off by this share of a tick.
pub const TOLERANCE: f64 = 0.1;
/// A tick rate may be off by this share.
pub const RATE_TOLERANCE: f64 = 0.02;

pub struct Evidence<'a> {
    pub log: &'a Log<'a>,
    pub motion: &'a Motion<'a>,
    pub books: &'a Books<'a>,
    pub tick_ms: f64,
    /// How far a prediction may be from the log.
    pub slack_ms: f64,
    pub most_ticks: f64,
    /// The ticks a second that the user expects, if the log clearly has another rate.
    pub missed_rate: Option<f64>,
    /// The range of the interpolation value.
    pub lowest: f64,
    pub highest: f64,
    /// Whether every value is 0 or 1.
    pub is_on_ticks: bool,
    /// Whether there are several jerks, however far apart.
    pub has_jerks: bool,
}

impl<'a> Evidence<'a> {
    pub fn new(motion: &'a Motion<'a>, books: &'a Books<'a>, expected_rate: Option<f64>) -> Self {
        let log = motion.log;
        // The first row is left out, since a game may log it before its loop has run.
        let values = || log.rows().filter(|row| !row.is_still()).map(|row| row.to.value);
        Self {
            log,
            motion,
            books,
            tick_ms: books.tick_ms,
            slack_ms: 2.0 * CLOCK_STEP_MS + log.rounding * books.tick_ms,
            most_ticks: log.rows().map(|row| row.ticks()).fold(0.0, f64::max),
            missed_rate: expected_rate.filter(|rate| misses_rate(log, books, *rate)),
            lowest: values().fold(f64::MAX, f64::min),
            highest: values().fold(f64::MIN, f64::max),
            is_on_ticks: values().all(|value| value == 0.0 || value == 1.0),
            has_jerks: motion.changes.jerks.len() >= SEVERAL,
        }
    }

    /// Ticks a second, at the usual speed.
    pub fn rate(&self) -> f64 {
        1000.0 / self.tick_ms
    }

    /// How much further a frame moved than its time asks for, in ticks.
    pub fn error(&self, frame: &Frame) -> f64 {
        frame.step() - frame.took_ms() / self.tick_ms
    }

    pub fn goes_backwards(&self, frame: &Frame) -> bool {
        frame.step() < -self.log.rounding
    }

    /// The hitches whose time is gone. One in a spell of catching up is still ahead of the clock.
    pub fn cut_short(&self) -> impl Iterator<Item = &'a Frame<'a>> {
        let spans = self.books.spans(Account::Dropped).filter(|span| span.kind == Kind::CutShort);
        spans.flat_map(|span| span.frames)
    }

    pub fn loses_time(&self) -> bool {
        self.motion.loses_time && self.cut_short().count() >= SEVERAL
    }

    /// The unbroken runs of frames that are of usual length and speed.
    pub fn steady_runs(&self) -> impl Iterator<Item = &'a [Frame<'a>]> + Clone {
        let groups = self.books.entries.chunk_by(|a, b| a.account == b.account);
        let frames_of = |group: &[Entry]| {
            let (first, last) = (group[0].span, group[group.len() - 1].span);
            &self.log.frames[first.start..last.start + last.frames.len()]
        };
        let usual = groups.filter(|group| group[0].account == Account::Usual).map(frames_of);
        usual.flat_map(|frames| frames.split(|frame| self.log.is_long(frame)))
    }

    pub fn steady(&self) -> impl Iterator<Item = &'a Frame<'a>> + Clone {
        self.steady_runs().flatten()
    }

    pub fn steady_with_ticks(&self) -> impl Iterator<Item = &'a Frame<'a>> + Clone {
        self.steady().filter(|frame| frame.ticks() > 0.0)
    }

    pub fn steady_without_ticks(&self) -> impl Iterator<Item = &'a Frame<'a>> + Clone {
        self.steady().filter(|frame| frame.ticks() == 0.0)
    }

    /// From each steady frame that is `wanted` to the next, over any that are not.
    pub fn between(&self, wanted: fn(&&Frame) -> bool) -> impl Iterator<Item = Frame<'a>> {
        let ends = move |run: &'a [Frame<'a>]| run.iter().filter(wanted);
        let pairs = self.steady_runs().flat_map(move |run| ends(run).zip(ends(run).skip(1)));
        pairs.map(|(first, second)| Frame { from: first.to, to: second.to })
    }

    /// How far a right value may be outside 0 to 1.
    pub fn value_margin(&self) -> f64 {
        TOLERANCE.max(CLOCK_STEP_MS / self.tick_ms)
    }
}

fn misses_rate(log: &Log, books: &Books, rate: f64) -> bool {
    // The count may be a tick out at each end of the log, and two frames out at each gap in it.
    let gaps = books.entries.iter().filter(|entry| entry.account != Account::Usual).count();
    let slack_ms = 2.0 * (books.tick_ms + gaps as f64 * log.usual_ms);
    let precision = RATE_TOLERANCE.max(slack_ms / books.real_ms(Account::Usual));
    let is_off = |tick_ms: f64| (1000.0 / tick_ms / rate - 1.0).abs() > precision;
    books.is_mostly_at_the_usual_speed() && is_off(books.tick_ms) && is_off(books.median_tick_ms)
}
