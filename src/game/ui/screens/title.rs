//! The title: a menu and the controls, over a match that plays itself.

use super::prelude::*;
use crate::game::lab::Setup;
use crate::game::math::{COURT, Rect, cycle};
use crate::game::pong::{Level, Match, Rules};
use crate::game::render::palette::{BLUE, LINE};
use crate::game::timing::Timing;
use crate::game::view::court::CourtStyle;
use std::fmt::Display;
use strum::VariantArray;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Solo,
    Versus,
    Beside,
    Blind,
    Lesson,
    Lab,
    Records,
    Options,
    Quit,
}

const ROWS: [(Row, &str); 9] = [
    (Row::Solo, "One player"),
    (Row::Versus, "Two players"),
    (Row::Beside, "Play on two loops at once"),
    (Row::Blind, "A blind test"),
    (Row::Lesson, "A five-minute lesson"),
    (Row::Lab, "The loop lab"),
    (Row::Records, "Records"),
    (Row::Options, "Options"),
    (Row::Quit, "Quit"),
];
/// The heading over the rows that are about the loops.
const LOOPS_HEADING: &str = "Game loops: what makes motion smooth";
const BESIDE_MODES: [Mode; 3] = [Mode::Solo, Mode::Versus, Mode::Demo];

/// What the title remembers from one visit to the next.
#[derive(Clone, Copy)]
pub struct TitleCursor {
    pub row: usize,
    pub beside_mode: Mode,
}

impl TitleCursor {
    pub const FIRST: Self = Self { row: 0, beside_mode: Mode::Solo };
}

pub struct Title {
    menu: Menu,
    backdrop: Game,
    beside_mode: Mode,
}

impl Title {
    pub fn new(timing: Timing, seed: u64, cursor: TitleCursor) -> Self {
        let endless = Rules { computers: [Some(Level::Hard); 2], score_to_win: u32::MAX };
        let backdrop = Game::new(Match::new(endless, seed), timing);
        let has_value = |row: usize| matches!(ROWS[row].0, Row::Solo | Row::Beside);
        let space_above = |row: usize| match ROWS[row].0 {
            Row::Beside => 17.0,
            Row::Records => 5.0,
            _ => 0.0,
        };
        let menu = Menu::new(59.0, 190.0, ROWS.len()).compact();
        let mut menu = menu.with_values(has_value).with_groups(space_above);
        menu.selected = cursor.row;
        Self { menu, backdrop, beside_mode: cursor.beside_mode }
    }

    fn row(&self) -> Row {
        ROWS[self.menu.selected].0
    }

    fn destination(&self, level: Level) -> Goto {
        match self.row() {
            Row::Solo => Goto::NewMatch(MatchSetup::new(Mode::Solo, level)),
            Row::Versus => Goto::NewMatch(MatchSetup::new(Mode::Versus, level)),
            Row::Beside => {
                Goto::NewMatch(MatchSetup::new(self.beside_mode, level).beside_the_article())
            }
            Row::Blind => Goto::Blind,
            Row::Lesson => Goto::Lesson,
            Row::Lab => Goto::Lab(Setup::USUAL),
            Row::Records => Goto::Records,
            Row::Options => Goto::Options,
            Row::Quit => Goto::Quit,
        }
    }

    fn draw_loops_group(&self, scene: &mut Scene) {
        let [first, last] = [Row::Beside, Row::Lab].map(|row| self.menu.row_area(row as usize));
        for y in [first.y - 15.0, last.bottom() + 2.0] {
            scene.fill(Rect { y, height: 1.0, ..first }, LINE);
        }
        scene.text(first.x + 4.0, first.y - 10.0, Pen::left(BLUE), LOOPS_HEADING);
    }

    /// Says something of the selected row.
    fn draw_note(&self, context: &Context, scene: &mut Scene) {
        let (records, level) = (context.records, context.settings.level);
        let [won, lost] = records.against(level);
        let (solo, versus, ever) =
            (records.best_rally(Some(level)), records.best_rally(None), records.longest_rally);
        let mut say = |note: &dyn Display| self.menu.draw_note(scene, note);
        match self.row() {
            Row::Solo if won > 0 || lost > 0 => {
                let results = format_args!("At {level}: won {won}, lost {lost}");
                match solo {
                    0 => say(&results),
                    _ => say(&format_args!("{results}, longest rally {solo}")),
                }
            }
            Row::Solo if ever > 0 => say(&format_args!("Your longest rally so far: {ever}")),
            Row::Versus if versus > 0 => say(&format_args!("Longest rally: {versus}")),
            Row::Beside => say(&"An article's game loop beside our repair of it"),
            Row::Blind => say(&"Can you tell the loops apart, without being told?"),
            Row::Lesson => say(&"How a game keeps time, and how one slip makes it judder"),
            Row::Lab => say(&"See how each loop moves a ball, frame by frame"),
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
        match self.menu.navigate(event.nav?, context)? {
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
        self.backdrop.set_timing(context.globals.experiments.timing);
        self.backdrop.run(delta);
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let style = CourtStyle { effects: context.settings.effects, net_and_score: false };
        court::draw(scene, style, std::iter::once((self.backdrop.snapshot(), COURT)));
        scene.dim(0.45);
        let end = scene.text(MIDDLE - 6.0, 13.0, Pen::right(BRIGHT).scaled(4.0), "TICK");
        scene.text(end + 4.0, 13.0, Pen::left(ACCENT).scaled(4.0), "PONG");
        let motto = "fifty ticks a second, and every frame between";
        scene.text(MIDDLE, 44.0, Pen::centre(DIM), motto);

        self.menu.draw(scene, 0.0, ROWS.map(|(_, label)| label));
        self.draw_loops_group(scene);
        self.menu.draw_value(scene, Row::Solo as usize, context.settings.level);
        let players = match self.beside_mode {
            Mode::Solo => "1 player",
            Mode::Versus => "2 players",
            Mode::Demo => "demo",
        };
        self.menu.draw_value(scene, Row::Beside as usize, players);
        self.draw_note(context, scene);
        if context.settings.mute {
            scene.text(COURT.right() - 6.0, 14.0, Pen::right(DIM), "muted");
        }
        let mode = match self.row() {
            Row::Versus => Mode::Versus,
            Row::Beside => self.beside_mode,
            _ => Mode::Solo,
        };
        paddle_hints(scene, 223.0, mode, context);
    }

    fn update_covered(&mut self, context: &Context) {
        self.backdrop.set_timing(context.globals.experiments.timing);
        self.backdrop.redraw();
    }

    fn games(&self) -> [Option<&Game>; 2] {
        [Some(&self.backdrop), None]
    }

    fn flags(&self) -> ScreenFlags {
        ScreenFlags { is_static: false, ..self.menu.flags() }
    }
}
