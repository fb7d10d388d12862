//! The title: a short menu, and a second page with the rest, over a match that plays itself.

use super::prelude::*;
use crate::game::lab::Setup;
use crate::game::math::{COURT, cycle};
use crate::game::pong::{Level, Match, Rules};
use crate::game::timing::Timing;
use crate::game::view::court::CourtStyle;
use std::fmt::Display;
use strum::VariantArray;

#[derive(Clone, Copy, PartialEq)]
enum Row {
    Solo,
    Blind,
    Lesson,
    More,
    Quit,
    Versus,
    Beside,
    Lab,
    Records,
    Options,
    Back,
}

/// In the order of `Row`. The second page begins at `Row::Versus`.
const ROWS: [(Row, &str); 11] = [
    (Row::Solo, "Play"),
    (Row::Blind, "Take the blind test"),
    (Row::Lesson, "Take the lesson"),
    (Row::More, "More..."),
    (Row::Quit, "Quit"),
    (Row::Versus, "Two players"),
    (Row::Beside, "Two loops side by side"),
    (Row::Lab, "The loop lab"),
    (Row::Records, "Records"),
    (Row::Options, "Options"),
    (Row::Back, "Back"),
];
const SECOND_PAGE: usize = Row::Versus as usize;
const MENU_TOP: f32 = 96.0;
const MENU_WIDTH: f32 = 180.0;
/// The space that sets a page's last rows apart.
const GROUP_GAP: f32 = 7.0;
const NOTE_Y: f32 = 208.0;
const BESIDE_MODES: [Mode; 3] = [Mode::Solo, Mode::Versus, Mode::Demo];

/// What the title remembers from one visit to the next.
#[derive(Clone, Copy)]
pub struct TitleCursor {
    /// An index into the rows of both pages.
    pub row: usize,
    pub beside_mode: Mode,
}

impl TitleCursor {
    pub const FIRST: Self = Self { row: 0, beside_mode: Mode::Solo };
}

/// One page's rows, and its menu.
struct Page {
    rows: &'static [(Row, &'static str)],
    menu: Menu,
}

impl Page {
    /// The page that has this row, with the row selected.
    fn at(row: usize) -> Self {
        let is_first = row < SECOND_PAGE;
        let rows = if is_first { &ROWS[..SECOND_PAGE] } else { &ROWS[SECOND_PAGE..] };
        let menu = Menu::new(MENU_TOP, MENU_WIDTH, rows.len());
        let mut menu = if is_first {
            menu.with_values(|row| ROWS[row].0 == Row::Solo)
                .with_groups(|row| if ROWS[row].0 == Row::More { GROUP_GAP } else { 0.0 })
        } else {
            menu.with_values(|row| ROWS[SECOND_PAGE + row].0 == Row::Beside)
        };
        menu.selected = row - rows[0].0 as usize;
        Self { rows, menu }
    }

    fn draw_value(&self, scene: &mut Scene, row: Row, value: impl Display) {
        if let Some(index) = self.rows.iter().position(|(it, _)| *it == row) {
            self.menu.draw_value(scene, index, value);
        }
    }
}

pub struct Title {
    page: Page,
    backdrop: Game,
    /// With effects off, the backdrop stands still.
    is_moving: bool,
    beside_mode: Mode,
}

impl Title {
    pub fn new(timing: Timing, seed: u64, cursor: TitleCursor) -> Self {
        let endless = Rules { computers: [Some(Level::Hard); 2], score_to_win: u32::MAX };
        let backdrop = Game::new(Match::new(endless, seed), timing);
        let page = Page::at(cursor.row);
        Self { page, backdrop, is_moving: true, beside_mode: cursor.beside_mode }
    }

    fn row(&self) -> Row {
        self.page.rows[self.page.menu.selected].0
    }

    fn select(&mut self, row: Row) {
        self.page = Page::at(row as usize);
    }

    fn choose(&mut self, level: Level) -> Option<Goto> {
        Some(match self.row() {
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
            row @ (Row::More | Row::Back) => {
                self.select(if row == Row::More { Row::Versus } else { Row::More });
                return None;
            }
        })
    }

    /// One line about the selected row. For a match it gives the records, or before there are any,
    /// the controls.
    fn draw_note(&self, context: &Context, scene: &mut Scene) {
        let (records, level) = (context.records, context.settings.level);
        let [won, lost] = records.against(level);
        let (solo, versus, ever) =
            (records.best_rally(Some(level)), records.best_rally(None), records.longest_rally);
        let mut say = |note: &dyn Display| _ = scene.text(MIDDLE, NOTE_Y, Pen::centre(DIM), note);
        match self.row() {
            Row::Solo if won > 0 || lost > 0 => {
                let results = format_args!("At {level}: won {won}, lost {lost}");
                match solo {
                    0 => say(&results),
                    _ => say(&format_args!("{results}, longest rally {solo}")),
                }
            }
            Row::Solo if ever > 0 => say(&format_args!("Your longest rally so far: {ever}")),
            Row::Solo => paddle_hints(scene, NOTE_Y, Mode::Solo, context),
            Row::Versus if versus > 0 => say(&format_args!("Longest rally: {versus}")),
            Row::Versus => paddle_hints(scene, NOTE_Y, Mode::Versus, context),
            Row::Blind => say(&"Can you spot a faulty loop? How little lag can you feel?"),
            Row::Lesson => say(&"How a game keeps time, in five minutes"),
            Row::More => say(&"Two players, the loop lab, records and options"),
            Row::Beside => say(&"An article's game loop beside our repair of it"),
            Row::Lab => say(&"See how each loop moves a ball, frame by frame"),
            Row::Quit | Row::Records | Row::Options | Row::Back => {}
        }
    }
}

impl Screen for Title {
    fn name(&self) -> ScreenName {
        ScreenName::Title
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if event.nav? == Nav::Back && self.row() != Row::Quit {
            let is_on_second_page = self.row() as usize >= SECOND_PAGE;
            self.select(if is_on_second_page { Row::More } else { Row::Quit });
            context.requests.push(Request::Sound(Sound::Menu));
        }
        let settings = *context.settings;
        match self.page.menu.navigate(event.nav?, context)? {
            // The first click of a double click may have turned the page.
            Pick::Choose if event.is_double_click() => {}
            Pick::Choose => return self.choose(settings.level),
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
        self.is_moving = context.settings.effects;
        if self.is_moving {
            self.backdrop.set_timing(context.globals.experiments.timing);
            self.backdrop.run(delta);
        } else {
            self.update_covered(context);
        }
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let style = CourtStyle { effects: context.settings.effects, net_and_score: false };
        court::draw(scene, style, std::iter::once((self.backdrop.snapshot(), COURT)));
        scene.dim(0.45);
        let end = scene.text(MIDDLE - 7.0, 28.0, Pen::right(BRIGHT).scaled(5.0), "TICK");
        scene.text(end + 5.0, 28.0, Pen::left(ACCENT).scaled(5.0), "PONG");
        let motto = "fifty ticks a second, and every frame between";
        scene.text(MIDDLE, 70.0, Pen::centre(DIM), motto);

        let players = match self.beside_mode {
            Mode::Solo => "1 player",
            Mode::Versus => "2 players",
            Mode::Demo => "demo",
        };
        self.page.menu.draw(scene, 0.0, self.page.rows.iter().map(|(_, label)| label));
        self.page.draw_value(scene, Row::Solo, context.settings.level);
        self.page.draw_value(scene, Row::Beside, players);
        self.draw_note(context, scene);
        if context.settings.mute {
            scene.text(COURT.right() - 6.0, 14.0, Pen::right(DIM), "muted");
        }
    }

    fn update_covered(&mut self, context: &Context) {
        self.backdrop.set_timing(context.globals.experiments.timing);
        self.backdrop.redraw();
    }

    fn games(&self) -> [Option<&Game>; 2] {
        [Some(&self.backdrop), None]
    }

    fn title_row(&self) -> Option<usize> {
        Some(self.row() as usize)
    }

    fn flags(&self) -> ScreenFlags {
        ScreenFlags { is_static: !self.is_moving, ..ScreenFlags::default() }
    }
}
