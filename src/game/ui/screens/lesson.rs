//! The lesson's buttons and its closing menu. The pages are in `crate::game::lab::lesson`.

use super::prelude::*;
use crate::game::clock::FrameCap;
use crate::game::lab::Setup;
use crate::game::lab::lesson::{DELAY_PAGE, LAST_PAGE, LEFT, Lesson, RIGHT, SPARE_ROW};
use crate::game::math::Rect;
use crate::game::render::palette::{HIGHLIGHT, PANEL};

const TRY: Rect = Rect::new(LEFT, 199.0, RIGHT - LEFT, 16.0);
const BACK: Rect = Rect::new(LEFT, 219.0, 90.0, 16.0);
const LEAVE: Rect = Rect { x: MIDDLE - BACK.width / 2.0, ..BACK };
const NEXT: Rect = Rect { x: RIGHT - BACK.width, ..BACK };

const ROWS: [&str; 4] = [
    "Take the blind test",
    "Play two loops side by side",
    "Open the loop lab",
    "Back to the title",
];

pub struct LessonScreen {
    lesson: Lesson,
    frame: Option<FrameState>,
    /// Only the last page shows it.
    menu: Menu,
    /// Where Esc leads.
    exit: Goto,
}

impl LessonScreen {
    pub fn new(page: usize, exit: Goto) -> Self {
        let menu = Menu::new(148.0, 140.0, ROWS.len());
        Self { lesson: Lesson::at_page(page), frame: None, menu, exit }
    }

    fn is_at_the_end(&self) -> bool {
        self.lesson.index == LAST_PAGE
    }

    /// The buttons along the foot. A click on one does what its key does.
    fn buttons(&self) -> impl Iterator<Item = (Rect, &'static str, Nav)> {
        let back = (self.lesson.index > 0).then_some((BACK, "◂ Back", Nav::Horizontal(-1)));
        let next = (!self.is_at_the_end()).then_some((NEXT, "Next ▸", Nav::Horizontal(1)));
        [back, Some((LEAVE, "Esc: leave", Nav::Back)), next].into_iter().flatten()
    }

    fn offers_a_paddle(&self) -> bool {
        self.lesson.index == DELAY_PAGE
    }

    fn turn_page(&mut self, by: isize, context: &mut Context) {
        let page = self.lesson.index.saturating_add_signed(by).min(LAST_PAGE);
        if page != self.lesson.index {
            self.lesson = Lesson::at_page(page);
            context.requests.push(Request::Sound(Sound::Menu));
        }
    }
}

fn draw_offer(scene: &mut Scene, area: Rect, [verb, offer, keys]: [&str; 3]) {
    let y = area.y + 4.0;
    scene.fill(area, PANEL);
    let end = scene.text(area.x + 6.0, y, Pen::left(ACCENT), verb);
    scene.text(end + 5.0, y, Pen::left(BRIGHT), offer);
    scene.text(area.right() - 6.0, y, Pen::right(DIM), keys);
}

impl Screen for LessonScreen {
    fn name(&self) -> ScreenName {
        ScreenName::Lesson
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        let mut nav = event.nav?;
        if let Nav::Click(at) = nav
            && let Some((.., meaning)) = self.buttons().find(|(area, ..)| area.contains(at))
        {
            nav = meaning;
        }
        match nav {
            Nav::Back => return Some(self.exit.clone()),
            Nav::Horizontal(by) => self.turn_page(by, context),
            _ if self.is_at_the_end() => {
                self.menu.navigate(nav, context)?;
                let solo = MatchSetup::new(Mode::Solo, context.settings.level);
                let beside = Goto::NewMatch(solo.beside_the_article());
                let places = [Goto::Blind, beside, Goto::Lab(Setup::USUAL), Goto::Title];
                return places.into_iter().nth(self.menu.selected);
            }
            Nav::Vertical(1) if self.offers_a_paddle() => return Some(Goto::LagLadder),
            Nav::Click(at) if self.offers_a_paddle() && SPARE_ROW.contains(at) => {
                return Some(Goto::LagLadder);
            }
            Nav::Click(at) if TRY.contains(at) => self.lesson.try_experiment(),
            _ if event.is_space() || matches!(event.raw, Event::PadDown(_, Button::Up)) => {
                self.lesson.try_experiment()
            }
            Nav::Confirm => self.turn_page(1, context),
            _ => {}
        }
        None
    }

    fn update(&mut self, delta: FrameDelta, context: &mut Context) -> Option<Goto> {
        self.frame = Some(self.lesson.run(delta.smoothed, context.globals.display));
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        scene.smooth = true;
        self.lesson.draw(scene);
        if self.is_at_the_end() {
            self.menu.draw(scene, 0.0, ROWS);
        } else if let Some(experiment) = self.lesson.experiment_label() {
            let keys = if context.globals.has_pad { "Space, or pad ▴" } else { "Space" };
            draw_offer(scene, TRY, ["Try it:", experiment, keys]);
        }
        if self.offers_a_paddle() {
            let keys = if context.globals.has_pad { "Down, or pad ▾" } else { "Down" };
            draw_offer(scene, SPARE_ROW, ["Feel it:", "move a paddle, with ticks of 100 ms", keys]);
        }
        for (area, label, _) in self.buttons() {
            let (fill, color) = if area == NEXT { (HIGHLIGHT, ACCENT) } else { (PANEL, DIM) };
            scene.fill(area, fill);
            scene.text(area.centre().x, area.y + 4.0, Pen::centre(color), label);
        }
    }

    fn frame_state(&self) -> Option<FrameState> {
        self.frame
    }

    fn flags(&self) -> ScreenFlags {
        let has_lanes = self.lesson.experiment_label().is_some();
        ScreenFlags {
            is_static: !has_lanes,
            blocks_screen_saver: has_lanes,
            owns_keyboard: true,
            is_full: true,
            // The lanes time their own frames, so the window need not draw at their rate.
            frame_cap: Some(FrameCap::Vsync),
            ..ScreenFlags::default()
        }
    }
}
