//! `tickpong trace`: frame times in, one CSV row a frame out.

use crate::game::analysis::capture::{Capture, CapturedFrame, LoggedLoop, to_the_nanosecond};
use crate::game::clock::from_millis;
use crate::game::terminal::report;
use crate::game::timing::{DryRun, Loop, Runner, Timing};
use anyhow::Result;
use std::io::{BufWriter, Write};

/// With no `chosen` loop, the game's own log runs on the loops that it names, and any other file on
/// the port.
pub fn write(out: impl Write, chosen: Option<Timing>, capture: &Capture) -> Result<()> {
    let mut out = BufWriter::new(out);
    let mut dry_run = DryRun::new(chosen.unwrap_or(Timing::of(Loop::Port)));
    capture.notes.iter().for_each(report);
    writeln!(out, "now_ms,ticks,alpha")?;
    for (mut captured, now_ms) in capture.frames().zip(&capture.times_ms) {
        if captured.logged.is_none() {
            // A loop's ticks fall at fixed times on its clock, so it gets the file's times as they
            // are. Only a clock that starts below 0 is shifted.
            let start_ms = capture.times_ms[0].min(0.0);
            captured.clock = from_millis(now_ms - start_ms);
        }
        let (ticks, alpha) = run_frame(&mut dry_run, captured, chosen);
        writeln!(out, "{},{ticks},{alpha:.4}", to_the_nanosecond(*now_ms))?;
    }
    Ok(out.flush()?)
}

/// Returns the frame's ticks and interpolation value.
fn run_frame(dry_run: &mut DryRun, captured: CapturedFrame, chosen: Option<Timing>) -> (u32, f32) {
    // The logged state can be restored only into the same kind of loop.
    let can_restore = |logged: &LoggedLoop| chosen.is_none_or(|it| it.acts_like(logged.timing));
    if let Some(logged) = captured.logged.filter(can_restore) {
        // A frame that ran no loop keeps the picture that it had.
        let Some(input) = logged.input else { return (0, logged.alpha) };
        *dry_run = DryRun {
            runner: Runner::restored(logged.timing.kind, input),
            ..DryRun::new(logged.timing)
        };
    } else if captured.restarts_loop {
        *dry_run = DryRun::new(dry_run.timing);
    }
    match dry_run.last {
        Some(last) if captured.is_stopped => (0, last.alpha),
        _ => {
            let frame = dry_run.frame(captured.clock);
            (frame.ticks, frame.alpha)
        }
    }
}
