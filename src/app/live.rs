//! The game in a window, in real time: wait, poll, run the game loop, present.

use super::{App, Session};
use crate::clock::Passed;
use crate::display::{FrameCap, Size};
use crate::pacing::{Pace, Pacer};
use crate::platform::{Audio, Events, News, Sleeper, Window};
use crate::ui::Request;
use anyhow::Result;
use std::time::{Duration, Instant};

/// The longest sleep without a look around. Also how long a new window size must last to be saved.
const NAP: Duration = Duration::from_millis(250);

/// What the command line asks of a live run.
pub struct Options {
    pub exact_size: Option<Size>,
    pub raw_clock: bool,
    pub seconds: Option<Duration>,
}

struct Live {
    pacer: Pacer,
    sleeper: Sleeper,
    display_rate: u32,
    quit: bool,
    /// The window's size as last remembered, and when the window last changed, if it has since.
    known_size: Size,
    changed_at: Option<Instant>,
    // Dropped in this order: everything before the window that it belongs to.
    app: App,
    audio: Option<Audio>,
    events: Events,
    window: Window,
}

pub fn run(session: Session, options: &Options) -> Result<()> {
    let settings = session.store.settings;
    let window = Window::open(options.exact_size, settings.window, settings.fullscreen)?;
    let events = Events::new(&window)?;
    let mut live = Live {
        pacer: Pacer::new(options.raw_clock),
        sleeper: Sleeper::default(),
        display_rate: window.refresh_rate(),
        quit: false,
        known_size: window.opened_at,
        changed_at: None,
        app: App::new(session, &window)?,
        audio: None,
        events,
        window,
    };
    live.main_loop(options.seconds.unwrap_or(Duration::MAX))?;
    live.remember_size();
    live.app.finish(live.window.pixels())
}

impl Live {
    fn main_loop(&mut self, limit: Duration) -> Result<()> {
        // The first frame goes out before the slow devices are woken.
        self.poll();
        self.show_frame(Passed::default(), Pace::Unlimited)?;
        self.app.log_frame(Passed::default(), Duration::ZERO);
        let start = Instant::now();
        self.events.start_pads(&self.window);

        let mut has_slept = false;
        while !self.quit && start.elapsed() < limit {
            self.look_around();
            let pace = self.window.apply_cap(self.frame_cap(), self.display_rate);
            let now = start.elapsed();
            let due = self.pacer.plan(now, pace);
            self.sleeper.wait_until(start + due);

            // Input is read after the wait, so that it is as fresh as it can be.
            let stirred = self.poll();
            let passed = self.pacer.begin(start.elapsed());
            // Time spent asleep never reaches the game.
            self.show_frame(if has_slept { Passed::default() } else { passed }, pace)?;
            self.app.log_frame(passed, due - now);

            // One more frame follows any event, since a resized surface can be a frame late.
            has_slept = !stirred && (self.app.ui.manner().still || self.window.is_hidden());
            if has_slept {
                self.sleep(start, limit);
            }
        }
        Ok(())
    }

    fn sleep(&mut self, start: Instant, limit: Duration) {
        while !self.quit && start.elapsed() < limit {
            self.events.wait(NAP.min(limit.saturating_sub(start.elapsed())));
            if self.poll() {
                return;
            }
            self.look_around();
        }
    }

    /// Returns whether anything happened that could change the picture.
    fn poll(&mut self) -> bool {
        let (letterbox, bounds) = (self.app.letterbox(self.window.pixels()), self.app.scene.bounds);
        let locate = |share| letterbox.locate(share, bounds);
        let mut news = News::default();
        while let Some(event) = self.events.next(&self.window, locate, &mut news) {
            self.app.ui.handle(event, &self.app.store, &mut self.app.requests);
            self.app.keep_the_store();
        }
        self.carry_out_requests();
        self.quit |= news.quit;
        if news.window_changed {
            self.display_rate = self.window.refresh_rate();
            self.changed_at = Some(Instant::now());
        }
        self.window.set_fullscreen(self.app.store.settings.fullscreen);
        news.window_changed || news.input
    }

    fn show_frame(&mut self, passed: Passed, pace: Pace) -> Result<()> {
        self.app.frame(passed, self.pacer.refresh(), self.window.pixels())?;
        self.carry_out_requests();
        self.window.capture_pointer(self.app.ui.manner().captures_pointer);
        self.window.present();
        if matches!(pace, Pace::Vsync(_)) {
            self.app.renderer.wait_for_the_card();
        }
        Ok(())
    }

    fn carry_out_requests(&mut self) {
        let settings = &self.app.store.settings;
        for request in self.app.requests.drain(..) {
            match (request, &mut self.audio) {
                (Request::Sound(sound), Some(audio)) if !settings.mute => {
                    audio.play(sound, settings.volume)
                }
                (Request::Rumble { pad }, _) => self.events.rumble(pad),
                (Request::Quit, _) => self.quit = true,
                _ => {}
            }
        }
    }

    /// The chores that no event asks for.
    fn look_around(&mut self) {
        if !self.app.store.settings.mute && self.audio.is_none() {
            self.audio = Some(Audio::open(&self.window));
        }
        if self.changed_at.is_some_and(|time| time.elapsed() > NAP) {
            self.remember_size();
        }
    }

    fn frame_cap(&self) -> FrameCap {
        match self.app.ui.manner().frame_cap {
            // The window need only keep up with such a screen, in step with the display if it can.
            // The reported rate may be rounded down.
            Some(FrameCap::Fps(fps)) if fps <= self.display_rate + 1 => FrameCap::Vsync,
            Some(cap) => cap,
            None => self.app.store.settings.frame_cap,
        }
    }

    fn remember_size(&mut self) {
        let size = self.window.size().within_limits();
        let has_changed = self.changed_at.take().is_some() && size != self.known_size;
        if has_changed && self.window.is_floating() {
            self.known_size = size;
            self.app.store.change_settings(|settings| settings.window = Some(size));
        }
    }
}
