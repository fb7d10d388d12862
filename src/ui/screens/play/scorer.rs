//! What a match adds to the records, and its verdict.

use crate::game::Game;
use crate::pong::{Event, Side};
use crate::store::Records;
use crate::ui::screens::prelude::*;
use crate::view::captions::TIP_TIME;

pub struct Scorer {
    pub fixture: Fixture,
    /// False for a demo, and once any of the match has been played as an experiment.
    counts: bool,
    set_a_record: bool,
}

impl Scorer {
    pub fn new(fixture: Fixture) -> Self {
        let counts = fixture.mode != Mode::Demo && fixture.beside.is_none();
        Self { fixture, counts, set_a_record: false }
    }

    pub fn wants_the_tip(&self, records: &Records) -> bool {
        self.counts && !records.tip_shown
    }

    /// Call this after each frame of play. A rally counts as soon as it is the longest, so that it
    /// outlasts a match that is given up, or a program that is killed.
    pub fn watch(&mut self, game: &Game, records: &Records, requests: &mut Requests) {
        let (pong, snapshot, opponent) = (game.pong(), game.snapshot(), self.fixture.opponent());
        self.counts &= !snapshot.timing.is_an_experiment();
        if !self.counts {
            return;
        }
        if pong.longest_rally > records.best_rally(opponent) {
            self.set_a_record = true;
            requests.push(Request::AddRecords(Records::rally(opponent, pong.longest_rally)));
        }
        if !records.tip_shown && snapshot.effects.since_start >= TIP_TIME.end {
            requests.push(Request::AddRecords(Records::tip()));
        }
        let has_just_scored = game.events().iter().any(|event| matches!(event, Event::Point(_)));
        if let (true, Some(winner), Some(level)) = (has_just_scored, pong.winner(), opponent) {
            requests.push(Request::AddRecords(Records::result(level, winner == Side::Left)));
        }
    }

    pub fn verdict(&self, game: &Game, winner: Side) -> Verdict {
        let mut fixture = self.fixture;
        fixture.tally[winner] += 1;
        Verdict {
            fixture,
            winner,
            score: game.pong().score,
            longest_rally: game.pong().longest_rally,
            counts_for_records: self.counts,
            set_a_record: self.set_a_record,
        }
    }
}
