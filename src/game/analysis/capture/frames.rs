//! A capture's frames, with the times to give a loop and the times at which they were shown.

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
    /// The loop's clock went back, as it does when a new match begins.
    pub restarts_loop: bool,
    pub logged: Option<LoggedLoop>,
}

impl Capture {
    pub fn frames(&self) -> impl Iterator<Item = CapturedFrame> {
        let mut last_running: Option<CapturedFrame> = None;
        let mut follows_a_stop = false;
        (0..self.times_ms.len()).map(move |index| {
            let frame = self.frame(index, last_running.as_ref(), follows_a_stop);
            follows_a_stop = frame.is_stopped;
            if !frame.is_stopped {
                last_running = Some(frame);
            }
            frame
        })
    }

    /// Whether PresentMon made the capture, so that each frame is one of a program's presents.
    pub fn is_of_presents(&self) -> bool {
        !self.shown.is_empty()
    }

    /// The index of each of the game's frames that has a display time, and that time.
    pub fn appearances(&self) -> impl Iterator<Item = (usize, f64)> {
        self.shown.iter().enumerate().filter_map(|(index, shown)| {
            let Shown::At { delay_ms, .. } = shown else { return None };
            Some((index, self.since_first_ms(self.times_ms[index]) + f64::from(*delay_ms)))
        })
    }

    /// `last_running` is the latest frame that ran a loop.
    fn frame(
        &self,
        index: usize,
        last_running: Option<&CapturedFrame>,
        follows_a_stop: bool,
    ) -> CapturedFrame {
        let now = from_millis(self.since_first_ms(self.times_ms[index]));
        let logged = self.logged.get(index).copied();
        let last_clock = last_running.map_or(Duration::ZERO, |last| last.clock);
        let clock = match logged {
            Some(logged) => logged.input.map_or(last_clock, |input| input.clock),
            None => now,
        };

        // In a pause the loop's clock stands still. A lab with a frame cap also has frames that
        // run no loop, but its clock runs on through them.
        let clock_step = clock.saturating_sub(last_clock);
        let spans_a_pause = |interval: &Duration| {
            let lost_much_time = follows_a_stop && clock_step <= *interval / 2;
            logged.is_some() && (clock_step.is_zero() || lost_much_time)
        };
        CapturedFrame {
            now,
            interval: last_running.map(|last| now - last.now).filter(|it| !spans_a_pause(it)),
            shown: self.shown.get(index).copied().unwrap_or_default(),
            clock,
            is_stopped: logged.is_some_and(|it| it.input.is_none()),
            restarts_loop: clock < last_clock,
            logged,
        }
    }
}
