//! Which courts, captions and countdown a match is drawn with.

use super::Play;
use crate::game::math::COURT;
use crate::game::play::Snapshot;
use crate::game::pong::Side;
use crate::game::ui::screens::prelude::*;
use crate::game::view::court::CourtStyle;
use crate::game::view::layout::Layout;
use crate::game::view::{captions, loop_label};
use std::fmt::Arguments;

/// How long the hint about pausing stays, once the mouse has taken a paddle.
const MOUSE_HINT_TIME: Duration = Duration::from_secs(3);

impl Play {
    pub(super) fn draw_in_play(&self, context: &Context, scene: &mut Scene) {
        let layout = self.draw_courts(context, scene, true);
        scene.behind_foreground(|scene| {
            for (game, area) in self.all_games().zip(layout.courts()) {
                scene.within(area, |scene| self.draw_state_of_play(game.snapshot(), scene));
                if self.beside.is_some() {
                    loop_label::draw(scene, area, &game.history);
                }
            }
            scene.within(COURT, |scene| {
                self.draw_players(context, scene);
                self.draw_hints(context, scene);
                self.draw_status(context, scene);
            });
        });
    }

    /// Leaves out all the text that the pause menu could partly cover. With two courts, that
    /// includes the scores.
    pub(super) fn draw_paused(&self, context: &Context, scene: &mut Scene) {
        let layout = self.draw_courts(context, scene, self.beside.is_none());
        scene.behind_foreground(|scene| {
            if self.beside.is_some() {
                for (game, area) in self.all_games().zip(layout.courts()) {
                    loop_label::draw_frame(scene, area, game.history.timing);
                }
            }
            layout.draw_menus(scene, |scene| self.draw_status(context, scene));
        });
    }

    fn draw_courts(&self, context: &Context, scene: &mut Scene, net_and_score: bool) -> Layout {
        let layout = Layout::new(self.beside.is_some(), context.globals.window);
        layout.apply(scene);
        let style = CourtStyle { effects: context.settings.effects, net_and_score };
        court::draw(scene, style, self.all_games().map(Game::snapshot).zip(layout.courts()));
        layout
    }

    /// Whose paddle is whose, and the tip on aiming. Only the main court shows these.
    fn draw_players(&self, context: &Context, scene: &mut Scene) {
        let (snapshot, MatchSetup { mode, level, .. }) =
            (self.game.snapshot(), self.scorekeeper.setup);
        let people: &[Side] = match mode {
            Mode::Demo => {
                captions::title(scene, snapshot, format_args!("demo · {level}"));
                &[]
            }
            Mode::Solo => {
                self.draw_person(Side::Left, "YOU", context, scene);
                captions::name(scene, snapshot, Side::Right, "COMPUTER", level);
                &[Side::Left]
            }
            Mode::Versus => {
                self.draw_person(Side::Left, "LEFT", context, scene);
                self.draw_person(Side::Right, "RIGHT", context, scene);
                &Side::BOTH
            }
        };
        if self.scorekeeper.shows_tip(context.records) {
            captions::tip(scene, snapshot, people);
        }
    }

    /// Names a person's paddle, and what moves it.
    fn draw_person(&self, side: Side, name: &str, context: &Context, scene: &mut Scene) {
        let keys = context.settings.keys.0.map(|key| context.globals.labels.of(key));
        let (up, down) = [(&keys[0], &keys[1]), (&keys[2], &keys[3])][side];
        let has_used_a_pad = self.game.controls().pads(side).next().is_some();
        let mut draw =
            |how: Arguments| captions::name(scene, self.game.snapshot(), side, name, how);
        if has_used_a_pad || (self.was_begun_by_a_pad && side == Side::Left) {
            draw(format_args!("Stick or d-pad"));
        } else if self.was_begun_by_a_pad {
            draw(format_args!("Pad, or {up} / {down}"));
        } else {
            draw(format_args!("{up} / {down}"));
        }
    }

    fn draw_state_of_play(&self, snapshot: &Snapshot, scene: &mut Scene) {
        captions::match_point(scene, snapshot);
        if self.is_running() {
            captions::long_rally(scene, snapshot);
        } else {
            captions::countdown(scene, snapshot, self.count);
        }
    }

    /// How to pause and how to replay. Only the main court shows these.
    fn draw_hints(&self, context: &Context, scene: &mut Scene) {
        let pong = self.game.pong();
        let awaits_a_serve = self.is_running() && pong.receiver().is_some();
        if self.is_running() && self.mouse_drives() && self.mouse_time < MOUSE_HINT_TIME {
            captions::mouse_hint(scene);
        }
        if self.has_human_player() && awaits_a_serve && pong.last_point.is_some() {
            let (key, _) = Action::Replay.hint();
            let has_key = !context.is_taken_by_a_paddle(Action::Replay);
            let mut hint = |text: Arguments| captions::replay_hint(scene, text);
            match (has_key, context.globals.has_pad) {
                (true, true) => hint(format_args!("{key} or pad B: replay")),
                (true, false) => hint(format_args!("{key}: replay")),
                (false, true) => hint(format_args!("Pad B: replay")),
                (false, false) => hint(format_args!("Pause to replay")),
            }
        }
    }

    /// The mute and the experiments. Only the main court shows these.
    fn draw_status(&self, context: &Context, scene: &mut Scene) {
        if context.settings.mute {
            captions::muted(scene);
        }
        let (experiments, (key, _)) =
            (context.globals.experiments, Action::ResetExperiments.hint());
        let has_stopped_counting = self.scorekeeper.has_stopped_counting();
        let record = if has_stopped_counting { ". No record" } else { "" };
        if experiments.can_be_reset() {
            captions::footnote(
                scene,
                format_args!("Experiment: {experiments}{record}. {key} resets"),
            );
        } else if experiments.are_on() {
            captions::footnote(scene, format_args!("Experiment: {experiments}{record}"));
        } else if has_stopped_counting {
            captions::footnote(scene, "This match ran at the wrong speed, so it sets no record");
        }
    }
}
