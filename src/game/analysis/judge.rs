//! `tickpong compare FILE`: how good a capture's frames were, and what each loop would add. For the
//! log of another program's loop, it is the verdict on that loop instead.

use super::animation_error::AnimationError;
use super::capture::Capture;
use super::compare::{COMPARED, Comparison, write_table};
use super::screen::Screen;
use super::{MIN_FRAMES, MIN_LENGTH_MS, Quality, your_loop};
use crate::game::clock::to_millis;
use crate::game::timing::{Evenness, Stats, TickSettings};
use anyhow::Result;
use std::io::{self, Write};

const TOO_SHORT: &str = "This is too short to judge: a verdict needs a second and ten frames.";

/// `tick_rate` is the rate that the user expects of a logged loop.
pub fn write(
    mut out: impl Write,
    tick_settings: TickSettings,
    tick_rate: Option<i64>,
    capture: &Capture,
) -> Result<()> {
    let reports = your_loop::reports(capture, tick_rate)?;
    let quality = Quality::of(capture.frames().filter_map(|frame| frame.interval).map(to_millis));
    let is_own_log = !capture.logged.is_empty();
    let figures: String = reports.iter().map(|it| it.figures.as_str()).collect();
    let verdicts: String = reports.iter().map(|it| format!("\n{}\n", it.verdict)).collect();
    if is_own_log {
        writeln!(out, "{}", format!("{figures}{verdicts}").trim_start())?;
    } else if !reports.is_empty() {
        write!(out, "{figures}")?;
        describe(&mut out, capture, &quality)?;
        return Ok(write!(out, "{verdicts}")?);
    }

    describe(&mut out, capture, &quality)?;
    let screen = Screen::of(capture, &quality);
    if quality.total_ms > 0.0 {
        writeln!(out, "\nHow good were these frames?")?;
        screen.write_figures(&mut out)?;
    }
    let (comparison, errors) = run_every_loop(capture, tick_settings);
    if is_own_log {
        // Sentences such as "the port would be smooth" are left out, since they read as a pass.
        writeln!(out, "\nHow would tickpong's loops do on the same frames? No row is your loop.")?;
        write_table(&mut out, &[comparison.rows("logged")])?;
        return Ok(writeln!(out, "\nFor your own loop, see the top.")?);
    }
    writeln!(out, "\nWhat does each loop add?")?;
    write_table(&mut out, &[comparison.rows("yours")])?;
    if quality.total_ms < MIN_LENGTH_MS || quality.frames() < MIN_FRAMES {
        return Ok(writeln!(out, "\n{TOO_SHORT}")?);
    }

    let (on_frames, frames_are_smooth) = screen.verdict();
    writeln!(out, "\n{on_frames}")?;
    for (((_, subject, _), stats), error) in COMPARED.iter().zip(comparison.stats()).zip(errors) {
        let displayed = error.rms_ms().map(|it| format!(" As displayed, its error is {it:.2} ms."));
        let verdict = verdict(stats, error.rms_ms(), frames_are_smooth);
        writeln!(out, "{subject} would {verdict}.{}", displayed.unwrap_or_default())?;
    }
    Ok(())
}

fn describe(mut out: impl Write, capture: &Capture, quality: &Quality) -> io::Result<()> {
    let frames = capture.frames().filter(|frame| !frame.is_stopped).count();
    let (seconds, plural) = (quality.total_ms / 1000.0, if frames == 1 { "" } else { "s" });
    write!(out, "Read {}: {frames} frame{plural} in {:.2} s", capture.format, seconds.abs())?;
    if seconds > 0.0 {
        let (fps, worst_ms) = (quality.mean_fps(), quality.worst_ms());
        write!(out, ", a mean of {fps:.1} fps. The worst frame took {worst_ms:.1} ms")?;
    }
    writeln!(out, ".")?;
    capture.notes.iter().try_for_each(|note| writeln!(out, "{note}"))
}

fn run_every_loop(
    capture: &Capture,
    tick_settings: TickSettings,
) -> (Comparison, [AnimationError; COMPARED.len()]) {
    let mut comparison = Comparison::new(tick_settings);
    let mut errors = [AnimationError::default(); COMPARED.len()];
    for frame in capture.frames().filter(|frame| !frame.is_stopped) {
        if frame.restarts_loop {
            comparison.restart();
        }
        for (total, error_ms) in errors.iter_mut().zip(comparison.frame(frame.clock)) {
            total.add(frame.shown, error_ms);
        }
    }
    (comparison, errors)
}

/// What a loop's figures would look like, in words that complete "it would ...".
fn verdict(stats: &Stats, displayed_ms: Option<f64>, frames_are_smooth: bool) -> String {
    let (speed, error) = (stats.speed(), stats.motion_error().unwrap_or_default());
    if stats.uneven == 0 || displayed_ms.is_some_and(|it| !Evenness::is_visible(it)) {
        if frames_are_smooth { "be smooth" } else { "add no error of its own" }.into()
    } else if stats.uneven * 10 < stats.judged {
        format!("add an error to {} of the frames", stats.uneven)
    } else if !(95.0..=105.0).contains(&speed) {
        format!("run at {speed:.0}% of its speed")
    } else if stats.backwards() >= 0.5 {
        format!("judder, stepping backwards in {:.0}% of frames", stats.backwards())
    } else {
        format!("stutter by about {error:.0} ms a frame")
    }
}
