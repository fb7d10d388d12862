//! Adds a match to the records as it is played, and makes its result.

use crate::game::files::store::Records;
use crate::game::pong::{Event, Side};
use crate::game::timing::History;
use crate::game::ui::screens::prelude::*;
use crate::game::view::captions::TIP_TIME;

pub struct Scorekeeper {
    pub setup: MatchSetup,
    /// Whether the match counts for the records. A demo does not, nor one that has run at the
    /// wrong speed.
    counts: bool,
    set_a_record: bool,
    returns: u32,
}

impl Scorekeeper {
    pub fn new(setup: MatchSetup) -> Self {
        Self { setup, counts: could_count(setup), set_a_record: false, returns: 0 }
    }

    /// Whether the match would have counted for the records, had it not run at the wrong speed.
    pub fn has_stopped_counting(&self) -> bool {
        could_count(self.setup) && !self.counts
    }

    pub fn shows_tip(&self, records: &Records) -> bool {
        self.counts && !records.tip_shown
    }

    /// Call this after each frame of play. A record rally is saved at once, so that it survives a
    /// match that is abandoned.
    pub fn update(&mut self, game: &Game, context: &mut Context) {
        let records = context.records;
        let (pong, snapshot, opponent) = (game.pong(), game.snapshot(), self.setup.opponent());
        self.returns +=
            game.events().iter().filter(|it| matches!(it, Event::Hit(_))).count() as u32;
        // The first frames may be slow on any machine, so the speed is judged only after them.
        let runs_slow = game.history.latest().now >= History::LENGTH && game.history.is_slow();
        self.counts &= !snapshot.timing.is_an_experiment() && !runs_slow;
        if !self.counts {
            return;
        }
        if pong.longest_rally > records.best_rally(opponent) {
            self.set_a_record = true;
            context
                .requests
                .push(Request::AddRecords(Records::rally(opponent, pong.longest_rally)));
        }
        if !records.tip_shown && snapshot.effects.since_start >= TIP_TIME.end {
            context.requests.push(Request::AddRecords(Records::tip()));
        }
        let has_just_scored = game.events().iter().any(|event| matches!(event, Event::Point(_)));
        if let (true, Some(winner), Some(level)) = (has_just_scored, pong.winner(), opponent) {
            context
                .requests
                .push(Request::AddRecords(Records::result(level, winner == Side::Left)));
        }
    }

    pub fn result(&self, game: &Game, winner: Side) -> MatchResult {
        let mut setup = self.setup;
        setup.tally[winner] += 1;
        MatchResult {
            setup,
            winner,
            score: game.pong().score,
            longest_rally: game.pong().longest_rally,
            returns: self.returns,
            length: game.pong().last_point.map(|point| point.time).unwrap_or_default(),
            counts_for_records: self.counts,
            set_a_record: self.set_a_record,
        }
    }
}

fn could_count(setup: MatchSetup) -> bool {
    setup.mode != Mode::Demo && setup.beside.is_none()
}
