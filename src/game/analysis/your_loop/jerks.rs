//! Compares each frame's speed with its neighbour's.
//!
//! Judder is local: the speed jumps, and soon jumps back. A bounce, a throw, a pause and slow motion
//! change the speed and leave it changed.

use super::frame::Frame;
use super::log::{CLOCK_STEP_MS, Log};
use super::shares::SEVERAL;

/// A change of speed that is undone this soon is a jerk. One that lasts longer is the game's own.
pub const JERK_MS: f64 = 100.0;
/// One change undoes another only if neither is this many times the other's size. So a bounce does
/// not undo one frame of gravity.
const MAX_SIZE_RATIO: f64 = 3.0;
/// So many jerks within `CROWD_MS` are judder.
const JUDDER_JERKS: usize = 6;
const CROWD_MS: f64 = 2000.0;
/// Two steps that differ by less than this share of a long one are no change. So the last tiny hops
/// of a ball that comes to rest are not judder.
const SMALLEST_CHANGE: f64 = 0.15;

/// Each change is known by the index of the first frame at the new speed.
pub struct Changes {
    /// The changes that were soon undone.
    pub jerks: Vec<usize>,
    pub lasting: Vec<usize>,
}

impl Changes {
    pub fn of(log: &Log) -> Self {
        let smallest = SMALLEST_CHANGE * log.distance(90);
        let speeds = |index: usize| possible_speeds(&log.frames, index, log.rounding);
        let is_a_change = |index: &usize| {
            let (before, after) = (speeds(index - 1), speeds(*index));
            let (a, b) = (&log.frames[index - 1], &log.frames[*index]);
            // The edges of a hitch are left to `hitches`.
            (after.lowest > before.highest || after.highest < before.lowest)
                && log.is_long(a) == log.is_long(b)
                && !(log.is_a_wrap(a) || log.is_a_wrap(b))
                && (b.step() - a.step()).abs() > smallest
        };
        let mut changes = (1..log.frames.len()).filter(is_a_change).peekable();
        let (mut jerks, mut lasting) = (Vec::new(), Vec::new());
        while let Some(change) = changes.next() {
            match changes.next_if(|next| undoes(&log.frames, change, *next)) {
                Some(_) => jerks.push(change),
                None => lasting.push(change),
            }
        }
        Self { jerks, lasting }
    }

    /// The jerks that are closest together, if there are enough of them to be judder.
    pub fn judder(&self, log: &Log) -> Option<&[usize]> {
        self.tightest_crowd(log, JUDDER_JERKS)
    }

    /// The same, if there are only enough to leave the verdict in doubt.
    pub fn several_jerks(&self, log: &Log) -> Option<&[usize]> {
        self.tightest_crowd(log, SEVERAL)
    }

    fn tightest_crowd(&self, log: &Log, count: usize) -> Option<&[usize]> {
        let at_ms = |jerk: usize| log.frames[jerk].to.now_ms;
        let length_ms = |crowd: &[usize]| at_ms(crowd[count - 1]) - at_ms(crowd[0]);
        let crowds = self.jerks.windows(count).filter(|crowd| length_ms(crowd) < CROWD_MS);
        crowds.min_by(|a, b| length_ms(a).total_cmp(&length_ms(b)))
    }
}

struct Speeds {
    lowest: f64,
    highest: f64,
}

/// A game may smooth its clock, log its time at the other end of the frame, or learn it two frames
/// late from the display. So a frame's time is known only to lie among those of the frames near it.
fn possible_speeds(frames: &[Frame], index: usize, rounding: f64) -> Speeds {
    let frame = &frames[index];
    if frame.is_still() {
        let highest = rounding / 2.0 / frame.took_ms();
        return Speeds { lowest: -highest, highest };
    }
    let near = &frames[index.saturating_sub(2)..frames.len().min(index + 2)];
    let times_ms = near.iter().map(Frame::took_ms);
    let longest_ms = times_ms.clone().fold(0.0, f64::max) + CLOCK_STEP_MS;
    let shortest_ms = times_ms.fold(f64::MAX, f64::min);
    // A frame of a millisecond or less must still have taken some time.
    let shortest_ms = f64::max(shortest_ms - CLOCK_STEP_MS, shortest_ms / 2.0);
    let (least, most) = (frame.step() - rounding, frame.step() + rounding);
    Speeds {
        lowest: f64::min(least / longest_ms, least / shortest_ms),
        highest: f64::max(most / longest_ms, most / shortest_ms),
    }
}

fn undoes(frames: &[Frame], first: usize, second: usize) -> bool {
    let size = |change: usize| frames[change].speed() - frames[change - 1].speed();
    let ratio = -size(second) / size(first);
    // A single frame is a jerk however long it takes.
    let is_soon = frames[second].from.now_ms - frames[first].from.now_ms <= JERK_MS;
    (is_soon || second == first + 1) && (1.0 / MAX_SIZE_RATIO..=MAX_SIZE_RATIO).contains(&ratio)
}
