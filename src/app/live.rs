//! The game in a window, in real time: wait, poll, run the game loop, present.

use super::{App, Session};
use crate::clock::Passed;
use crate::display::{FrameCap, Size};
use crate::pacing::{Pace, Pacer};
use crate::platform::{Audio, Events, News, Placement, Sleeper, Window};
use crate::store::Settings;
use crate::ui::Request;
use anyhow::Result;
use std::time::{Duration, Instant};

/// The longest sleep without a look around. Also how long a new window size must last to be saved.
const NAP: Duration = Duration::from_millis(250);

const STALL: Duration = Duration::from_millis(500);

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
    is_being_watched: bool,
    /// Whether it is worth looking for a sound device.
    sound_may_work: bool,
    /// The window's place as last remembered, and when it last changed, if it has since.
    placement: Placement,
    changed_at: Option<Instant>,
    // Dropped in this order: everything before the window that it belongs to.
    app: App,
    audio: Audio,
    events: Events,
    window: Window,
}

pub fn run(session: Session, options: &Options) -> Result<()> {
    let Settings { window: size, maximised, fullscreen, .. } = session.store.settings;
    let window = Window::open(options.exact_size, Placement { size, maximised, fullscreen })?;
    let events = Events::new(&window)?;
    let mut live = Live {
        pacer: Pacer::new(options.raw_clock),
        sleeper: Sleeper::default(),
        display_rate: window.refresh_rate(),
        quit: false,
        is_being_watched: false,
        sound_may_work: true,
        placement: window.placement(),
        changed_at: None,
        app: App::new(session, &window)?,
        audio: Audio::default(),
        events,
        window,
    };
    live.main_loop(options.seconds.unwrap_or(Duration::MAX))?;
    live.remember_placement();
    let outcome = live.app.finish(live.window.pixels());
    // The last save may have to wait for another program.
    live.window.hide();
    outcome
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
        let fell_asleep = Instant::now();
        while !self.quit && start.elapsed() < limit {
            let time_left = limit.saturating_sub(start.elapsed());
            self.events.wait(NAP.min(time_left), fell_asleep.elapsed());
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
            self.follow_the_window_manager(&news);
            self.app.ui.handle(event, &self.app.store, &mut self.app.requests);
            self.app.keep_the_store();
        }
        self.follow_the_window_manager(&news);
        self.carry_out_requests();
        self.quit |= news.quit;
        if news.window_changed {
            self.display_rate = self.window.refresh_rate();
            self.changed_at = Some(Instant::now());
        }
        self.sound_may_work |= news.sound_changed;
        self.window.set_fullscreen(self.app.store.settings.fullscreen);
        news.window_changed || news.input
    }

    fn follow_the_window_manager(&mut self, news: &News) {
        if news.window_changed
            && let Some(fullscreen) = self.window.notice_fullscreen()
        {
            self.app.store.settings.fullscreen = fullscreen;
        }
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
            match request {
                Request::Sound(sound) if !settings.mute => self.audio.play(sound, settings.volume),
                Request::Rumble { pad } => self.events.rumble(pad),
                Request::Stall => std::thread::sleep(STALL),
                Request::Quit => self.quit = true,
                _ => {}
            }
        }
    }

    /// The chores that no event asks for.
    fn look_around(&mut self) {
        let is_being_watched = self.app.ui.manner().is_being_watched && !self.window.is_hidden();
        if is_being_watched != self.is_being_watched {
            self.is_being_watched = is_being_watched;
            self.window.block_screen_saver(is_being_watched);
            // Not every sound system announces a new device, so each start of play looks for one.
            self.sound_may_work |= is_being_watched;
        }
        if self.sound_may_work && !self.app.store.settings.mute {
            self.sound_may_work = false;
            self.audio.connect(&self.window);
        }
        if self.changed_at.is_some_and(|time| time.elapsed() > NAP) {
            self.remember_placement();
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

    fn remember_placement(&mut self) {
        let (known, now) = (self.placement, self.window.placement());
        if self.changed_at.take().is_none() || now.fullscreen || self.window.is_hidden() {
            return;
        }
        self.placement = Placement { size: now.size.or(known.size), ..now };
        self.app.store.change_settings(|settings| {
            settings.maximised = now.maximised;
            // Only a change is the user's choice. The size that a flag or the game chose is not.
            if known.size.is_some() && self.placement.size != known.size {
                settings.window = self.placement.size;
            }
        });
    }
}
