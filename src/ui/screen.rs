//! What a screen is given, what it may ask for, and how one leads to another without knowing it.

use super::labels::Labels;
use super::nav::Nav;
use crate::clock::Passed;
use crate::display::FrameCap;
use crate::game::Snapshot;
use crate::input::Event;
use crate::lab::{Sample, Setup};
use crate::loops::Timing;
use crate::pong::{Level, Side};
use crate::scene::Scene;
use crate::sound::Sound;
use crate::store::{Records, Settings};

/// All that a screen may read.
pub struct Context<'a> {
    pub settings: &'a Settings,
    pub records: &'a Records,
    pub labels: &'a Labels,
    pub timing: Timing,
}

/// What a screen asks `app` to do.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Request {
    SaveSettings(Settings),
    /// For this run only.
    SetFrameCap(FrameCap),
    AddRecords(Records),
    Sound(Sound),
    Rumble {
        pad: usize,
    },
    /// Really freezes the game for a moment, to show what its loop does next.
    Stall,
    Quit,
}

pub type Requests = Vec<Request>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Goto {
    // These start afresh.
    Title,
    Start(Fixture),
    Lab(Setup),
    // These open over the present screen, and `Back` returns to it.
    Pause(Fixture),
    Result(Verdict),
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
pub struct Fixture {
    pub mode: Mode,
    pub level: Level,
    /// The loop of a second court, if there is to be one.
    pub beside: Option<Timing>,
    /// The matches that each side has won, in this run of rematches.
    pub tally: [u32; 2],
}

impl Fixture {
    pub const fn new(mode: Mode, level: Level) -> Self {
        Self { mode, level, beside: None, tally: [0; 2] }
    }

    /// The computer's level, or `None` between two players.
    pub fn opponent(self) -> Option<Level> {
        (self.mode != Mode::Versus).then_some(self.level)
    }
}

/// A match that has been played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Verdict {
    pub fixture: Fixture,
    pub winner: Side,
    pub score: [u32; 2],
    pub longest_rally: u32,
    pub counts_for_records: bool,
    pub set_a_record: bool,
}

/// What a frame showed, for the log.
#[derive(Clone, Copy)]
pub enum Shown<'a> {
    Match(&'a Snapshot),
    Lab(Sample),
}

pub trait Screen {
    /// For the log's `screen` column.
    fn name(&self) -> &'static str;

    /// `nav` is what the event would mean in a menu.
    fn handle(
        &mut self,
        event: Event,
        nav: Option<Nav>,
        context: &Context,
        requests: &mut Requests,
    ) -> Option<Goto>;

    /// Lets time pass before a frame.
    fn update(&mut self, _passed: Passed, _: &Context, _: &mut Requests) -> Option<Goto> {
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene);

    /// `handle` and `update`, for a screen that another has opened over.
    fn overhear(&mut self, _: Event) {}
    fn rest(&mut self, _: &Context) {}

    fn shown(&self) -> Option<Shown<'_>> {
        None
    }

    fn manner(&self) -> Manner;
}

/// How a screen wants to be treated just now.
#[derive(Clone, Copy, Default)]
pub struct Manner {
    /// Only an event can change the picture, so the game may sleep until one comes.
    pub still: bool,
    /// It may go on with nobody touching anything, so the screen saver must keep away.
    pub is_being_watched: bool,
    /// The screen beneath is drawn first.
    pub see_through: bool,
    /// It has its own use for the hotkeys, fullscreen apart.
    pub owns_keyboard: bool,
    /// The row or button that is selected, if it has any.
    pub selection: usize,
    /// The pointer is hidden, and kept inside the window.
    pub captures_pointer: bool,
    /// It makes its own frames at this rate, whatever the settings say.
    pub frame_cap: Option<FrameCap>,
}
