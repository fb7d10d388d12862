//! One paddle's inputs, each with the match time at which it takes effect, until a tick uses them.

use crate::game::pong::{Input, TimedInput};
use std::time::Duration;

/// A key press lasts at least this long, even if its release is read in the same frame.
const MIN_PRESS: Duration = Duration::from_millis(10);

pub struct InputQueue {
    /// In order of time. The first may be in force already.
    pub list: Vec<TimedInput>,
}

impl InputQueue {
    pub fn new() -> Self {
        let mut list = Vec::with_capacity(64);
        list.push(TimedInput { from: Duration::ZERO, input: Input::STILL });
        Self { list }
    }

    /// Adds `input` at `time`, or later if the key press before it has not lasted `MIN_PRESS`.
    pub fn push(&mut self, input: Input, time: Duration) {
        let latest = self.list[self.list.len() - 1];
        if input != latest.input {
            let is_a_press = matches!(latest.input, Input::Key(_));
            let free = if is_a_press { latest.from + MIN_PRESS } else { latest.from };
            self.replace_from(time.max(free), input);
        }
    }

    /// Replaces every input from `time` on with `input`.
    pub fn replace_from(&mut self, time: Duration, input: Input) {
        self.list.retain(|timed| timed.from < time);
        self.list.push(TimedInput { from: time, input });
    }

    pub fn forget_before(&mut self, time: Duration) {
        let given = self.list.partition_point(|timed| timed.from <= time);
        self.list.drain(..given.saturating_sub(1));
    }
}
