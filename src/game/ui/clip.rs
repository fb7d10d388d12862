//! A replay as the frames of a GIF, with a caption beneath it.

use crate::game::clock::USUAL_REFRESH_RATE;
use crate::game::files::{Animation, Format};
use crate::game::math::{Rect, Size};
use crate::game::play::Replay;
use crate::game::render::palette::{ACCENT, DIM, PANEL};
use crate::game::render::{Pen, Scene};
use crate::game::timing::Loop;
use crate::game::view::layout::Layout;
use crate::game::view::replay::ReplayView;
use std::time::Duration;

/// A clip plays at most the last minute of a replay, and then shows the miss for `HOLD`.
const MAX_PLAYING: Duration = Duration::from_secs(60);
const HOLD: Duration = Duration::from_secs(1);
const CAPTION_HEIGHT: f32 = 14.0;

/// A replay as the frames of an animation, from where it last started and at its present speed.
pub struct Clip {
    pub animation: Animation,
    view: ReplayView,
    layout: Layout,
    effects: bool,
}

impl Clip {
    pub fn new(mut view: ReplayView, effects: bool) -> Self {
        let compares_loops = view.second_court.is_some() || view.timing.kind == Loop::Article;
        let slip_tick = compares_loops.then(|| view.playback.replay.tick_length());
        let format = Format::nearest_gif(USUAL_REFRESH_RATE as u16, slip_tick);
        let interval = format.time_of(1);
        view.playback.interval = interval;
        let frames_in = |time: Duration| (time.as_millis() / interval.as_millis()) as u32;

        view.playback.restart();
        let (mut rehearsal, mut frames) = (view.playback.clone(), 0_u32);
        while !rehearsal.has_ended() {
            rehearsal.advance(interval);
            frames += 1;
        }
        (frames_in(MAX_PLAYING)..frames).for_each(|_| view.playback.advance(interval));
        let frames = frames.min(frames_in(MAX_PLAYING)) + frames_in(HOLD);

        let (layout, pixels_a_unit) = match view.second_court {
            None => (Layout::SINGLE, 2.0),
            Some(_) => (Layout::SIDE_BY_SIDE, 1.5),
        };
        let [width, height] = [layout.bounds.width, layout.bounds.height + CAPTION_HEIGHT]
            .map(|units| (units * pixels_a_unit) as u32);
        let animation = Animation { size: Size::new(width, height), frames, format };
        Self { animation, view, layout, effects }
    }

    /// Each frame is drawn for the time at which it is shown, so slow motion is smooth too.
    pub fn draw_next_frame(&mut self, scene: &mut Scene) {
        scene.clear(true);
        self.view.draw(scene, self.layout, self.view.playback.clock.now(), self.effects);
        draw_caption(scene, &self.view.playback.replay);
        self.view.playback.advance(self.animation.format.time_of(1));
    }
}

fn draw_caption(scene: &mut Scene, replay: &Replay) {
    let strip = Rect { y: scene.bounds.bottom(), height: CAPTION_HEIGHT, ..scene.bounds };
    scene.bounds.height += CAPTION_HEIGHT;
    scene.fill(strip, PANEL);
    let players = match replay.rules().computers {
        [_, None] => "Two players".into(),
        [None, Some(level)] => format!("Against the computer at {level}"),
        [Some(_), Some(level)] => format!("A demo at {level}"),
    };
    let details = match replay.returns() {
        0 => format!("{players} · a missed serve"),
        returns => format!("{players} · rally of {returns}"),
    };
    scene.text(strip.x + 6.0, strip.y + 3.0, Pen::left(ACCENT), "tickpong");
    scene.text(strip.right() - 6.0, strip.y + 3.0, Pen::right(DIM), details);
}
