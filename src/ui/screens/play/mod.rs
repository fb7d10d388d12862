//! A match, and the countdown that leads back into it after a pause. Neither ever steals a point.

mod picture;
mod scorer;

use super::prelude::*;
use crate::game::Game;
use crate::loops::{Loop, Timing};
use crate::pong::{self, Match, Rules, Side};
use scorer::Scorer;

/// A frame that comes this much later than it was due means that the game was frozen.
const FREEZE: Duration = Duration::from_secs(1);
const BEAT: Duration = Duration::from_millis(400);
const COUNTDOWN: Duration = BEAT.saturating_mul(3);
/// Seconds for which the last point stays on the screen.
const LAST_LOOK: f32 = 1.2;

pub struct Play {
    /// The match that counts, and one that is played beside it on another loop.
    game: Game,
    beside: Option<Game>,
    scorer: Scorer,
    /// What is left of the countdown. The match runs once this is zero.
    countdown: Duration,
}

impl Play {
    pub fn new(fixture: Fixture, seed: u64, context: &Context) -> Self {
        let left = (fixture.mode == Mode::Demo).then_some(fixture.level);
        let rules = Rules {
            computers: [left, fixture.opponent()],
            score_to_win: context.settings.score_to_win,
        };
        let game = Game::new(Match::new(rules, seed), context.timing);
        let beside = fixture.beside.map(|timing| {
            let timing = Timing { gate: context.timing.gate, ..timing };
            let mut beside = Game::new(game.pong().clone(), timing);
            beside.join(&game);
            beside
        });
        let mut play =
            Self { game, beside, scorer: Scorer::new(fixture), countdown: Duration::ZERO };
        play.apply_settings(context);
        play
    }

    fn games(&self) -> impl Iterator<Item = &Game> + Clone {
        std::iter::once(&self.game).chain(&self.beside)
    }

    fn games_mut(&mut self) -> impl Iterator<Item = &mut Game> {
        std::iter::once(&mut self.game).chain(&mut self.beside)
    }

    fn has_people(&self) -> bool {
        self.scorer.fixture.mode != Mode::Demo
    }

    fn is_running(&self) -> bool {
        self.countdown.is_zero()
    }

    fn apply_settings(&mut self, context: &Context) {
        self.games_mut().for_each(|game| game.set_bindings(context.settings.keys));
        self.game.set_timing(context.timing);
    }

    fn pause(&mut self) -> Goto {
        self.countdown = COUNTDOWN;
        Goto::Pause(self.scorer.fixture)
    }

    /// Whether the match should stop: someone asked, or has lost the means to play.
    fn is_interrupted_by(&self, event: Event, context: &Context) -> bool {
        match event {
            Event::Away => self.has_people(),
            Event::Unplugged(pad) => self.has_people() && self.game.controls().is_in_use(pad),
            _ => toggles_pause(event, &context.settings.keys),
        }
    }

    fn was_frozen(&self, passed: Passed, context: &Context) -> bool {
        let due = context.settings.frame_cap.interval().unwrap_or_default();
        // Whoever chose the article's loop came to see it catch up.
        let on_the_article = |game: &Game| game.snapshot().timing.kind == Loop::Article;
        let wants_to_watch = self.is_running() && self.games().any(on_the_article);
        self.has_people() && !wants_to_watch && passed.raw > due + FREEZE
    }

    fn finish(&self, winner: Side, context: &Context, requests: &mut Requests) -> Goto {
        let fixture = self.scorer.fixture;
        let sound = match (fixture.mode, winner) {
            (Mode::Demo, _) => {
                return Goto::Start(Fixture { level: context.settings.level, ..fixture });
            }
            (Mode::Solo, Side::Right) => Sound::Lose,
            _ => Sound::Win,
        };
        requests.push(Request::Sound(sound));
        Goto::Result(self.scorer.verdict(&self.game, winner))
    }

    /// Two loops see the same keys at slightly different times, so their rallies can part ways.
    fn bring_the_courts_together(&mut self) {
        let is_a_fresh_start =
            |event: &pong::Event| matches!(event, pong::Event::Point(_) | pong::Event::Serve);
        if let Some(beside) = &mut self.beside
            && self.game.events().iter().any(is_a_fresh_start)
        {
            beside.join(&self.game);
        }
    }

    fn announce_events(&self, requests: &mut Requests) {
        for &event in self.game.events() {
            requests.push(Request::Sound(Sound::Match(event)));
            if let pong::Event::Hit(side) = event
                && self.has_people()
            {
                requests.extend(self.game.controls().pads(side).map(|pad| Request::Rumble { pad }));
            }
        }
    }
}

impl Screen for Play {
    fn name(&self) -> &'static str {
        if self.is_running() { "playing" } else { "countdown" }
    }

    fn handle(
        &mut self,
        event: Event,
        _: Option<Nav>,
        context: &Context,
        _: &mut Requests,
    ) -> Option<Goto> {
        let stops = self.is_interrupted_by(event, context) && self.game.pong().winner().is_none();
        let playing = self.has_people() && self.is_running() && !stops;
        self.games_mut().for_each(|game| game.handle(event, playing));
        stops.then(|| self.pause())
    }

    fn update(
        &mut self,
        mut passed: Passed,
        context: &Context,
        requests: &mut Requests,
    ) -> Option<Goto> {
        let snapshot = self.game.snapshot();
        match snapshot.winner {
            Some(winner)
                if (LAST_LOOK..f32::INFINITY).contains(&snapshot.effects.since_point[winner]) =>
            {
                return Some(self.finish(winner, context, requests));
            }
            None if self.was_frozen(passed, context) => return Some(self.pause()),
            _ => {}
        }
        if !self.is_running() {
            self.countdown = self.countdown.saturating_sub(passed.raw);
            // The frame that ends the countdown is the match's first again.
            passed = Passed::default();
        }
        if !self.is_running() {
            self.rest(context);
            return None;
        }
        self.apply_settings(context);
        self.games_mut().for_each(|game| game.run(passed));
        self.bring_the_courts_together();
        self.announce_events(requests);
        self.scorer.watch(&self.game, context.records, requests);
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        self.draw_courts(context, scene);
    }

    fn overhear(&mut self, event: Event) {
        self.games_mut().for_each(|game| game.handle(event, false));
    }

    fn rest(&mut self, context: &Context) {
        self.apply_settings(context);
        self.games_mut().for_each(Game::rest);
    }

    fn shown(&self) -> Option<Shown<'_>> {
        Some(Shown::Match(self.game.snapshot()))
    }

    fn manner(&self) -> Manner {
        let captures_pointer = self.is_running() && self.game.controls().mouse_drives();
        Manner { captures_pointer, is_being_watched: true, ..Manner::default() }
    }
}
