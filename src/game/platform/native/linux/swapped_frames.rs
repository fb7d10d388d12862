//! Matches a compositor's reports to the frames that were swapped.

use super::{Displayed, Shown};
use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// A window is out of view once both of these have passed with no frame shown.
const MAX_UNSHOWN_FRAMES: u32 = 5;
const MAX_UNSHOWN_TIME: Duration = Duration::from_secs(1);

/// Identifies a swapped frame in the report that comes back for it.
#[derive(Clone, Copy)]
pub struct Swap {
    number: u32,
    began: Instant,
}

#[derive(Default)]
pub struct SwappedFrames {
    count: u32,
    /// The reports that have yet to be taken: each frame, and when it was shown.
    reports: VecDeque<(Swap, Shown)>,
    /// The frames swapped since one was last shown, and when the first of them began.
    unshown: Option<(u32, Instant)>,
    has_shown_a_frame: bool,
}

impl SwappedFrames {
    /// Notes a frame that is about to be swapped, and that read its input at `began`.
    pub fn add(&mut self, began: Instant) -> Swap {
        self.count = self.count.wrapping_add(1);
        self.unshown.get_or_insert((0, began)).0 += 1;
        Swap { number: self.count, began }
    }

    pub fn report(&mut self, swap: Swap, shown: Shown) {
        self.reports.push_back((swap, shown));
    }

    pub fn next_report(&mut self) -> Option<Displayed> {
        let (Swap { number, began }, shown) = self.reports.pop_front()?;
        (self.unshown, self.has_shown_a_frame) = (None, true);
        Some(Displayed { frames_ago: self.count.wrapping_sub(number), shown, began })
    }

    /// Some compositors send no reports at all, so a window counts as unseen only after one.
    pub fn is_unseen(&self) -> bool {
        let is_long = |(frames, since): (u32, Instant)| {
            frames > MAX_UNSHOWN_FRAMES && since.elapsed() > MAX_UNSHOWN_TIME
        };
        self.has_shown_a_frame && self.unshown.is_some_and(is_long)
    }
}
