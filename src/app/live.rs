//! The game in a window, in real time: wait, poll, run the game loop, present.

use super::presenter::Presenter;
use super::{App, Session};
use crate::math::Size;
use crate::platform::{Audio, Events, Placement, PollResult, Window};
use crate::store::Settings;
use crate::timing::{FrameCap, FrameDelta, Loop, USUAL_REFRESH_RATE};
use crate::ui::Request;
use anyhow::Result;
use std::time::{Duration, Instant};

/// How often an idle game wakes for housekeeping, and how long a window size must last to be saved.
const IDLE_POLL: Duration = Duration::from_millis(250);

const STALL: Duration = Duration::from_millis(500);

/// What the command line asks of a live run.
pub struct Options {
    pub exact_size: Option<Size>,
    pub raw_clock: bool,
    pub seconds: Option<Duration>,
}

struct Live {
    presenter: Presenter,
    quit: bool,
    blocks_screen_saver: bool,
    /// Whether it is worth looking for a sound device.
    sound_may_work: bool,
    /// The window's placement as last saved, and the time of any change since.
    placement: Placement,
    changed_at: Option<Instant>,
    // Fields are dropped in order, and these three must go before the window.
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
        presenter: Presenter::new(options.raw_clock, &window),
        quit: false,
        blocks_screen_saver: false,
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
        // The first frame is shown before gamepads and sound start, since both are slow to open.
        self.poll();
        self.draw(FrameDelta::default())?;
        self.window.swap(Instant::now());
        self.app.log_frame(FrameDelta::default(), Duration::ZERO);
        self.presenter.restart_clock();
        self.events.start_pads(&self.window);

        let mut was_idle = false;
        while !self.quit && self.presenter.now() < limit {
            self.housekeeping();
            self.presenter.set_cap(self.frame_cap(), self.wants_late_start(), &mut self.window);
            let waited = self.presenter.wait(&mut self.window);

            // Input is read after the wait, so that it is as fresh as it can be.
            let had_events = self.poll();
            let delta = self.presenter.begin_frame(&mut self.window);
            // Time spent idle is not passed to the game, or it would look like a stall.
            self.draw(if was_idle { FrameDelta::default() } else { delta })?;
            self.presenter.present(&mut self.window, &self.app.renderer);
            self.app.log_frame(delta, waited);

            // One more frame follows any event, since a resized surface can be a frame late.
            was_idle = !had_events && (self.app.ui.flags().is_static || self.window.is_hidden());
            if was_idle {
                self.idle(limit);
            }
        }
        Ok(())
    }

    /// Sleeps until something happens.
    fn idle(&mut self, limit: Duration) {
        let idle_since = Instant::now();
        while !self.quit && self.presenter.now() < limit {
            let time_left = limit.saturating_sub(self.presenter.now());
            self.events.wait(IDLE_POLL.min(time_left), idle_since.elapsed());
            if self.poll() {
                return;
            }
            self.housekeeping();
        }
    }

    /// The article's loop is kept as printed. A static screen's frames come at irregular times,
    /// which would teach the pacer a wrong margin.
    fn wants_late_start(&self) -> bool {
        let is_article = self.app.ui.snapshot().is_some_and(|it| it.timing.kind == Loop::Article);
        self.app.store.settings.low_latency && !is_article && !self.app.ui.flags().is_static
    }

    /// Returns whether anything happened that could change the picture.
    fn poll(&mut self) -> bool {
        let (letterbox, bounds) = (self.app.letterbox(self.window.pixels()), self.app.scene.bounds);
        let locate = |share| letterbox.locate(share, bounds);
        let mut result = PollResult::default();
        while let Some(event) = self.events.next(&self.window, locate, &mut result) {
            self.sync_fullscreen(&result);
            self.app.ui.handle(event, &mut self.app.store);
        }
        self.sync_fullscreen(&result);
        self.apply_requests();
        self.quit |= result.quit;
        if result.window_changed {
            self.presenter.display.reported_rate = self.window.refresh_rate();
            self.changed_at = Some(Instant::now());
        }
        self.sound_may_work |= result.sound_changed;
        self.window.set_fullscreen(self.app.store.settings.fullscreen);
        result.window_changed || result.input
    }

    fn sync_fullscreen(&mut self, result: &PollResult) {
        if result.window_changed
            && let Some(fullscreen) = self.window.detect_fullscreen_change()
        {
            self.app.store.settings.fullscreen = fullscreen;
        }
    }

    fn draw(&mut self, delta: FrameDelta) -> Result<()> {
        self.app.frame(delta, self.presenter.display, self.window.pixels())?;
        self.apply_requests();
        self.window.capture_pointer(self.app.ui.flags().captures_pointer);
        Ok(())
    }

    fn apply_requests(&mut self) {
        let settings = &self.app.store.settings;
        for request in self.app.ui.requests.drain(..) {
            match request {
                Request::Sound(sound) if !settings.mute => self.audio.play(sound, settings.volume),
                Request::Rumble { pad } => self.events.rumble(pad),
                Request::Stall => std::thread::sleep(STALL),
                Request::Quit => self.quit = true,
                _ => {}
            }
        }
    }

    /// The work that no event prompts: the screen saver, the sound device and the window's size.
    fn housekeeping(&mut self) {
        let blocks_screen_saver =
            self.app.ui.flags().blocks_screen_saver && !self.window.is_hidden();
        if blocks_screen_saver != self.blocks_screen_saver {
            self.blocks_screen_saver = blocks_screen_saver;
            self.window.block_screen_saver(blocks_screen_saver);
            // Not every sound system announces a new device, so each start of play looks for one.
            self.sound_may_work |= blocks_screen_saver;
        }
        if self.sound_may_work && !self.app.store.settings.mute {
            self.sound_may_work = false;
            self.audio.connect(&self.window);
        }
        if self.changed_at.is_some_and(|time| time.elapsed() > IDLE_POLL) {
            self.remember_placement();
        }
    }

    fn frame_cap(&self) -> FrameCap {
        let display_rate = self.presenter.display.reported_rate.unwrap_or(USUAL_REFRESH_RATE);
        match self.app.ui.flags().frame_cap {
            // Vsync is fast enough for such a screen, and keeps it in step with the display. The `+
            // 1` allows for a reported rate that is rounded down.
            Some(FrameCap::Fps(fps)) if fps <= display_rate + 1 => FrameCap::Vsync,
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
            // Only a resize is the user's choice. A size that a flag or the game chose is not
            // saved.
            if known.size.is_some() && self.placement.size != known.size {
                settings.window = self.placement.size;
            }
        });
    }
}
