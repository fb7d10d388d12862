//! The options. Each change is in force, and saved, at once.

use super::prelude::*;
use crate::game::clock::FrameCap;
use crate::game::files::store::SCORES_TO_WIN;
use crate::game::math::cycle;
use crate::game::pong::Level;
use crate::game::ui::menu::on_off;
use strum::VariantArray;

struct Row {
    label: &'static str,
    help: &'static str,
    value: fn(&Settings) -> String,
    adjust: fn(&mut Settings, isize),
}

/// A `Row` for a `bool` setting.
macro_rules! switch {
    ($field:ident, $label:expr, $help:expr) => {{
        let value = |it: &Settings| on_off(it.$field).into();
        Row { label: $label, help: $help, value, adjust: |it, _| it.$field ^= true }
    }};
}

const SETTINGS: [Row; 9] = [
    Row {
        label: "Level",
        help: "How well the computer plays, from the next match",
        value: |it| it.level.to_string(),
        adjust: |it, by| it.level = cycle(Level::VARIANTS, it.level, by),
    },
    Row {
        label: "Score to win",
        help: "From the next match",
        value: |it| it.score_to_win.to_string(),
        adjust: |it, by| it.score_to_win = cycle(&SCORES_TO_WIN, it.score_to_win, by),
    },
    Row {
        label: "Volume",
        help: "M mutes the sound, in a match too",
        value: |it| format!("{}%", it.volume),
        adjust: |it, by| it.volume = it.volume.saturating_add_signed(10 * by as i32).min(100),
    },
    switch!(fullscreen, "Fullscreen", "Also F11 or Alt+Enter, at any time"),
    switch!(smooth, "Smooth", "On: the finest motion. Off: a canvas of 320x240 pixels"),
    switch!(whole_scaling, "Whole-number scaling", "Exactly square pixels, with wider bars"),
    Row {
        label: "Frame cap",
        help: "Vsync follows the display. The game's speed never changes",
        value: |it| it.frame_cap.to_string(),
        adjust: |it, by| it.frame_cap = cycle(&FrameCap::USUAL, it.frame_cap, by),
    },
    switch!(
        low_latency,
        "Low latency",
        "Reads input as late as is safe. Turn it off if frames stutter"
    ),
    switch!(effects, "Effects", "The trail, flashes, confetti, rumble and the title's rally"),
];
const VOLUME: usize = 2;
const LINKS: [(&str, Goto); 2] = [("Keys...", Goto::Keys), ("Back", Goto::Back)];

pub struct Options {
    menu: Menu,
}

impl Options {
    pub fn new() -> Self {
        Self {
            menu: Menu::new(42.0, 210.0, SETTINGS.len() + LINKS.len())
                .with_values(|row| row < SETTINGS.len()),
        }
    }
}

impl Screen for Options {
    fn name(&self) -> ScreenName {
        ScreenName::Options
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        if event.nav? == Nav::Back {
            return Some(Goto::Back);
        }
        let nav = match event.nav? {
            Nav::Slide(by) if self.menu.selected == VOLUME => Nav::Horizontal(by),
            nav => nav,
        };
        let by = match self.menu.navigate(nav, context)? {
            Pick::Choose => 1,
            Pick::Adjust(by) => by,
        };
        let Some(row) = SETTINGS.get(self.menu.selected) else {
            return Some(LINKS[self.menu.selected - SETTINGS.len()].1.clone());
        };
        let mut settings = *context.settings;
        (row.adjust)(&mut settings, by);
        context.requests.push(Request::SaveSettings(settings));
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        court::walls(scene);
        heading(scene, 15.0, "OPTIONS");
        let labels = SETTINGS.iter().map(|row| row.label).chain(LINKS.map(|(label, _)| label));
        self.menu.draw(scene, 0.0, labels);
        for (index, row) in SETTINGS.iter().enumerate() {
            self.menu.draw_value(scene, index, (row.value)(context.settings));
        }
        self.menu.draw_note(scene, SETTINGS.get(self.menu.selected).map_or("", |row| row.help));
    }

    fn flags(&self) -> ScreenFlags {
        self.menu.flags()
    }
}
