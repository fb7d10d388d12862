//! A capture's frames, as a loop is to be given them.

use super::{Capture, LoggedLoop, Shown};
use crate::game::clock::from_millis;
use std::time::Duration;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct CapturedFrame {
    /// Real time since the first frame.
    pub now: Duration,
    /// The real time since the frame before. `None` for the first frame, and after a pause.
    pub interval: Option<Duration>,
    pub shown: Shown,
    /// The time to give a loop. It differs from `now` only in the game's own log.
    pub clock: Duration,
    /// No loop ran in this frame, as in a pause.
    pub is_stopped: bool,
    pub restarts_loop: bool,
    pub logged: Option<LoggedLoop>,
}

impl Capture {
    pub fn frames(&self) -> impl Iterator<Item = CapturedFrame> {
        // The latest frame that ran a loop, and whether any has come since.
        let (mut last_running, mut was_stopped): (Option<CapturedFrame>, bool) = (None, false);
        self.times_ms.iter().enumerate().map(move |(index, &now_ms)| {
            let (now, logged) =
                (from_millis(self.since_first_ms(now_ms)), self.logged.get(index).copied());
            let last = last_running.unwrap_or_default();
            let clock = logged.map_or(now, |it| it.input.map_or(last.clock, |input| input.clock));
            let is_stopped = logged.is_some_and(|it| it.input.is_none());

            // A capped lab also has frames with no loop, but its clock runs on through them.
            let (interval, step) = (now - last.now, clock.saturating_sub(last.clock));
            let was_paused =
                logged.is_some() && (step.is_zero() || (was_stopped && step <= interval / 2));
            let frame = CapturedFrame {
                now,
                interval: last_running.filter(|_| !was_paused).map(|_| interval),
                shown: self.shown.get(index).copied().unwrap_or_default(),
                clock,
                is_stopped,
                restarts_loop: clock < last.clock,
                logged,
            };
            was_stopped = is_stopped;
            last_running = if is_stopped { last_running } else { Some(frame) };
            frame
        })
    }
}
