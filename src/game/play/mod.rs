//! One match on one loop: time and input in; events and one snapshot out. It draws nothing.

mod frame_state;
mod host;
mod input_queue;
mod motion;
mod replay;
mod snapshot;
#[cfg(test)]
mod tests;

pub use frame_state::FrameState;
pub use replay::{Playback, Replay, ReplayFrame, WhichRally};
pub use snapshot::Snapshot;

use crate::game::clock::FrameDelta;
use crate::game::input::{self, Bindings, Controls};
use crate::game::pong::{Event, Input, Match, Side, paddle};
use crate::game::timing::{History, LoopInput, MeasuredFrame, Runner, Timing};
use crate::loops::{Host, port};
use host::MatchHost;
use replay::RallyHistory;
use std::time::Duration;

const STALL_GAP: Duration = Duration::from_millis(port::MAX_BACKLOG_MS as u64);

pub struct Game {
    pub history: History,
    runner: Runner,
    host: MatchHost,
    controls: Controls,
    /// `None` just after the loop has changed.
    last_frame: Option<MeasuredFrame>,
    /// `None` if the loop did not run in the latest frame.
    loop_input: Option<LoopInput>,
}

impl Game {
    pub fn new(pong: Match, timing: Timing) -> Self {
        let solo = pong.rules.computers[Side::Right].is_some();
        let host = MatchHost::new(pong, timing);
        let mut history = History::new(timing);
        history.frames.reserve(History::MAX_FRAMES);
        Self {
            history,
            runner: Runner::new(timing.kind),
            host,
            controls: Controls::new(solo),
            last_frame: None,
            loop_input: None,
        }
    }

    /// Begins another match. A key that is held, or a mouse that has a paddle, goes on working it.
    pub fn restart(&mut self, pong: Match, timing: Timing) {
        let old = std::mem::replace(self, Self::new(pong, timing));
        self.controls = old.controls;
        self.queue_inputs(false);
    }

    /// Keeps each point from now on, for `replay`. Call it before the first frame.
    pub fn keep_rallies(&mut self) {
        self.host.history = Some(RallyHistory::new(&self.host.pong));
    }

    /// `None` until a point has been played.
    pub fn replay(&self, which: WhichRally) -> Option<Replay> {
        self.host.history.as_ref()?.replay(which)
    }

    /// Queues an input. It takes effect from the previous frame's time, so the frame that reads it
    /// already shows it. Call this in menus too, or a key released there would stay held.
    pub fn handle(&mut self, event: input::Event, playing: bool) {
        self.controls.handle(event, playing);
        self.queue_inputs(playing);
    }

    /// The same for when play is about to go on, as in a countdown. The mouse may already take a
    /// paddle, but a key that is released before play is forgotten.
    pub fn handle_before_play(&mut self, event: input::Event) {
        self.controls.handle(event, true);
        self.queue_inputs(false);
    }

    fn queue_inputs(&mut self, playing: bool) {
        let time = self.host.pong.time + self.overstep();
        for (inputs, input) in self.host.inputs.iter_mut().zip(self.controls.inputs()) {
            if playing {
                inputs.push(input, time);
            } else {
                inputs.replace_from(time, input);
            }
        }
    }

    /// Makes the mouse's paddle take the whole of the coming `frame` to reach the pointer. The mouse
    /// is read once a frame, and its paddle otherwise jumps there. A blend shows those jumps a tick
    /// later, where frames can fall on either side of them, so it would stutter as well as lag.
    pub fn spread_mouse_move(&mut self, frame: Duration) {
        let Input::Mouse { y, .. } = self.controls.inputs()[Side::Left] else { return };
        if !frame.is_zero() {
            let overstep = self.overstep();
            let from = self.host.pose_after(overstep).paddles[Side::Left];
            let speed = (y.clamp(paddle::TOP, paddle::BOTTOM) - from).abs() / frame.as_secs_f32();
            let time = self.host.pong.time + overstep;
            self.host.inputs[Side::Left].replace_from(time, Input::Mouse { y, speed });
        }
    }

    /// Lets time pass and calls the loop once.
    pub fn run(&mut self, delta: FrameDelta) {
        self.host.clock += self.host.timing.kind.clock_step(delta);
        self.host.begin_frame();
        self.loop_input = Some(self.runner.input(self.host.clock));
        self.runner.run(&mut self.host);

        // Motion is judged by when frames are seen, whichever clock the loop reads.
        let now = self.history.latest().now + delta.smoothed;
        let Snapshot { timing, ticks, alpha, .. } = self.host.snapshot;
        let mut frame = MeasuredFrame { now, ticks, alpha, ..MeasuredFrame::default() };
        frame.measure(self.last_frame, timing, &self.runner, self.host.clock);
        self.last_frame = Some(frame);
        self.history.add(frame, STALL_GAP);
    }

    /// Makes the snapshot again without letting time pass, as in a pause.
    pub fn redraw(&mut self) {
        self.host.begin_frame();
        self.loop_input = None;
        self.host.draw(self.host.interpolation);
    }

    /// Changes the timing. A new loop carries on from the old one's position, with nothing to catch
    /// up on.
    pub fn set_timing(&mut self, timing: Timing) {
        if timing.kind != self.host.timing.kind {
            self.take_over(timing, self.overstep());
        }
        if timing != self.host.timing {
            (self.history, self.last_frame) = (History::new(timing), None);
        }
        self.host.timing = timing;
    }

    /// Copies `main`'s match, and plays on from there on this game's own loop.
    pub fn sync_from(&mut self, main: &Self) {
        self.host.pong = main.host.pong.clone();
        self.host.path.copy_from(&main.host.path);
        for side in Side::BOTH {
            self.host.inputs[side].list.clone_from(&main.host.inputs[side].list);
        }
        self.take_over(self.host.timing, main.overstep());
    }

    pub fn set_bindings(&mut self, bindings: Bindings) {
        self.controls.set_bindings(bindings);
    }

    pub fn snapshot(&self) -> &Snapshot {
        &self.host.snapshot
    }

    pub fn frame_state(&self) -> FrameState {
        let Snapshot { timing, ticks, alpha, pose, score, .. } = self.host.snapshot;
        FrameState { timing, loop_input: self.loop_input, ticks, alpha, pose, score }
    }

    /// What happened in the ticks of the latest frame.
    pub fn events(&self) -> &[Event] {
        &self.host.events
    }

    /// The match as of the latest tick.
    pub fn pong(&self) -> &Match {
        &self.host.pong
    }

    pub fn controls(&self) -> &Controls {
        &self.controls
    }

    /// How much of the next tick had passed at the latest frame.
    fn overstep(&self) -> Duration {
        self.runner.overstep(self.host.clock, self.host.timing.step())
    }

    fn take_over(&mut self, timing: Timing, overstep: Duration) {
        self.runner = Runner::taking_over(timing);
        self.last_frame = None;
        self.host.clock = overstep;
        self.host.interpolation = overstep.div_duration_f32(timing.step()).min(1.0);
    }
}
