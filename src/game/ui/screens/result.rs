//! The result of a match.

use super::prelude::*;
use crate::game::files::store::Records;
use crate::game::pong::{Level, Side};
use crate::game::view::captions::LONG_RALLY;
use crate::game::view::confetti;
use crate::game::view::court::Scoreboard;

/// The menu appears after this long, so that a press that was meant for the match cannot work it.
const MENU_DELAY: Duration = Duration::from_millis(800);

#[derive(Clone, Copy)]
enum Row {
    NextLevel(Level),
    Rematch,
    Replay(WhichRally),
    Title,
}

pub struct ResultScreen {
    result: MatchResult,
    rows: Vec<Row>,
    menu: Menu,
    age: Duration,
    has_confetti: bool,
}

impl ResultScreen {
    pub fn new(result: MatchResult, settings: &Settings) -> Self {
        let beaten = result.setup.opponent().filter(|_| result.winner == Side::Left);
        let mut rows: Vec<Row> = Vec::from_iter(beaten.and_then(Level::next).map(Row::NextLevel));
        rows.push(Row::Rematch);
        rows.extend((result.longest_rally > 0).then_some(Row::Replay(WhichRally::Longest)));
        rows.extend([Row::Replay(WhichRally::Last), Row::Title]);
        let menu = Menu::new(160.0, 130.0, rows.len()).compact();
        let has_confetti = settings.effects && result.is_a_persons_win();
        Self { result, rows, menu, age: Duration::ZERO, has_confetti }
    }

    fn is_celebrating(&self) -> bool {
        self.has_confetti && self.age < confetti::LENGTH
    }

    fn choose(&self, context: &mut Context) -> Goto {
        let settings = *context.settings;
        let setup = self.result.setup;
        match self.rows[self.menu.selected] {
            Row::NextLevel(level) => {
                context.requests.push(Request::SaveSettings(Settings { level, ..settings }));
                Goto::Again(setup)
            }
            Row::Rematch => Goto::Again(setup),
            Row::Replay(which) => Goto::Replay(which),
            Row::Title => Goto::Title,
        }
    }

    fn draw_score(&self, scene: &mut Scene) {
        let MatchResult { setup, winner, score, .. } = self.result;
        let headline = match (setup.mode, winner) {
            (Mode::Solo, Side::Left) => "YOU WIN!",
            (Mode::Solo, Side::Right) => "THE COMPUTER WINS",
            (_, Side::Left) => "LEFT WINS!",
            (_, Side::Right) => "RIGHT WINS!",
        };
        let is_a_win = self.result.is_a_persons_win();
        if is_a_win {
            scene.text(MIDDLE, 15.0, Pen::centre(ACCENT).scaled(4.0), headline);
        } else {
            heading(scene, 25.0, headline);
        }
        let winners_color = if is_a_win { ACCENT } else { BRIGHT };
        for side in Side::BOTH {
            let color = if winner == side { winners_color } else { DIM };
            let pen = [Pen::right, Pen::left][side](color).scaled(5.0);
            scene.text(MIDDLE + 20.0 * side.direction(), 52.0, pen, Scoreboard(score[side]));
        }
        scene.text(MIDDLE, 55.0, Pen::centre(DIM).scaled(4.0), '-');
    }

    fn draw_figures(&self, scene: &mut Scene) {
        let MatchResult { longest_rally, returns, length, .. } = self.result;
        let seconds = length.as_secs();
        let figures = [
            (longest_rally.to_string(), "longest rally"),
            (returns.to_string(), "returns in all"),
            (format!("{}:{:02}", seconds / 60, seconds % 60), "time played"),
        ];
        for (x, (figure, name)) in [MIDDLE - 80.0, MIDDLE, MIDDLE + 80.0].into_iter().zip(figures) {
            scene.text(x, 97.0, Pen::centre(BRIGHT).scaled(2.0), figure);
            scene.text(x, 114.0, Pen::centre(DIM), name);
        }
    }

    fn draw_records(&self, records: &Records, scene: &mut Scene) {
        let MatchResult { setup, longest_rally: rally, counts_for_records, set_a_record, .. } =
            self.result;
        let best = records.best_rally(setup.opponent());
        let kind = setup.opponent().map_or("for two players".into(), |it| format!("against {it}"));
        let (color, remark) = match (counts_for_records, set_a_record) {
            (false, _) => (BRIGHT, "This match sets no record".into()),
            (true, true) if rally >= LONG_RALLY => {
                (ACCENT, format!("A rally of {rally}. A new record {kind}!"))
            }
            _ if best > rally => (BRIGHT, format!("The record {kind} is a rally of {best}")),
            _ => (BRIGHT, String::new()),
        };
        scene.text(MIDDLE, 130.0, Pen::centre(color), remark);

        let is_a_win = counts_for_records && self.result.is_a_persons_win();
        let (color, standing) = match setup.opponent().map(|level| (level, records.against(level)))
        {
            Some((level, [1, _])) if is_a_win => {
                (ACCENT, format!("Your first win against {level}!"))
            }
            Some((level, [won, lost])) => (DIM, format!("Against {level}: won {won}, lost {lost}")),
            None => (DIM, format!("Matches: left {}, right {}", setup.tally[0], setup.tally[1])),
        };
        scene.text(MIDDLE, 141.0, Pen::centre(color), standing);
    }
}

impl Screen for ResultScreen {
    fn name(&self) -> ScreenName {
        ScreenName::Result
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if event.action == Some(Action::Replay) {
            return Some(Goto::Replay(WhichRally::Last));
        }
        match event.nav.filter(|_| self.age >= MENU_DELAY)? {
            Nav::Back => Some(Goto::Title),
            nav => {
                self.menu.navigate(nav, context)?;
                Some(self.choose(context))
            }
        }
    }

    fn update(&mut self, delta: FrameDelta, _: &mut Context) -> Option<Goto> {
        self.age += delta.smoothed;
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        court::walls(scene);
        if self.is_celebrating() {
            confetti::draw(scene, self.age);
        }
        self.draw_score(scene);
        self.draw_figures(scene);
        self.draw_records(context.records, scene);
        let label = |row: &Row| match row {
            Row::NextLevel(level) => format!("Next level: {level}"),
            Row::Rematch => "Rematch".into(),
            Row::Replay(WhichRally::Longest) => "Watch the longest rally".into(),
            Row::Replay(WhichRally::Last) => "Replay the last point".into(),
            Row::Title => "Title".into(),
        };
        if self.age >= MENU_DELAY {
            self.menu.draw(scene, 0.0, self.rows.iter().map(label));
        }
    }

    fn flags(&self) -> ScreenFlags {
        let is_static = self.age >= MENU_DELAY && !self.is_celebrating();
        ScreenFlags { is_static, ..self.menu.flags() }
    }
}
