//! The game in a window, in real time: wait, poll, run the game loop, present.

use super::exports::Exports;
use super::placement::PlacementSaver;
use super::presenter::Presenter;
use super::{App, Session};
use crate::game::clock::{FrameCap, FrameDelta, USUAL_REFRESH_RATE};
use crate::game::files::store::Settings;
use crate::game::math::{Size, Vec2};
use crate::game::platform::{Audio, Events, Placement, PollResult, Window};
use crate::game::timing::Loop;
use crate::game::ui::Request;
use anyhow::Result;
use std::path::PathBuf;
use std::time::{Duration, Instant};

/// How often an idle game wakes for housekeeping.
const IDLE_POLL: Duration = Duration::from_millis(250);

/// How often a window whose frames are not being shown tries another.
const UNSEEN_RETRY_INTERVAL: Duration = Duration::from_millis(450);
/// How long the game freezes when the player asks for a stall.
const STALL: Duration = Duration::from_millis(500);

/// What the command line asks of a live run.
pub struct Options {
    pub exact_size: Option<Size>,
    /// A window whose size the player has not chosen opens at a multiple of this.
    pub shape: Vec2,
    pub raw_clock: bool,
    pub seconds: Option<Duration>,
    /// Where screenshots and clips go.
    pub pictures_folder: Option<PathBuf>,
}

struct Live {
    presenter: Presenter,
    exports: Exports,
    /// The presses of F12 since the last frame. There can be several if that frame was slow.
    screenshots_wanted: u32,
    quit: bool,
    blocks_screen_saver: bool,
    /// Whether it is worth looking for a sound device.
    sound_may_work: bool,
    placement: PlacementSaver,
    // Fields are dropped in order, and these three must go before the window.
    app: App,
    audio: Audio,
    events: Events,
    window: Window,
}

pub fn run(session: Session, options: &Options) -> Result<()> {
    let Settings { window: size, maximised, fullscreen, monitor, .. } = session.store.settings;
    let remembered = Placement { size, maximised, fullscreen, monitor };
    let window = Window::open(options.exact_size, remembered, options.shape)?;
    let events = Events::new(&window)?;
    let mut live = Live {
        presenter: Presenter::new(options.raw_clock, window.driver(), window.refresh_rate()),
        exports: Exports::new(options.pictures_folder.clone()),
        screenshots_wanted: 0,
        quit: false,
        blocks_screen_saver: false,
        sound_may_work: true,
        placement: PlacementSaver::default(),
        app: App::new(session, &window, true)?,
        audio: Audio::new(&window),
        events,
        window,
    };
    live.main_loop(options.seconds.unwrap_or(Duration::MAX))?;
    live.placement.save(&live.window, &mut live.app.store);
    let size = live.window.pixels();
    live.take_screenshots(size)?;
    // The window goes first, since finishing the outputs and the last save may take seconds.
    live.window.hide();
    live.exports.finish();
    let connection = live.window.check_connection();
    if connection.is_err() {
        // The log is still completed, but a run that failed replaces no old screenshot.
        live.app.screenshot = None;
    }
    let outputs = live.app.finish(None, size, &mut live.events);
    connection.and(outputs)
}

impl Live {
    fn main_loop(&mut self, limit: Duration) -> Result<()> {
        // The first frame is shown before the gamepads start, since they are slow to open.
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
            // A run with `--seconds` and `--log` ends when its outputs do, as in `--log - | head`.
            if limit != Duration::MAX && self.app.log.is_some() {
                self.quit |= !self.app.has_more_to_write() || self.app.log_has_failed();
            }

            // One more frame follows any event, since a resized surface can be a frame late.
            let can_sleep = self.app.ui.flags().is_static || self.window.is_hidden();
            was_idle = can_sleep && !had_events && !self.exports.is_busy();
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
            // A Wayland window learns that it is back in view only by presenting a frame.
            let should_try_a_frame =
                self.window.native.is_unseen() && idle_since.elapsed() > UNSEEN_RETRY_INTERVAL;
            if self.poll() || should_try_a_frame {
                return;
            }
            self.housekeeping();
        }
    }

    /// The article's loop gets no late start, so that it runs as printed. Nor does a static screen,
    /// whose irregular frames would teach the pacer a wrong margin.
    fn wants_late_start(&self) -> bool {
        let is_article = self.app.ui.snapshot().is_some_and(|it| it.timing.kind == Loop::Article);
        self.app.store.settings.low_latency && !is_article && !self.app.ui.flags().is_static
    }

    /// Returns whether anything happened that could change the picture.
    fn poll(&mut self) -> bool {
        let (letterbox, bounds) = (self.app.letterbox(self.window.pixels()), self.app.scene.bounds);
        let locate = |fraction| letterbox.locate(fraction, bounds);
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
            self.placement.note_change();
        }
        if result.sound_device_lost {
            self.audio.reconnect();
        }
        self.sound_may_work |= result.sound_device_added;
        self.window.set_fullscreen(self.app.store.settings.fullscreen);
        let had_pad = std::mem::replace(&mut self.app.ui.globals.has_pad, self.events.has_pad());
        result.window_changed || result.input || had_pad != self.events.has_pad()
    }

    fn sync_fullscreen(&mut self, result: &PollResult) {
        if result.window_changed
            && let Some(fullscreen) = self.window.detect_fullscreen_change()
        {
            self.app.store.settings.fullscreen = fullscreen;
        }
    }

    fn draw(&mut self, delta: FrameDelta) -> Result<()> {
        if let Some(notice) = self.exports.work(&mut self.app.renderer)? {
            self.app.ui.notify(notice);
        }
        self.app.ui.globals.clip_progress = self.exports.clip_progress();
        let size = self.window.pixels();
        self.app.update(delta, self.presenter.display, size);
        self.apply_requests();
        self.take_screenshots(size)?;
        self.app.renderer.draw(&self.app.scene, &self.app.letterbox(size))?;
        let flags = self.app.ui.flags();
        self.window.capture_pointer(flags.captures_pointer);
        self.window.hide_pointer(flags.hides_pointer);
        Ok(())
    }

    fn take_screenshots(&mut self, size: Size) -> Result<()> {
        for _ in 0..std::mem::take(&mut self.screenshots_wanted) {
            self.exports.save_screenshot(size, self.app.picture_without_notice(size)?);
        }
        Ok(())
    }

    fn apply_requests(&mut self) {
        let settings = &self.app.store.settings;
        let mut wants_clip = false;
        for request in self.app.ui.requests.drain(..) {
            match request {
                Request::Sound(sound) if !settings.mute => self.audio.play(sound, settings.volume),
                Request::Rumble { pad } => self.events.rumble(pad),
                Request::Stall => std::thread::sleep(STALL),
                Request::Quit => self.quit = true,
                Request::SaveScreenshot => self.screenshots_wanted += 1,
                Request::SaveClip => wants_clip = true,
                Request::CancelClip => self.exports.cancel_clip(),
                _ => {}
            }
        }
        if let Some(clip) = wants_clip.then(|| self.app.ui.clip(settings)).flatten() {
            self.exports.save_clip(clip);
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
            self.audio.connect();
        }
        self.placement.save_if_settled(&self.window, &mut self.app.store);
    }

    fn frame_cap(&self) -> FrameCap {
        let display_rate = self.presenter.display.reported_rate.unwrap_or(USUAL_REFRESH_RATE);
        match self.app.ui.flags().frame_cap {
            // The lab and the lesson time their own frames, so a cap at or below the display's rate
            // uses vsync. The extra 1 allows for a reported rate that is rounded down.
            Some(FrameCap::Fps(fps)) if fps <= display_rate + 1 => FrameCap::Vsync,
            Some(cap) => cap,
            None => self.app.ui.frame_cap(&self.app.store.settings),
        }
    }
}
