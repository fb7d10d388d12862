//! One paddle's inputs, each with its time in the match, until a tick takes them.

use crate::pong::{Input, Order};
use std::time::Duration;

/// A press counts for at least this long, even if its release is read in the same frame.
const SHORTEST_PRESS: Duration = Duration::from_millis(10);

pub struct Orders {
    /// In order of time. The first may be in force already.
    pub list: Vec<Order>,
}

impl Orders {
    pub fn new() -> Self {
        let mut list = Vec::with_capacity(64);
        list.push(Order { from: Duration::ZERO, input: Input::STILL });
        Self { list }
    }

    /// `input` counts from `time`, or as soon after it as the presses before it allow.
    pub fn give(&mut self, input: Input, time: Duration) {
        let latest = self.list[self.list.len() - 1];
        if input != latest.input {
            let is_a_press = matches!(latest.input, Input::Key(_));
            let free = if is_a_press { latest.from + SHORTEST_PRESS } else { latest.from };
            self.replace_from(time.max(free), input);
        }
    }

    /// Withdraws whatever was to count from `time` on, and puts `input` in its place.
    pub fn replace_from(&mut self, time: Duration, input: Input) {
        self.list.retain(|order| order.from < time);
        self.list.push(Order { from: time, input });
    }

    pub fn forget_before(&mut self, time: Duration) {
        let given = self.list.partition_point(|order| order.from <= time);
        self.list.drain(..given.saturating_sub(1));
    }
}
