//! The outer loop, which stands in for `glutMainLoop`. It owns the window, the store and the sound,
//! and carries out what the screens ask.
//!
//! `live` runs it in real time, and `recording` on a fake clock.

pub mod live;
pub mod recording;

use crate::clock::Passed;
use crate::display::{Refresh, Size};
use crate::gfx::Renderer;
use crate::output::{Destination, Log, Times, save_screenshot};
use crate::platform::Window;
use crate::scene::{Letterbox, Scene};
use crate::store::Store;
use crate::ui::{Request, Requests, Shown, Ui};
use anyhow::Result;
use std::time::Duration;

/// What one run starts from.
pub struct Session {
    pub ui: Ui,
    pub store: Store,
    pub log: Option<Destination>,
    pub screenshot: Option<Destination>,
}

/// The part of a frame that is the same on either clock.
struct App {
    ui: Ui,
    store: Store,
    requests: Requests,
    scene: Scene,
    renderer: Renderer,
    log: Option<Log>,
    times: Times,
    screenshot: Option<Destination>,
}

impl App {
    /// It must be dropped before the window.
    fn new(session: Session, window: &Window) -> Result<Self> {
        Ok(Self {
            ui: session.ui,
            store: session.store,
            requests: Requests::with_capacity(64),
            scene: Scene::new(),
            renderer: Renderer::new(|name| window.find_gl_function(name))?,
            log: session.log.map(Log::start).transpose()?,
            times: Times::default(),
            screenshot: session.screenshot,
        })
    }

    /// Screen, game, view, quads, pixels.
    fn frame(&mut self, passed: Passed, refresh: Refresh, window: Size) -> Result<()> {
        self.store.catch_up();
        self.ui.update(passed, &self.store, &mut self.requests);
        self.keep_the_store();
        self.ui.draw(&self.store, refresh, &mut self.scene);
        self.renderer.draw(&self.scene, &self.letterbox(window))
    }

    /// Carries out the requests that are for the store, and leaves the others.
    fn keep_the_store(&mut self) {
        self.requests.retain(|request| {
            match *request {
                Request::SaveSettings(settings) => self.store.change_settings(|it| *it = settings),
                Request::SetFrameCap(cap) => self.store.settings.frame_cap = cap,
                Request::AddRecords(records) => self.store.add_records(records),
                _ => return true,
            }
            false
        });
    }

    /// `waited` is how long the limiter held the frame back.
    fn log_frame(&mut self, passed: Passed, waited: Duration) {
        let (Some(log), Some(shown)) = (&mut self.log, self.ui.shown()) else { return };
        self.times.waited = waited;
        self.times.now += passed.raw;
        self.times.clock += match shown {
            Shown::Match(snapshot) => snapshot.timing.kind.sees(passed),
            Shown::Lab(_) => passed.seen,
        };
        log.frame(self.times, self.ui.screen_name(), shown);
    }

    fn letterbox(&self, window: Size) -> Letterbox {
        Letterbox::new(self.scene.bounds.size(), window, self.store.settings.whole_scaling)
    }

    fn finish(&mut self, window: Size) -> Result<()> {
        if let Some(destination) = &self.screenshot {
            // A swap leaves the back buffer undefined, so the last frame is drawn again.
            self.renderer.draw(&self.scene, &self.letterbox(window))?;
            save_screenshot(destination, window, &self.renderer.read_picture(window))?;
        }
        self.renderer.warn_of_errors();
        self.log.take().map_or(Ok(()), Log::finish)
    }
}
