//! On no screen is any text covered, crossed by other text, or outside the picture.

use super::results::{against, play_well};
use super::*;
use crate::game::files::store::Records;
use crate::game::input::Bindings;
use crate::game::lab::Setup;
use crate::game::lab::lesson::LAST_PAGE;
use crate::game::math::Rect;
use crate::game::render::Quad;
use crate::game::render::font::{ATLAS_WIDTH, FONT, SOLID};
use crate::game::render::palette::{BACKGROUND, HIGHLIGHT, PANEL};
use std::collections::BTreeSet;
use strum::VariantArray;

const WINDOWS: [Size; 4] =
    [Size::new(960, 720), Size::new(1920, 1080), Size::new(1280, 480), Size::new(600, 900)];

/// The part of a letter's quad from its first inked row to its last.
fn ink(letter: &Quad) -> Rect {
    let Quad { area, source, .. } = *letter;
    let has_ink = |row: &usize| {
        let start = (source.y as usize + row) * ATLAS_WIDTH + source.x as usize;
        FONT.atlas[start..][..source.width as usize].contains(&u8::MAX)
    };
    let inked = || (0..source.height as usize).filter(has_ink);
    let (first, last) = (inked().next().unwrap() as f32, inked().next_back().unwrap() as f32);
    let row_height = area.height / source.height;
    Rect { y: area.y + first * row_height, height: (last + 1.0 - first) * row_height, ..area }
}

/// What is wrong with the first letter that cannot be read, if there is one.
fn fault_in(scene: &Scene) -> Option<String> {
    // The arrow beside a waiting ball is part of the court, which a menu may cover.
    let arrows = ['◂', '▸'].map(|arrow| FONT.glyph(arrow).unwrap());
    let is_text = |quad: &Quad| quad.source != SOLID && !arrows.contains(&quad.source);
    let is_a_panel = |quad: &Quad| [PANEL, HIGHLIGHT, BACKGROUND].contains(&quad.color);
    let quads: Vec<&Quad> = scene.quads.iter().filter(|it| is_text(it) || is_a_panel(it)).collect();
    let areas: Vec<Rect> =
        quads.iter().map(|quad| if is_text(quad) { ink(quad) } else { quad.area }).collect();
    let text_from = |index: usize| -> String {
        quads[index..].iter().map_while(|quad| FONT.character_at(quad.source)).take(20).collect()
    };
    for index in (0..quads.len()).filter(|&index| is_text(quads[index])) {
        let (Quad { area, source, .. }, letter) = (*quads[index], areas[index]);
        let is_squashed = (area.width / source.width - area.height / source.height).abs() > 0.01;
        let inside = letter.cut_to(scene.bounds);
        if is_squashed || inside.width + inside.height < letter.width + letter.height - 0.01 {
            return Some(format!("{:?} is cut off at {letter:?}", text_from(index)));
        }
        let covers = |&later: &usize| {
            let shared = areas[later].cut_to(letter);
            shared.width > 0.01 && shared.height > 0.01
        };
        if let Some(later) = (index + 1..quads.len()).find(covers) {
            let [under, over] = [index, later].map(text_from);
            return Some(format!("{under:?} is under {over:?} at {:?}", areas[later]));
        }
    }
    None
}

#[derive(Default)]
struct Tour {
    screens: BTreeSet<String>,
    faults: BTreeSet<String>,
}

impl Tour {
    /// Looks at the screen in windows of each shape, with the longest notice and the overlay.
    fn look(&mut self, app: &mut TestApp) {
        let screen = app.ui.screen_name();
        app.ui.notify("Not saved: a long path ".repeat(9));
        app.ui.globals.has_pad = true;
        for (window, shows_overlay) in WINDOWS.into_iter().zip([false, true, false, true]) {
            (app.ui.globals.window, app.ui.globals.shows_overlay) = (window, shows_overlay);
            app.pass(0.0);
            self.faults.extend(fault_in(&app.scene).map(|it| format!("{screen}, {window}: {it}")));
        }
        self.screens.insert(screen.to_string());
    }

    /// Looks at the screen after each key.
    fn walk(&mut self, app: &mut TestApp, keys: &[Key]) {
        for &key in keys {
            app.tap(&[key]);
            self.look(app);
        }
    }

    fn watch(&mut self, app: &mut TestApp, looks: u32, frames_apart: u32) {
        for _ in 0..looks {
            (0..frames_apart).for_each(|_| app.pass(50.0));
            self.look(app);
        }
    }

    fn menus(&mut self, settings: Settings) {
        let mut app = TestApp::with(Goto::Title, settings);
        app.store.add_records(Records::rally(Some(settings.level), 999));
        (0..1000).for_each(|it| app.store.add_records(Records::result(settings.level, it < 500)));
        self.walk(&mut app, &[Key::DOWN, Key::DOWN, Key::DOWN, Key::ENTER]);
        self.walk(&mut app, &[[Key::DOWN, Key::RIGHT]; 6].concat());
        self.walk(&mut app, &[Key::ESCAPE, Key::DOWN, Key::DOWN]);
        for (screen, rows) in [(Goto::Records, 1), (Goto::Options, 11), (Goto::Keys, 6)] {
            app.ui.go(screen, &app.store);
            self.walk(&mut app, &vec![Key::DOWN; rows]);
        }
        self.walk(&mut app, &[Key::ENTER, Key::M, settings.keys.0[1]]);
    }

    /// The longest stage that is passed, one that is skipped, and a ladder that is failed at first.
    fn blind_test(&mut self) {
        let mut app = blind::open(1);
        self.look(&mut app);
        blind::take_rung(&mut app, blind::FRAME_MS, "xx++++++++++");
        self.walk(
            &mut app,
            &[Key::T, Key::ENTER, Key::SPACE, Key::ENTER, Key::ESCAPE, Key::ESCAPE],
        );
        blind::watch_round(&mut app, blind::FRAME_MS);
        self.walk(&mut app, &[Key::T, Key::LEFT, Key::ESCAPE, Key::DOWN, Key::ENTER, Key::RIGHT]);
        app.choose(&["See both loops"]);
        (0..40).for_each(|_| app.pass(40.0));
        self.walk(&mut app, &[Key::T, Key::ENTER]);
        for answers in ["xx+++++++++x", "++++++"] {
            blind::take_rung(&mut app, blind::FRAME_MS, answers);
            self.walk(&mut app, &[Key::T, Key::ESCAPE, Key::RIGHT, Key::RIGHT, Key::RIGHT]);
            assert!(app.scene.says("You could tell") && app.scene.says("Nothing to see"));
            self.walk(&mut app, &[Key::ENTER]);
        }
    }

    /// A match from its countdown to its result, with an experiment on and the mouse captured.
    fn whole_match(&mut self, setup: MatchSetup, settings: Settings) {
        let mut app = TestApp::with(Goto::NewMatch(setup), settings);
        app.tap(&[Key::F5, Key::F5, Key::F6, Key::F7]);
        self.watch(&mut app, 3, 9);
        for y in [0.0, 240.0, 0.0, 240.0, 120.0] {
            app.send(Event::Pointer(vec2(0.0, y)));
            self.watch(&mut app, 1, 12);
        }
        let mut has_paused = false;
        while app.snapshot().unwrap().winner.is_none() {
            let shown = app.snapshot().unwrap();
            if !has_paused && (shown.rally >= 6 || shown.has_match_point.contains(&true)) {
                has_paused = true;
                self.walk(&mut app, &[Key::P, Key::DOWN, Key::ENTER, Key::ESCAPE, Key::ESCAPE]);
            }
            self.watch(&mut app, 1, 17);
        }
        self.watch(&mut app, 4, 12);
    }
}

#[test]
fn no_text_is_covered_or_cut_on_any_screen() {
    let mut tour = Tour::default();
    let long_names = ["RightBracket", "R", "PrintScreen", "F12"];
    let keys = Bindings(long_names.map(|name| Key::from_name(name).unwrap()));
    for settings in [Settings::default(), Settings { keys, mute: true, ..Settings::default() }] {
        tour.menus(settings);
        for mode in [Mode::Solo, Mode::Versus, Mode::Demo] {
            let setup = MatchSetup::new(mode, Level::Normal);
            tour.whole_match(setup, settings);
            tour.whole_match(setup.beside_the_article(), settings);
        }
    }

    let mut app = against(Level::Easy);
    play_well(&mut app, 0);
    tour.look(&mut app);
    tour.walk(&mut app, &[Key::R, Key::T, Key::T, Key::L, Key::B, Key::B, Key::B]);
    app.ui.globals.clip_progress = Some(1.0);
    tour.look(&mut app);

    app.ui.go(Goto::Lab(Setup::USUAL), &app.store);
    tour.watch(&mut app, 2, 30);
    tour.walk(&mut app, &[Key::F, Key::F, Key::T]);
    app.ui.go(Goto::Lesson, &app.store);
    for _ in 0..=LAST_PAGE {
        tour.watch(&mut app, 1, 30);
        app.tap(&[Key::SPACE]);
        tour.watch(&mut app, 1, 30);
        app.tap(&[Key::RIGHT]);
    }
    tour.blind_test();
    assert!(tour.faults.is_empty(), "{:#?}", tour.faults);
    assert_eq!(tour.screens, ScreenName::VARIANTS.iter().map(ScreenName::to_string).collect());
}

#[test]
fn the_check_finds_text_under_text_under_a_panel_and_over_the_edge() {
    use crate::game::render::Pen;
    use crate::game::render::palette::BRIGHT;
    let faults: [fn(&mut Scene); 3] = [
        |scene| _ = scene.text(10.0, 16.0, Pen::left(BRIGHT), "X"),
        |scene| scene.panel(Rect::new(0.0, 16.0, 50.0, 50.0)),
        |scene| _ = scene.text(318.0, 99.0, Pen::left(BRIGHT), "X"),
    ];
    for add_fault in faults {
        let mut scene = Scene::new();
        scene.text(10.0, 10.0, Pen::left(BRIGHT), "X");
        assert_eq!(fault_in(&scene), None);
        add_fault(&mut scene);
        assert!(fault_in(&scene).is_some());
    }
}
