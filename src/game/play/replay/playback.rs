//! The place and speed at which a replay is being watched.

use super::Replay;
use crate::game::clock::SlowClock;
use std::rc::Rc;
use std::time::Duration;

/// A replay opens this long before its end, and slows down for the last moment.
const OPENING: Duration = Duration::from_secs(2);
const LAST_MOMENT: Duration = Duration::from_millis(400);
const LAST_MOMENT_SLOWDOWN: u32 = 5;

#[derive(Clone)]
pub struct Playback {
    pub replay: Rc<Replay>,
    pub clock: SlowClock,
    /// Where playing starts again from: the opening, or the place that the viewer last moved to.
    pub from: Duration,
    /// The time between the game's frames, which slow motion shows one by one.
    pub interval: Duration,
    /// Whether the viewer has chosen a speed, which then holds to the end.
    speed_is_chosen: bool,
}

impl Playback {
    pub fn new(replay: Replay, interval: Duration) -> Self {
        let from = replay.end().saturating_sub(OPENING).max(replay.start());
        let clock = SlowClock::START;
        let mut playback =
            Self { replay: Rc::new(replay), clock, from, interval, speed_is_chosen: false };
        playback.restart();
        playback
    }

    /// Plays the whole rally.
    pub fn play_from_the_serve(&mut self) {
        self.from = self.replay.start();
        self.restart();
    }

    pub fn restart(&mut self) {
        self.clock.paused = false;
        self.seek(self.from);
    }

    /// Lets `real` time pass. It pauses at the end.
    pub fn advance(&mut self, real: Duration) {
        self.clock.advance(real);
        self.seek(self.clock.now());
        self.clock.paused |= self.has_ended();
    }

    pub fn has_ended(&self) -> bool {
        self.clock.now() == self.replay.end()
    }

    pub fn play_or_pause(&mut self) {
        if self.has_ended() { self.restart() } else { self.clock.paused ^= true }
    }

    pub fn change_speed(&mut self) {
        self.speed_is_chosen = true;
        self.clock.change_speed();
    }

    /// Whether the viewer has chosen slow motion, as opposed to the slow ending.
    pub fn is_slow_by_choice(&self) -> bool {
        self.speed_is_chosen && self.clock.slowdown > 1
    }

    /// Pauses, and moves by a number of frames.
    pub fn step(&mut self, frames: isize) {
        self.clock.paused = true;
        self.seek(self.frame_time());
        self.wind(frames, self.interval * frames.unsigned_abs() as u32);
    }

    /// Pauses, and moves by `distance`: back if `direction` is negative, and otherwise on.
    pub fn wind(&mut self, direction: isize, distance: Duration) {
        let now = self.clock.now();
        self.move_to(if direction < 0 { now.saturating_sub(distance) } else { now + distance });
    }

    /// Pauses at `fraction` of the way through the rally.
    pub fn choose_place(&mut self, fraction: f32) {
        let (start, end) = (self.replay.start(), self.replay.end());
        self.move_to(start + (end - start).mul_f64(fraction.into()));
    }

    /// How far through the rally `time` is, from 0 to 1.
    pub fn fraction_of(&self, time: Duration) -> f32 {
        (time - self.replay.start()).div_duration_f32(self.replay.end() - self.replay.start())
    }

    /// The time of the frame to show. Slow motion shows the frames that a game would have drawn,
    /// counted back from the end, and nothing between them.
    pub fn frame_time(&self) -> Duration {
        if !self.clock.is_slowed() {
            return self.clock.now();
        }
        let time_left = self.replay.end() - self.clock.now();
        let frames_left = time_left.as_nanos() / self.interval.as_nanos();
        self.replay.end() - self.interval * frames_left as u32
    }

    /// Pauses at `time`, which becomes the start. A closer look at the miss leaves the start alone.
    fn move_to(&mut self, time: Duration) {
        self.clock.paused = true;
        self.seek(time);
        if !self.is_in_the_last_moment() {
            self.from = self.clock.now();
        }
    }

    fn is_in_the_last_moment(&self) -> bool {
        self.replay.end() - self.clock.now() <= LAST_MOMENT
    }

    fn seek(&mut self, time: Duration) {
        self.clock.seek(time.clamp(self.replay.start(), self.replay.end()));
        if !self.speed_is_chosen {
            self.clock.slowdown =
                if self.is_in_the_last_moment() { LAST_MOMENT_SLOWDOWN } else { 1 };
        }
    }
}
