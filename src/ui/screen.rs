//! The `Screen` trait, and the values that pass between a screen and `Ui`.

use super::labels::Labels;
use super::nav::Nav;
use super::request::Request;
use crate::game::Snapshot;
use crate::input::Event;
use crate::lab::Setup;
use crate::output::{FrameState, ScreenName};
use crate::pong::{Level, Side};
use crate::scene::Scene;
use crate::store::{Records, Settings, Store};
use crate::timing::{DisplayInfo, FrameCap, FrameDelta, Loop, Timing};

/// Everything that a screen may read, and the list to which it adds its requests.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub records: &'a Records,
    pub labels: &'a Labels,
    pub timing: Timing,
    pub display: DisplayInfo,
    pub requests: &'a mut Vec<Request>,
}

/// The part of a `Context` that `Ui` keeps.
pub struct Globals {
    pub labels: Labels,
    pub timing: Timing,
    pub display: DisplayInfo,
}

impl Globals {
    pub fn context<'a>(&'a self, store: &'a Store, requests: &'a mut Vec<Request>) -> Context<'a> {
        let Self { ref labels, timing, display } = *self;
        let (settings, records) = (&store.settings, store.records());
        Context { settings, records, labels, timing, display, requests }
    }
}

/// An input event, and what it would mean in a menu.
#[derive(Clone, Copy)]
pub struct UiEvent {
    pub raw: Event,
    pub nav: Option<Nav>,
}

/// The screen to go to next.
#[derive(Clone, Debug, PartialEq)]
pub enum Goto {
    // These replace every open screen.
    Title,
    Start(MatchSetup),
    Lab(Setup),
    Lesson,
    // These open over the current screen, and `Back` returns to it.
    Pause(MatchSetup),
    Result(MatchResult),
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
    /// The matches that each side has won, in this run of rematches.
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

/// A match that has been played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MatchResult {
    pub setup: MatchSetup,
    pub winner: Side,
    pub score: [u32; 2],
    pub longest_rally: u32,
    pub counts_for_records: bool,
    pub set_a_record: bool,
}

pub trait Screen {
    fn name(&self) -> ScreenName;

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto>;

    /// Lets time pass before a frame is drawn.
    fn update(&mut self, _: FrameDelta, _: &mut Context) -> Option<Goto> {
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene);

    /// Called instead of `handle` while another screen is open over this one.
    fn handle_covered(&mut self, _: Event) {}

    /// Called instead of `update` while another screen is open over this one.
    fn update_covered(&mut self, _: &Context) {}

    /// The match that this screen draws, if it draws one.
    fn snapshot(&self) -> Option<&Snapshot> {
        None
    }

    fn frame_state(&self) -> Option<FrameState> {
        let Snapshot { timing, ticks, alpha, pose, score, .. } = *self.snapshot()?;
        Some(FrameState { kind: timing.kind, ticks, alpha, pose, score })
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
    /// The screen handles every hotkey itself, except fullscreen.
    pub owns_keyboard: bool,
    /// The selected row or button. A change of it plays a sound.
    pub selection: usize,
    /// The pointer is hidden, and kept inside the window.
    pub captures_pointer: bool,
    /// The frame cap that the screen needs, whatever the settings say.
    pub frame_cap: Option<FrameCap>,
}
