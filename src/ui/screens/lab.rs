//! The lab's row of buttons. The lab itself is in `crate::lab`.

use super::prelude::*;
use crate::choice::wrap;
use crate::display::FrameCap;
use crate::lab::{self, Lab, Sample};
use crate::math::Rect;
use crate::scene::palette::{HIGHLIGHT, PANEL};
use crate::ui::menu::on_off;

const BUTTONS: [Key; 8] = [Key::F, Key::S, Key::J, Key::T, Key::SPACE, Key::N, Key::R, Key::ESCAPE];

pub struct LabScreen {
    lab: Lab,
    sample: Sample,
    selected: usize,
}

impl LabScreen {
    pub fn new(cap: FrameCap, seed: u64) -> Self {
        Self { lab: Lab::new(cap, seed), sample: Sample::default(), selected: 0 }
    }

    fn press(&mut self, button: Key) -> Option<Goto> {
        let schedule = &mut self.lab.schedule;
        match button {
            Key::F => self.lab.change_cap(1),
            Key::S => schedule.stall(),
            Key::J => schedule.jitter ^= true,
            Key::T => schedule.change_speed(),
            Key::SPACE => schedule.clock.paused ^= true,
            Key::N => self.lab.step(),
            Key::R => self.lab.reset(),
            _ => return Some(Goto::Title),
        }
        None
    }

    fn caption(&self, button: Key) -> String {
        let schedule = &self.lab.schedule;
        match button {
            Key::F => "frame cap".into(),
            Key::S => "stall 1 s".into(),
            Key::J => format!("jitter {}", on_off(schedule.jitter)),
            Key::T if schedule.clock.slowdown == 1 => "slow off".into(),
            Key::T => format!("slow 1/{}", schedule.clock.slowdown),
            Key::SPACE => if schedule.clock.paused { "run" } else { "pause" }.into(),
            Key::N => "one frame".into(),
            Key::R => "reset".into(),
            _ => "leave".into(),
        }
    }
}

fn button_area(index: usize) -> Rect {
    Rect::new(6.0 + 59.0 * index as f32, lab::FOOT, 55.0, 25.0)
}

impl Screen for LabScreen {
    fn name(&self) -> &'static str {
        "lab"
    }

    fn handle(
        &mut self,
        event: Event,
        nav: Option<Nav>,
        _: &Context,
        _: &mut Requests,
    ) -> Option<Goto> {
        match event {
            Event::KeyDown(key) if BUTTONS.contains(&key.place) => return self.press(key.place),
            Event::KeyDown(key) if Action::of(key) == Some(Action::NextCap) => {
                return self.press(Key::F);
            }
            _ if toggles_pause(event) && nav != Some(Nav::Back) => return self.press(Key::SPACE),
            _ => {}
        }
        match nav? {
            Nav::Vertical(by) => self.lab.change_cap(-by),
            Nav::Horizontal(by) => self.selected = wrap(self.selected, by, BUTTONS.len()),
            Nav::Confirm => return self.press(BUTTONS[self.selected]),
            Nav::Back => return Some(Goto::Title),
            Nav::Hover(at) | Nav::Click(at) => {
                self.selected = (0..BUTTONS.len()).find(|&it| button_area(it).contains(at))?;
                if nav == Some(Nav::Click(at)) {
                    return self.press(BUTTONS[self.selected]);
                }
            }
        }
        None
    }

    fn update(&mut self, passed: Passed, _: &Context, _: &mut Requests) -> Option<Goto> {
        self.sample = self.lab.run(passed.seen);
        None
    }

    fn draw(&self, context: &Context, scene: &mut Scene) {
        self.lab.draw(scene);
        for (index, key) in BUTTONS.into_iter().enumerate() {
            let (area, selected) = (button_area(index), index == self.selected);
            scene.fill(area, if selected { HIGHLIGHT } else { PANEL });
            scene.text(area.centre().x, area.y + 4.0, Pen::centre(ACCENT), context.labels.of(key));
            let pen = Pen::centre(if selected { INK } else { QUIET });
            scene.text(area.centre().x, area.y + 14.0, pen, self.caption(key));
        }
    }

    fn shown(&self) -> Option<Shown<'_>> {
        Some(Shown::Lab(self.sample))
    }

    fn manner(&self) -> Manner {
        let schedule = &self.lab.schedule;
        Manner {
            still: schedule.clock.paused,
            owns_keyboard: true,
            frame_cap: Some(schedule.cap),
            ..Manner::default()
        }
    }
}
