//! What outlives any one screen: the match, the controls, the settings and the records.

use super::labels::Labels;
use crate::display::USUAL_REFRESH_RATE;
use crate::driver::{Driver, Look, Shown};
use crate::input::Controls;
use crate::loops::Timing;
use crate::pong::Side::{Left, Right};
use crate::pong::{Event, Level, Match, Rules};
use crate::scene::Scene;
use crate::store::{Records, Store};
use std::time::Duration;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mode {
    /// The silent match behind the title.
    Backdrop,
    Demo,
    Solo,
    Versus,
}

impl Mode {
    pub fn has_people(self) -> bool {
        matches!(self, Self::Solo | Self::Versus)
    }
}

/// Something for the ears or the hands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cue {
    Beep(Event),
    Rumble { pad: usize },
}

pub struct Shared {
    pub store: Store,
    pub controls: Controls,
    pub labels: Labels,
    pub timing: Timing,
    pub muted: bool,
    /// Frames a second.
    pub display_rate: u32,
    pub cues: Vec<Cue>,
    pub mode: Mode,
    pub driver: Driver,
    /// Whether this match has had the longest rally ever.
    pub set_a_record: bool,
    /// For the next match that is not a backdrop.
    pub seed: u64,
    backdrops: u64,
}

impl Shared {
    pub fn new(store: Store, timing: Timing, seed: u64, muted: bool) -> Self {
        let nobody = Rules { computers: [None; 2], score_to_win: store.settings.score_to_win };
        Self {
            store,
            controls: Controls::new(),
            labels: Labels::US,
            timing,
            muted,
            display_rate: USUAL_REFRESH_RATE,
            cues: Vec::with_capacity(64),
            mode: Mode::Backdrop,
            driver: Driver::new(Match::new(nobody, seed), timing),
            set_a_record: false,
            seed,
            backdrops: 0,
        }
    }

    pub fn start(&mut self, mode: Mode) {
        self.record_rally();
        let settings = &self.store.settings;
        let computers = match mode {
            Mode::Backdrop => [Some(Level::Hard); 2],
            Mode::Demo => [Some(settings.level); 2],
            Mode::Solo => [None, Some(settings.level)],
            Mode::Versus => [None; 2],
        };
        let seed = self.seed.wrapping_add(if mode == Mode::Backdrop { self.backdrops } else { 0 });
        let used = if mode == Mode::Backdrop { &mut self.backdrops } else { &mut self.seed };
        *used = used.wrapping_add(1);

        let rules = Rules { computers, score_to_win: settings.score_to_win };
        self.driver = Driver::new(Match::new(rules, seed), self.timing);
        self.controls.start_match(mode != Mode::Versus);
        (self.mode, self.set_a_record) = (mode, false);
    }

    /// Runs the match for one frame, and draws it.
    pub fn run_match(&mut self, real: Duration, scene: &mut Scene) -> Shown {
        if !self.mode.has_people() && self.driver.game.winner().is_some() {
            self.start(self.mode);
        }
        let look = self.look();
        self.controls.set_bindings(self.store.settings.keys);
        self.driver.set_timing(self.timing);
        let shown = self.driver.run(real, &mut self.controls, look, scene);
        for index in 0..self.driver.events.len() {
            self.react(self.driver.events[index]);
        }
        shown
    }

    /// Draws the match where it stopped.
    pub fn paint_match(&self, scene: &mut Scene) -> Shown {
        self.driver.paint(self.look(), scene)
    }

    pub fn beep(&mut self, event: Event) {
        if !self.muted {
            self.cues.push(Cue::Beep(event));
        }
    }

    /// A rally counts even if its match is given up.
    pub fn record_rally(&mut self) {
        let rally = self.rally_record();
        self.store.add_records(rally);
    }

    fn rally_record(&mut self) -> Records {
        let rally = if self.mode.has_people() { self.driver.game.longest_rally } else { 0 };
        self.set_a_record |= rally > self.store.records().longest_rally;
        Records::rally(rally)
    }

    fn look(&self) -> Look {
        Look { effects: self.store.settings.effects, net_and_score: self.mode != Mode::Backdrop }
    }

    fn react(&mut self, event: Event) {
        if self.mode != Mode::Backdrop {
            self.beep(event);
        }
        match event {
            _ if !self.mode.has_people() => {}
            Event::Hit(side) => {
                self.cues.extend(self.controls.pads(side).map(|pad| Cue::Rumble { pad }));
            }
            // Saving can take a few milliseconds, so it waits until the ball is dead.
            Event::Point(_) => {
                let (mut records, game) = (self.rally_record(), &self.driver.game);
                if let (Some(winner), Some(level)) = (game.winner(), game.rules.computers[Right]) {
                    records = records.with_result(level, winner == Left);
                }
                self.store.add_records(records);
            }
            Event::Wall => {}
        }
    }
}
