//! The result of a match.

use super::prelude::*;
use crate::choice::Choice;
use crate::pong::Side;
use crate::scene::court::{self, Scoreboard};

const ROWS: [&str; 2] = ["Rematch", "Title"];
/// A last lunge for the ball must not move the selection off the rematch.
const SETTLE: Duration = Duration::from_millis(600);

pub struct Outcome {
    menu: Menu,
    age: Duration,
}

impl Outcome {
    pub fn new() -> Self {
        Self { menu: Menu::new(160.0, 120.0, ROWS.len(), 0), age: Duration::ZERO }
    }
}

impl Screen for Outcome {
    fn name(&self) -> &'static str {
        "result"
    }

    fn handle(&mut self, _: Event, nav: Option<Nav>, shared: &mut Shared) -> Option<Goto> {
        match nav? {
            Nav::Back => Some(Goto::Title),
            Nav::Vertical(_) | Nav::Hover(_) if self.age < SETTLE => None,
            nav => {
                self.menu.navigate(nav)?;
                Some([Goto::Start(shared.mode), Goto::Title][self.menu.selected])
            }
        }
    }

    fn frame(&mut self, real: Duration, shared: &mut Shared, scene: &mut Scene) -> Shown {
        self.age += real;
        let game = &shared.driver.game;
        let (left_won, level) =
            (game.winner() == Some(Side::Left), game.rules.computers[Side::Right]);
        court::walls(scene);
        let verdicts = match level {
            Some(_) => ["THE COMPUTER WINS", "YOU WIN"],
            None => ["RIGHT WINS", "LEFT WINS"],
        };
        heading(scene, 34.0, verdicts[usize::from(left_won)]);
        for side in Side::BOTH {
            let color = if game.winner() == Some(side) { ACCENT } else { QUIET };
            let pen = [Pen::right, Pen::left][side](color).scaled(6.0);
            scene.text(MIDDLE + 22.0 * side.direction(), 64.0, pen, Scoreboard(game.score[side]));
        }
        scene.text(MIDDLE, 67.0, Pen::centre(QUIET).scaled(4.0), '-');

        let (rally, records) = (game.longest_rally, shared.store.records());
        if shared.set_a_record {
            let line = format_args!("Longest rally: {rally}. A new record!");
            scene.text(MIDDLE, 122.0, Pen::centre(ACCENT), line);
        } else {
            let line = format_args!("Longest rally: {rally} (best {})", records.longest_rally);
            scene.text(MIDDLE, 122.0, Pen::centre(INK), line);
        }
        if let Some(level) = level {
            let [won, lost] = records.against(level);
            let line = format_args!("Against {}: won {won} · lost {lost}", level.name());
            scene.text(MIDDLE, 135.0, Pen::centre(QUIET), line);
        }
        self.menu.draw(scene, 0.0, ROWS);
        shared.driver.shown()
    }

    fn is_still(&self) -> bool {
        self.age >= SETTLE
    }
}
