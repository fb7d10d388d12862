//! The screens on a fake clock, with events made by hand.

mod beside;
mod captions;
mod menus;
mod monkey;
mod pausing;
mod picture;
mod results;

use super::*;
use crate::clock::from_millis;
use crate::game::Snapshot;
use crate::input::{Button, Key, Stroke};
use crate::pong::Level;

fn start(mode: Mode) -> Goto {
    Goto::Start(Fixture::new(mode, Level::Normal))
}

/// Stands in for `app`.
struct Player {
    ui: Ui,
    store: Store,
    scene: Scene,
    refresh: Refresh,
    /// The requests that are not for the store.
    heard: Requests,
    _folder: tempfile::TempDir,
}

impl Player {
    fn at(first: Goto) -> Self {
        Self::with(first, Settings::default())
    }

    fn with(first: Goto, settings: Settings) -> Self {
        let _folder = tempfile::TempDir::new().unwrap();
        let mut store = Store::open(Some(_folder.path().into()));
        store.settings = settings;
        let timing = Timing::of(Loop::Port);
        let ui = Ui::new(first, timing, 1, &store);
        let mut player = Self {
            ui,
            store,
            scene: Scene::new(),
            refresh: Refresh::default(),
            heard: vec![],
            _folder,
        };
        player.frame(0.0);
        player
    }

    fn carry_out(&mut self, requests: Requests) {
        for request in requests {
            match request {
                Request::SaveSettings(settings) => self.store.settings = settings,
                Request::SetFrameCap(cap) => self.store.settings.frame_cap = cap,
                Request::AddRecords(records) => self.store.add_records(records),
                other => self.heard.push(other),
            }
        }
    }

    fn send(&mut self, event: Event) {
        let mut requests = vec![];
        self.ui.handle(event, &self.store, &mut requests);
        self.carry_out(requests);
    }

    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.send(Event::key(key));
            self.send(Event::KeyUp(key));
        }
    }

    fn pass(&mut self, millis: f64) {
        let mut requests = vec![];
        self.ui.update(Passed::exactly(from_millis(millis)), &self.store, &mut requests);
        self.carry_out(requests);
        self.ui.draw(&self.store, self.refresh, &mut self.scene);
    }

    fn snapshot(&self) -> Option<Snapshot> {
        match self.ui.shown()? {
            Shown::Match(snapshot) => Some(*snapshot),
            Shown::Lab(_) => None,
        }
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

    fn until_screen(&mut self, name: &str) -> Snapshot {
        self.until(|ui, _| ui.screen_name() == name)
    }

    fn until_in_a_rally(&mut self) -> Snapshot {
        self.until(|_, shown| (shown.pose.ball.x - 160.0).abs() > 20.0)
    }
}
