//! The outer loop, which stands in for `glutMainLoop`: wait, poll, run the game loop, present.

use crate::clock::Passed;
use crate::display::{FrameCap, Size};
use crate::gfx::Renderer;
use crate::math::{HEIGHT, WIDTH};
use crate::output::{Log, Output, Times};
use crate::pacing::{Pace, Pacer};
use crate::platform::{Audio, Events, News, Sleeper, Window};
use crate::scene::{Letterbox, Scene};
use crate::store::Store;
use crate::ui::{Request, Requests, Shown, Ui};
use anyhow::Result;
use std::time::{Duration, Instant};

/// The longest sleep without a look around. Also how long a new window size must last to be saved.
const NAP: Duration = Duration::from_millis(250);

/// What the command line asks of one run in a window.
pub struct Session {
    pub exact_size: Option<Size>,
    pub raw_clock: bool,
    pub seconds: Option<Duration>,
    pub log: Option<Output>,
    pub screenshot: Option<Output>,
}

struct App {
    ui: Ui,
    requests: Requests,
    store: Store,
    quit: bool,
    pacer: Pacer,
    times: Times,
    display_rate: u32,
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

pub fn run(ui: Ui, store: Store, session: Session) -> Result<()> {
    let settings = store.settings;
    let choose_size = |desktop: Size, comfortable: Size| {
        // A remembered size may be from a larger display, or too small to find again.
        let side = |saved: u32, least: f32, most: u32| saved.min(most).max(least as u32);
        let remembered = settings.window.map(|it| {
            Size::new(side(it.width, WIDTH, desktop.width), side(it.height, HEIGHT, desktop.height))
        });
        session.exact_size.or(remembered).unwrap_or(comfortable)
    };
    let window = Window::open(choose_size, settings.fullscreen)?;
    let mut app = App {
        ui,
        requests: Requests::with_capacity(64),
        store,
        quit: false,
        pacer: Pacer::new(session.raw_clock),
        times: Times::default(),
        display_rate: window.refresh_rate(),
        scene: Scene::new(),
        log: session.log.map(Log::start).transpose()?,
        renderer: Renderer::new(|name| window.find_gl_function(name))?,
        audio: None,
        events: Events::new(&window)?,
        known_size: window.opened_at,
        changed_at: None,
        window,
    };
    app.main_loop(session.seconds.unwrap_or(Duration::MAX))?;
    app.finish(session.screenshot)
}

impl App {
    fn main_loop(&mut self, limit: Duration) -> Result<()> {
        // The first frame goes out before the slow devices are woken.
        self.poll();
        self.frame(Passed::default(), false, Pace::Unlimited)?;
        let start = Instant::now();
        self.events.start_pads(&self.window);
        self.open_audio();

        let mut sleeper = Sleeper::default();
        let mut has_slept = false;
        let mut asleep = false;
        while !self.quit && start.elapsed() < limit {
            if self.changed_at.is_some_and(|time| time.elapsed() > NAP) {
                self.remember_size();
            }
            if asleep {
                self.events.wait(NAP.min(limit.saturating_sub(start.elapsed())));
                asleep = !self.poll();
                has_slept = true;
                continue;
            }
            // Input is read after the wait, so that it is as fresh as it can be.
            let pace = self.window.apply_cap(self.frame_cap(), self.display_rate);
            let now = start.elapsed();
            let due = self.pacer.plan(now, pace);
            sleeper.wait_until(start + due);
            self.times.waited = due - now;
            let stirred = self.poll();
            let passed = self.pacer.begin(start.elapsed());
            self.frame(passed, has_slept, pace)?;
            has_slept = false;
            self.open_audio();
            // One more frame follows any event, since a resized surface can be a frame late.
            asleep = !stirred && (self.ui.manner().still || self.window.is_hidden());
        }
        Ok(())
    }

    /// Returns whether anything happened that could change the picture.
    fn poll(&mut self) -> bool {
        let (letterbox, bounds) = (self.letterbox(), self.scene.bounds);
        let locate = |share| letterbox.locate(share, bounds);
        let mut news = News::default();
        while let Some(event) = self.events.next(&self.window, locate, &mut news) {
            self.ui.handle(event, &self.store, &mut self.requests);
            self.carry_out_requests();
        }
        self.quit |= news.quit;
        if news.window_changed {
            self.display_rate = self.window.refresh_rate();
            self.changed_at = Some(Instant::now());
        }
        self.window.set_fullscreen(self.store.settings.fullscreen);
        news.window_changed || news.input
    }

    fn frame(&mut self, passed: Passed, has_slept: bool, pace: Pace) -> Result<()> {
        // Time spent asleep never reaches the game.
        let awake = if has_slept { Passed::default() } else { passed };
        self.ui.update(awake, &self.store, &mut self.requests);
        self.carry_out_requests();
        self.ui.draw(&self.store, self.pacer.refresh(), &mut self.scene);
        self.window.capture_pointer(self.ui.manner().captures_pointer);
        self.renderer.draw(&self.scene, &self.letterbox())?;
        self.window.present();
        if matches!(pace, Pace::Vsync(_)) {
            self.renderer.wait_for_the_card();
        }
        if let (Some(log), Some(shown)) = (&mut self.log, self.ui.shown()) {
            self.times.now += passed.raw;
            self.times.clock += match shown {
                Shown::Match(snapshot) => snapshot.timing.kind.sees(passed),
                Shown::Lab(_) => passed.seen,
            };
            log.frame(self.times, self.ui.screen_name(), shown);
        }
        Ok(())
    }

    fn carry_out_requests(&mut self) {
        for request in self.requests.drain(..) {
            match request {
                Request::SaveSettings(settings) => self.store.change_settings(|it| *it = settings),
                Request::SetFrameCap(cap) => self.store.settings.frame_cap = cap,
                Request::AddRecords(records) => self.store.add_records(records),
                Request::Beep(event) => {
                    if let Some(audio) = self.audio.as_mut().filter(|_| !self.store.settings.mute) {
                        audio.play(event, self.store.settings.volume);
                    }
                }
                Request::Rumble { pad } => self.events.rumble(pad),
                Request::Quit => self.quit = true,
            }
        }
    }

    fn open_audio(&mut self) {
        if !self.store.settings.mute && self.audio.is_none() {
            self.audio = Some(Audio::open(&self.window));
        }
    }

    fn frame_cap(&self) -> FrameCap {
        match self.ui.manner().frame_cap {
            // The window need only keep up with such a screen, in step with the display if it can.
            // The reported rate may be rounded down.
            Some(FrameCap::Fps(fps)) if fps <= self.display_rate + 1 => FrameCap::Vsync,
            Some(cap) => cap,
            None => self.store.settings.frame_cap,
        }
    }

    fn letterbox(&self) -> Letterbox {
        Letterbox::new(
            self.scene.bounds.size(),
            self.window.pixels(),
            self.store.settings.whole_scaling,
        )
    }

    fn remember_size(&mut self) {
        let size = self.window.size().within_limits();
        if self.changed_at.take().is_some() && self.window.is_floating() && size != self.known_size
        {
            self.known_size = size;
            self.store.change_settings(|settings| settings.window = Some(size));
        }
    }

    fn finish(mut self, screenshot: Option<Output>) -> Result<()> {
        self.remember_size();
        if let Some(output) = screenshot {
            // A swap leaves the back buffer undefined, so the last frame is drawn again.
            let letterbox = self.letterbox();
            self.renderer.draw(&self.scene, &letterbox)?;
            output.save_png(letterbox.window, &self.renderer.read_window(letterbox.window))?;
        }
        self.renderer.check()?;
        self.log.take().map_or(Ok(()), |log| log.outcome)
    }
}
