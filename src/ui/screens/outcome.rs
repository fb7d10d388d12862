//! The result of a match.

use super::prelude::*;
use crate::choice::Choice;
use crate::pong::{Level, Side};
use crate::store::Records;
use crate::view::court::Scoreboard;

/// A last lunge for the ball must not move the selection off the first row.
const SETTLE: Duration = Duration::from_millis(600);

#[derive(Clone, Copy)]
enum Row {
    NextLevel(Level),
    Rematch,
    Title,
}

pub struct Outcome {
    verdict: Verdict,
    rows: Vec<Row>,
    menu: Menu,
    age: Duration,
}

impl Outcome {
    pub fn new(verdict: Verdict) -> Self {
        let beaten = verdict.fixture.opponent().filter(|_| verdict.winner == Side::Left);
        let next_level = beaten.and_then(Level::next).map(Row::NextLevel);
        let rows: Vec<Row> = next_level.into_iter().chain([Row::Rematch, Row::Title]).collect();
        Self { verdict, menu: Menu::new(160.0, 120.0, rows.len()), rows, age: Duration::ZERO }
    }

    fn choose(&self, settings: Settings, requests: &mut Requests) -> Goto {
        let fixture = self.verdict.fixture;
        match self.rows[self.menu.selected] {
            Row::NextLevel(level) => {
                requests.push(Request::SaveSettings(Settings { level, ..settings }));
                Goto::Start(Fixture { level, ..fixture })
            }
            Row::Rematch => Goto::Start(Fixture { level: settings.level, ..fixture }),
            Row::Title => Goto::Title,
        }
    }

    fn draw_score(&self, scene: &mut Scene) {
        let Verdict { fixture, winner, score, .. } = self.verdict;
        let headline = match (fixture.mode, winner) {
            (Mode::Solo, Side::Left) => "YOU WIN",
            (Mode::Solo, Side::Right) => "THE COMPUTER WINS",
            (_, Side::Left) => "LEFT WINS",
            (_, Side::Right) => "RIGHT WINS",
        };
        heading(scene, 34.0, headline);
        for side in Side::BOTH {
            let color = if winner == side { ACCENT } else { QUIET };
            let pen = [Pen::right, Pen::left][side](color).scaled(6.0);
            scene.text(MIDDLE + 22.0 * side.direction(), 64.0, pen, Scoreboard(score[side]));
        }
        scene.text(MIDDLE, 67.0, Pen::centre(QUIET).scaled(4.0), '-');
    }

    fn draw_records(&self, records: &Records, scene: &mut Scene) {
        let Verdict { fixture, longest_rally: rally, counts_for_records, set_a_record, .. } =
            self.verdict;
        let best = records.best_rally(fixture.opponent());
        let (color, remark) = match (counts_for_records, set_a_record) {
            (false, _) => (INK, ". An experiment sets no record".into()),
            (true, true) => (ACCENT, ". A new record!".into()),
            (true, false) => (INK, format!(" (best {best})")),
        };
        scene.text(
            MIDDLE,
            122.0,
            Pen::centre(color),
            format_args!("Longest rally: {rally}{remark}"),
        );

        let standing = match fixture.opponent() {
            Some(level) => {
                let [won, lost] = records.against(level);
                format!("Against {}: won {won} · lost {lost}", level.name())
            }
            None => format!("Matches: left {} · right {}", fixture.tally[0], fixture.tally[1]),
        };
        scene.text(MIDDLE, 135.0, Pen::centre(QUIET), standing);
    }
}

impl Screen for Outcome {
    fn name(&self) -> &'static str {
        "result"
    }

    fn handle(
        &mut self,
        _: Event,
        nav: Option<Nav>,
        context: &Context,
        requests: &mut Requests,
    ) -> Option<Goto> {
        match nav? {
            Nav::Back => Some(Goto::Title),
            Nav::Vertical(_) | Nav::Hover(_) if self.age < SETTLE => None,
            nav => {
                self.menu.navigate(nav)?;
                Some(self.choose(*context.settings, requests))
            }
        }
    }

    fn update(&mut self, passed: Passed, _: &Context, _: &mut Requests) -> Option<Goto> {
        self.age += passed.raw;
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        court::walls(scene);
        self.draw_score(scene);
        self.draw_records(context.records, scene);
        let label = |row: &Row| match row {
            Row::NextLevel(level) => format!("Next level: {}", level.name()),
            Row::Rematch => "Rematch".into(),
            Row::Title => "Title".into(),
        };
        self.menu.draw(scene, 0.0, self.rows.iter().map(label));
    }

    fn manner(&self) -> Manner {
        Manner { selection: self.menu.selected, still: self.age >= SETTLE, ..Manner::default() }
    }
}
