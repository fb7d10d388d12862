//! The account of a loop's real time: what the game played, and where the rest went.
//!
//! A log does not say how long a tick is. The usual speed of its spans gives that, and each span is
//! then set against it.

use super::frame::Frame;
use super::log::STALL_MS;
use super::motion::Motion;
use super::shares::MOST;
use super::spans::{Kind, Span};

/// A span is at the usual speed if it is within this share of it.
const SPEED_TOLERANCE: f64 = 0.1;
/// A sum that is smaller than this is not listed.
const MIN_LISTED_MS: f64 = 50.0;

/// Where a span's time went.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Account {
    Usual,
    Paused,
    /// A stall, or hitches that were cut short.
    Dropped,
    /// The game ran fast after a stall or a pause.
    CaughtUp,
    /// The speed changed because the frames did, while the steps stayed as they were.
    Capped,
    Slow,
    Fast,
}

pub struct Entry<'a> {
    pub span: &'a Span<'a>,
    pub account: Account,
}

pub struct Books<'a> {
    pub entries: Vec<Entry<'a>>,
    /// The tick's length, over all the spans that are at the usual speed.
    pub tick_ms: f64,
    /// The tick's length in the median span. A stop too short to be a pause does not move it.
    pub median_tick_ms: f64,
}

impl<'a> Books<'a> {
    /// `None` if the game does not usually run forwards.
    pub fn of(motion: &'a Motion<'a>) -> Option<Self> {
        let median = median_span(motion)?;
        let median_tick_ms = median.took_ms() / median.whole().played();
        let mut entries: Vec<Entry> = Vec::new();
        for span in &motion.spans {
            let last = entries.last().map(|entry| (entry.account, entry.span.kind));
            let is_behind = matches!(
                last,
                None | Some((Account::CaughtUp, _) | (_, Kind::Stall | Kind::Pause))
            );
            let account = match account(span, median_tick_ms, motion.log.usual_ms) {
                Account::Fast if is_behind => Account::CaughtUp,
                other => other,
            };
            entries.push(Entry { span, account });
        }
        let mut books = Self { entries, tick_ms: median_tick_ms, median_tick_ms };
        let played: f64 = books.spans(Account::Usual).map(|span| span.whole().played()).sum();
        books.tick_ms = books.real_ms(Account::Usual) / played;
        (books.tick_ms.is_finite() && books.tick_ms > 0.0).then_some(books)
    }

    pub fn spans(&self, account: Account) -> impl Iterator<Item = &'a Span<'a>> + Clone {
        self.entries.iter().filter(move |entry| entry.account == account).map(|entry| entry.span)
    }

    pub fn real_ms(&self, account: Account) -> f64 {
        self.spans(account).map(Span::took_ms).sum()
    }

    /// The real time that the game did not play. It is negative where the game ran fast.
    pub fn lost_ms(&self, account: Account) -> f64 {
        self.spans(account).map(|span| span.took_ms() - self.played_ms(&span.whole())).sum()
    }

    pub fn played_ms(&self, frame: &Frame) -> f64 {
        frame.played() * self.tick_ms
    }

    /// One long pause says nothing against a loop, so only the start of each counts.
    pub fn is_mostly_at_the_usual_speed(&self) -> bool {
        let counted_ms = |entry: &Entry| match entry.account {
            Account::Dropped => 0.0,
            Account::Paused => entry.span.took_ms().min(2.0 * STALL_MS),
            _ => entry.span.took_ms(),
        };
        self.real_ms(Account::Usual) >= MOST * self.entries.iter().map(counted_ms).sum::<f64>()
    }

    /// Such as "6.00 s in 8.00 s, or 75%; paused 2.00 s".
    pub fn describe(&self) -> String {
        let wholes = || self.entries.iter().map(|entry| entry.span.whole());
        let game = wholes().map(|whole| self.played_ms(&whole)).sum::<f64>() / 1000.0;
        let real = wholes().map(|whole| whole.took_ms()).sum::<f64>() / 1000.0;
        let mut text = format!("{game:.2} s in {real:.2} s");
        // "100%" would read as a pass, which a small loss is not.
        let percent = (100.0 * game / real).round();
        if percent != 100.0 {
            text += &format!(", or {percent}%");
        }
        for (name, millis) in [
            ("paused", self.lost_ms(Account::Paused)),
            ("long frames took", self.lost_ms(Account::Dropped) + self.lost_ms(Account::Capped)),
            ("caught up", -self.lost_ms(Account::CaughtUp)),
            ("slow motion took", self.lost_ms(Account::Slow)),
            ("fast motion gained", -self.lost_ms(Account::Fast)),
        ] {
            if millis >= MIN_LISTED_MS {
                text += &format!("; {name} {:.2} s", millis / 1000.0);
            }
        }
        text
    }
}

/// The span with the middle speed, where each counts by its length.
fn median_span<'a>(motion: &'a Motion<'a>) -> Option<&'a Span<'a>> {
    let speed = |span: &Span| span.whole().played() / span.took_ms();
    let mut spans: Vec<&Span> = motion.spans_of(Kind::Moving).collect();
    spans.sort_by(|a, b| speed(a).total_cmp(&speed(b)));
    let mut left_ms = spans.iter().map(|span| span.took_ms()).sum::<f64>() / 2.0;
    spans.into_iter().find(|span| {
        left_ms -= span.took_ms();
        left_ms <= 0.0
    })
}

fn account(span: &Span, tick_ms: f64, usual_frame_ms: f64) -> Account {
    let (real_ms, played_ms) = (span.took_ms(), span.whole().played() * tick_ms);
    // A faulty value can be a tick out, and a smoothed clock a frame or two.
    let slack_ms = (SPEED_TOLERANCE * real_ms).max(tick_ms).max(2.0 * usual_frame_ms);
    let by_usual_steps_ms = span.frames.len() as f64 * usual_frame_ms;
    match span.kind {
        Kind::Pause => Account::Paused,
        Kind::CutShort if played_ms > real_ms => Account::Fast,
        Kind::Stall | Kind::CutShort => Account::Dropped,
        Kind::Moving if (played_ms - real_ms).abs() <= slack_ms => Account::Usual,
        Kind::Moving if (played_ms / by_usual_steps_ms - 1.0).abs() < SPEED_TOLERANCE / 2.0 => {
            Account::Capped
        }
        Kind::Moving if played_ms < real_ms => Account::Slow,
        Kind::Moving => Account::Fast,
    }
}
