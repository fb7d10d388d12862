//! The blind test. Each round plays two loops in a hidden order, and asks which was better.
//!
//! A rung goes from its try-out, through its rounds, to its verdict. The first two stages have one
//! rung each, and the third is a ladder of ever smaller lags.
//!
//! Nothing but the loop may tell the two apart. So this screen shows its game to no other part of
//! the program, which would give the article's loop its own clock and no late start.

mod forecast;
mod lag_chart;
mod outcome;
mod picture;
mod question;
mod results;
mod rounds;
mod score;
mod stage;
mod tables;
mod try_out;
mod verdict;

use super::prelude::*;
use crate::game::pong::{Match, Rules, Side};
use crate::game::timing::{Loop, Timing};
use fastrand::Rng;
use forecast::FrameTimes;
use outcome::{Outcome, Outcomes};
use question::Question;
use results::Results;
use score::{Round, Score, Verdict};
use stage::{Difference, LADDER, Rung, STAGES, WORSE};
use try_out::TryOut;
use verdict::VerdictPage;

/// Long enough for the ball to reach the computer, come back, and be returned.
const RALLY_LENGTH: Duration = Duration::from_millis(2800);
/// A rally is first seen this far in, when the ball is already moving on either loop. Frames that
/// are in step with the ticks then fall midway between two ticks and midway through a millisecond,
/// where a little jitter changes nothing.
const HEAD_START: Duration = Duration::from_micros(50_500);

/// A round's first rally is 0, and its second is 1.
enum Step {
    TryOut(TryOut),
    /// The empty court before this rally. Without it, each rally would begin with a jerk.
    Blank(usize),
    Rally(usize),
    Question(Question),
    /// The player has just chosen this rally, and is shown so.
    Answered(usize),
    Verdict(VerdictPage),
    Results(Results),
}

pub struct Blind {
    step: Step,
    step_time: Duration,
    /// The menu that asks whether to go on or to stop, while a round is paused.
    pause: Option<Menu>,
    /// The current rung with its answers so far, and its present round.
    score: Score,
    round: Round,
    game: Game,
    frame_times: FrameTimes,
    outcomes: Outcomes,
    /// Whether a rung has been passed since the results were last shown.
    has_a_new_pass: bool,
    rng: Rng,
    /// Where leaving the test leads.
    exit: Goto,
}

impl Blind {
    pub fn new(seed: u64, context: &Context) -> Self {
        Self::at(Rung::first_of(0), Goto::Title, seed, context)
    }

    /// The test from its ladder on, opened over the lesson.
    pub fn at_the_ladder(seed: u64, context: &Context) -> Self {
        Self::at(Rung::first_of(LADDER), Goto::Back, seed, context)
    }

    fn at(rung: Rung, exit: Goto, seed: u64, context: &Context) -> Self {
        let mut rng = Rng::with_seed(seed);
        let round = Round::random(&mut rng);
        let mut game = Game::new(new_match(rung, round, context), rung.timing(WORSE));
        game.set_bindings(context.settings.keys);
        let mut blind = Self {
            step: Step::TryOut(TryOut::new(true)),
            step_time: Duration::ZERO,
            pause: None,
            score: Score::new(rung),
            round,
            game,
            frame_times: FrameTimes::default(),
            outcomes: Outcomes::default(),
            has_a_new_pass: false,
            rng,
            exit,
        };
        blind.start_try_out(rung, context);
        blind
    }

    fn begin(&mut self, step: Step) {
        (self.step, self.step_time) = (step, Duration::ZERO);
    }

    fn is_in_a_round(&self) -> bool {
        self.pause.is_none()
            && !matches!(self.step, Step::TryOut(_) | Step::Verdict(_) | Step::Results(_))
    }

    /// Whether a round is between its first blank and its question.
    fn is_in_the_rallies(&self) -> bool {
        self.pause.is_none() && matches!(self.step, Step::Blank(_) | Step::Rally(_))
    }

    fn fps(&self, context: &Context) -> f64 {
        self.frame_times.usual(context).as_secs_f64().recip()
    }

    fn can_differ(&self, context: &Context) -> bool {
        forecast::can_differ(self.score.rung, self.frame_times.usual(context))
    }

    fn start_try_out(&mut self, rung: Rung, context: &Context) {
        self.score = Score::new(rung);
        self.restart_game(WORSE, context);
        self.begin(Step::TryOut(TryOut::new(self.can_differ(context))));
    }

    fn restart_game(&mut self, which_loop: usize, context: &Context) {
        let rung = self.score.rung;
        self.game.restart(new_match(rung, self.round, context), rung.timing(which_loop));
        self.game.run(FrameDelta::exactly(HEAD_START));
    }

    fn run_game(&mut self, time: Duration) {
        self.game.spread_mouse_move(time);
        self.game.run(FrameDelta::exactly(time));
    }

    fn finish_rung(&mut self, verdict: Verdict, context: &mut Context) {
        let rung = self.score.rung;
        let score = std::mem::replace(&mut self.score, Score::new(rung));
        self.outcomes.add(Outcome { verdict, score, fps: self.fps(context) });
        if verdict == Verdict::Passed {
            self.has_a_new_pass = true;
            context.requests.push(Request::Sound(Sound::WinPoint));
        }
        self.begin(Step::Verdict(VerdictPage::new(rung, &self.outcomes)));
    }

    /// A player who stops early still sees the rungs that they finished.
    fn stop(&mut self, context: &mut Context) -> Option<Goto> {
        let is_a_win = std::mem::take(&mut self.has_a_new_pass) && self.outcomes.is_a_full_pass();
        if is_a_win {
            context.requests.push(Request::Sound(Sound::Win));
        }
        let is_played = |stage: &usize| self.outcomes.of_stage(*stage).is_some();
        let tab = (0..=self.score.rung.stage).rfind(is_played).unwrap_or(self.score.rung.stage);
        self.pause = None;
        self.begin(Step::Results(Results::new(tab, is_a_win && context.settings.effects)));
        self.outcomes.is_empty().then(|| self.exit.clone())
    }

    /// Handles an event on a page that is outside the rounds.
    fn handle_page(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        match &mut self.step {
            Step::TryOut(try_out) => match try_out.handle(event)? {
                try_out::Choice::Back => return self.stop(context),
                try_out::Choice::Switch => {
                    try_out.switch();
                    self.game.set_timing(self.score.rung.timing(try_out.which_loop));
                    context.requests.push(Request::Sound(Sound::Menu));
                }
                try_out::Choice::Start if try_out.can_differ => self.start_round(),
                try_out::Choice::Start => self.skip_stage(context),
            },
            // The first click of a double click may have been on the page before.
            _ if event.is_double_click() => {}
            Step::Verdict(page) => match page.handle(event.nav?, context)? {
                Some(rung) => self.start_try_out(rung, context),
                None => return self.stop(context),
            },
            Step::Results(results) => match (results.handle(event.nav?, context)?, results.tab) {
                (results::Choice::TryOut, stage) => {
                    self.start_try_out(self.outcomes.rung_to_try(stage), context);
                }
                (results::Choice::Lesson, stage) => {
                    return Some(Goto::LessonPage(STAGES[stage].lesson_page));
                }
                (results::Choice::Leave, _) => return Some(self.exit.clone()),
            },
            _ => {}
        }
        None
    }

    /// The try-out has already said why, so there is no verdict to read.
    fn skip_stage(&mut self, context: &mut Context) {
        self.finish_rung(Verdict::NothingToSee, context);
        match self.outcomes.stage_after(self.score.rung.stage) {
            Some(stage) => self.start_try_out(Rung::first_of(stage), context),
            None => _ = self.stop(context),
        }
    }

    /// Lets the paddle's controls see the event. The mouse keeps its paddle through a question.
    fn pass_to_game(&mut self, event: Event) {
        let is_playing = self.is_in_the_rallies() || matches!(self.step, Step::TryOut(_));
        if self.is_in_a_round() && !is_playing {
            self.game.handle_before_play(event);
        } else {
            self.game.handle(event, is_playing);
        }
    }
}

/// Every serve goes to the computer, which gives the player time to find the paddle.
fn new_match(rung: Rung, round: Round, context: &Context) -> Match {
    let rules = Rules { computers: [None, Some(context.settings.level)], score_to_win: u32::MAX };
    match rung.difference() {
        Difference::Judder => Match::new(rules, round.seed).with_instant_serves(Side::Right),
        Difference::Lag => Match::new(rules, round.seed).with_no_serve(),
    }
}

impl Screen for Blind {
    fn name(&self) -> ScreenName {
        ScreenName::Blind
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        let next = if self.pause.is_some() {
            self.handle_pause(event, context)
        } else if self.is_in_a_round() {
            self.handle_round(event, context);
            None
        } else {
            self.handle_page(event, context)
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
        // Both loops get the smoothed clock. A frame is cut to what they can fill with ticks, since
        // only the article's loop would fast-forward after a longer one.
        let time = delta.smoothed.min(self.score.rung.timing(WORSE).longest_frame());
        self.step_time += time;
        match &mut self.step {
            Step::TryOut(try_out) => {
                let interval = self.frame_times.usual(context);
                try_out.can_differ = forecast::can_differ(self.score.rung, interval);
                self.run_game(time);
            }
            Step::Results(results) => results.update(time),
            _ => self.update_round(time, context),
        }
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        match &self.pause {
            Some(menu) => self.draw_pause(menu, scene),
            None => self.draw_step(context, scene),
        }
    }

    /// The log gets what the player sees, and nothing of the loop.
    fn frame_state(&self) -> Option<FrameState> {
        let FrameState { pose, score, .. } = self.game.frame_state();
        let timing = Timing::of(Loop::Port);
        Some(FrameState { timing, loop_input: None, ticks: 0, alpha: 0.0, pose, score })
    }

    fn flags(&self) -> ScreenFlags {
        let mouse_drives = self.game.controls().mouse_drives();
        // A pointer beside the ladder's paddle would show the lag, which is there to be felt.
        let shows_only_the_paddle = match self.step {
            Step::TryOut(it) => self.score.rung.stage == LADDER && it.is_pointer_on_court,
            _ => self.is_in_the_rallies(),
        };
        ScreenFlags {
            // Frames go on between rallies, so that each rally finds the pacer in the same state.
            is_static: match &self.step {
                Step::Verdict(_) => true,
                Step::Results(results) => results.is_static(),
                _ => self.pause.is_some(),
            },
            blocks_screen_saver: self.is_in_the_rallies(),
            captures_pointer: mouse_drives && self.is_in_a_round(),
            hides_pointer: mouse_drives && shows_only_the_paddle,
            owns_keyboard: true,
            ..ScreenFlags::default()
        }
    }
}
