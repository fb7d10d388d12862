//! The blind test. Each round plays one serve on two loops, in a hidden order, and asks which was
//! better.
//!
//! Nothing but the loop may tell the two apart. So this screen shows its game to no other part of
//! the program, which would give the article's loop its own clock and no late start.

mod forecast;
mod picture;
mod question;
mod results;
mod score;
mod stage;

use super::prelude::*;
use crate::game::pong::{Match, Rules, Side};
use crate::game::timing::{Loop, TickSettings, Timing};
use fastrand::Rng;
use forecast::FrameTimes;
use question::{Choice, Question};
use results::{Next, Results, StageResult};
use score::{Answer, Round, Score, Verdict};
use stage::STAGES;

/// Long enough for the ball to reach the computer, come back, and be returned.
const RALLY_LENGTH: Duration = Duration::from_millis(2800);
/// A rally can be ended early after this long, so the press that starts it cannot end it.
const SHORTEST_RALLY: Duration = Duration::from_secs(1);
/// A rally is first seen this far in, when the ball is already moving on either loop. Frames that
/// are in step with the ticks then fall midway between two ticks and midway through a millisecond,
/// where a little jitter changes nothing.
const HEAD_START: Duration = Duration::from_micros(50_500);
/// A longer frame is cut to this length, since only the article's loop would fast-forward after it.
const LONGEST_FRAME: Duration = {
    let settings = TickSettings::AS_PRINTED;
    Duration::from_millis((settings.tick_ms() * settings.max_ticks) as u64)
};

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Introduction,
    /// The round's first rally, 0, or its second, 1.
    Rally(usize),
    Question(Question),
    Results,
}

pub struct Blind {
    step: Step,
    /// Whether the player is being asked to go on or to stop.
    is_paused: bool,
    /// The current stage, its score so far, and its present round.
    stage: usize,
    score: Score,
    round: Round,
    /// In an introduction: whether the stage's loops can look different at this frame rate.
    can_differ: bool,
    /// The latest rally, and how much of it has been seen.
    game: Game,
    rally_time: Duration,
    frame_times: FrameTimes,
    /// An introduction and the pause each have two rows: to go on, and to stop.
    menu: Menu,
    results: Results,
    rng: Rng,
    /// Where leaving before any result leads.
    exit: Goto,
}

impl Blind {
    pub fn new(seed: u64, context: &Context) -> Self {
        let mut rng = Rng::with_seed(seed);
        let round = Round::random(&mut rng);
        let mut game = Game::new(new_match(round, context), Timing::of(Loop::Port));
        game.set_bindings(context.settings.keys);
        let mut blind = Self {
            step: Step::Introduction,
            is_paused: false,
            stage: 0,
            score: Score::new(&STAGES[0]),
            round,
            can_differ: true,
            game,
            rally_time: Duration::ZERO,
            frame_times: FrameTimes::default(),
            menu: Menu::new(156.0, 140.0, 2),
            results: Results::new(),
            rng,
            exit: Goto::Title,
        };
        blind.introduce(0, context);
        blind
    }

    /// The test, opened over the lesson at its stage on lag.
    pub fn at_the_ladder(seed: u64, context: &Context) -> Self {
        let mut blind = Self { exit: Goto::Back, ..Self::new(seed, context) };
        blind.introduce(STAGES.len() - 1, context);
        blind
    }

    fn is_in_a_round(&self) -> bool {
        !self.is_paused && matches!(self.step, Step::Rally(_) | Step::Question(_))
    }

    fn is_in_a_rally(&self) -> bool {
        !self.is_paused && matches!(self.step, Step::Rally(_))
    }

    fn fps(&self, context: &Context) -> f64 {
        self.frame_times.usual(context).as_secs_f64().recip()
    }

    fn introduce(&mut self, stage: usize, context: &Context) {
        (self.step, self.stage, self.score) =
            (Step::Introduction, stage, Score::new(&STAGES[stage]));
        self.menu.selected = 0;
        self.update_forecast(context);
    }

    fn update_forecast(&mut self, context: &Context) {
        self.can_differ =
            forecast::can_differ(&STAGES[self.stage], self.frame_times.usual(context));
    }

    fn start_round(&mut self, context: &mut Context) {
        self.round = Round::random(&mut self.rng);
        self.start_rally(0, context);
    }

    fn start_rally(&mut self, rally: usize, context: &mut Context) {
        let (timing, _) = STAGES[self.stage].loops[self.round.loop_of(rally)];
        (self.step, self.rally_time) = (Step::Rally(rally), Duration::ZERO);
        self.game.restart(new_match(self.round, context), timing);
        self.game.run(FrameDelta::exactly(HEAD_START));
        context.give_feedback(&self.game);
    }

    fn run_rally(&mut self, rally: usize, delta: FrameDelta, context: &mut Context) {
        // Both loops get the smoothed clock.
        let time = delta.smoothed.min(LONGEST_FRAME);
        self.game.run(FrameDelta::exactly(time));
        self.rally_time += time;
        self.score.measure(self.round.loop_of(rally), &self.game.history.latest());
        context.give_feedback(&self.game);
        if self.rally_time >= RALLY_LENGTH {
            self.end_rally(rally, context);
        }
    }

    fn end_rally(&mut self, rally: usize, context: &mut Context) {
        match rally {
            0 => self.start_rally(1, context),
            _ => self.step = Step::Question(Question::NEW),
        }
    }

    fn answer(&mut self, chosen_rally: usize, context: &mut Context) {
        self.score.answers.push(Answer { round: self.round, chosen_rally });
        match self.score.verdict(&STAGES[self.stage]) {
            Some(verdict) => self.finish_stage(verdict, context),
            None => self.start_round(context),
        }
    }

    /// Keeps the stage's result, and goes on to the next stage that has none.
    fn finish_stage(&mut self, verdict: Verdict, context: &mut Context) {
        if verdict == Verdict::CouldTell {
            context.requests.push(Request::Sound(Sound::Win));
        }
        let score = std::mem::replace(&mut self.score, Score::new(&STAGES[self.stage]));
        self.results.stages[self.stage] =
            Some(StageResult { verdict, score, fps: self.fps(context) });
        let mut later = self.stage + 1..STAGES.len();
        match later.find(|&stage| self.results.stages[stage].is_none()) {
            Some(stage) => self.introduce(stage, context),
            None => self.step = Step::Results,
        }
    }

    /// A player who stops early still sees the stages that they finished.
    fn stop(&mut self) -> Option<Goto> {
        (self.step, self.is_paused) = (Step::Results, false);
        self.results.is_empty().then(|| self.exit.clone())
    }

    fn is_interrupted_by(&self, event: UiEvent, context: &Context) -> bool {
        match event.raw {
            Event::FocusLost => true,
            Event::Unplugged(pad) => self.game.controls().is_in_use(pad),
            _ => event.nav == Some(Nav::Back) || toggles_pause(event.raw, &context.settings.keys),
        }
    }

    fn handle_round(&mut self, event: UiEvent, context: &mut Context) {
        if self.is_interrupted_by(event, context) {
            (self.is_paused, self.menu.selected) = (true, 0);
            return;
        }
        match &mut self.step {
            &mut Step::Rally(rally) => {
                let has_seen_enough = matches!(event.nav, Some(Nav::Confirm | Nav::Tap));
                if has_seen_enough && self.rally_time >= SHORTEST_RALLY {
                    self.end_rally(rally, context);
                }
            }
            Step::Question(question) => match question.handle(event, context) {
                Some(Choice::Rally(rally)) => self.answer(rally, context),
                Some(Choice::SeeAgain) => self.start_rally(0, context),
                None => {}
            },
            Step::Introduction | Step::Results => {}
        }
    }

    /// A second press of Esc goes on with the test, so that it cannot throw answers away.
    fn handle_pause(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if event.nav != Some(Nav::Back) && event.action != Some(Action::Pause) {
            self.menu.navigate(event.nav?, context)?;
            if self.menu.selected == 1 {
                return self.stop();
            }
        }
        self.is_paused = false;
        match self.step {
            Step::Rally(_) => self.start_rally(0, context),
            _ => self.step = Step::Question(Question::NEW),
        }
        None
    }

    fn handle_introduction(&mut self, nav: Nav, context: &mut Context) -> Option<Goto> {
        if nav == Nav::Back {
            // Esc leaves only while there is no result to lose. Otherwise it selects the last row.
            context.select(&mut self.menu.selected, 1);
            return self.results.is_empty().then(|| self.exit.clone());
        }
        self.menu.navigate(nav, context)?;
        match self.menu.selected {
            0 if self.can_differ => self.start_round(context),
            0 => self.finish_stage(Verdict::NothingToSee, context),
            _ => return self.stop(),
        }
        None
    }

    fn handle_results(&mut self, nav: Nav, context: &mut Context) -> Option<Goto> {
        match self.results.handle(nav, context)? {
            Next::PlayStage(stage) => self.introduce(stage, context),
            Next::Go(next) => return Some(next),
        }
        None
    }

    /// Lets the paddle's controls see the event. The mouse keeps its paddle through a question.
    fn pass_to_game(&mut self, event: Event) {
        if self.is_in_a_round() && !self.is_in_a_rally() {
            self.game.handle_before_play(event);
        } else {
            self.game.handle(event, self.is_in_a_rally());
        }
    }
}

/// The ball goes to the computer first, which gives the player time to find the paddle.
fn new_match(round: Round, context: &Context) -> Match {
    let rules = Rules { computers: [None, Some(context.settings.level)], score_to_win: u32::MAX };
    Match::new(rules, round.seed).with_instant_serves(Side::Right)
}

impl Screen for Blind {
    fn name(&self) -> ScreenName {
        ScreenName::Blind
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        let next = match self.step {
            _ if self.is_in_a_round() => {
                self.handle_round(event, context);
                None
            }
            // The first click of a double click may have been a stage's last answer.
            _ if matches!(event.raw, Event::Click { is_double_click: true, .. }) => None,
            _ if self.is_paused => self.handle_pause(event, context),
            Step::Results => event.nav.and_then(|nav| self.handle_results(nav, context)),
            _ => event.nav.and_then(|nav| self.handle_introduction(nav, context)),
        };
        self.pass_to_game(event.raw);
        next
    }

    fn handle_covered(&mut self, event: Event) {
        self.pass_to_game(event);
    }

    fn update(&mut self, delta: FrameDelta, context: &mut Context) -> Option<Goto> {
        if self.flags().is_static {
            return None;
        }
        self.frame_times.add(delta.smoothed);
        match &mut self.step {
            Step::Introduction => self.update_forecast(context),
            &mut Step::Rally(rally) => self.run_rally(rally, delta, context),
            Step::Question(question) => question.update(delta),
            Step::Results => {}
        }
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        match self.step {
            _ if self.is_paused => self.draw_pause(scene),
            Step::Introduction => self.draw_introduction(context, scene),
            Step::Rally(rally) => self.draw_rally(rally, context, scene),
            Step::Question(question) => {
                self.draw_around_question(scene);
                question.draw(&STAGES[self.stage], context, scene);
            }
            Step::Results => self.results.draw(scene),
        }
    }

    /// The log gets what the player sees, and nothing of the loop.
    fn frame_state(&self) -> Option<FrameState> {
        let FrameState { pose, score, .. } = self.game.frame_state();
        let timing = Timing::of(Loop::Port);
        Some(FrameState { timing, loop_input: None, ticks: 0, alpha: 0.0, pose, score })
    }

    fn flags(&self) -> ScreenFlags {
        let captures_pointer = self.is_in_a_round() && self.game.controls().mouse_drives();
        ScreenFlags {
            // Frames go on between rallies, so that each rally finds the pacer in the same state.
            is_static: self.is_paused || self.step == Step::Results,
            blocks_screen_saver: self.is_in_a_rally(),
            captures_pointer,
            hides_pointer: captures_pointer && self.is_in_a_rally(),
            owns_keyboard: true,
            ..ScreenFlags::default()
        }
    }
}
