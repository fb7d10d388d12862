//! Everything between the events and the scene: the screens, and the keys that work on all of them.

mod buttons;
mod clip;
mod experiments;
mod labels;
mod menu;
mod nav;
mod request;
mod screen;
mod screens;
#[cfg(test)]
mod tests;
mod toast;

pub use clip::Clip;
pub use request::Request;
pub use screen::{Goto, MatchSetup, Mode};

use crate::game::clock::{FrameCap, FrameDelta};
use crate::game::files::store::{Settings, Store};
use crate::game::input::{Action, Event};
use crate::game::play::{FrameState, Game, Snapshot, WhichRally};
use crate::game::render::Scene;
use crate::game::timing::{Loop, Timing};
use crate::game::view::ScreenName;
use crate::game::view::overlay::{self, RecentFrames};
use menu::on_off;
use nav::Navigator;
use request::apply_store_requests;
use screen::{Globals, Screen, ScreenFlags, UiEvent};
use screens::TitleCursor;
use std::fmt::Display;
use toast::Toast;

pub struct Ui {
    /// What the screens have asked of `app`, which takes them after each frame.
    pub requests: Vec<Request>,
    pub globals: Globals,
    top: Box<dyn Screen>,
    /// The screens that `Goto::Back` returns to.
    beneath: Vec<Box<dyn Screen>>,
    /// A screen's first frame gets no time, since that time was spent on the previous screen.
    is_first_frame: bool,
    /// Whether a click opened this screen. If so, the second click of a double click is ignored.
    opened_by_click: bool,
    /// The seed for the next match.
    seed: u64,
    navigator: Navigator,
    title_cursor: TitleCursor,
    recent: RecentFrames,
    toast: Toast,
}

impl Ui {
    pub fn new(first: Goto, timing: Timing, seed: u64, store: &Store) -> Self {
        let mut ui = Self {
            requests: Vec::with_capacity(64),
            top: Box::new(screens::Title::new(timing, seed, TitleCursor::FIRST)),
            beneath: Vec::new(),
            is_first_frame: true,
            opened_by_click: false,
            globals: Globals::new(timing),
            seed,
            navigator: Navigator::default(),
            title_cursor: TitleCursor::FIRST,
            recent: RecentFrames::new(),
            toast: Toast::default(),
        };
        ui.go(first, store);
        ui
    }

    pub fn handle(&mut self, event: Event, store: &mut Store) {
        if self.navigator.is_an_echo(event) {
            return;
        }
        let mut action = None;
        match event {
            Event::KeyLabel(key, character) => self.globals.labels.set(key, character),
            Event::Click { is_double_click: true, .. } if self.opened_by_click => return,
            Event::KeyDown(press) => action = Action::of(press, &store.settings.keys),
            _ => {}
        }
        self.globals.note_device(event);
        if let Some(action) = action {
            self.hotkey(action, store.settings);
        }
        self.beneath.iter_mut().for_each(|screen| screen.handle_covered(event));

        let nav = self.navigator.translate(event, &store.settings.keys);
        let mut context = self.globals.context(store, &mut self.requests);
        let next = self.top.handle(UiEvent { raw: event, nav, action }, &mut context);
        if matches!(event, Event::Click { .. }) {
            self.opened_by_click = next.is_some();
        }
        let frame_cap = store.settings.frame_cap;
        apply_store_requests(&mut self.requests, store);
        if let Some(next) = next {
            self.go(next, store);
        }
        // A cap that is chosen in the options replaces F7's.
        if store.settings.frame_cap != frame_cap {
            self.globals.experiments.frame_cap = None;
        }
    }

    /// Lets time pass before a frame.
    pub fn update(&mut self, delta: FrameDelta, store: &mut Store) {
        if let Some(repeat) = self.navigator.update(delta.raw) {
            self.handle(repeat, store);
        }
        while let Some(next) = self.update_screens(delta, store) {
            self.go(next, store);
        }
        apply_store_requests(&mut self.requests, store);
        if !delta.raw.is_zero() {
            self.recent.add(delta.raw);
        }
        self.toast.update(delta.raw, store.problems());
    }

    pub fn draw(&self, store: &Store, scene: &mut Scene) {
        self.draw_without_notice(store, scene);
        scene.behind_foreground(|scene| self.toast.draw(scene, self.top.flags().is_full));
    }

    pub fn draw_without_notice(&self, store: &Store, scene: &mut Scene) {
        let mut no_requests = Vec::new();
        let context = self.globals.context(store, &mut no_requests);
        scene.clear(store.settings.smooth);
        let seen_through = self.beneath.last().filter(|_| self.flags().is_overlay);
        if let Some(screen) = seen_through {
            screen.draw_covered(&context, scene);
        }
        self.top.draw(&context, scene);

        let games = seen_through.unwrap_or(&self.top).games();
        if self.globals.shows_overlay && games[0].is_some() {
            let (cap, display) = (context.frame_cap(), self.globals.display);
            // The second court is on the left, so it is described first.
            let games = games.into_iter().rev().flatten();
            scene
                .behind_foreground(|scene| overlay::draw(scene, &self.recent, games, cap, display));
        }
    }

    /// Shows a notice for long enough to read a path or an error.
    pub fn notify(&mut self, text: impl Display) {
        self.toast.show_long(text);
    }

    /// The cap that F7 has chosen, or else the settings' cap.
    pub fn frame_cap(&self, settings: &Settings) -> FrameCap {
        self.globals.experiments.frame_cap.unwrap_or(settings.frame_cap)
    }

    pub fn clip(&self, settings: &Settings) -> Option<Clip> {
        self.top.clip(settings)
    }

    pub fn snapshot(&self) -> Option<&Snapshot> {
        self.game().map(Game::snapshot)
    }

    pub fn frame_state(&self) -> Option<FrameState> {
        self.screens().find_map(|screen| screen.frame_state())
    }

    pub fn screen_name(&self) -> ScreenName {
        self.top.name()
    }

    pub fn flags(&self) -> ScreenFlags {
        let flags = self.top.flags();
        let is_static =
            flags.is_static && !self.toast.is_showing() && !self.navigator.needs_frames();
        let is_in_the_way = self.globals.uses_pad && !flags.captures_pointer;
        ScreenFlags { is_static, hides_pointer: flags.hides_pointer || is_in_the_way, ..flags }
    }

    /// The top screen's match, or else that of the nearest screen beneath it.
    fn game(&self) -> Option<&Game> {
        self.screens().find_map(|screen| screen.games()[0])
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
        let has_no_point = self.game().is_some_and(|game| game.pong().last_point.is_none());
        let is_a_match = matches!(
            self.top.name(),
            ScreenName::Countdown | ScreenName::Playing | ScreenName::Paused
        );
        let (flags, experiments) = (self.top.flags(), &mut self.globals.experiments);
        match action {
            Action::Fullscreen => {
                let fullscreen = !settings.fullscreen;
                self.requests.push(Request::SaveSettings(Settings { fullscreen, ..settings }));
            }
            Action::Screenshot if !flags.is_binding_a_key => {
                self.requests.push(Request::SaveScreenshot)
            }
            _ if flags.owns_keyboard => {}
            Action::Overlay => self.globals.shows_overlay ^= true,
            Action::NextLoop => {
                experiments.timing = experiments.timing.with_next_loop();
                let cost =
                    if experiments.timing.kind == Loop::Naive { ". It sets no record" } else { "" };
                self.toast.show(format_args!("{}{cost}", experiments.timing));
            }
            Action::NextBetween => {
                experiments.timing = experiments.timing.with_next_between();
                self.toast.show(experiments.timing);
            }
            Action::NextCap => {
                experiments.next_cap(settings.frame_cap);
                self.toast.show(format_args!("Frame cap: {}", self.frame_cap(&settings)));
            }
            Action::ResetExperiments => {
                experiments.reset();
                self.toast.show("Experiments reset");
            }
            Action::Stall => self.requests.push(Request::Stall),
            Action::Mute => {
                let mute = !settings.mute;
                self.requests.push(Request::SaveSettings(Settings { mute, ..settings }));
                self.toast.show(format_args!("Sound: {}", on_off(!mute)));
            }
            Action::Replay if is_a_match && has_no_point => {
                self.toast.show("There is no point to replay yet");
            }
            // Each screen handles these itself.
            Action::Confirm
            | Action::Back
            | Action::Pause
            | Action::Replay
            | Action::Screenshot => {}
        }
    }

    fn go(&mut self, next: Goto, store: &Store) {
        self.is_first_frame = true;
        self.navigator.change_screen();
        if let Some(row) = self.top.title_row() {
            self.title_cursor.row = row;
        }
        if matches!(next, Goto::Title | Goto::NewMatch(_)) {
            self.globals.experiments.reset();
        }
        let timing = self.globals.experiments.timing;
        match next {
            Goto::Title => {
                self.replace_all(screens::Title::new(timing, self.seed, self.title_cursor))
            }
            Goto::NewMatch(setup) | Goto::Again(setup) | Goto::Start(setup) => {
                let counts_down = next != Goto::Start(setup) && setup.mode != Mode::Demo;
                let level =
                    if next == Goto::Again(setup) { store.settings.level } else { setup.level };
                let setup = MatchSetup { level, ..setup };
                let context = self.globals.context(store, &mut self.requests);
                let play = screens::Play::new(setup, counts_down, self.seed, &context);
                self.replace_all(play);
                self.seed = self.seed.wrapping_add(1);
                if setup.beside.is_some() {
                    self.title_cursor.beside_mode = setup.mode;
                }
            }
            Goto::Lab(setup) => {
                self.replace_all(screens::LabScreen::new(setup, timing.tick_settings, self.seed))
            }
            Goto::Lesson => self.replace_all(screens::LessonScreen::new(0, Goto::Title)),
            Goto::Blind => {
                let blind = screens::Blind::new(
                    self.seed,
                    &self.globals.context(store, &mut self.requests),
                );
                self.replace_all(blind);
                self.seed = self.seed.wrapping_add(1);
            }
            Goto::Replay(which) => {
                if let Some(replay) = self.game().and_then(|game| game.replay(which)) {
                    let context = self.globals.context(store, &mut self.requests);
                    let from_the_serve = which == WhichRally::Longest;
                    let screen = screens::ReplayScreen::new(replay, from_the_serve, &context);
                    self.open(screen);
                }
            }
            Goto::LessonPage(page) => self.open(screens::LessonScreen::new(page, Goto::Back)),
            Goto::LagLadder => {
                let context = self.globals.context(store, &mut self.requests);
                let ladder = screens::Blind::at_the_ladder(self.seed, &context);
                self.open(ladder);
                self.seed = self.seed.wrapping_add(1);
            }
            Goto::Records => self.open(screens::RecordsScreen::new()),
            Goto::Pause(paused) => self.open(screens::Pause::new(paused)),
            Goto::Result(result) => self.open(screens::ResultScreen::new(result, &store.settings)),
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
