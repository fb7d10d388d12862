//! The screens on a fake clock, with events made by hand.

mod menus;
mod monkey;
mod pausing;

use super::*;
use crate::clock::from_millis;
use crate::input::Button;
use crate::loops::Timing;
use crate::math::vec2;
use crate::store::Store;

struct Player {
    ui: Ui,
    scene: Scene,
}

impl Player {
    /// With nowhere to save.
    fn at(first: Goto) -> Self {
        Self::with_store(Store::open(None), first)
    }

    fn with_store(store: Store, first: Goto) -> Self {
        let timing = Timing { kind: Loop::Port, interpolate: true };
        Self { ui: Ui::new(Shared::new(store, timing, 1, false), first), scene: Scene::new() }
    }

    fn frame(&mut self, millis: f64) -> Shown {
        self.ui.frame(from_millis(millis), &mut self.scene)
    }

    fn tap(&mut self, keys: &[Key]) {
        for &key in keys {
            self.ui.handle(Event::Press(Switch::Key(key)));
            self.ui.handle(Event::Release(Switch::Key(key)));
        }
    }

    /// Runs 10 ms frames, for ten minutes at most.
    fn until(&mut self, done: impl Fn(&Ui, &Shown) -> bool) -> Shown {
        let found =
            (0..60_000).find_map(|_| Some(self.frame(10.0)).filter(|it| done(&self.ui, it)));
        found.expect("it never happened")
    }

    fn until_screen(&mut self, name: &str) -> Shown {
        self.until(|ui, _| ui.screen_name() == name)
    }
}
