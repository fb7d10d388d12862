//! A match, and the countdown that leads back into it after a pause. Neither ever steals a point.

use super::prelude::*;
use super::scorer::Scorer;
use crate::choice::Choice;
use crate::game::Game;
use crate::loops::{Loop, Timing};
use crate::math::{COURT, Rect, vec2};
use crate::pong::{self, Match, Rules, Side};
use crate::view::court::Look;
use crate::view::{beside, captions};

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

    fn draw_captions(&self, game: &Game, context: &Context, scene: &mut Scene) {
        let (snapshot, fixture) = (game.snapshot(), self.scorer.fixture);
        let level = fixture.level.name();
        let [w, s, up, down] = context.settings.keys.0.map(|key| context.labels.of(key));
        let people: &[Side] = match fixture.mode {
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
                captions::name(
                    scene,
                    snapshot,
                    Side::Right,
                    "RIGHT",
                    format_args!("{up} / {down}"),
                );
                &Side::BOTH
            }
        };
        if self.scorer.wants_the_tip(context.records) {
            captions::tip(scene, snapshot, people);
        }
        captions::state_of_play(scene, snapshot);
    }

    fn draw_countdown(&self, scene: &mut Scene) {
        // In the half that the ball is not in, so that it can be seen and planned for.
        let ball_is_low = self.game.snapshot().pose.ball.y > COURT.centre().y;
        let centre = vec2(MIDDLE, if ball_is_low { 80.0 } else { 160.0 });
        let beats = self.countdown.as_nanos().div_ceil(BEAT.as_nanos());
        scene.panel(Rect::around(centre, vec2(34.0, 37.0)));
        scene.text(centre.x, centre.y - 10.5, Pen::centre(ACCENT).scaled(3.0), beats);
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
        let areas: &[Rect] = if self.beside.is_some() { &beside::COURTS } else { &[COURT] };
        let courts = self.games().zip(areas.iter().copied());
        if self.beside.is_some() {
            scene.bounds = beside::BOUNDS;
            beside::divider(scene);
            for (game, area) in courts.clone() {
                beside::label(scene, area, game.snapshot().timing, game.motion_error());
            }
        }
        let look = Look { effects: context.settings.effects, net_and_score: true };
        court::draw(scene, look, courts.clone().map(|(game, area)| (game.snapshot(), area)));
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
