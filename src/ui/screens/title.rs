//! The title: a menu and the controls, over a match that plays itself.

use super::prelude::*;
use crate::game::Game;
use crate::lab::Setup;
use crate::math::{COURT, cycle};
use crate::pong::{Level, Match, Rules};
use crate::timing::Timing;
use crate::ui::menu::hints;
use crate::view::captions;
use crate::view::court::CourtStyle;
use strum::VariantArray;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Solo,
    Versus,
    Beside,
    Lesson,
    Lab,
    Options,
    Quit,
}

const ROWS: [(Row, &str); 7] = [
    (Row::Solo, "One player"),
    (Row::Versus, "Two players"),
    (Row::Beside, "Side by side"),
    (Row::Lesson, "The article, step by step"),
    (Row::Lab, "Loop lab"),
    (Row::Options, "Options"),
    (Row::Quit, "Quit"),
];
const BESIDE_MODES: [(Mode, &str); 3] =
    [(Mode::Solo, "1 player"), (Mode::Versus, "2 players"), (Mode::Demo, "demo")];

pub struct Title {
    menu: Menu,
    backdrop: Game,
    beside_mode: (Mode, &'static str),
}

impl Title {
    pub fn new(timing: Timing, seed: u64) -> Self {
        let endless = Rules { computers: [Some(Level::Hard); 2], score_to_win: u32::MAX };
        let backdrop = Game::new(Match::new(endless, seed), timing);
        let has_value = |row: usize| matches!(ROWS[row].0, Row::Solo | Row::Beside);
        let menu = Menu::new(63.0, 130.0, ROWS.len()).with_values(has_value);
        Self { menu, backdrop, beside_mode: BESIDE_MODES[0] }
    }

    fn row(&self) -> Row {
        ROWS[self.menu.selected].0
    }

    fn destination(&self, level: Level) -> Goto {
        match self.row() {
            Row::Solo => Goto::Start(MatchSetup::new(Mode::Solo, level)),
            Row::Versus => Goto::Start(MatchSetup::new(Mode::Versus, level)),
            Row::Beside => {
                Goto::Start(MatchSetup::new(self.beside_mode.0, level).beside_the_article())
            }
            Row::Lesson => Goto::Lesson,
            Row::Lab => Goto::Lab(Setup::USUAL),
            Row::Options => Goto::Options,
            Row::Quit => Goto::Quit,
        }
    }

    fn draw_note(&self, context: &Context, scene: &mut Scene) {
        let (records, level) = (context.records, context.settings.level);
        let [won, lost] = records.against(level);
        let (solo, versus, ever) =
            (records.best_rally(Some(level)), records.best_rally(None), records.longest_rally);
        match self.row() {
            Row::Solo if won > 0 || lost > 0 || ever > 0 => {
                let note = format_args!(
                    "won {won} · lost {lost} · best rally {solo}, longest ever {ever}"
                );
                self.menu.draw_note(scene, note);
            }
            Row::Versus if versus > 0 => {
                self.menu.draw_note(scene, format_args!("best rally {versus}"))
            }
            Row::Beside => {
                self.menu.draw_note(scene, "One match on two game loops: feel the difference")
            }
            Row::Lesson => {
                self.menu.draw_note(scene, "Five minutes on how a game loop works, and one slip")
            }
            Row::Lab => {
                self.menu.draw_note(scene, "See how each loop moves a ball, frame by frame")
            }
            _ => {}
        }
    }
}

impl Screen for Title {
    fn name(&self) -> ScreenName {
        ScreenName::Title
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if event.nav? == Nav::Back {
            self.menu.selected = ROWS.len() - 1;
        }
        let settings = *context.settings;
        match self.menu.navigate(event.nav?)? {
            Pick::Choose => return Some(self.destination(settings.level)),
            Pick::Adjust(by) if self.row() == Row::Beside => {
                self.beside_mode = cycle(&BESIDE_MODES, self.beside_mode, by);
            }
            Pick::Adjust(by) => {
                let level = cycle(Level::VARIANTS, settings.level, by);
                context.requests.push(Request::SaveSettings(Settings { level, ..settings }));
            }
        }
        None
    }

    fn update(&mut self, delta: FrameDelta, context: &mut Context) -> Option<Goto> {
        self.backdrop.set_timing(context.timing);
        self.backdrop.run(delta);
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let style = CourtStyle { effects: context.settings.effects, net_and_score: false };
        court::draw(scene, style, std::iter::once((self.backdrop.snapshot(), COURT)));
        scene.dim(0.45);
        let end = scene.text(MIDDLE - 6.0, 12.0, Pen::right(BRIGHT).scaled(4.0), "TICK");
        scene.text(end + 4.0, 12.0, Pen::left(ACCENT).scaled(4.0), "PONG");
        let motto = "fifty ticks a second, and every frame between";
        scene.text(MIDDLE, 45.0, Pen::centre(DIM), motto);

        self.menu.draw(scene, 0.0, ROWS.map(|(_, label)| label));
        self.menu.draw_value(scene, Row::Solo as usize, context.settings.level);
        self.menu.draw_value(scene, Row::Beside as usize, self.beside_mode.1);
        self.draw_note(context, scene);
        if context.settings.mute {
            captions::muted(scene);
        }
        draw_controls(context, self.row() == Row::Solo, scene);
    }

    fn update_covered(&mut self, context: &Context) {
        self.backdrop.set_timing(context.timing);
        self.backdrop.redraw();
    }

    fn snapshot(&self) -> Option<&Snapshot> {
        Some(self.backdrop.snapshot())
    }

    fn flags(&self) -> ScreenFlags {
        ScreenFlags { is_static: false, ..self.menu.flags() }
    }
}

fn draw_controls(context: &Context, solo: bool, scene: &mut Scene) {
    let [w, s, up, down] = context.settings.keys.0.map(|key| context.labels.of(key));
    let (left, right) = (format_args!("{w} / {s}"), format_args!("{up} / {down}"));
    if solo {
        hints(scene, 193.0, &[(format_args!("{left}  or  {right}"), "move your paddle")]);
    } else {
        hints(scene, 193.0, &[(left, "left paddle"), (right, "right paddle")]);
    }
    scene.text(MIDDLE, 204.0, Pen::centre(DIM), "or a mouse, or a gamepad");
    let keys = [Action::Confirm, Action::Back, Action::Mute, Action::Overlay, Action::Fullscreen];
    hints(scene, 218.0, &keys.map(Action::hint));
}
