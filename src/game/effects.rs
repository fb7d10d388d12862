//! The trail and the flashes. They are functions of interpolated time, as smooth as the ball.

use crate::math::Vec2;
use crate::pong::{Event, Motion};
use std::collections::VecDeque;
use std::time::Duration;

pub const GHOSTS: usize = 6;
/// Seconds between the ghosts of the trail.
const GHOST_SPACING: f32 = 0.01;
/// Enough 200 Hz ticks to hold the trail.
const HISTORY: usize = 16;

pub struct Effects {
    step: f32,
    /// The latest ticks since the serve, newest first.
    history: VecDeque<Motion>,
    /// The latest hit and the latest point, each with the seconds since its tick began.
    flashes: [Option<(Event, f32)>; 2],
}

impl Effects {
    pub fn new() -> Self {
        Self { step: 0.0, history: VecDeque::with_capacity(HISTORY), flashes: [None; 2] }
    }

    pub fn record(&mut self, step: Duration, motion: Motion, events: &[Event]) {
        self.step = step.as_secs_f32();
        if motion.from.ball == motion.to.ball {
            self.forget_trail();
        } else {
            self.history.truncate(HISTORY - 1);
            self.history.push_front(motion);
        }
        for (_, age) in self.flashes.iter_mut().flatten() {
            *age += self.step;
        }
        for &event in events {
            match event {
                Event::Hit(_) => self.flashes[0] = Some((event, 0.0)),
                Event::Point(_) => self.flashes[1] = Some((event, 0.0)),
                Event::Wall => {}
            }
        }
    }

    pub fn forget_trail(&mut self) {
        self.history.clear();
    }

    /// Seconds since `event` last happened.
    pub fn since(&self, event: Event, alpha: f32) -> f32 {
        let flash = self.flashes.iter().flatten().find(|(it, _)| *it == event);
        flash.map_or(f32::INFINITY, |(_, age)| age + alpha * self.step)
    }

    pub fn trail(&self, alpha: f32) -> [Option<Vec2>; GHOSTS] {
        std::array::from_fn(|ghost| {
            let fraction = alpha - (ghost + 1) as f32 * GHOST_SPACING / self.step;
            let ticks_ago = (-fraction).ceil().max(0.0);
            let motion = self.history.get(ticks_ago as usize)?;
            Some(motion.pose_at(fraction + ticks_ago).ball)
        })
    }
}
