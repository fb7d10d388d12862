//! The title: a menu and the controls, over a match that plays itself.

use super::prelude::*;
use crate::choice::{Choice, cycle};
use crate::game::Game;
use crate::lab::Lab;
use crate::loops::Timing;
use crate::math::COURT;
use crate::pong::{Level, Match, Rules};
use crate::ui::menu::hints;
use crate::view::court::Look;

#[derive(Clone, Copy)]
enum Row {
    Match(Mode),
    Link(Goto),
}

const ROWS: [(&str, Row); 5] = [
    ("One player", Row::Match(Mode::Solo)),
    ("Two players", Row::Match(Mode::Versus)),
    ("Loop lab", Row::Link(Goto::Lab(Lab::FIRST_CAP))),
    ("Options", Row::Link(Goto::Options)),
    ("Quit", Row::Link(Goto::Quit)),
];

pub struct Title {
    menu: Menu,
    backdrop: Game,
}

impl Title {
    pub fn new(timing: Timing, seed: u64) -> Self {
        let endless = Rules { computers: [Some(Level::Hard); 2], score_to_win: u32::MAX };
        let backdrop = Game::new(Match::new(endless, seed), timing);
        Self { menu: Menu::new(83.0, 130.0, ROWS.len(), 1), backdrop }
    }
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn handle(
        &mut self,
        _: Event,
        nav: Option<Nav>,
        context: &Context,
        requests: &mut Requests,
    ) -> Option<Goto> {
        if nav? == Nav::Back {
            self.menu.selected = ROWS.len() - 1;
        }
        let settings = *context.settings;
        match (self.menu.navigate(nav?)?, ROWS[self.menu.selected].1) {
            (Pick::Choose, Row::Match(mode)) => {
                Some(Goto::Start(Fixture { mode, level: settings.level }))
            }
            (Pick::Choose, Row::Link(place)) => Some(place),
            (Pick::Adjust(by), _) => {
                let level = cycle(Level::ALL, settings.level, by);
                requests.push(Request::SaveSettings(Settings { level, ..settings }));
                None
            }
        }
    }

    fn update(&mut self, passed: Passed, context: &Context, _: &mut Requests) -> Option<Goto> {
        self.backdrop.set_timing(context.timing);
        self.backdrop.run(passed);
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let look = Look { effects: context.settings.effects, net_and_score: false };
        court::draw(scene, look, std::iter::once((self.backdrop.snapshot(), COURT)));
        scene.dim(0.45);
        let end = scene.text(MIDDLE - 6.0, 24.0, Pen::right(INK).scaled(4.0), "TICK");
        scene.text(end + 4.0, 24.0, Pen::left(ACCENT).scaled(4.0), "PONG");
        scene.text(
            MIDDLE,
            60.0,
            Pen::centre(QUIET),
            "fifty ticks a second, and every frame between",
        );

        let (level, records) = (context.settings.level, context.records);
        self.menu.draw(scene, 0.0, ROWS.map(|(label, _)| label));
        self.menu.draw_value(scene, 0, level.name());
        let ([won, lost], rally) = (records.against(level), records.longest_rally);
        if won > 0 || lost > 0 || rally > 0 {
            self.menu
                .draw_note(scene, format_args!("won {won} · lost {lost} · best rally {rally}"));
        }
        draw_controls(context, self.menu.selected == 0, scene);
    }

    fn rest(&mut self, context: &Context) {
        self.backdrop.set_timing(context.timing);
        self.backdrop.rest();
    }

    fn shown(&self) -> Option<Shown<'_>> {
        Some(Shown::Match(self.backdrop.snapshot()))
    }

    fn manner(&self) -> Manner {
        Manner::default()
    }
}

fn draw_controls(context: &Context, solo: bool, scene: &mut Scene) {
    let [w, s, up, down] = context.settings.keys.0.map(|key| context.labels.of(key));
    let (left, right) = (format_args!("{w} / {s}"), format_args!("{up} / {down}"));
    if solo {
        hints(scene, 190.0, &[(format_args!("{left}  or  {right}"), "move your paddle")]);
    } else {
        hints(scene, 190.0, &[(left, "left paddle"), (right, "right paddle")]);
    }
    scene.text(MIDDLE, 202.0, Pen::centre(QUIET), "or a mouse, or a gamepad");
    let keys = [Action::Confirm, Action::Back, Action::Mute, Action::Overlay, Action::Fullscreen];
    hints(scene, 218.0, &keys.map(Action::hint));
}
