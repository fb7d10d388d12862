//! The times from one of a game's pictures to the next, and which of them are hitches.

use super::Quality;
use super::capture::{Capture, Shown};
use crate::game::clock::to_millis;
use crate::game::math::percentile;
use std::ops::Range;

/// A hitch takes over this many times the usual gap, and this much longer than the mean one.
const HITCH_RATIO: f64 = 1.5;
const MIN_HITCH_EXTRA_MS: f64 = 8.0;
/// The usual gap is the median of a gap and this many on each side. So a rate that lasts for more
/// frames than this is a new rate, and not a row of hitches.
const NEIGHBOURS: usize = 15;
/// Bursts and evenness are looked for in groups of this many gaps, since the rate may drift.
pub const GAPS_IN_A_GROUP: usize = 16;
/// The presents of a burst are closer than this, and than this share of the mean time between two.
const MAX_APART_IN_A_BURST_MS: f64 = 2.0;
const MAX_APART_IN_A_BURST: f64 = 0.25;
/// Any game may catch up in a burst now and then. In this share of the groups, it is a pattern.
const MIN_SHARE_IN_BURSTS: f64 = 0.05;

#[derive(Clone, Copy, Default)]
pub struct Gap {
    pub ended_ms: f64,
    pub millis: f64,
    /// How many of the game's frames the picture moved on by. All but one were never shown.
    pub frames: u32,
    pub is_a_hitch: bool,
}

pub struct Gaps {
    all: Vec<Gap>,
    /// The frame at which the first gap begins.
    first_frame: usize,
    pub quality: Quality,
    /// There are no display times, and the presents come in bursts. So nothing shows when each
    /// was seen, and the gaps are those from one burst to the next.
    pub are_between_bursts: bool,
}

impl Gaps {
    /// Uses the capture's display times if it has them, and otherwise its presents.
    pub fn of(capture: &Capture) -> Self {
        let first_shown = capture.appearances().next().map(|(frame, _)| frame);
        let mut all = match first_shown {
            Some(_) => between_appearances(capture),
            None => between_presents(capture),
        };
        let are_between_bursts = first_shown.is_none() && often_come_in_bursts(&all);
        if are_between_bursts {
            all = between_bursts(&all);
        }
        let quality = Quality::of(all.iter().map(|gap| gap.millis));
        // Most gaps are too near the shortest to need a look at their neighbours.
        let least_hitch_ms = quality.percentile_ms(0) + MIN_HITCH_EXTRA_MS;
        for index in 0..all.len() {
            all[index].is_a_hitch = all[index].millis > least_hitch_ms && is_a_hitch(&all, index);
        }
        Self { all, first_frame: first_shown.unwrap_or(0), quality, are_between_bursts }
    }

    /// Each gap, with the indices of the intervals between frames that it spans.
    pub fn with_frames(&self) -> impl Iterator<Item = (Range<usize>, &Gap)> {
        self.all.iter().scan(self.first_frame, |end, gap| {
            let start = std::mem::replace(end, *end + gap.frames as usize);
            Some((start..*end, gap))
        })
    }

    pub fn hitches(&self) -> impl Iterator<Item = &Gap> {
        self.all.iter().filter(|gap| gap.is_a_hitch)
    }

    /// The time by which hitches outlasted the gaps around them.
    pub fn lost_to_hitches_ms(&self) -> f64 {
        let hitches = self.all.iter().enumerate().filter(|(_, gap)| gap.is_a_hitch);
        hitches.map(|(index, gap)| gap.millis - usual_ms(&self.all, index)).sum()
    }

    /// How long the usual gap was over `limit_ms`, and the time by which it outlasted that.
    pub fn slow_and_lost_ms(&self, limit_ms: f64) -> (f64, f64) {
        let long = self.all.iter().enumerate().filter(|(_, gap)| gap.millis > limit_ms);
        let usual = long.map(|(index, _)| usual_ms(&self.all, index)).filter(|it| *it > limit_ms);
        usual.fold((0.0, 0.0), |(slow, lost), usual| (slow + usual, lost + usual - limit_ms))
    }
}

/// Whether presents this far apart come in bursts: several close together, again and again.
pub fn come_in_bursts(intervals_ms: impl Iterator<Item = f64> + Clone) -> bool {
    let count = intervals_ms.clone().count();
    let mean_ms = intervals_ms.clone().sum::<f64>() / count as f64;
    let limit_ms = f64::min(MAX_APART_IN_A_BURST_MS, MAX_APART_IN_A_BURST * mean_ms);
    let are_close = intervals_ms.map(|millis| millis < limit_ms);
    let starts = are_close.clone().zip(are_close.clone().skip(1)).filter(|it| *it == (false, true));
    starts.count() >= 2 && 3 * are_close.filter(|it| *it).count() >= count
}

fn often_come_in_bursts(gaps: &[Gap]) -> bool {
    let groups = gaps.chunks(GAPS_IN_A_GROUP);
    // A time that is repeated shows a coarse clock, and not a burst.
    let has_bursts =
        |group: &&[Gap]| come_in_bursts(group.iter().map(|it| it.millis).filter(|it| *it > 0.0));
    groups.clone().filter(has_bursts).count() as f64 > MIN_SHARE_IN_BURSTS * groups.len() as f64
}

fn neighbours(gaps: &[Gap], index: usize) -> &[Gap] {
    let end = gaps.len().min(index.max(NEIGHBOURS) + NEIGHBOURS + 1);
    &gaps[end.saturating_sub(2 * NEIGHBOURS + 1)..end]
}

fn usual_ms(gaps: &[Gap], index: usize) -> f64 {
    percentile(neighbours(gaps, index).iter().map(|gap| gap.millis), 50)
}

fn is_a_hitch(gaps: &[Gap], index: usize) -> bool {
    let (millis, around) = (gaps[index].millis, neighbours(gaps, index));
    // To be much longer than half of them is to be so than their median, with no need to sort.
    let much_shorter = around.iter().filter(|gap| HITCH_RATIO * gap.millis < millis).count();
    // A rate between two of the monitor's mixes one refresh with two, and neither stands out from
    // their mean. A longer hitch nearby must not hide this one, so it adds nothing.
    let extra_ms = || around.iter().map(|gap| (millis - gap.millis).max(0.0)).sum::<f64>();
    2 * much_shorter >= around.len() && extra_ms() > MIN_HITCH_EXTRA_MS * (around.len() - 1) as f64
}

fn between_appearances(capture: &Capture) -> Vec<Gap> {
    let pairs = capture.appearances().zip(capture.appearances().skip(1));
    let gap = |((from_index, from_ms), (to_index, to_ms)): ((usize, f64), (usize, f64))| Gap {
        ended_ms: to_ms,
        millis: to_ms - from_ms,
        frames: (to_index - from_index) as u32,
        is_a_hitch: false,
    };
    pairs.map(gap).collect()
}

fn between_presents(capture: &Capture) -> Vec<Gap> {
    let (mut gaps, mut gap) = (Vec::new(), Gap::default());
    for frame in capture.frames() {
        let Some(interval) = frame.interval else { continue };
        gap.ended_ms = to_millis(frame.now);
        gap.millis += to_millis(interval);
        gap.frames += 1;
        let is_at_the_same_instant = capture.is_of_presents() && gap.millis == 0.0;
        if frame.shown != Shown::Never && !is_at_the_same_instant {
            gaps.push(std::mem::take(&mut gap));
        }
    }
    gaps
}

fn between_bursts(gaps: &[Gap]) -> Vec<Gap> {
    let join = |burst: &[Gap]| Gap {
        millis: burst.iter().map(|gap| gap.millis).sum(),
        frames: burst.iter().map(|gap| gap.frames).sum(),
        ..burst[burst.len() - 1]
    };
    gaps.chunk_by(|_, next| next.millis < MAX_APART_IN_A_BURST_MS).map(join).collect()
}
