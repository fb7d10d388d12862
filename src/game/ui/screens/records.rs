//! The wins, losses and longest rally at each level.

use super::prelude::*;
use crate::game::files::store::Records;
use crate::game::math::Rect;
use crate::game::pong::Level;
use crate::game::render::Color;
use std::fmt::Display;
use strum::VariantArray;

const TABLE: Rect = Rect::new(40.0, 58.0, 240.0, 94.0);
/// The right-hand edges of the columns of figures.
const COLUMNS: [f32; 3] = [160.0, 200.0, 270.0];
const LINE_SPACING: f32 = 17.0;

pub struct RecordsScreen {
    menu: Menu,
}

impl RecordsScreen {
    pub fn new() -> Self {
        Self { menu: Menu::new(202.0, 60.0, 1) }
    }
}

impl Screen for RecordsScreen {
    fn name(&self) -> ScreenName {
        ScreenName::Records
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        let nav = event.nav?;
        (nav == Nav::Back || self.menu.navigate(nav, context).is_some()).then_some(Goto::Back)
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        let records = context.records;
        court::walls(scene);
        heading(scene, 30.0, "RECORDS");
        scene.panel(TABLE);
        draw_line(scene, 0, DIM, "", ["won", "lost", "longest rally"]);
        for (line, &level) in (1..).zip(Level::VARIANTS) {
            let [won, lost] = records.against(level);
            let color = if won > 0 { ACCENT } else { BRIGHT };
            draw_line(scene, line, color, level, [won, lost, records.best_rally(Some(level))]);
        }
        let versus = records.best_rally(None).to_string();
        draw_line(scene, 4, BRIGHT, "two players", ["", "", &versus]);

        let longest = format_args!("Longest rally of all: {}", records.longest_rally);
        scene.text(MIDDLE, 162.0, Pen::centre(BRIGHT), longest);
        scene.text(MIDDLE, 175.0, Pen::centre(ACCENT), next_goal(records));
        self.menu.draw(scene, 0.0, ["Back"]);
    }

    fn flags(&self) -> ScreenFlags {
        self.menu.flags()
    }
}

fn draw_line(
    scene: &mut Scene,
    line: u8,
    color: Color,
    name: impl Display,
    cells: [impl Display; 3],
) {
    let y = TABLE.y + 9.0 + LINE_SPACING * f32::from(line);
    scene.text(TABLE.x + 10.0, y, Pen::left(color), name);
    for (x, cell) in COLUMNS.into_iter().zip(cells) {
        scene.text(x, y, Pen::right(color), cell);
    }
}

fn next_goal(records: &Records) -> String {
    let is_unbeaten = |level: &&Level| records.against(**level)[0] == 0;
    match Level::VARIANTS.iter().find(is_unbeaten) {
        Some(level) => format!("Still to beat: {level}"),
        None => "You have beaten every level".into(),
    }
}
