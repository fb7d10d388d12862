//! The outer loop, which stands in for `glutMainLoop`. It owns the window, the store and the sound,
//! and carries out what the screens ask.
//!
//! `live` runs it in real time, and `recording` on a fake clock.

pub mod live;
mod presenter;
pub mod recording;

use crate::gfx::Renderer;
use crate::math::Size;
use crate::output::{Destination, Log, save_png};
use crate::platform::Window;
use crate::scene::{Letterbox, Scene};
use crate::store::Store;
use crate::timing::{DisplayInfo, FrameDelta};
use crate::ui::Ui;
use anyhow::Result;
use std::time::Duration;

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
    fn new(session: Session, window: &Window) -> Result<Self> {
        Ok(Self {
            ui: session.ui,
            store: session.store,

            scene: Scene::new(),
            renderer: Renderer::new(|name| window.find_gl_function(name))?,
            log: session.log.map(Log::start).transpose()?,

            screenshot: session.screenshot,
        })
    }

    /// Updates the screens, and draws them into the window's back buffer.
    fn frame(&mut self, delta: FrameDelta, display: DisplayInfo, window: Size) -> Result<()> {
        self.store.poll_saver();
        self.ui.update(delta, display, &mut self.store);
        self.ui.draw(&self.store, &mut self.scene);
        self.renderer.draw(&self.scene, &self.letterbox(window))
    }

    /// `waited` is how long the limiter held the frame back.
    fn log_frame(&mut self, delta: FrameDelta, waited: Duration) {
        if let (Some(log), Some(state)) = (&mut self.log, self.ui.frame_state()) {
            log.frame(self.ui.screen_name(), state, delta, waited);
        }
    }

    fn letterbox(&self, window: Size) -> Letterbox {
        Letterbox::new(self.scene.bounds.size(), window, self.store.settings.whole_scaling)
    }

    fn finish(&mut self, window: Size) -> Result<()> {
        if let Some(destination) = &self.screenshot {
            // A swap leaves the back buffer undefined, so the last frame is drawn again.
            self.renderer.draw(&self.scene, &self.letterbox(window))?;
            save_png(destination, window, None, |_| Ok(self.renderer.read_picture(window)))?;
        }
        self.renderer.warn_of_errors();
        self.log.take().map_or(Ok(()), Log::finish)
    }
}
