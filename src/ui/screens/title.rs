//! The title: a menu and the controls, over a match that plays itself.

use super::prelude::*;
use crate::choice::{Choice, cycle};
use crate::lab::Lab;
use crate::pong::Level;
use crate::ui::menu::hints;
use std::fmt::Display;

const ROWS: [(&str, Goto); 5] = [
    ("One player", Goto::Start(Mode::Solo)),
    ("Two players", Goto::Start(Mode::Versus)),
    ("Loop lab", Goto::Lab(Lab::FIRST_CAP)),
    ("Options", Goto::Options),
    ("Quit", Goto::Quit),
];

pub struct Title {
    menu: Menu,
}

impl Title {
    pub fn new() -> Self {
        Self { menu: Menu::new(83.0, 130.0, ROWS.len(), 1) }
    }
}

impl Screen for Title {
    fn name(&self) -> &'static str {
        "title"
    }

    fn handle(&mut self, _: Event, nav: Option<Nav>, shared: &mut Shared) -> Option<Goto> {
        if nav? == Nav::Back {
            self.menu.selected = ROWS.len() - 1;
        }
        match self.menu.navigate(nav?)? {
            Pick::Choose => Some(ROWS[self.menu.selected].1),
            Pick::Adjust(by) => {
                shared.store.change_settings(|it| it.level = cycle(Level::ALL, it.level, by));
                None
            }
        }
    }

    fn frame(&mut self, real: Duration, shared: &mut Shared, scene: &mut Scene) -> Shown {
        let shown = shared.run_match(real, scene);
        scene.dim(0.45);
        let end = scene.text(MIDDLE - 6.0, 24.0, Pen::right(INK).scaled(4.0), "TICK");
        scene.text(end + 4.0, 24.0, Pen::left(ACCENT).scaled(4.0), "PONG");
        scene.text(
            MIDDLE,
            60.0,
            Pen::centre(QUIET),
            "fifty ticks a second, and every frame between",
        );

        let (level, records) = (shared.store.settings.level, shared.store.records());
        self.menu.draw(scene, 0.0, ROWS.map(|(label, _)| label));
        self.menu.draw_value(scene, 0, level.name());
        let ([won, lost], rally) = (records.against(level), records.longest_rally);
        if won > 0 || lost > 0 || rally > 0 {
            self.menu
                .draw_note(scene, format_args!("won {won} · lost {lost} · best rally {rally}"));
        }
        draw_controls(shared, self.menu.selected == 0, scene);
        shown
    }
}

fn draw_controls(shared: &Shared, solo: bool, scene: &mut Scene) {
    let [w, s, up, down] = shared.store.settings.keys.0.map(|key| shared.labels.of(key));
    let (left, right) = (format_args!("{w} / {s}"), format_args!("{up} / {down}"));
    if solo {
        hints(scene, 190.0, &[(&format_args!("{left}  or  {right}"), "move your paddle")]);
    } else {
        hints(scene, 190.0, &[(&left, "left paddle"), (&right, "right paddle")]);
    }
    scene.text(MIDDLE, 202.0, Pen::centre(QUIET), "or a mouse, or a gamepad");
    let mute = shared.labels.of(Key::M);
    let keys: [(&dyn Display, &str); 5] = [
        (&"Enter", "start"),
        (&"Esc", "pause"),
        (&mute, "mute"),
        (&"F3", "timing"),
        (&"F11", "fullscreen"),
    ];
    hints(scene, 218.0, &keys);
}
