//! The trail and the flashes. They are functions of interpolated time, as smooth as the ball.

use crate::math::Vec2;
use crate::pong::{Event, Motion};
use std::collections::VecDeque;
use std::time::Duration;

/// Seconds that each flash takes to fade.
const HIT_GLOW: f32 = 0.18;
const POINT_GLOW: f32 = 0.6;
const GHOSTS: u8 = 6;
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

    /// From 1 as `event` happens down to 0.
    pub fn glow(&self, event: Event, alpha: f32) -> f32 {
        let length = if matches!(event, Event::Hit(_)) { HIT_GLOW } else { POINT_GLOW };
        let flash = self.flashes.iter().flatten().find(|(it, _)| *it == event);
        flash.map_or(0.0, |(_, age)| (1.0 - (age + alpha * self.step) / length).clamp(0.0, 1.0))
    }

    /// Where the ball was a moment ago, and how strongly to draw it there.
    pub fn trail(&self, alpha: f32) -> impl Iterator<Item = (Vec2, f32)> {
        (1..=GHOSTS).filter_map(move |ghost| {
            let fraction = alpha - f32::from(ghost) * GHOST_SPACING / self.step;
            let ticks_ago = (-fraction).ceil().max(0.0);
            let ball = self.history.get(ticks_ago as usize)?.pose_at(fraction + ticks_ago).ball;
            Some((ball, 0.25 * (1.0 - f32::from(ghost) / f32::from(GHOSTS + 1))))
        })
    }
}
