//! `--record`: the same frames on a fake clock, as fast as the machine allows, into an animation.

use super::{App, INTERRUPTED, Session, finish_export, wait_until};
use crate::game::clock::{DisplayInfo, FrameDelta};
use crate::game::files::{Animation, Destination, Export};
use crate::game::platform::{Events, Window};
use crate::game::terminal::Progress;
use anyhow::{Result, ensure};
use std::time::Duration;

pub fn run(session: Session, animation: Animation, destination: Destination) -> Result<()> {
    let window = Window::open_hidden()?;
    let mut events = Events::new(&window)?;
    let mut app = App::new(session, &window, false)?;
    let export = Export::to(destination, animation.size, Some(animation));

    let period = Duration::from_secs(1).div_f64(animation.format.fps());
    let display =
        DisplayInfo { driver: "none", measured_period: Some(period), ..DisplayInfo::default() };
    let time_of = |frame: u32| animation.format.time_of(frame);
    let mut progress = Progress::new("recording", animation.frames);
    for frame in 0..animation.frames {
        let has_failed = export.has_failed() || app.log_has_failed();
        // The animation ends early if its reader goes, and the other outputs go on without it.
        if has_failed || (export.has_ended() && !app.has_more_to_write()) {
            break;
        }
        ensure!(!events.asks_to_quit(), INTERRUPTED);
        let delta = FrameDelta::exactly(time_of(frame) - time_of(frame.saturating_sub(1)));
        app.update(delta, display, animation.size);
        app.log_frame(delta, Duration::ZERO);
        // A recording plays no sound and rumbles no pad.
        app.ui.requests.clear();

        // No player is held up, so a recording waits for its outputs instead of dropping anything.
        export.send(app.picture(animation.size)?);
        let is_log_full = || app.log.as_ref().is_some_and(|log| log.worker.is_full());
        wait_until(&mut events, || !export.is_full() && !is_log_full())?;
        progress.show(frame + 1);
    }
    if let Some(log) = &app.log {
        log.worker.close();
        wait_until(&mut events, || log.worker.has_ended())?;
    }
    // If the log has failed, the animation is cut short, and it is the log's error that says why.
    let recording =
        if app.log_has_failed() { None } else { Some(finish_export(export, &mut events)?) };
    app.finish(recording, animation.size, &mut events)
}
