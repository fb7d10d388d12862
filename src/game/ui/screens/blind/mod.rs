//! The blind test: the player rallies on a hidden loop, and then says which it was.
//!
//! Nothing but the loop may tell the two apart. So this screen shows its game to no other part of
//! the program, which would give the article's loop its own clock and no late start.

mod stage;

use super::prelude::*;
use crate::game::math::{COURT, WIDTH};
use crate::game::pong::{Match, Rules, Side};
use crate::game::render::palette::BLUE;
use crate::game::timing::Timing;
use crate::game::view::captions;
use crate::game::view::court::CourtStyle;
use fastrand::Rng;
use stage::{ROUNDS, STAGES, Score};

const RALLY_LENGTH: Duration = Duration::from_secs(8);
/// The press or the click that starts a rally cannot end it, before its serve.
const SHORTEST_RALLY: Duration = Duration::from_secs(1);
/// Frames that are in step with the ticks then fall midway between two, and within a millisecond,
/// where a little jitter cannot move a tick to another frame.
const HEAD_START: Duration = Duration::from_micros(10_500);
const MARGIN: f32 = 24.0;

#[derive(Clone, Copy, PartialEq)]
enum Step {
    Introduction,
    /// A rally on one of the stage's two loops, by name.
    Try(usize),
    Ready,
    /// A hidden round, and then its question.
    Round(usize),
    Question(usize),
    Result,
}

fn new_rally(timing: Timing, seed: u64, context: &Context) -> Game {
    let rules = Rules { computers: [None, Some(context.settings.level)], score_to_win: u32::MAX };
    let mut game = Game::new(Match::new(rules, seed), timing);
    game.set_bindings(context.settings.keys);
    game.run(FrameDelta::exactly(HEAD_START));
    game
}

pub struct Blind {
    /// The number of stages that have been finished.
    stage: usize,
    step: Step,
    scores: [Score; STAGES.len()],
    /// The latest rally.
    game: Game,
    menu: Menu,
    rng: Rng,
}

impl Blind {
    pub fn new(seed: u64, context: &Context) -> Self {
        let mut rng = Rng::with_seed(seed);
        let scores = STAGES.map(|_| Score::new(&mut rng));
        let (step, menu) = (Step::Introduction, Menu::new(0.0, 0.0, 1));
        let game = new_rally(STAGES[0].loops[0].0, seed, context);
        let mut blind = Self { stage: 0, step, scores, game, menu, rng };
        blind.go(step, context);
        blind
    }

    /// Which of the stage's loops is being played.
    fn running_loop(&self) -> Option<usize> {
        match self.step {
            Step::Try(which) => Some(which),
            Step::Round(round) => Some(self.scores[self.stage].hidden[round]),
            _ => None,
        }
    }

    /// The menu's rows. The last one always leaves.
    fn rows(&self) -> Vec<&'static str> {
        let name = |which: usize| STAGES[self.stage].loops[which].1;
        match self.step {
            Step::Ready => vec!["Start the hidden rounds", "Practise again", "Leave the test"],
            Step::Question(_) => vec![name(0), name(1), "Play this round again", "Leave the test"],
            Step::Result => vec!["Back to the title"],
            _ => vec!["Practise with the names shown", "Leave the test"],
        }
    }

    fn go(&mut self, step: Step, context: &Context) {
        self.step = step;
        self.menu =
            Menu::new(if step == Step::Result { 214.0 } else { 130.0 }, 160.0, self.rows().len());
        // A press that was meant for the rally must not answer its question.
        self.menu.selected = if matches!(step, Step::Question(_)) { 2 } else { 0 };
        match self.running_loop() {
            Some(which) => {
                self.game = new_rally(STAGES[self.stage].loops[which].0, self.rng.u64(..), context)
            }
            None => self.game.redraw(),
        }
    }

    /// After the first try comes the second, unless the player has asked for a menu.
    fn end_rally(&mut self, wants_a_menu: bool, context: &Context) {
        let next = match self.step {
            Step::Round(round) => Step::Question(round),
            Step::Try(0) if !wants_a_menu => Step::Try(1),
            _ => Step::Ready,
        };
        self.go(next, context);
    }

    fn choose(&mut self, row: usize) -> Step {
        match (self.step, row) {
            (Step::Ready, 0) => Step::Round(0),
            (Step::Question(round), 2) => Step::Round(round),
            (Step::Question(round), answer) => {
                let score = &mut self.scores[self.stage];
                score.right += usize::from(answer == score.hidden[round]);
                if round + 1 < ROUNDS {
                    return Step::Round(round + 1);
                }
                self.stage += 1;
                if self.stage < STAGES.len() { Step::Introduction } else { Step::Result }
            }
            _ => Step::Try(0),
        }
    }

    fn draw_rally(&self, which: usize, context: &Context, scene: &mut Scene) {
        let style = CourtStyle { effects: context.settings.effects, net_and_score: true };
        court::draw(scene, style, std::iter::once((self.game.snapshot(), COURT)));
        let press =
            if context.globals.has_pad { "Enter, a click or pad A" } else { "Enter or a click" };
        let (banner, action) = match self.step {
            Step::Round(round) => (format!("Round {} of {ROUNDS}", round + 1), "answer now"),
            _ => (STAGES[self.stage].loops[which].1.into(), "go on"),
        };
        scene.behind_foreground(|scene| {
            captions::name(scene, self.game.snapshot(), Side::Left, "YOU", "");
            captions::banner(scene, banner);
            if self.game.pong().time >= SHORTEST_RALLY {
                captions::footnote(scene, format_args!("{press}: {action}. Esc: stop"));
            }
        });
    }

    fn draw_prompt(&self, context: &Context, scene: &mut Scene) {
        let stage = &STAGES[self.stage];
        let place = format_args!("Blind test: stage {} of {}", self.stage + 1, STAGES.len());
        scene.text(MIDDLE, 24.0, Pen::centre(BLUE), place);
        heading(scene, 40.0, stage.title);
        scene.paragraph(MARGIN, 66.0, WIDTH - 2.0 * MARGIN, Pen::left(DIM), stage.advice);
        let task = match self.step {
            Step::Question(round) => format!("Which loop was round {} of {ROUNDS}?", round + 1),
            Step::Ready if self.scores[self.stage].shows_no_difference(stage) => {
                "This display cannot show a difference, so you can only guess.".into()
            }
            _ => format!("You will play {ROUNDS} short rounds, and say which loop each was."),
        };
        scene.text(MIDDLE, 108.0, Pen::centre(ACCENT), task);
        paddle_hints(scene, 210.0, Mode::Solo, context);
    }

    fn draw_result(&self, context: &Context, scene: &mut Scene) {
        heading(scene, 16.0, "Could you tell?");
        let hertz = context.globals.display.measured_hertz();
        let rate = hertz.map(|hertz| format!(", at {hertz:.0} Hz")).unwrap_or_default();
        scene.text(MIDDLE, 35.0, Pen::centre(DIM), format_args!("Measured on this display{rate}"));
        for (index, (stage, score)) in STAGES.iter().zip(&self.scores[..self.stage]).enumerate() {
            let y = 54.0 + 52.0 * index as f32;
            let (right, chance) = (score.right, score.chance());
            scene.text(MARGIN, y, Pen::left(BLUE), stage.title);
            scene.text(WIDTH - MARGIN, y, Pen::right(ACCENT), score.verdict(stage));
            let odds = format_args!(
                "{right} of {ROUNDS} right. {chance:.0}% of guessers do at least as well."
            );
            scene.text(MARGIN, y + 11.0, Pen::left(BRIGHT), odds);
            for (which, (_, name)) in stage.loops.into_iter().enumerate() {
                let figure = format_args!("{name}: {}", score.figure(stage, which));
                scene.text(MARGIN, y + 22.0 + 10.0 * which as f32, Pen::left(DIM), figure);
            }
        }
    }
}

impl Screen for Blind {
    fn name(&self) -> ScreenName {
        ScreenName::Blind
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if self.running_loop().is_some() {
            self.game.handle(event.raw, true);
            let is_sure = matches!(event.nav, Some(Nav::Confirm | Nav::Tap))
                && self.game.pong().time >= SHORTEST_RALLY;
            let stops = event.nav == Some(Nav::Back)
                || event.action == Some(Action::Pause)
                || event.raw == Event::FocusLost;
            if is_sure || stops {
                self.end_rally(stops, context);
            }
            return None;
        }
        if event.nav? != Nav::Back {
            self.menu.navigate(event.nav?, context)?;
        }
        let leaves = event.nav? == Nav::Back || self.menu.selected == self.rows().len() - 1;
        if leaves && (self.stage == 0 || self.step == Step::Result) {
            return Some(Goto::Title);
        }
        // A player who leaves early still sees the stages that they finished.
        let next = if leaves { Step::Result } else { self.choose(self.menu.selected) };
        self.go(next, context);
        None
    }

    fn update(&mut self, delta: FrameDelta, context: &mut Context) -> Option<Goto> {
        let (which, game) = (self.running_loop()?, &mut self.game);
        // Both loops get one clock. A stall is cut short, since only one would fast-forward after it.
        game.run(FrameDelta::exactly(delta.smoothed.min(game.history.timing.longest_frame())));
        self.scores[self.stage].measure(which, game);
        context.give_feedback(game);
        if game.pong().time >= RALLY_LENGTH {
            self.end_rally(false, context);
        }
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        match self.running_loop() {
            Some(which) => return self.draw_rally(which, context, scene),
            None if self.step == Step::Result => self.draw_result(context, scene),
            None => self.draw_prompt(context, scene),
        }
        self.menu.draw(scene, 0.0, self.rows());
    }

    fn frame_state(&self) -> Option<FrameState> {
        Some(self.game.frame_state())
    }

    fn flags(&self) -> ScreenFlags {
        let is_a_rally = self.running_loop().is_some();
        ScreenFlags {
            is_static: !is_a_rally,
            blocks_screen_saver: is_a_rally,
            captures_pointer: is_a_rally && self.game.controls().mouse_drives(),
            owns_keyboard: true,
            ..self.menu.flags()
        }
    }
}
