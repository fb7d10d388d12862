//! A running match, and the countdown that leads back into one. Neither ever steals a point.

use super::prelude::*;
use crate::loops::Loop;
use crate::math::{Rect, vec2};

/// A frame that comes this much later than it was due means that the game was frozen.
const FREEZE: Duration = Duration::from_secs(1);
const BEAT: Duration = Duration::from_millis(400);

/// Whether the match should stop: someone asked, or has lost the means to play.
fn interrupts(event: Event, shared: &Shared) -> bool {
    match event {
        Event::Away => shared.mode.has_people(),
        Event::Unplugged(pad) => shared.mode.has_people() && shared.controls.is_in_use(pad),
        _ => toggles_pause(event),
    }
}

fn was_frozen(real: Duration, shared: &Shared) -> bool {
    let due = shared.store.settings.frame_cap.interval().unwrap_or_default();
    shared.mode.has_people() && real > due + FREEZE
}

pub struct Play;

impl Screen for Play {
    fn name(&self) -> &'static str {
        "playing"
    }

    fn handle(&mut self, event: Event, _: Option<Nav>, shared: &mut Shared) -> Option<Goto> {
        (interrupts(event, shared) && shared.driver.game.winner().is_none()).then_some(Goto::Pause)
    }

    fn before_frame(&mut self, real: Duration, shared: &mut Shared) -> Option<Goto> {
        if shared.mode.has_people() && shared.driver.game.winner().is_some() {
            return Some(Goto::Result);
        }
        // Whoever chose the article's loop came to see it catch up.
        (was_frozen(real, shared) && shared.timing.kind != Loop::Article).then_some(Goto::Pause)
    }

    fn frame(&mut self, real: Duration, shared: &mut Shared, scene: &mut Scene) -> Shown {
        shared.run_match(real, scene)
    }

    fn is_playing(&self) -> bool {
        true
    }
}

pub struct Countdown {
    time_left: Duration,
}

impl Countdown {
    pub fn new() -> Self {
        Self { time_left: 3 * BEAT }
    }
}

impl Screen for Countdown {
    fn name(&self) -> &'static str {
        "countdown"
    }

    fn handle(&mut self, event: Event, _: Option<Nav>, shared: &mut Shared) -> Option<Goto> {
        interrupts(event, shared).then_some(Goto::Pause)
    }

    fn before_frame(&mut self, real: Duration, shared: &mut Shared) -> Option<Goto> {
        if was_frozen(real, shared) {
            return Some(Goto::Pause);
        }
        self.time_left = self.time_left.saturating_sub(real);
        self.time_left.is_zero().then_some(Goto::Play)
    }

    fn frame(&mut self, _: Duration, shared: &mut Shared, scene: &mut Scene) -> Shown {
        let shown = shared.paint_match(scene);
        // In the half that the ball is not in, so that it can be seen and planned for.
        let centre = vec2(MIDDLE, if shown.pose.ball.y > 120.0 { 80.0 } else { 160.0 });
        let beats = self.time_left.div_duration_f32(BEAT).ceil().min(3.0);
        scene.panel(Rect::around(centre, vec2(34.0, 37.0)));
        scene.text(centre.x, centre.y - 10.5, Pen::centre(ACCENT).scaled(3.0), beats);
        shown
    }
}
