//! A match, and the countdown that leads into it.

mod picture;
mod scorekeeper;

use super::prelude::*;
use crate::game::pong::{self, Match, Rules, Side};
use crate::game::timing::{Loop, Timing};
use scorekeeper::Scorekeeper;

/// A frame that comes this much later than it was due means that the game was frozen.
const FREEZE: Duration = Duration::from_secs(1);
const COUNTDOWN_STEP: Duration = Duration::from_millis(400);
const COUNTDOWN: Duration = COUNTDOWN_STEP.saturating_mul(3);
/// Seconds for which the last point stays on the screen.
const RESULT_DELAY_SECONDS: f32 = 1.2;

pub struct Play {
    /// `game` is the main match. `beside` is a copy on another loop, for the second court.
    game: Game,
    beside: Option<Game>,
    scorekeeper: Scorekeeper,
    /// What is left of the countdown. The match runs once this is zero.
    countdown: Duration,
    /// The countdown's number in the latest frame. Each new number plays a beep.
    count: u128,
    /// How long the mouse has worked a paddle in this match.
    mouse_time: Duration,
    /// Whether the mouse had a paddle when play stopped, or a click began the countdown.
    expects_the_mouse: bool,
    was_begun_by_a_pad: bool,
}

impl Play {
    pub fn new(setup: MatchSetup, counts_down: bool, seed: u64, context: &Context) -> Self {
        let left = (setup.mode == Mode::Demo).then_some(setup.level);
        let rules = Rules {
            computers: [left, setup.opponent()],
            score_to_win: context.settings.score_to_win,
        };
        let mut game = Game::new(Match::new(rules, seed), context.globals.experiments.timing);
        game.keep_rallies();
        let beside = setup.beside.map(|timing| {
            let timing = Timing {
                tick_settings: context.globals.experiments.timing.tick_settings,
                ..timing
            };
            let mut beside = Game::new(game.pong().clone(), timing);
            beside.sync_from(&game);
            beside
        });
        let mut play = Self {
            game,
            beside,
            scorekeeper: Scorekeeper::new(setup),
            countdown: if counts_down { COUNTDOWN } else { Duration::ZERO },
            count: 0,
            mouse_time: Duration::ZERO,
            expects_the_mouse: false,
            was_begun_by_a_pad: context.globals.uses_pad,
        };
        play.apply_settings(context);
        play
    }

    fn all_games(&self) -> impl Iterator<Item = &Game> + Clone {
        std::iter::once(&self.game).chain(&self.beside)
    }

    fn games_mut(&mut self) -> impl Iterator<Item = &mut Game> {
        std::iter::once(&mut self.game).chain(&mut self.beside)
    }

    fn has_human_player(&self) -> bool {
        self.scorekeeper.setup.mode != Mode::Demo
    }

    fn is_running(&self) -> bool {
        self.countdown.is_zero()
    }

    fn apply_settings(&mut self, context: &Context) {
        self.games_mut().for_each(|game| game.set_bindings(context.settings.keys));
        self.game.set_timing(context.globals.experiments.timing);
    }

    fn pause(&mut self) -> Goto {
        self.countdown = COUNTDOWN;
        let pong = self.game.pong();
        Goto::Pause(PausedMatch {
            setup: self.scorekeeper.setup,
            score: pong.score,
            score_to_win: pong.rules.score_to_win,
        })
    }

    fn mouse_drives(&self) -> bool {
        self.game.controls().mouse_drives()
    }

    /// The pointer is held through a countdown too, so that a player who is already aiming cannot
    /// click on another window.
    fn captures_pointer(&self) -> bool {
        let is_about_to_play = !self.is_running() && self.has_human_player();
        self.mouse_drives() || (is_about_to_play && self.expects_the_mouse)
    }

    /// Whether the event pauses the match: a pause key, a click, a lost focus or an unplugged pad.
    fn is_interrupted_by(&self, event: UiEvent, context: &Context) -> bool {
        match event.raw {
            _ if event.nav == Some(Nav::Tap) => self.captures_pointer(),
            Event::FocusLost => self.has_human_player(),
            Event::Unplugged(pad) => self.has_human_player() && self.game.controls().is_in_use(pad),
            _ => toggles_pause(event.raw, &context.settings.keys),
        }
    }

    fn awaits_first_serve(&self) -> bool {
        self.game.pong().last_point.is_none() && self.game.pong().receiver().is_some()
    }

    fn pauses_after_a_freeze(&self) -> bool {
        // A freeze does not pause the article's loop, so that its fast-forward can be watched.
        let on_the_article = |game: &Game| game.snapshot().timing.kind == Loop::Article;
        let wants_to_watch = self.is_running() && self.all_games().any(on_the_article);
        self.has_human_player() && !wants_to_watch
    }

    fn finish(&self, winner: Side, context: &mut Context) -> Goto {
        let setup = self.scorekeeper.setup;
        let sound = match (setup.mode, winner) {
            (Mode::Demo, _) => {
                return Goto::Again(setup);
            }
            (Mode::Solo, Side::Right) => Sound::Lose,
            _ => Sound::Win,
        };
        context.requests.push(Request::Sound(sound));
        Goto::Result(self.scorekeeper.result(&self.game, winner))
    }

    /// Two loops apply a key at slightly different times, so their rallies can diverge. The second
    /// court therefore copies the first at each point and serve.
    fn resync_courts(&mut self) {
        let is_a_fresh_start =
            |event: &pong::Event| matches!(event, pong::Event::Point(_) | pong::Event::Serve);
        if let Some(beside) = &mut self.beside
            && self.game.events().iter().any(is_a_fresh_start)
        {
            beside.sync_from(&self.game);
        }
    }
}

fn came_after_a_freeze(delta: FrameDelta, context: &Context) -> bool {
    let due = context.frame_cap().interval().unwrap_or_default();
    delta.raw > due + FREEZE
}

impl Screen for Play {
    fn name(&self) -> ScreenName {
        if self.is_running() { ScreenName::Playing } else { ScreenName::Countdown }
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        let is_over = self.game.pong().winner().is_some();
        let asks_for_replay = event.action == Some(Action::Replay)
            || matches!(event.raw, Event::PadDown(_, Button::B));
        let next = if asks_for_replay && self.game.pong().last_point.is_some() {
            self.countdown = if is_over { Duration::ZERO } else { COUNTDOWN };
            Some(Goto::Replay(WhichRally::Last))
        } else {
            (self.is_interrupted_by(event, context) && !is_over).then(|| self.pause())
        };
        self.expects_the_mouse |= self.mouse_drives();
        if next.is_some() || !self.has_human_player() {
            self.handle_covered(event.raw);
        } else if self.is_running() {
            self.games_mut().for_each(|game| game.handle(event.raw, true));
        } else {
            self.games_mut().for_each(|game| game.handle_before_play(event.raw));
        }
        next
    }

    fn update(&mut self, mut delta: FrameDelta, context: &mut Context) -> Option<Goto> {
        let snapshot = self.game.snapshot();
        match snapshot.winner {
            Some(winner)
                if (RESULT_DELAY_SECONDS..f32::INFINITY)
                    .contains(&snapshot.effects.since_point[winner]) =>
            {
                return Some(self.finish(winner, context));
            }
            None if came_after_a_freeze(delta, context) => {
                if self.awaits_first_serve() {
                    // Compiling shaders and opening devices can make the first frames this slow.
                    // No point is at stake yet, so the match skips that time and does not pause.
                    delta = FrameDelta::exactly(snapshot.timing.step());
                } else if self.pauses_after_a_freeze() {
                    return Some(self.pause());
                }
            }
            _ => {}
        }
        if !self.is_running() {
            self.expects_the_mouse |= context.globals.last_press_was_a_click;
            self.countdown = self.countdown.saturating_sub(delta.raw);
            let count = self.countdown.as_nanos().div_ceil(COUNTDOWN_STEP.as_nanos());
            if std::mem::replace(&mut self.count, count) != count && count > 0 {
                context.requests.push(Request::Sound(Sound::Countdown));
            }
            // The match gets none of the countdown's time.
            delta = FrameDelta::default();
        }
        if !self.is_running() {
            self.update_covered(context);
            return None;
        }
        self.apply_settings(context);
        self.games_mut().for_each(|game| game.run(delta));
        self.expects_the_mouse = self.mouse_drives();
        if self.mouse_drives() {
            self.mouse_time += delta.raw;
        }
        self.resync_courts();
        context.give_feedback(&self.game);
        self.scorekeeper.update(&self.game, context);
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        self.draw_in_play(context, scene);
    }

    fn draw_covered(&self, context: &Context, scene: &mut Scene) {
        self.draw_paused(context, scene);
    }

    fn handle_covered(&mut self, event: Event) {
        self.games_mut().for_each(|game| game.handle(event, false));
    }

    fn update_covered(&mut self, context: &Context) {
        self.apply_settings(context);
        self.games_mut().for_each(Game::redraw);
    }

    fn games(&self) -> [Option<&Game>; 2] {
        [Some(&self.game), self.beside.as_ref()]
    }

    fn flags(&self) -> ScreenFlags {
        ScreenFlags {
            captures_pointer: self.captures_pointer(),
            // A paddle stands still in a countdown, so the player aims with the pointer.
            hides_pointer: self.has_human_player() && self.is_running(),
            blocks_screen_saver: true,
            ..ScreenFlags::default()
        }
    }
}
