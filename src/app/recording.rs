//! `--record`: the same frames on a fake clock, as fast as the machine allows, into an animation.

use super::{App, Session};
use crate::clock::Passed;
use crate::display::Refresh;
use crate::output::{Destination, Film};
use crate::platform::{Events, Window};
use crate::report::Progress;
use anyhow::{Result, ensure};
use std::time::Duration;

pub fn run(session: Session, film: Film, destination: &Destination) -> Result<()> {
    let window = Window::open_unseen()?;
    let mut events = Events::new(&window)?;
    let mut app = App::new(session, &window)?;
    if let Some(log) = &mut app.log {
        log.waits_for_the_end = true;
    }
    app.renderer.draw_off_screen(film.size);

    // In whole microseconds, as a live run's are.
    let time_of =
        |frame: u32| Duration::from_micros(u64::from(frame) * 1_000_000 / u64::from(film.fps));
    let mut progress = Progress::new("recording", film.frames);
    film.save(destination, |frame| {
        ensure!(!events.asks_to_quit(), "the recording was interrupted, and is not saved");
        let passed = Passed::exactly(time_of(frame) - time_of(frame.saturating_sub(1)));
        app.frame(passed, Refresh::default(), film.size)?;
        app.log_frame(passed, Duration::ZERO);
        // It has no sound, and no pads to rumble.
        app.requests.clear();
        progress.show(frame + 1);
        Ok(app.renderer.read_picture(film.size))
    })?;
    app.finish(film.size)
}
