//! Everything between the events and the scene: the screens, and the keys that work on all of them.

mod labels;
mod menu;
mod nav;
mod request;
mod screen;
mod screens;
#[cfg(test)]
mod tests;
mod toast;

pub use request::Request;
pub use screen::{Goto, MatchSetup, Mode};

use crate::game::Snapshot;
use crate::input::{Action, Event};
use crate::math::{COURT, cycle, vec2};
use crate::output::{FrameState, ScreenName};
use crate::scene::Scene;
use crate::sound::Sound;
use crate::store::{Settings, Store};
use crate::timing::{Between, DisplayInfo, FrameCap, FrameDelta, Loop, Timing};
use crate::view::overlay;
use crate::view::overlay::RecentFrames;
use labels::Labels;
use menu::on_off;
use nav::Navigator;
use request::apply_store_requests;
use screen::{Globals, Screen, ScreenFlags, UiEvent};
use strum::VariantArray;
use toast::Toast;

pub struct Ui {
    /// What the screens have asked of `app`, which takes them after each frame.
    pub requests: Vec<Request>,
    top: Box<dyn Screen>,
    /// The screens that `Goto::Back` returns to.
    beneath: Vec<Box<dyn Screen>>,
    /// A screen's first frame gets no time, since that time was spent on the previous screen.
    is_first_frame: bool,
    /// Whether a click opened this screen. If so, the second click of a double click is ignored.
    opened_by_click: bool,
    globals: Globals,
    /// The seed for the next match.
    seed: u64,
    navigator: Navigator,
    shows_overlay: bool,
    recent: RecentFrames,
    toast: Toast,
}

impl Ui {
    pub fn new(first: Goto, timing: Timing, seed: u64, store: &Store) -> Self {
        let mut ui = Self {
            requests: Vec::with_capacity(64),
            top: Box::new(screens::Title::new(timing, seed)),
            beneath: Vec::new(),
            is_first_frame: true,
            opened_by_click: false,
            globals: Globals { labels: Labels::US, timing, display: DisplayInfo::default() },
            seed,
            navigator: Navigator::default(),
            shows_overlay: false,
            recent: RecentFrames::new(),
            toast: Toast::default(),
        };
        ui.go(first, store);
        ui
    }

    pub fn handle(&mut self, event: Event, store: &mut Store) {
        match event {
            Event::KeyLabel(key, character) => self.globals.labels.set(key, character),
            Event::Click { again: true, .. } if self.opened_by_click => return,
            Event::KeyDown(press) => {
                if let Some(action) = Action::of(press, &store.settings.keys) {
                    self.hotkey(action, store.settings);
                }
            }
            _ => {}
        }
        self.beneath.iter_mut().for_each(|screen| screen.handle_covered(event));

        let nav = self.navigator.translate(event, &store.settings.keys);
        let mut context = self.globals.context(store, &mut self.requests);
        let selection = self.top.flags().selection;
        let next = self.top.handle(UiEvent { raw: event, nav }, &mut context);
        if self.top.flags().selection != selection {
            self.requests.push(Request::Sound(Sound::Menu));
        }
        if matches!(event, Event::Click { .. }) {
            self.opened_by_click = next.is_some();
        }
        if let Some(next) = next {
            self.go(next, store);
        }
        apply_store_requests(&mut self.requests, store);
    }

    /// Lets time pass before a frame.
    pub fn update(&mut self, delta: FrameDelta, display: DisplayInfo, store: &mut Store) {
        self.globals.display = display;
        while let Some(next) = self.update_screens(delta, store) {
            self.go(next, store);
        }
        apply_store_requests(&mut self.requests, store);
        if let Some(&Snapshot { ticks, .. }) = self.snapshot()
            && !delta.raw.is_zero()
        {
            self.recent.add(delta.raw, ticks);
        }
        self.toast.update(delta.raw, store.problems());
    }

    pub fn draw(&self, store: &Store, scene: &mut Scene) {
        let mut no_requests = Vec::new();
        let context = self.globals.context(store, &mut no_requests);
        scene.clear(store.settings.smooth);
        let seen_through = self.beneath.last().filter(|_| self.flags().is_overlay);
        if let Some(screen) = seen_through {
            screen.draw(&context, scene);
        }
        self.top.draw(&context, scene);

        scene.behind_foreground(|scene| {
            let on_show = seen_through.unwrap_or(&self.top).snapshot();
            if let Some(snapshot) = on_show.filter(|_| self.shows_overlay) {
                let shift = if scene.bounds == COURT { 0.0 } else { overlay::SHIFT_BESIDE };
                let court = COURT.moved(vec2(shift, 0.0));
                let cap = store.settings.frame_cap;
                scene.within(court, |scene| {
                    overlay::draw(scene, &self.recent, snapshot, cap, context.display)
                });
            }
            self.toast.draw(scene);
        });
    }

    /// The top screen's match, or else that of the nearest screen beneath it.
    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.screens().find_map(|screen| screen.snapshot())
    }

    pub fn frame_state(&self) -> Option<FrameState> {
        self.screens().find_map(|screen| screen.frame_state())
    }

    pub fn screen_name(&self) -> ScreenName {
        self.top.name()
    }

    pub fn flags(&self) -> ScreenFlags {
        let flags = self.top.flags();
        ScreenFlags { is_static: flags.is_static && !self.toast.is_showing(), ..flags }
    }

    /// The open screens, from the top down.
    fn screens(&self) -> impl Iterator<Item = &dyn Screen> {
        std::iter::once(&self.top).chain(self.beneath.iter().rev()).map(Box::as_ref)
    }

    fn update_screens(&mut self, delta: FrameDelta, store: &Store) -> Option<Goto> {
        let mut context = self.globals.context(store, &mut self.requests);
        self.beneath.iter_mut().for_each(|screen| screen.update_covered(&context));
        let delta = if self.is_first_frame { FrameDelta::default() } else { delta };
        self.is_first_frame = false;
        self.top.update(delta, &mut context)
    }

    fn hotkey(&mut self, action: Action, settings: Settings) {
        match action {
            Action::Fullscreen => {
                let fullscreen = !settings.fullscreen;
                self.requests.push(Request::SaveSettings(Settings { fullscreen, ..settings }));
            }
            _ if self.flags().owns_keyboard => {}
            Action::Overlay => self.shows_overlay ^= true,
            Action::NextLoop => {
                self.globals.timing.kind = cycle(Loop::VARIANTS, self.globals.timing.kind, 1);
                self.toast.show(format_args!("Loop: {}", self.globals.timing.kind));
            }
            Action::NextBetween => {
                let between = cycle(Between::VARIANTS, self.globals.timing.between(), 1);
                self.globals.timing = self.globals.timing.with(between);
                self.toast.show(format_args!("Between ticks: {}", between));
            }
            Action::NextCap => {
                let cap = cycle(&FrameCap::USUAL, settings.frame_cap, 1);
                self.requests.push(Request::SetFrameCap(cap));
                self.toast.show(format_args!("Frame cap: {cap}"));
            }
            Action::Stall => self.requests.push(Request::Stall),
            Action::Mute => {
                let mute = !settings.mute;
                self.requests.push(Request::SaveSettings(Settings { mute, ..settings }));
                self.toast.show(format_args!("Sound: {}", on_off(!mute)));
            }
            // Each screen handles these itself.
            Action::Confirm | Action::Back | Action::Pause => {}
        }
    }

    fn go(&mut self, next: Goto, store: &Store) {
        self.is_first_frame = true;
        self.navigator.change_screen();
        match next {
            Goto::Title => self.replace_all(screens::Title::new(self.globals.timing, self.seed)),
            Goto::Start(setup) => {
                let context = self.globals.context(store, &mut self.requests);
                let play = screens::Play::new(setup, self.seed, &context);
                self.replace_all(play);
                self.seed = self.seed.wrapping_add(1);
            }
            Goto::Lab(setup) => self.replace_all(screens::LabScreen::new(
                setup,
                self.globals.timing.gate,
                self.seed,
            )),
            Goto::Lesson => self.replace_all(screens::LessonScreen::new()),
            Goto::Pause(setup) => self.open(screens::Pause::new(setup)),
            Goto::Result(result) => self.open(screens::ResultScreen::new(result)),
            Goto::Options => self.open(screens::Options::new()),
            Goto::Keys => self.open(screens::Keys::new()),
            Goto::Back => self.top = self.beneath.pop().expect("it was opened over another"),
            Goto::Quit => self.requests.push(Request::Quit),
        }
    }

    fn replace_all(&mut self, screen: impl Screen + 'static) {
        self.beneath.clear();
        self.top = Box::new(screen);
    }

    fn open(&mut self, screen: impl Screen + 'static) {
        let covered = std::mem::replace(&mut self.top, Box::new(screen));
        self.beneath.push(covered);
    }
}
