//! Everything between the events and the scene: the screens, and the keys that work on all of them.

mod labels;
mod menu;
mod nav;
mod overlay;
mod screen;
mod screens;
mod shared;
#[cfg(test)]
mod tests;
mod toast;

pub use screen::Goto;
pub use shared::{Cue, Mode, Shared};

use crate::choice::{Choice, cycle};
use crate::display::FrameCap;
use crate::driver::Shown;
use crate::input::{Event, Key, Switch};
use crate::loops::Loop;
use crate::scene::Scene;
use menu::on_off;
use nav::Navigator;
use overlay::Overlay;
use screen::Screen;
use std::time::Duration;
use toast::Toast;

pub struct Ui {
    pub shared: Shared,
    pub wants_to_quit: bool,
    screen: Box<dyn Screen>,
    /// The screens that `Goto::Back` returns to.
    beneath: Vec<Box<dyn Screen>>,
    navigator: Navigator,
    overlay: Overlay,
    toast: Toast,
    problems_shown: usize,
    /// Whether the latest click led to this screen, so that its double is not meant for it.
    clicked_here: bool,
}

impl Ui {
    pub fn new(shared: Shared, first: Goto) -> Self {
        let mut ui = Self {
            shared,
            wants_to_quit: false,
            screen: Box::new(screens::Title::new()),
            beneath: Vec::new(),
            navigator: Navigator::default(),
            overlay: Overlay::new(),
            toast: Toast::default(),
            problems_shown: 0,
            clicked_here: false,
        };
        ui.go(Some(first));
        ui
    }

    pub fn handle(&mut self, event: Event) {
        let playing = self.screen.is_playing() && self.shared.mode.has_people();
        match event {
            Event::KeyLabel(key, character) => self.shared.labels.set(key, character),
            Event::Press(Switch::Key(key)) => self.hotkey(key),
            Event::Click { again: true, .. } if self.clicked_here => return,
            _ => {}
        }
        let nav = self.navigator.translate(event, &self.shared.store.settings.keys);
        let next = self.screen.handle(event, nav, &mut self.shared);
        self.shared.controls.handle(event, playing && next.is_none());
        if matches!(event, Event::Click { .. }) {
            self.clicked_here = next.is_some();
        }
        self.go(next);
    }

    /// Lets `real` time pass, and fills the scene.
    pub fn frame(&mut self, mut real: Duration, scene: &mut Scene) -> Shown {
        if let Some(next) = self.screen.before_frame(real, &mut self.shared) {
            self.go(Some(next));
            real = Duration::ZERO;
        }
        scene.clear(self.shared.store.settings.smooth);
        let shown = self.screen.frame(real, &mut self.shared, scene);

        if !real.is_zero() {
            self.overlay.record(real, shown.ticks);
        }
        if self.overlay.visible && self.beneath.is_empty() && !self.screen.owns_keyboard() {
            let rest = scene.quads.len();
            self.overlay.draw(scene, &shown, self.frame_cap());
            // Behind the rest, so that it never hides the ball.
            scene.quads.rotate_left(rest);
        }
        let problems = self.shared.store.problems();
        if std::mem::replace(&mut self.problems_shown, problems.len()) < problems.len() {
            self.toast.show(10, problems.join("\n"));
        }
        self.toast.frame(real, scene);
        shown
    }

    pub fn screen_name(&self) -> &'static str {
        self.screen.name()
    }

    pub fn is_still(&self) -> bool {
        self.screen.is_still() && !self.toast.is_showing()
    }

    pub fn frame_cap(&self) -> FrameCap {
        self.screen.frame_cap(&self.shared)
    }

    /// Whether the pointer should be hidden and kept inside the window.
    pub fn captures_pointer(&self) -> bool {
        self.screen.is_playing() && self.shared.controls.mouse_drives()
    }

    fn hotkey(&mut self, key: Key) {
        let Self { shared: Shared { store, timing, muted, .. }, toast, .. } = self;
        match key {
            Key::F11 => store.change_settings(|settings| settings.fullscreen ^= true),
            _ if self.screen.owns_keyboard() => {}
            Key::F3 => self.overlay.visible ^= true,
            Key::F5 => {
                timing.kind = cycle(Loop::ALL, timing.kind, 1);
                toast.show(2, format_args!("Loop: {}", timing.kind.name()));
            }
            Key::F6 => {
                timing.interpolate ^= true;
                toast.show(2, format_args!("Interpolation: {}", on_off(timing.interpolate)));
            }
            Key::F7 => {
                store.settings.frame_cap = cycle(&FrameCap::USUAL, store.settings.frame_cap, 1);
                toast.show(2, format_args!("Frame cap: {}", store.settings.frame_cap));
            }
            Key::M => {
                *muted ^= true;
                toast.show(2, format_args!("Sound: {}", on_off(!*muted)));
            }
            _ => {}
        }
    }

    fn go(&mut self, next: Option<Goto>) {
        let Some(next) = next else { return };
        let screen: Box<dyn Screen> = match next {
            Goto::Title => {
                self.shared.start(Mode::Backdrop);
                Box::new(screens::Title::new())
            }
            Goto::Start(mode) => {
                self.shared.start(mode);
                Box::new(screens::Play)
            }
            Goto::Pause => Box::new(screens::Pause::new()),
            Goto::Countdown => Box::new(screens::Countdown::new()),
            Goto::Play => Box::new(screens::Play),
            Goto::Result => Box::new(screens::Outcome::new()),
            Goto::Lab(cap) => Box::new(screens::LabScreen::new(cap, self.shared.seed)),
            Goto::Options => Box::new(screens::Options::new()),
            Goto::Keys => Box::new(screens::Keys::new()),
            Goto::Back => self.beneath.pop().expect("only a screen opened over another goes back"),
            Goto::Quit => return self.wants_to_quit = true,
        };
        let previous = std::mem::replace(&mut self.screen, screen);
        if matches!(next, Goto::Options | Goto::Keys) {
            self.beneath.push(previous);
        }
    }
}
