//! The result of a match.

use super::prelude::*;
use crate::choice::Choice;
use crate::pong::Side;
use crate::view::court::Scoreboard;

const ROWS: [&str; 2] = ["Rematch", "Title"];
/// A last lunge for the ball must not move the selection off the rematch.
const SETTLE: Duration = Duration::from_millis(600);

pub struct Outcome {
    verdict: Verdict,
    menu: Menu,
    age: Duration,
}

impl Outcome {
    pub fn new(verdict: Verdict) -> Self {
        Self { verdict, menu: Menu::new(160.0, 120.0, ROWS.len()), age: Duration::ZERO }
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
        _: &mut Requests,
    ) -> Option<Goto> {
        match nav? {
            Nav::Back => Some(Goto::Title),
            Nav::Vertical(_) | Nav::Hover(_) if self.age < SETTLE => None,
            nav => {
                self.menu.navigate(nav)?;
                let rematch = Fixture { level: context.settings.level, ..self.verdict.fixture };
                Some([Goto::Start(rematch), Goto::Title][self.menu.selected])
            }
        }
    }

    fn update(&mut self, passed: Passed, _: &Context, _: &mut Requests) -> Option<Goto> {
        self.age += passed.raw;
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let Verdict { fixture, winner, score, longest_rally: rally, set_a_record } = self.verdict;
        let headline = match (fixture.mode, winner) {
            (Mode::Solo, Side::Left) => "YOU WIN",
            (Mode::Solo, Side::Right) => "THE COMPUTER WINS",
            (_, Side::Left) => "LEFT WINS",
            (_, Side::Right) => "RIGHT WINS",
        };
        court::walls(scene);
        heading(scene, 34.0, headline);
        for side in Side::BOTH {
            let color = if winner == side { ACCENT } else { QUIET };
            let pen = [Pen::right, Pen::left][side](color).scaled(6.0);
            scene.text(MIDDLE + 22.0 * side.direction(), 64.0, pen, Scoreboard(score[side]));
        }
        scene.text(MIDDLE, 67.0, Pen::centre(QUIET).scaled(4.0), '-');

        let records = context.records;
        if set_a_record {
            let line = format_args!("Longest rally: {rally}. A new record!");
            scene.text(MIDDLE, 122.0, Pen::centre(ACCENT), line);
        } else {
            let line = format_args!("Longest rally: {rally} (best {})", records.longest_rally);
            scene.text(MIDDLE, 122.0, Pen::centre(INK), line);
        }
        if fixture.mode == Mode::Solo {
            let level = fixture.level;
            let [won, lost] = records.against(level);
            let line = format_args!("Against {}: won {won} · lost {lost}", level.name());
            scene.text(MIDDLE, 135.0, Pen::centre(QUIET), line);
        }
        self.menu.draw(scene, 0.0, ROWS);
    }

    fn manner(&self) -> Manner {
        Manner { still: self.age >= SETTLE, ..Manner::default() }
    }
}
