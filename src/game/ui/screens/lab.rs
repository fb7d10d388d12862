//! The lab's buttons and keys. The lab itself is in `crate::game::lab`.

use super::prelude::*;
use crate::game::lab::{self, Lab, Setup};
use crate::game::math::{Rect, vec2, wrap};
use crate::game::timing::TickSettings;
use crate::game::ui::buttons::{Button, Grid, button};
use crate::game::ui::menu::{hints, on_off};

const FIRST_BUTTON: Rect = Rect::new(6.0, lab::BUTTONS_TOP, 65.0, 21.0);
const HINTS_Y: f32 = FIRST_BUTTON.bottom() + 6.0;

/// The buttons that shape the frames. A capture's frames are fixed, so it has another button.
const FRAME_BUTTONS: [Button<Lab>; 3] = [
    button(Key::F, |_| "frame source".into(), |lab: &mut Lab| lab.change_cap(1))
        .or(Action::NextCap),
    button(Key::S, |_| "stall 1 s".into(), |lab| lab.schedule.stall()),
    button(
        Key::J,
        |lab| format!("jitter {}", on_off(lab.schedule.jitter)),
        |lab| lab.schedule.jitter ^= true,
    ),
];
const CAPTURE_BUTTONS: [Button<Lab>; 1] =
    [button(Key::F, |_| "next hitch".into(), Lab::seek_next_hitch)];
const COMMON_BUTTONS: [Button<Lab>; 4] = [
    button(Key::K, |lab| format!("ticks/s {}", lab.tick_settings.tick_rate), Lab::change_tick_rate),
    button(
        Key::C,
        |lab| format!("max ticks {}", lab.tick_settings.max_ticks),
        Lab::change_max_ticks,
    ),
    button(Key::T, slow_motion, |lab| lab.schedule.clock.change_speed()),
    button(Key::ESCAPE, |_| "leave".into(), |_| {}),
];
/// These are only named, in one line beneath the buttons.
const OTHER_KEYS: [Button<Lab>; 6] = [
    button(Key::TAB, |_| "next lane".into(), Lab::select_next_lane),
    button(Key::L, |_| "its loop".into(), Lab::change_loop).or(Action::NextLoop),
    button(Key::B, |_| "its drawing".into(), Lab::change_between).or(Action::NextBetween),
    button(Key::SPACE, run_or_pause, |lab| lab.schedule.clock.paused ^= true).or(Action::Pause),
    button(Key::N, |_| "one frame".into(), Lab::step),
    button(Key::R, |_| "reset".into(), Lab::reset),
];

fn slow_motion(lab: &Lab) -> String {
    match lab.schedule.clock.slowdown {
        1 => "slow off".into(),
        slowdown => format!("slow 1/{slowdown}"),
    }
}

fn run_or_pause(lab: &Lab) -> String {
    if lab.schedule.clock.paused { "run".into() } else { "pause".into() }
}

pub struct LabScreen {
    lab: Lab,
    frame: Option<FrameState>,
    selected: usize,
}

impl LabScreen {
    pub fn new(setup: Setup, tick_settings: TickSettings, seed: u64) -> Self {
        Self { lab: Lab::new(setup, tick_settings, seed), frame: None, selected: 0 }
    }

    fn has_capture(&self) -> bool {
        self.lab.schedule.capture.is_some()
    }

    fn buttons(&self) -> impl Iterator<Item = &'static Button<Lab>> + use<> {
        let first: &[_] = if self.has_capture() { &CAPTURE_BUTTONS } else { &FRAME_BUTTONS };
        first.iter().chain(&COMMON_BUTTONS)
    }

    /// One row, in the middle of the picture.
    fn grid(&self) -> Grid {
        let buttons = self.buttons().count();
        let grid = Grid { first_cell: FIRST_BUTTON, columns: buttons, buttons };
        let row = grid.cell(0).joined(grid.cell(buttons - 1));
        let to_the_middle = (lab::BOUNDS.centre().x - row.centre().x).floor();
        Grid { first_cell: FIRST_BUTTON.moved(vec2(to_the_middle, 0.0)), ..grid }
    }

    fn press(&mut self, button: &Button<Lab>) -> Option<Goto> {
        (button.press)(&mut self.lab);
        (button.key == Key::ESCAPE).then_some(Goto::Title)
    }
}

impl Screen for LabScreen {
    fn name(&self) -> ScreenName {
        ScreenName::Lab
    }

    fn handle(&mut self, event: UiEvent, context: &mut Context) -> Option<Goto> {
        let keys = &context.settings.keys;
        let mut commands = self.buttons().chain(&OTHER_KEYS);
        if let Some(button) = commands.find(|it| it.has_shortcut(event.raw, keys)) {
            return self.press(button);
        }
        if let Some(fraction) = event.nav?.fraction_of(lab::plot::AREA) {
            self.lab.seek(fraction);
        }
        if let Nav::Click(at) = event.nav? {
            self.lab.select_lane_at(at);
        }
        match event.nav? {
            Nav::Vertical(by) if self.has_capture() => self.lab.seek_by(by),
            Nav::Wheel(by, _) if self.has_capture() => self.lab.seek_by(-by),
            // Auto-repeat is ignored, since holding S to stall would otherwise also step the cap.
            Nav::Vertical(_) if matches!(event.raw, Event::KeyRepeat(_)) => {}
            Nav::Vertical(by) => self.lab.change_cap(-by),
            Nav::Wheel(by, _) => self.lab.change_cap(by),
            Nav::Horizontal(by) | Nav::Slide(by) => {
                let next = wrap(self.selected, by, self.grid().buttons);
                context.select(&mut self.selected, next);
            }
            Nav::Back => return Some(Goto::Title),
            nav if self.grid().navigate(nav, &mut self.selected, context) => {
                return self.press(self.buttons().nth(self.selected)?);
            }
            _ => {}
        }
        None
    }

    fn update(&mut self, delta: FrameDelta, context: &mut Context) -> Option<Goto> {
        self.frame = Some(self.lab.run(delta.smoothed, context.globals.display));
        None
    }

    fn draw(&self, _: &Context, scene: &mut Scene) {
        self.lab.draw(scene);
        self.grid().draw(scene, self.buttons(), &self.lab, self.selected);
        let keys =
            OTHER_KEYS.map(|it| (it.key.name().unwrap_or_default(), (it.caption)(&self.lab)));
        hints(scene, vec2(lab::BOUNDS.centre().x, HINTS_Y), &keys);
    }

    fn frame_state(&self) -> Option<FrameState> {
        self.frame
    }

    fn flags(&self) -> ScreenFlags {
        let schedule = &self.lab.schedule;
        ScreenFlags {
            is_static: schedule.clock.paused && !schedule.is_catching_up(),
            blocks_screen_saver: !schedule.clock.paused,
            owns_keyboard: true,
            is_full: true,
            frame_cap: Some(schedule.cap),
            ..ScreenFlags::default()
        }
    }
}
