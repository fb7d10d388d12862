//! Keeps each rally as it is played, so that the last and the longest can be replayed.

use super::Replay;
use crate::game::pong::{Match, Path};
use std::collections::VecDeque;
use std::time::Duration;

/// Of a longer rally, the end is kept.
const MAX_LENGTH: Duration = Duration::from_secs(120);
/// Room for the longest rally at 50 ticks a second, so that ordinary play never allocates.
const USUAL_TICKS: usize = 6002;
const USUAL_WAYPOINTS: usize = 10 * USUAL_TICKS;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum WhichRally {
    Last,
    /// The one with the most returns. Of several, it is the first.
    Longest,
}

pub struct RallyHistory {
    current: Replay,
    last: Replay,
    /// The longest of the rallies before the last.
    longest_before: Replay,
}

impl RallyHistory {
    pub fn new(pong: &Match) -> Self {
        let [current, last, longest_before] = [(); 3].map(|()| {
            let mut ticks = VecDeque::with_capacity(USUAL_TICKS);
            ticks.push_back(pong.clone());
            Replay { ticks, path: Path::with_capacity(pong.time, pong.pose(), USUAL_WAYPOINTS) }
        });
        Self { current, last, longest_before }
    }

    /// `pong` and `path` are as a tick has just left them.
    pub fn add_tick(&mut self, pong: &Match, path: &Path) {
        let rally = &mut self.current;
        rally.ticks.push_back(pong.clone());
        rally.path.continue_along(path);
        while pong.time - rally.start() > MAX_LENGTH {
            rally.ticks.pop_front();
            rally.path.forget_before(rally.start());
        }
        if pong.last_point != rally.ticks[0].last_point {
            if self.last_is_the_longest() {
                std::mem::swap(&mut self.last, &mut self.longest_before);
            }
            std::mem::swap(&mut self.current, &mut self.last);
            self.current.ticks.clear();
            self.current.ticks.push_back(pong.clone());
            self.current.path.restart(pong.time, pong.pose());
        }
    }

    /// `None` until a point has been scored.
    pub fn replay(&self, which: WhichRally) -> Option<Replay> {
        let is_the_last = which == WhichRally::Last || self.last_is_the_longest();
        let rally = if is_the_last { &self.last } else { &self.longest_before };
        returns_of(rally).map(|_| rally.clone())
    }

    fn last_is_the_longest(&self) -> bool {
        returns_of(&self.last) > returns_of(&self.longest_before)
    }
}

/// `None` for a place that holds no rally yet.
fn returns_of(rally: &Replay) -> Option<u32> {
    (rally.ticks.len() > 1).then(|| rally.returns())
}
