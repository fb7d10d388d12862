//! The outer loop, which stands in for `glutMainLoop`: wait, poll, run the game loop, present.

use crate::display::Size;
use crate::gfx::Renderer;
use crate::math::{HEIGHT, WIDTH};
use crate::output::{Log, Output};
use crate::platform::{Audio, Events, Pacer, Window};
use crate::scene::{Letterbox, Scene};
use crate::ui::{Cue, Ui};
use anyhow::Result;
use std::time::{Duration, Instant};

/// The longest sleep without a look around. Also how long a new window size must last to be saved.
const NAP: Duration = Duration::from_millis(250);

/// What the command line asks of one run in a window.
pub struct Session {
    pub exact_size: Option<Size>,
    pub seconds: Option<Duration>,
    pub log: Option<Output>,
    pub screenshot: Option<Output>,
}

struct App {
    ui: Ui,
    scene: Scene,
    log: Option<Log>,
    // Dropped in this order: everything before the window that it belongs to.
    renderer: Renderer,
    audio: Option<Audio>,
    events: Events,
    window: Window,
    /// The window's size as last remembered, and when the window last changed, if it has since.
    known_size: Size,
    changed_at: Option<Instant>,
}

pub fn run(mut ui: Ui, session: Session) -> Result<()> {
    let settings = ui.shared.store.settings;
    let choose_size = |desktop: Size, comfortable: Size| {
        // A remembered size may be from a larger display, or too small to find again.
        let side = |saved: u32, least: f32, most: u32| saved.min(most).max(least as u32);
        let remembered = settings.window.map(|it| {
            Size::new(side(it.width, WIDTH, desktop.width), side(it.height, HEIGHT, desktop.height))
        });
        session.exact_size.or(remembered).unwrap_or(comfortable)
    };
    let window = Window::open(choose_size, settings.fullscreen)?;
    ui.shared.display_rate = window.refresh_rate();
    let mut app = App {
        ui,
        scene: Scene::new(),
        log: session.log.map(Log::start).transpose()?,
        renderer: Renderer::new(|name| window.find_gl_function(name))?,
        audio: None,
        events: Events::new(&window)?,
        known_size: window.opened_at,
        changed_at: None,
        window,
    };
    app.main_loop(session.seconds.unwrap_or(Duration::MAX));
    app.finish(session.screenshot)
}

impl App {
    fn main_loop(&mut self, limit: Duration) {
        // The first frame goes out before the slow devices are woken.
        self.poll();
        self.frame(Duration::ZERO, Duration::ZERO, Duration::ZERO);
        let start = Instant::now();
        self.events.start_pads(&self.window);
        self.serve_cues();

        let (mut pacer, mut last_frame) = (Pacer::new(start), Some(Duration::ZERO));
        let mut asleep = false;
        while !self.ui.wants_to_quit && start.elapsed() < limit {
            if self.changed_at.is_some_and(|time| time.elapsed() > NAP) {
                self.remember_size();
            }
            if asleep {
                self.events.wait(NAP.min(limit.saturating_sub(start.elapsed())));
                asleep = !self.poll();
                // Time spent asleep never reaches the game.
                last_frame = None;
                continue;
            }
            // Input is read after the wait, so that it is as fresh as it can be.
            let pace = self.window.apply_cap(self.ui.frame_cap(), self.ui.shared.display_rate);
            let waited = pacer.wait(pace);
            let stirred = self.poll();
            // Whole microseconds, as the log has them, so that a log replays exactly.
            let now = Duration::from_micros(start.elapsed().as_micros() as u64);
            self.frame(now, now - last_frame.replace(now).unwrap_or(now), waited);
            self.serve_cues();
            // One more frame follows any event, since a resized surface can be a frame late.
            asleep = !stirred && (self.ui.is_still() || self.window.is_hidden());
        }
    }

    /// Returns whether anything happened that could change the picture.
    fn poll(&mut self) -> bool {
        let (letterbox, size) = (self.letterbox(), self.scene.size);
        let locate = |share| letterbox.locate(share, size);
        let news = self.events.poll(&self.window, locate, |event| self.ui.handle(event));
        self.ui.wants_to_quit |= news.quit;
        if news.window_changed {
            self.ui.shared.display_rate = self.window.refresh_rate();
            self.changed_at = Some(Instant::now());
        }
        self.window.set_fullscreen(self.ui.shared.store.settings.fullscreen);
        news.window_changed || news.input
    }

    /// `now` is the time since the first frame, and `real` the time that the game is to see pass.
    fn frame(&mut self, now: Duration, real: Duration, waited: Duration) {
        let shown = self.ui.frame(real, &mut self.scene);
        self.window.capture_pointer(self.ui.captures_pointer());
        self.renderer.draw(&self.scene, &self.letterbox());
        self.window.present();
        if let Some(log) = &mut self.log {
            log.frame(now, self.ui.screen_name(), &shown, waited);
        }
    }

    fn serve_cues(&mut self) {
        let shared = &mut self.ui.shared;
        if !shared.muted && self.audio.is_none() {
            self.audio = Some(Audio::open(&self.window));
        }
        for cue in shared.cues.drain(..) {
            match (cue, &mut self.audio) {
                (Cue::Beep(event), Some(audio)) => audio.play(event, shared.store.settings.volume),
                (Cue::Beep(_), None) => {}
                (Cue::Rumble { pad }, _) => self.events.rumble(pad),
            }
        }
    }

    fn letterbox(&self) -> Letterbox {
        Letterbox::new(self.window.pixels(), self.ui.shared.store.settings.whole_scaling)
    }

    fn remember_size(&mut self) {
        let size = self.window.size().within_limits();
        if self.changed_at.take().is_some() && self.window.is_floating() && size != self.known_size
        {
            self.known_size = size;
            self.ui.shared.store.change_settings(|settings| settings.window = Some(size));
        }
    }

    fn finish(mut self, screenshot: Option<Output>) -> Result<()> {
        self.ui.shared.record_rally();
        self.remember_size();
        if let Some(output) = screenshot {
            // A swap leaves the back buffer undefined, so the last frame is drawn again.
            let letterbox = self.letterbox();
            self.renderer.draw(&self.scene, &letterbox);
            output.save_png(letterbox.window, &self.renderer.read_window(letterbox.window))?;
        }
        self.renderer.check()?;
        self.log.take().map_or(Ok(()), |log| log.outcome)
    }
}
