//! `--record`: the same frames on a fake clock, as fast as the machine allows, into an animation.

use super::{App, Session};
use crate::output::{Animation, Destination, Progress, save_png};
use crate::platform::{Events, Window};
use crate::timing::{DisplayInfo, FrameDelta};
use anyhow::{Result, ensure};
use std::time::Duration;

pub fn run(session: Session, animation: Animation, destination: &Destination) -> Result<()> {
    let window = Window::open_hidden()?;
    let mut events = Events::new(&window)?;
    let mut app = App::new(session, &window)?;
    if let Some(log) = &mut app.log {
        log.replaces_on_success = true;
    }
    app.renderer.draw_off_screen(animation.size);

    // Frame times are whole microseconds, as in a live run, so that the log holds them exactly.
    let time_of =
        |frame: u32| Duration::from_micros(u64::from(frame) * 1_000_000 / u64::from(animation.fps));
    let measured_period = Some(Duration::from_secs(1) / animation.fps);
    let display = DisplayInfo { measured_period, ..DisplayInfo::default() };
    let mut progress = Progress::new("recording", animation.frames);
    save_png(destination, animation.size, Some(animation), |frame| {
        ensure!(!events.asks_to_quit(), "the recording was interrupted, and is not saved");
        let delta = FrameDelta::exactly(time_of(frame) - time_of(frame.saturating_sub(1)));
        app.frame(delta, display, animation.size)?;
        app.log_frame(delta, Duration::ZERO);
        // A recording plays no sound and rumbles no pad.
        app.ui.requests.clear();
        progress.show(frame + 1);
        Ok(app.renderer.read_picture(animation.size))
    })?;
    app.finish(animation.size)
}
