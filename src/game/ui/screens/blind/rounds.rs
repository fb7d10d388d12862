//! The course of a round: a blank and a rally, twice, then the question and its answer.

use super::question::{Choice, Question};
use super::score::{Answer, Round};
use super::stage::Difference;
use super::{Blind, RALLY_LENGTH, Step};
use crate::game::ui::screens::prelude::*;

/// Longer than the greatest lag, so that either paddle has caught up with the hand by its end.
const BLANK_LENGTH: Duration = Duration::from_millis(400);
const ANSWER_SHOWN_FOR: Duration = Duration::from_millis(450);
/// A rally can be ended early after this long, so the press that starts it cannot end it.
const SHORTEST_RALLY: Duration = Duration::from_secs(1);
/// The pause's second row. Its first goes on.
const STOP: usize = 1;

impl Blind {
    pub(super) fn start_round(&mut self) {
        self.round = Round::random(&mut self.rng);
        self.begin(Step::Blank(0));
    }

    pub(super) fn update_round(&mut self, time: Duration, context: &mut Context) {
        match &mut self.step {
            &mut Step::Blank(rally) => self.run_blank(rally, time, context),
            &mut Step::Rally(rally) => self.run_rally(rally, time, context),
            Step::Question(question) => question.update(time),
            &mut Step::Answered(rally) if self.step_time >= ANSWER_SHOWN_FOR => {
                self.take_answer(rally, context);
            }
            _ => {}
        }
    }

    fn run_blank(&mut self, rally: usize, time: Duration, context: &mut Context) {
        let (rung, which_loop) = (self.score.rung, self.round.loop_of(rally));
        let is_over = self.step_time >= BLANK_LENGTH;
        match rung.difference() {
            // The paddle plays on unseen. If it started afresh, the later loop would be seen to
            // jump to the mouse.
            Difference::Lag => {
                self.game.set_timing(rung.timing(which_loop));
                self.run_game(time);
            }
            Difference::Judder if is_over => {
                self.restart_game(which_loop, context);
                context.give_feedback(&self.game);
            }
            Difference::Judder => {}
        }
        if is_over {
            self.begin(Step::Rally(rally));
        }
    }

    fn run_rally(&mut self, rally: usize, time: Duration, context: &mut Context) {
        self.run_game(time);
        self.score.measure(self.round.loop_of(rally), &self.game.history.latest());
        context.give_feedback(&self.game);
        if self.step_time >= RALLY_LENGTH {
            self.end_rally(rally);
        }
    }

    fn end_rally(&mut self, rally: usize) {
        self.begin(if rally == 0 { Step::Blank(1) } else { Step::Question(Question::NEW) });
    }

    fn take_answer(&mut self, chosen_rally: usize, context: &mut Context) {
        self.score.answers.push(Answer { round: self.round, chosen_rally });
        match self.score.verdict() {
            Some(verdict) => self.finish_rung(verdict, context),
            None => self.start_round(),
        }
    }

    pub(super) fn handle_round(&mut self, event: UiEvent, context: &mut Context) {
        if self.is_interrupted_by(event, context) {
            self.pause = Some(Menu::new(156.0, 140.0, 2));
            return;
        }
        match &mut self.step {
            &mut Step::Rally(rally) => {
                let has_seen_enough = matches!(event.nav, Some(Nav::Confirm | Nav::Tap));
                if has_seen_enough && self.step_time >= SHORTEST_RALLY {
                    self.end_rally(rally);
                }
            }
            Step::Question(question) => {
                let Some(choice) = question.handle(event, context) else { return };
                context.requests.push(Request::Sound(Sound::Choose));
                self.begin(match choice {
                    Choice::Rally(rally) => Step::Answered(rally),
                    Choice::SeeAgain => Step::Blank(0),
                });
            }
            _ => {}
        }
    }

    fn is_interrupted_by(&self, event: UiEvent, context: &Context) -> bool {
        match event.raw {
            Event::FocusLost => true,
            Event::Unplugged(pad) => self.game.controls().is_in_use(pad),
            _ => event.nav == Some(Nav::Back) || toggles_pause(event.raw, &context.settings.keys),
        }
    }

    /// A second press of Esc goes on with the test, so that it cannot throw answers away.
    pub(super) fn handle_pause(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if event.nav != Some(Nav::Back) && event.action != Some(Action::Pause) {
            let menu = self.pause.as_mut()?;
            menu.navigate(event.nav.filter(|_| !event.is_double_click())?, context)?;
            if menu.selected == STOP {
                return self.stop(context);
            }
        }
        self.pause = None;
        match self.step {
            Step::Blank(_) | Step::Rally(_) => self.begin(Step::Blank(0)),
            Step::Question(_) => self.begin(Step::Question(Question::NEW)),
            _ => {}
        }
        None
    }
}
