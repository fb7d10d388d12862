//! The outer loop, which stands in for `glutMainLoop`. It owns the window, the store and the sound,
//! and carries out what the screens ask.
//!
//! `live` runs it in real time, and `recording` on a fake clock.

mod exports;
pub mod live;
mod placement;
mod presenter;
pub mod recording;

use crate::game::clock::{DisplayInfo, FrameDelta};
use crate::game::files::store::Store;
use crate::game::files::{Destination, Export, Log, POLL_INTERVAL, Written};
use crate::game::math::Size;
use crate::game::platform::{Events, Window};
use crate::game::render::{Letterbox, Renderer, Scene};
use crate::game::ui::Ui;
use anyhow::{Result, ensure};
use std::time::Duration;

const INTERRUPTED: &str = "the run was interrupted before its output was complete";

/// What one run starts from.
pub struct Session {
    pub ui: Ui,
    pub store: Store,
    pub log: Option<Destination>,
    pub screenshot: Option<Destination>,
}

/// The work of a frame that a live run and a recording share.
struct App {
    ui: Ui,
    store: Store,
    scene: Scene,
    renderer: Renderer,
    log: Option<Log>,
    screenshot: Option<Destination>,
}

impl App {
    /// The result holds OpenGL objects, so it must be dropped before `window`.
    fn new(session: Session, window: &Window, is_live: bool) -> Result<Self> {
        Ok(Self {
            ui: session.ui,
            store: session.store,
            scene: Scene::new(),
            renderer: Renderer::new(|name| window.find_gl_function(name))?,
            log: session.log.map(|destination| Log::start(destination, is_live)),
            screenshot: session.screenshot,
        })
    }

    /// Updates the screens, and makes their scene.
    fn update(&mut self, delta: FrameDelta, display: DisplayInfo, window: Size) {
        (self.ui.globals.display, self.ui.globals.window) = (display, window);
        self.store.poll_saver();
        self.ui.update(delta, &mut self.store);
        self.ui.draw(&self.store, &mut self.scene);
    }

    /// The scene's pixels, as a window of this size shows them.
    fn picture(&mut self, window: Size) -> Result<Vec<u8>> {
        self.renderer.picture(&self.scene, &self.letterbox(window))
    }

    /// A picture for F12. It leaves out any notice, such as that an earlier screenshot was saved.
    fn picture_without_notice(&mut self, window: Size) -> Result<Vec<u8>> {
        self.ui.draw_without_notice(&self.store, &mut self.scene);
        let picture = self.picture(window);
        self.ui.draw(&self.store, &mut self.scene);
        picture
    }

    /// `waited` is how long the limiter held the frame back.
    fn log_frame(&mut self, delta: FrameDelta, waited: Duration) {
        if let (Some(log), Some(state)) = (&mut self.log, self.ui.frame_state()) {
            log.frame(self.ui.screen_name(), state, delta, waited);
        }
    }

    /// Whether `--screenshot` or `--log` still needs frames. A log ends early if its reader goes.
    fn has_more_to_write(&self) -> bool {
        self.screenshot.is_some() || self.log.as_ref().is_some_and(|log| !log.worker.has_ended())
    }

    fn log_has_failed(&self) -> bool {
        self.log.as_ref().is_some_and(|log| log.worker.has_failed())
    }

    fn letterbox(&self, window: Size) -> Letterbox {
        Letterbox::new(self.scene.bounds.size(), window, self.store.settings.whole_scaling)
    }

    /// Writes the last frame, if `--screenshot` asks for it.
    fn write_screenshot(&mut self, window: Size, events: &mut Events) -> Result<Option<Written>> {
        let Some(destination) = self.screenshot.take() else { return Ok(None) };
        let export = Export::to(destination, window, None);
        export.send(self.picture(window)?);
        finish_export(export, events).map(Some)
    }

    /// Completes the log and the screenshot. Only once every output is complete does any replace
    /// its old file, so a run that fails replaces none.
    fn finish(
        &mut self,
        recording: Option<Written>,
        window: Size,
        events: &mut Events,
    ) -> Result<()> {
        let screenshot = self.write_screenshot(window, events)?;
        self.renderer.warn_of_errors();
        let log = self.log.take().map(Log::finish).transpose()?;
        Written::publish_all([recording, screenshot, log].into_iter().flatten())
    }
}

/// Waits for an output that may be a full pipe. A signal ends the wait, and the run.
fn wait_until(events: &mut Events, mut is_done: impl FnMut() -> bool) -> Result<()> {
    while !is_done() {
        ensure!(!events.asks_to_quit(), INTERRUPTED);
        std::thread::sleep(POLL_INTERVAL);
    }
    Ok(())
}

fn finish_export(mut export: Export<Written>, events: &mut Events) -> Result<Written> {
    export.close();
    wait_until(events, || export.has_ended())?;
    export.finish(Duration::ZERO).expect("the worker has ended")
}
