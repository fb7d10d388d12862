//! The screens on a fake clock, with events made by hand.

mod beside;
mod blind;
mod captions;
mod clip;
mod experiments;
mod lab;
mod lesson;
mod menus;
mod monkey;
mod overlaps;
mod pads;
mod pausing;
mod picture;
mod records;
mod replay;
mod results;

use super::*;
use crate::game::clock::from_millis;
use crate::game::input::{Button, Key, KeyPress};
use crate::game::math::{COURT, Size, vec2};
use crate::game::pong::Level;
use crate::game::render::palette::HIGHLIGHT;
use crate::game::sound::Sound;
use crate::game::timing::{Between, Loop};
use crate::game::view::ScreenName::{Countdown, Paused, Playing};

fn start(mode: Mode) -> Goto {
    Goto::Start(MatchSetup::new(mode, Level::Normal))
}

/// Presses one thing on the screen, given its text, its key and its pad button.
type Press = fn(&mut TestApp, &str, Key, Button);
/// The keyboard, the mouse and a pad.
const DEVICES: [Press; 3] = [
    |app, _, key, _| app.tap(&[key]),
    |app, text, _, _| app.click_on(text),
    |app, _, _, button| app.send(Event::PadDown(0, button)),
];

/// The screens and a store, with no window.
struct TestApp {
    ui: Ui,
    store: Store,
    scene: Scene,
}

impl TestApp {
    fn at(first: Goto) -> Self {
        Self::with(first, Settings::default())
    }

    fn with(first: Goto, settings: Settings) -> Self {
        let mut store = Store::in_memory();
        store.settings = settings;
        let timing = Timing::of(Loop::Port);
        let ui = Ui::new(first, timing, 1, &store);
        let mut app = Self { ui, store, scene: Scene::new() };
        app.frame(0.0);
        app
    }

    fn send(&mut self, event: Event) {
        self.ui.handle(event, &mut self.store);
    }

    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.send(Event::key(key));
            self.send(Event::KeyUp(key));
        }
    }

    fn click_on(&mut self, text: &str) {
        let [x, y, _] = self.scene.place_of(text).expect(text);
        self.send(Event::Click { at: vec2(x + 2.0, y + 2.0), is_double_click: false });
        self.send(Event::LeftButtonUp);
    }

    /// Clicks on each text in turn, as it appears.
    fn choose(&mut self, texts: &[&str]) {
        for text in texts {
            self.pass(0.0);
            self.click_on(text);
        }
        self.pass(0.0);
    }

    /// Whether the row or the button with this text is drawn as selected.
    fn has_selected(&mut self, text: &str) -> bool {
        self.pass(0.0);
        let [x, y, _] = self.scene.place_of(text).expect(text);
        self.scene.quads.iter().any(|it| it.color == HIGHLIGHT && it.area.contains(vec2(x, y)))
    }

    fn pass(&mut self, millis: f64) {
        self.ui.update(FrameDelta::exactly(from_millis(millis)), &mut self.store);
        self.ui.draw(&self.store, &mut self.scene);
    }

    fn snapshot(&self) -> Option<Snapshot> {
        self.ui.snapshot().copied()
    }

    fn frame(&mut self, millis: f64) -> Snapshot {
        self.pass(millis);
        self.snapshot().unwrap()
    }

    /// Runs 10 ms frames, for ten minutes at most.
    fn until(&mut self, done: impl Fn(&Ui, &Snapshot) -> bool) -> Snapshot {
        let found =
            (0..60_000).find_map(|_| Some(self.frame(10.0)).filter(|it| done(&self.ui, it)));
        found.expect("it never happened")
    }

    fn until_screen(&mut self, name: ScreenName) -> Snapshot {
        self.until(|ui, _| ui.screen_name() == name)
    }

    /// Waits for the result screen's menu.
    fn until_the_result(&mut self) -> Snapshot {
        self.until_screen(ScreenName::Result);
        self.frame(800.0)
    }

    fn until_in_a_rally(&mut self) -> Snapshot {
        self.until(|_, shown| (shown.pose.ball.x - 160.0).abs() > 20.0)
    }
}
