//! A match, and the countdown that leads back into it after a pause. Neither ever steals a point.

use super::prelude::*;
use crate::game::Game;
use crate::loops::{Loop, Timing};
use crate::math::{COURT, Rect, vec2};
use crate::pong::{self, Match, Rules, Side};
use crate::store::Records;
use crate::view::beside;
use crate::view::court::Look;

/// A frame that comes this much later than it was due means that the game was frozen.
const FREEZE: Duration = Duration::from_secs(1);
const BEAT: Duration = Duration::from_millis(400);
const BEATS: u32 = 3;

pub struct Play {
    fixture: Fixture,
    /// The match that counts, and one that is played beside it on another loop.
    game: Game,
    beside: Option<Game>,
    /// What is left of the countdown. The match runs once this is zero.
    countdown: Duration,
    /// False once any of it has been played as an experiment.
    counts_for_records: bool,
    set_a_record: bool,
}

impl Play {
    pub fn new(fixture: Fixture, seed: u64, context: &Context) -> Self {
        let computers = match fixture.mode {
            Mode::Demo => [Some(fixture.level); 2],
            Mode::Solo => [None, Some(fixture.level)],
            Mode::Versus => [None; 2],
        };
        let rules = Rules { computers, score_to_win: context.settings.score_to_win };
        let game = Game::new(Match::new(rules, seed), context.timing);
        let beside = fixture.beside.map(|timing| {
            let mut beside =
                Game::new(game.pong().clone(), Timing { gate: context.timing.gate, ..timing });
            beside.join(&game);
            beside
        });
        let counts_for_records = fixture.mode != Mode::Demo && beside.is_none();
        let mut play = Self {
            fixture,
            game,
            beside,
            countdown: Duration::ZERO,
            counts_for_records,
            set_a_record: false,
        };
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
        self.fixture.mode != Mode::Demo
    }

    fn is_running(&self) -> bool {
        self.countdown.is_zero()
    }

    fn apply_settings(&mut self, context: &Context) {
        self.games_mut().for_each(|game| game.set_bindings(context.settings.keys));
        self.game.set_timing(context.timing);
    }

    fn pause(&mut self) -> Goto {
        self.countdown = BEATS * BEAT;
        Goto::Pause(self.fixture)
    }

    /// Whether the match should stop: someone asked, or has lost the means to play.
    fn is_interrupted_by(&self, event: Event) -> bool {
        match event {
            Event::Away => self.has_people(),
            Event::Unplugged(pad) => self.has_people() && self.game.controls().is_in_use(pad),
            _ => toggles_pause(event),
        }
    }

    fn was_frozen(&self, passed: Passed, context: &Context) -> bool {
        let due = context.settings.frame_cap.interval().unwrap_or_default();
        // Whoever chose the article's loop came to see it catch up.
        let on_the_article = |game: &Game| game.snapshot().timing.kind == Loop::Article;
        let wants_to_watch = self.is_running() && self.games().any(on_the_article);
        self.has_people() && !wants_to_watch && passed.raw > due + FREEZE
    }

    fn finish(&self, winner: Side, context: &Context) -> Goto {
        if !self.has_people() {
            return Goto::Start(Fixture { level: context.settings.level, ..self.fixture });
        }
        let Match { score, longest_rally, .. } = *self.game.pong();
        let (fixture, set_a_record) = (self.fixture, self.set_a_record);
        Goto::Result(Verdict { fixture, winner, score, longest_rally, set_a_record })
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
            requests.push(Request::Beep(event));
            if let pong::Event::Hit(side) = event
                && self.has_people()
            {
                requests.extend(self.game.controls().pads(side).map(|pad| Request::Rumble { pad }));
            }
        }
    }

    /// A rally counts as soon as it is the longest, so that it outlasts a match that is given up.
    fn keep_records(&mut self, records: &Records, requests: &mut Requests) {
        let pong = self.game.pong();
        if pong.longest_rally > records.longest_rally {
            self.set_a_record = true;
            requests.push(Request::AddRecords(Records::rally(pong.longest_rally)));
        }
        if let Some(winner) = pong.winner().filter(|_| self.fixture.mode == Mode::Solo) {
            let result = Records::result(self.fixture.level, winner == Side::Left);
            requests.push(Request::AddRecords(result));
        }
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
        _: &Context,
        _: &mut Requests,
    ) -> Option<Goto> {
        let stops = self.is_interrupted_by(event) && self.game.pong().winner().is_none();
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
        if let Some(winner) = self.game.pong().winner() {
            return Some(self.finish(winner, context));
        }
        if self.was_frozen(passed, context) {
            return Some(self.pause());
        }
        if !self.is_running() {
            self.countdown = self.countdown.saturating_sub(passed.raw);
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
        self.counts_for_records &= !context.timing.is_an_experiment();
        if self.counts_for_records {
            self.keep_records(context.records, requests);
        }
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let look = Look { effects: context.settings.effects, net_and_score: true };
        let courts: &[Rect] = if self.beside.is_some() { &beside::COURTS } else { &[COURT] };
        if self.beside.is_some() {
            scene.bounds = beside::BOUNDS;
            beside::divider(scene);
            for (game, &court) in self.games().zip(courts) {
                beside::label(scene, court, game.snapshot().timing, game.motion_error());
            }
        }
        court::draw(scene, look, self.games().map(Game::snapshot).zip(courts.iter().copied()));
        // Beneath the pause menu, the countdown has not begun.
        if !self.is_running() && self.countdown < BEATS * BEAT {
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
        Manner { captures_pointer, ..Manner::default() }
    }
}
