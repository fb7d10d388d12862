//! `tickpong compare FILE`: how good a capture's frames were, and what each loop would add. For the
//! log of another program's loop, it is the verdict on that loop instead.

use super::animation_error::AnimationError;
use super::capture::Capture;
use super::compare::{COMPARED, Comparison, write_table};
use super::screen::{Screen, Verdict};
use super::your_loop::Judgement;
use super::{MAX_LISTED, MIN_FRAMES, MIN_LENGTH_MS, Quality, your_loop};
use crate::game::clock::to_millis;
use crate::game::terminal::quote;
use crate::game::timing::{Evenness, Stats, TickSettings};
use anyhow::Result;
use std::io::{self, Write};

const TOO_SHORT: &str = "This is too short to judge: a verdict needs a second and ten frames.";
const ONLY_THE_FRAMES: &str = "This judges only the frames' times, and not how the game moved.";
const UNSEEN: &str = "There is no verdict on these frames. They come in bursts, which looks like \
                      frame generation, and with no display times this file cannot show what was \
                      seen. Record it with PresentMon, or with frame generation off.";
const NO_KNOWN_COLUMN: &str = "So there is no verdict on your game's motion.";
const NAMES_TO_USE: &str = "Call a frame's count of ticks `ticks` and its interpolation value \
                            `alpha`, or call a position `x`.";

/// `tick_rate` is the rate that the user expects of a logged loop.
pub fn write(
    mut out: impl Write,
    tick_settings: TickSettings,
    tick_rate: Option<i64>,
    capture: &Capture,
) -> Result<()> {
    let judgements = your_loop::judge(capture, tick_rate)?;
    let quality =
        || Quality::of(capture.frames().filter_map(|frame| frame.interval).map(to_millis));
    if !capture.logged.is_empty() {
        write_own_log(out, &judgements, capture, &quality(), tick_settings)
    } else if !judgements.is_empty() {
        if let Some(unread) = name_unread_columns(capture) {
            writeln!(out, "Did not read {unread}. Only `ticks`, `alpha` and `x` are judged.\n")?;
        }
        write!(out, "{}", figures_of(&judgements))?;
        describe_log(&mut out, capture)?;
        Ok(write!(out, "{}", verdicts_of(&judgements))?)
    } else {
        if let Some(unread) = name_unread_columns(capture) {
            writeln!(out, "Did not understand {unread}.\n{NO_KNOWN_COLUMN}\n{NAMES_TO_USE}\n")?;
        }
        write_frames(out, capture, &quality(), tick_settings)
    }
}

fn figures_of(judgements: &[Judgement]) -> String {
    judgements.iter().map(|it| it.figures.as_str()).collect()
}

fn verdicts_of(judgements: &[Judgement]) -> String {
    judgements.iter().map(|it| format!("\n{}\n", it.verdict)).collect()
}

/// Sentences such as "the port would be smooth" are left out here, since they read as a pass.
fn write_own_log(
    mut out: impl Write,
    judgements: &[Judgement],
    capture: &Capture,
    quality: &Quality,
    tick_settings: TickSettings,
) -> Result<()> {
    writeln!(out, "{}", (figures_of(judgements) + &verdicts_of(judgements)).trim_start())?;
    write_figures(&mut out, capture, quality, &Screen::of(capture, quality))?;
    let (comparison, _) = run_every_loop(capture, tick_settings);
    writeln!(out, "\nHow would tickpong's loops do on the same frames? No row is your loop.")?;
    write_table(&mut out, &[comparison.rows("logged")])?;
    Ok(writeln!(out, "\nFor your own loop, see the top.")?)
}

/// The report on a file of which only the times were read.
fn write_frames(
    mut out: impl Write,
    capture: &Capture,
    quality: &Quality,
    tick_settings: TickSettings,
) -> Result<()> {
    let screen = Screen::of(capture, quality);
    write_figures(&mut out, capture, quality, &screen)?;
    let (comparison, errors) = run_every_loop(capture, tick_settings);
    writeln!(out, "\nWhat does each loop add?")?;
    write_table(&mut out, &[comparison.rows("yours")])?;
    if quality.total_ms < MIN_LENGTH_MS || quality.frames() < MIN_FRAMES {
        return Ok(writeln!(out, "\n{TOO_SHORT}")?);
    }

    // An unread column may hold a judder, so such a log is never called smooth.
    let may_say_smooth = capture.unread_columns.is_empty();
    let on_frames = screen.verdict();
    writeln!(out, "\n{}\n{ONLY_THE_FRAMES}", sentence_on_frames(&on_frames, may_say_smooth))?;
    let is_flawless =
        matches!(&on_frames, Verdict::Smooth { flaws, has_bursts: false } if flaws.is_empty());
    for (((_, subject, _), stats), error) in COMPARED.iter().zip(comparison.stats()).zip(errors) {
        let effect = effect_of_loop(stats, error.rms_ms(), is_flawless && may_say_smooth);
        let displayed = error.rms_ms().map(|it| format!(" As displayed, its error is {it:.2} ms."));
        writeln!(out, "{subject} would {effect}.{}", displayed.unwrap_or_default())?;
    }
    Ok(())
}

fn write_figures(
    mut out: impl Write,
    capture: &Capture,
    quality: &Quality,
    screen: &Screen,
) -> io::Result<()> {
    describe(&mut out, capture, quality, screen.summary())?;
    if quality.total_ms > 0.0 {
        writeln!(out, "\nHow good were these frames?")?;
        screen.write_figures(&mut out)?;
    }
    Ok(())
}

/// Says what was read. `shown` is the summary of what reached the screen, if that is known.
fn describe(
    mut out: impl Write,
    capture: &Capture,
    quality: &Quality,
    shown: Option<String>,
) -> io::Result<()> {
    write!(out, "Read {}: ", capture.format)?;
    let frames = if let Some(shown) = shown {
        write!(out, "{shown}\nAs presented: ")?;
        // One for each row, as with the frames that were shown.
        quality.frames()
    } else {
        capture.frames().filter(|frame| !frame.is_stopped).count()
    };
    let plural = if frames == 1 { "" } else { "s" };
    // The sum of no frame times is -0, which would be printed with its sign.
    let seconds = quality.total_ms.abs() / 1000.0;
    write!(out, "{frames} frame{plural} in {seconds:.2} s")?;
    if seconds > 0.0 {
        let (fps, worst_ms) = (quality.mean_fps(), quality.worst_ms());
        write!(out, ", a mean of {fps:.1} fps. The worst frame took {worst_ms:.1} ms")?;
    }
    writeln!(out, ".")?;
    capture.notes.iter().try_for_each(|note| writeln!(out, "{note}"))
}

/// The frame rate is among a log's figures, which leave its stalls out.
fn describe_log(mut out: impl Write, capture: &Capture) -> io::Result<()> {
    let (frames, seconds) = (capture.times_ms.len(), capture.length_ms() / 1000.0);
    let plural = if frames == 1 { "" } else { "s" };
    writeln!(out, "Read {}: {frames} frame{plural} in {seconds:.2} s.", capture.format)?;
    capture.notes.iter().try_for_each(|note| writeln!(out, "{note}"))
}

/// Such as `the columns "tick", "interp"`. `None` if every column was read.
fn name_unread_columns(capture: &Capture) -> Option<String> {
    let names = &capture.unread_columns;
    let listed: Vec<String> = names.iter().take(MAX_LISTED).map(|name| quote(name)).collect();
    let listed = listed.join(", ");
    match names.len() {
        0 => None,
        1 => Some(format!("the column {listed}")),
        2..=MAX_LISTED => Some(format!("the columns {listed}")),
        many => Some(format!("the columns {listed} and {} more", many - MAX_LISTED)),
    }
}

/// Returns the loops' figures, and each loop's animation error as it would be displayed.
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

fn sentence_on_frames(verdict: &Verdict, may_say_smooth: bool) -> String {
    let (flaws, has_bursts) = match verdict {
        Verdict::Smooth { flaws, has_bursts } => (flaws.join(" and "), *has_bursts),
        Verdict::Unseen => return UNSEEN.into(),
        Verdict::Rough(faults) => {
            return format!("No loop can make these frames smooth: {}.", faults.join("; "));
        }
    };
    let praise = if may_say_smooth { "can look smooth" } else { "come steadily" };
    let but = if flaws.is_empty() { flaws } else { format!(", but for {flaws}") };
    let bursts =
        if has_bursts { " They are presented in bursts, but reach the screen evenly." } else { "" };
    format!("These frames {praise}{but}.{bursts}")
}

/// What a loop's figures would look like, in words that complete "it would ...".
fn effect_of_loop(stats: &Stats, displayed_ms: Option<f64>, frames_are_smooth: bool) -> String {
    let (speed, error) = (stats.speed(), stats.motion_error().unwrap_or_default());
    let is_even_as_displayed = displayed_ms.is_some_and(|it| !Evenness::is_visible(it));
    let is_seldom_uneven = stats.uneven * 10 < stats.judged;
    if stats.uneven == 0 || is_even_as_displayed {
        if frames_are_smooth { "be smooth" } else { "add no error of its own" }.into()
    } else if is_seldom_uneven {
        format!("add an error to {} of the frames", stats.uneven)
    } else if !(95.0..=105.0).contains(&speed) {
        format!("run at {speed:.0}% of its speed")
    } else if stats.backwards() >= 0.5 {
        format!("judder, stepping backwards in {:.0}% of frames", stats.backwards())
    } else {
        format!("stutter by about {error:.0} ms a frame")
    }
}
