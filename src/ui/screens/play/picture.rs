//! Which courts, captions and countdown a match is drawn with.

use super::{COUNTDOWN, COUNTDOWN_STEP, Play};
use crate::game::Game;
use crate::math::{COURT, Rect, vec2};
use crate::pong::Side;
use crate::ui::screens::prelude::*;
use crate::view::court::CourtStyle;
use crate::view::{beside, captions};

impl Play {
    pub(super) fn draw_courts(&self, context: &Context, scene: &mut Scene) {
        let areas: &[Rect] = if self.beside.is_some() { &beside::COURTS } else { &[COURT] };
        let courts = self.games().zip(areas.iter().copied());
        if self.beside.is_some() {
            scene.bounds = beside::BOUNDS;
            beside::divider(scene);
            for (game, area) in courts.clone() {
                beside::label(scene, area, game.snapshot().timing, game.motion_error());
            }
        }
        let style = CourtStyle { effects: context.settings.effects, net_and_score: true };
        court::draw(scene, style, courts.clone().map(|(game, area)| (game.snapshot(), area)));
        scene.behind_foreground(|scene| {
            for (game, area) in courts {
                scene.within(area, |scene| self.draw_captions(game, context, scene));
            }
            if context.settings.mute {
                captions::muted(scene);
            }
        });
        // Beneath the pause menu, the countdown has not begun.
        if !self.is_running() && self.countdown < COUNTDOWN {
            self.draw_countdown(scene);
        }
    }

    fn draw_captions(&self, game: &Game, context: &Context, scene: &mut Scene) {
        let (snapshot, setup) = (game.snapshot(), self.record_keeper.setup);
        let level = setup.level;
        let [w, s, up, down] = context.settings.keys.0.map(|key| context.labels.of(key));
        let people: &[Side] = match setup.mode {
            Mode::Demo => {
                captions::title(scene, snapshot, format_args!("demo · {level}"));
                &[]
            }
            Mode::Solo => {
                captions::name(scene, snapshot, Side::Left, "YOU", format_args!("{w} / {s}"));
                captions::name(scene, snapshot, Side::Right, "COMPUTER", level);
                &[Side::Left]
            }
            Mode::Versus => {
                captions::name(scene, snapshot, Side::Left, "LEFT", format_args!("{w} / {s}"));
                let keys = format_args!("{up} / {down}");
                captions::name(scene, snapshot, Side::Right, "RIGHT", keys);
                &Side::BOTH
            }
        };
        if self.record_keeper.shows_tip(context.records) {
            captions::tip(scene, snapshot, people);
        }
        captions::match_status(scene, snapshot);
    }

    fn draw_countdown(&self, scene: &mut Scene) {
        // The countdown goes in the half of the court that the ball is not in.
        let ball_is_low = self.game.snapshot().pose.ball.y > COURT.centre().y;
        let centre = vec2(MIDDLE, if ball_is_low { 80.0 } else { 160.0 });
        let beats = self.countdown.as_nanos().div_ceil(COUNTDOWN_STEP.as_nanos());
        scene.panel(Rect::around(centre, vec2(34.0, 37.0)));
        scene.text(centre.x, centre.y - 10.5, Pen::centre(ACCENT).scaled(3.0), beats);
    }
}
