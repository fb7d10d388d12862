//! The `Screen` trait, and the values that pass between a screen and `Ui`.

use super::experiments::Experiments;
use super::labels::Labels;
use super::nav::Nav;
use super::request::Request;
use crate::game::clock::{DisplayInfo, FrameCap, FrameDelta};
use crate::game::files::store::{Records, Settings, Store};
use crate::game::input::{Action, Event, Key};
use crate::game::lab::Setup;
use crate::game::math::{HEIGHT, Size, WIDTH};
use crate::game::play::{FrameState, Game, WhichRally};
use crate::game::pong::{self, Level, Side};
use crate::game::render::Scene;
use crate::game::sound::Sound;
use crate::game::timing::{Loop, Timing};
use crate::game::ui::Clip;
use crate::game::view::ScreenName;
use std::time::Duration;

/// Everything that a screen may read, and the list to which it adds its requests.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub records: &'a Records,
    pub globals: &'a Globals,
    pub requests: &'a mut Vec<Request>,
}

impl Context<'_> {
    pub fn frame_cap(&self) -> FrameCap {
        self.globals.experiments.frame_cap.unwrap_or(self.settings.frame_cap)
    }

    /// Moves a selection, such as a menu's row, and asks for a sound if that changes it.
    pub fn select(&mut self, selected: &mut usize, new: usize) {
        if std::mem::replace(selected, new) != new {
            self.requests.push(Request::Sound(Sound::Menu));
        }
    }

    /// Asks for the sounds and the rumble of a game's latest frame.
    pub fn give_feedback(&mut self, game: &Game) {
        for &event in game.events() {
            self.requests.push(Request::Sound(Sound::of(event, game.pong())));
            if let pong::Event::Hit(side) = event
                && self.settings.effects
                && game.pong().rules.computers[side].is_none()
            {
                self.requests.extend(game.controls().pads(side).map(|pad| Request::Rumble { pad }));
            }
        }
    }

    /// Whether the action's hotkey is bound to a paddle, and so no longer does the action.
    pub fn is_taken_by_a_paddle(&self, action: Action) -> bool {
        let (name, _) = action.hint();
        self.settings.keys.0.iter().any(|&key| self.globals.labels.is_called(key, name))
    }
}

/// The state that every screen shares. `app` updates the display and the window before each frame.
pub struct Globals {
    pub labels: Labels,
    pub experiments: Experiments,
    pub display: DisplayInfo,
    /// The window's size in pixels.
    pub window: Size,
    pub shows_overlay: bool,
    /// Whether a gamepad is connected. Only then are its buttons named.
    pub has_pad: bool,
    /// Whether a pad was used more lately than the keyboard or the mouse.
    pub uses_pad: bool,
    /// Whether the latest press was of a mouse button, and not of a key or a pad's button.
    pub last_press_was_a_click: bool,
    /// From 0 to 1, while a clip is being saved.
    pub clip_progress: Option<f32>,
}

impl Globals {
    pub fn new(timing: Timing) -> Self {
        Self {
            labels: Labels::US,
            experiments: Experiments::new(timing),
            display: DisplayInfo::default(),
            window: Size::new(WIDTH as u32, HEIGHT as u32),
            shows_overlay: false,
            has_pad: false,
            uses_pad: false,
            last_press_was_a_click: false,
            clip_progress: None,
        }
    }

    /// Notes which kind of device the player is using.
    pub fn note_device(&mut self, event: Event) {
        (self.uses_pad, self.last_press_was_a_click) = match event {
            Event::PadDown(..) => (true, false),
            Event::KeyDown(_) => (false, false),
            Event::Click { .. } | Event::RightClick => (false, true),
            Event::Stick(..) => (true, self.last_press_was_a_click),
            Event::Pointer(_) | Event::Wheel(_) => (false, self.last_press_was_a_click),
            _ => return,
        };
    }

    pub fn context<'a>(&'a self, store: &'a Store, requests: &'a mut Vec<Request>) -> Context<'a> {
        Context { settings: &store.settings, records: store.records(), globals: self, requests }
    }
}

/// An input event, and what it would mean in a menu and as a hotkey.
#[derive(Clone, Copy)]
pub struct UiEvent {
    pub raw: Event,
    pub nav: Option<Nav>,
    pub action: Option<Action>,
}

impl UiEvent {
    /// In a menu Space means the same as Enter, but some screens give it a job of its own.
    pub fn is_space(self) -> bool {
        matches!(self.raw, Event::KeyDown(press) if press.logical == Some(Key::SPACE))
    }

    pub fn is_double_click(self) -> bool {
        matches!(self.raw, Event::Click { is_double_click: true, .. })
    }
}

/// The screen to go to next.
#[derive(Clone, Debug, PartialEq)]
pub enum Goto {
    // These replace every open screen.
    Title,
    /// A match that is chosen from a menu: it ends any experiments, and begins with a countdown.
    NewMatch(MatchSetup),
    /// A restart, a rematch or the next level: it keeps the experiments, and begins with a
    /// countdown.
    Again(MatchSetup),
    /// A match that begins with no countdown, as `--start` asks.
    Start(MatchSetup),
    Lab(Setup),
    Lesson,
    Blind,
    // These open over the current screen, and `Back` returns to it.
    Pause(PausedMatch),
    Result(MatchResult),
    Replay(WhichRally),
    /// The lesson, opened at this page.
    LessonPage(usize),
    /// The blind test, opened at its stage on lag.
    LagLadder,
    Records,
    Options,
    Keys,
    Back,
    Quit,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    Demo,
    Solo,
    Versus,
}

/// A match to be played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchSetup {
    pub mode: Mode,
    pub level: Level,
    /// The loop of a second court, if there is to be one.
    pub beside: Option<Timing>,
    /// How many matches each side has won since the title, counting each rematch.
    pub tally: [u32; 2],
}

impl MatchSetup {
    pub const fn new(mode: Mode, level: Level) -> Self {
        Self { mode, level, beside: None, tally: [0; 2] }
    }

    /// With the article's loop on a second court.
    pub const fn beside_the_article(self) -> Self {
        Self { beside: Some(Timing::of(Loop::Article)), ..self }
    }

    /// The computer's level, or `None` between two players.
    pub fn opponent(self) -> Option<Level> {
        (self.mode != Mode::Versus).then_some(self.level)
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PausedMatch {
    pub setup: MatchSetup,
    pub score: [u32; 2],
    pub score_to_win: u32,
}

/// A match that has been played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchResult {
    pub setup: MatchSetup,
    pub winner: Side,
    pub score: [u32; 2],
    pub longest_rally: u32,
    /// The returns of both sides, in the whole match.
    pub returns: u32,
    pub length: Duration,
    pub counts_for_records: bool,
    pub set_a_record: bool,
}

impl MatchResult {
    pub fn is_a_persons_win(&self) -> bool {
        self.setup.mode == Mode::Versus || self.winner == Side::Left
    }
}

pub trait Screen {
    fn name(&self) -> ScreenName;

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto>;

    /// Lets time pass before a frame is drawn.
    fn update(&mut self, _: FrameDelta, _: &mut Context) -> Option<Goto> {
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene);

    /// Called instead of `draw` while an overlay is open over this one.
    fn draw_covered(&self, context: &Context, scene: &mut Scene) {
        self.draw(context, scene);
    }

    /// Called instead of `handle` while another screen is open over this one.
    fn handle_covered(&mut self, _: Event) {}

    /// Called instead of `update` while another screen is open over this one.
    fn update_covered(&mut self, _: &Context) {}

    /// The match that this screen runs, and that of its second court.
    fn games(&self) -> [Option<&Game>; 2] {
        [None; 2]
    }

    /// What `Request::SaveClip` saves.
    fn clip(&self, _: &Settings) -> Option<Clip> {
        None
    }

    /// The title's selected row, to which the title returns after a visit elsewhere.
    fn title_row(&self) -> Option<usize> {
        None
    }

    fn frame_state(&self) -> Option<FrameState> {
        self.games()[0].map(Game::frame_state)
    }

    fn flags(&self) -> ScreenFlags;
}

/// What the current screen needs from the window and the frame loop.
#[derive(Clone, Copy, Default)]
pub struct ScreenFlags {
    /// Only an event can change the picture, so the game may sleep until one comes.
    pub is_static: bool,
    /// The screen can run with no input for a long time, so the screen saver must stay off.
    pub blocks_screen_saver: bool,
    /// The screen beneath is drawn first.
    pub is_overlay: bool,
    /// The screen handles every hotkey itself, except fullscreen and the screenshot.
    pub owns_keyboard: bool,
    /// The next key is about to be bound to a paddle, so it must not take a screenshot.
    pub is_binding_a_key: bool,
    /// The screen has no free line at its top, so the picture grows to make room for a notice.
    pub is_full: bool,
    /// The pointer is kept inside the window.
    pub captures_pointer: bool,
    /// The pointer is not drawn, since a paddle shows where it is or nobody is using it.
    pub hides_pointer: bool,
    /// The frame cap that the screen needs, whatever the settings say.
    pub frame_cap: Option<FrameCap>,
}
