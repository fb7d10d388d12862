//! Everything between the events and the scene: the screens, and the keys that work on all of them.

mod labels;
mod menu;
mod nav;
mod screen;
mod screens;
#[cfg(test)]
mod tests;
mod toast;

pub use screen::{Fixture, Goto, Mode, Request, Requests, Shown};

use crate::choice::{Choice, cycle};
use crate::clock::Passed;
use crate::display::{FrameCap, Refresh};
use crate::frames::Recent;
use crate::input::{Action, Event};
use crate::loops::{Between, Loop, Timing};
use crate::math::{COURT, vec2};
use crate::scene::Scene;
use crate::sound::Sound;
use crate::store::{Settings, Store};
use crate::view::overlay;
use labels::Labels;
use menu::on_off;
use nav::Navigator;
use screen::{Context, Manner, Screen};
use toast::Toast;

pub struct Ui {
    top: Box<dyn Screen>,
    /// The screens that `Goto::Back` returns to.
    beneath: Vec<Box<dyn Screen>>,
    /// The time before a screen's first frame was spent on another, so it is not passed on.
    just_arrived: bool,
    /// Whether the latest click led to this screen, so that its double is not meant for it.
    clicked_here: bool,
    timing: Timing,
    /// For the next match.
    seed: u64,
    labels: Labels,
    navigator: Navigator,
    shows_overlay: bool,
    recent: Recent,
    toast: Toast,
}

impl Ui {
    pub fn new(first: Goto, timing: Timing, seed: u64, store: &Store) -> Self {
        let mut ui = Self {
            top: Box::new(screens::Title::new(timing, seed)),
            beneath: Vec::new(),
            just_arrived: true,
            clicked_here: false,
            timing,
            seed,
            labels: Labels::US,
            navigator: Navigator::default(),
            shows_overlay: false,
            recent: Recent::new(),
            toast: Toast::default(),
        };
        ui.go(first, store, &mut Requests::new());
        ui
    }

    pub fn handle(&mut self, event: Event, store: &Store, requests: &mut Requests) {
        match event {
            Event::KeyLabel(key, character) => self.labels.set(key, character),
            Event::Click { again: true, .. } if self.clicked_here => return,
            Event::KeyDown(stroke) => {
                if let Some(action) = Action::of(stroke, &store.settings.keys) {
                    self.hotkey(action, store.settings, requests);
                }
            }
            _ => {}
        }
        self.beneath.iter_mut().for_each(|screen| screen.overhear(event));

        let nav = self.navigator.translate(event, &store.settings.keys);
        let context = context(store, &self.labels, self.timing);
        let selection = self.top.manner().selection;
        let next = self.top.handle(event, nav, &context, requests);
        if self.top.manner().selection != selection {
            requests.push(Request::Sound(Sound::Menu));
        }
        if matches!(event, Event::Click { .. }) {
            self.clicked_here = next.is_some();
        }
        if let Some(next) = next {
            self.go(next, store, requests);
        }
    }

    /// Lets time pass before a frame.
    pub fn update(&mut self, passed: Passed, store: &Store, requests: &mut Requests) {
        while let Some(next) = self.update_screens(passed, store, requests) {
            self.go(next, store, requests);
        }
        if let Some(Shown::Match(snapshot)) = self.shown()
            && !passed.raw.is_zero()
        {
            self.recent.add(passed.raw, snapshot.ticks);
        }
        self.toast.update(passed.raw, store.problems());
    }

    pub fn draw(&self, store: &Store, refresh: Refresh, scene: &mut Scene) {
        let context = context(store, &self.labels, self.timing);
        scene.clear(store.settings.smooth);
        let seen_through = self.beneath.last().filter(|_| self.manner().see_through);
        if let Some(screen) = seen_through {
            screen.draw(&context, scene);
        }
        self.top.draw(&context, scene);

        scene.behind_foreground(|scene| {
            let on_show = seen_through.unwrap_or(&self.top).shown();
            if let Some(Shown::Match(snapshot)) = on_show.filter(|_| self.shows_overlay) {
                // Of two courts, at the far side of the one that it describes, clear of the menus.
                let shift = if scene.bounds == COURT { 0.0 } else { 372.0 };
                let court = COURT.moved(vec2(shift, 0.0));
                let cap = store.settings.frame_cap;
                scene.within(court, |scene| {
                    overlay::draw(scene, &self.recent, snapshot, cap, refresh)
                });
            }
            self.toast.draw(scene);
        });
    }

    /// The top screen's match or lane, or else that of the nearest screen beneath it.
    pub fn shown(&self) -> Option<Shown<'_>> {
        self.top.shown().or_else(|| self.beneath.iter().rev().find_map(|screen| screen.shown()))
    }

    pub fn screen_name(&self) -> &'static str {
        self.top.name()
    }

    pub fn manner(&self) -> Manner {
        let manner = self.top.manner();
        Manner { still: manner.still && !self.toast.is_showing(), ..manner }
    }

    fn update_screens(
        &mut self,
        passed: Passed,
        store: &Store,
        requests: &mut Requests,
    ) -> Option<Goto> {
        let context = context(store, &self.labels, self.timing);
        self.beneath.iter_mut().for_each(|screen| screen.rest(&context));
        let passed = if self.just_arrived { Passed::default() } else { passed };
        self.just_arrived = false;
        self.top.update(passed, &context, requests)
    }

    fn hotkey(&mut self, action: Action, settings: Settings, requests: &mut Requests) {
        match action {
            Action::Fullscreen => {
                let fullscreen = !settings.fullscreen;
                requests.push(Request::SaveSettings(Settings { fullscreen, ..settings }));
            }
            _ if self.manner().owns_keyboard => {}
            Action::Overlay => self.shows_overlay ^= true,
            Action::NextLoop => {
                self.timing.kind = cycle(Loop::ALL, self.timing.kind, 1);
                self.toast.show(format_args!("Loop: {}", self.timing.kind.name()));
            }
            Action::NextBetween => {
                let between = cycle(Between::ALL, self.timing.between(), 1);
                self.timing = self.timing.with(between);
                self.toast.show(format_args!("Between ticks: {}", between.name()));
            }
            Action::NextCap => {
                let cap = cycle(&FrameCap::USUAL, settings.frame_cap, 1);
                requests.push(Request::SetFrameCap(cap));
                self.toast.show(format_args!("Frame cap: {cap}"));
            }
            Action::Stall => requests.push(Request::Stall),
            Action::Mute => {
                let mute = !settings.mute;
                requests.push(Request::SaveSettings(Settings { mute, ..settings }));
                self.toast.show(format_args!("Sound: {}", on_off(!mute)));
            }
            // Each screen has its own use for these.
            Action::Confirm | Action::Back | Action::Pause => {}
        }
    }

    fn go(&mut self, next: Goto, store: &Store, requests: &mut Requests) {
        self.just_arrived = true;
        self.navigator.change_screen();
        match next {
            Goto::Title => self.start_afresh(screens::Title::new(self.timing, self.seed)),
            Goto::Start(fixture) => {
                let context = context(store, &self.labels, self.timing);
                self.start_afresh(screens::Play::new(fixture, self.seed, &context));
                self.seed = self.seed.wrapping_add(1);
            }
            Goto::Lab(setup) => {
                self.start_afresh(screens::LabScreen::new(setup, self.timing.gate, self.seed))
            }
            Goto::Pause(fixture) => self.open(screens::Pause::new(fixture)),
            Goto::Result(verdict) => self.open(screens::Outcome::new(verdict)),
            Goto::Options => self.open(screens::Options::new()),
            Goto::Keys => self.open(screens::Keys::new()),
            Goto::Back => self.top = self.beneath.pop().expect("it was opened over another"),
            Goto::Quit => requests.push(Request::Quit),
        }
    }

    fn start_afresh(&mut self, screen: impl Screen + 'static) {
        self.beneath.clear();
        self.top = Box::new(screen);
    }

    fn open(&mut self, screen: impl Screen + 'static) {
        let covered = std::mem::replace(&mut self.top, Box::new(screen));
        self.beneath.push(covered);
    }
}

fn context<'a>(store: &'a Store, labels: &'a Labels, timing: Timing) -> Context<'a> {
    Context { settings: &store.settings, records: store.records(), labels, timing }
}
