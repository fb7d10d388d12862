//! The verdict on a picture, from where something was drawn.
//!
//! `x` has no known speed, so the verdict names only what its jerks and its long frames show.

use super::frame::Frame;
use super::judgement::{Judgement, remark_on_pauses};
use super::log::Log;
use super::motion::{Motion, TOO_COARSE};
use super::shares::most;
use crate::game::analysis::capture::Sample;

const SUBJECT: &str = "x";
/// A position may be in whole pixels.
const COARSEST_DIGIT: f64 = 1.0;
/// A step may be this far from a whole number of ticks, since the speed may be changing.
const TICK_TOLERANCE: f64 = 0.2;

const WHOLE_TICKS: &str = "it moves only by whole ticks.\n  Repair: blend the last two ticks.";
const EQUAL_STEPS: &str =
    "it moves equally far in every frame, however long.\n  Repair: move it by the clock.";
const FOR_THE_CAUSE: &str = "If the loop is yours, log `ticks` and `alpha` to find the cause.";

pub fn judge(samples: &[Sample]) -> Judgement {
    let log = Log::new(samples, COARSEST_DIGIT);
    let motion = Motion::of(&log);
    let mut judgement = Judgement::titled("How did x move?");
    judgement.add_motion(&motion);
    if let Some(why) = motion.why_it_shows_nothing() {
        judgement.without_verdict(SUBJECT, &why)
    } else if let Some(what) = what_is_uneven(&motion) {
        judgement.with_verdict(format!("Your motion is uneven: {what}"))
    } else if log.distance(50) <= 2.0 * log.rounding {
        // Whole ticks of so few digits cannot be told from rounding.
        judgement.without_verdict(SUBJECT, TOO_COARSE)
    } else if let Some(why) = motion.doubt() {
        judgement.without_verdict(SUBJECT, &why)
    } else {
        judgement.with_verdict(format!("Your motion is even.{}", remark_on_pauses(&motion)))
    }
}

fn what_is_uneven(motion: &Motion) -> Option<String> {
    if let Some(clock) = &motion.coarse_clock {
        Some(format!("it follows a coarse clock, which {}.", clock.describe()))
    } else if motion.judders() {
        Some(describe_judder(motion))
    } else if motion.ignores_the_clock() {
        Some(EQUAL_STEPS.into())
    } else if motion.loses_time {
        Some(format!(
            "long frames lose time, as {}.\n  Repair: move it by each frame's time, up to 250 ms.",
            motion.at_lines(&motion.worst_frames())
        ))
    } else {
        None
    }
}

fn describe_judder(motion: &Motion) -> String {
    // The two frames on each side of a jump in speed.
    let around = |jerk: &usize| motion.log.frames.get(jerk.checked_sub(2)?..jerk + 2);
    let jerks = || motion.changes.jerks.iter().filter_map(around);
    let lines = motion.at_lines(&motion.worst_frames());
    let turns = |pair: &[Frame]| pair[0].step() * pair[1].step() < 0.0;
    if most(jerks(), |frames| frames.windows(2).any(turns)) {
        format!("it keeps going backwards, as {lines}.\n  {FOR_THE_CAUSE}")
    } else if most(jerks(), |frames| is_by_whole_ticks(frames, motion.log.rounding)) {
        WHOLE_TICKS.into()
    } else if most(jerks(), |frames| frames.iter().any(Frame::is_still)) {
        format!("it keeps standing still and then moving on, as {lines}.\n  {FOR_THE_CAUSE}")
    } else {
        format!("its speed keeps jumping, as {lines}.\n  {FOR_THE_CAUSE}")
    }
}

/// Whether each of these frames moved by a whole number of ticks. The jerk is between the middle two.
fn is_by_whole_ticks(frames: &[Frame], rounding: f64) -> bool {
    let fits = |tick: f64| {
        frames.iter().filter(|frame| !frame.is_still()).all(|frame| {
            let ticks = (frame.distance() / tick).round().max(1.0);
            (frame.distance() - ticks * tick).abs() <= TICK_TOLERANCE * tick + rounding
        })
    };
    // Where frames and ticks have one rate, a frame with no tick is followed by one with two.
    let jump = (frames[2].distance() - frames[1].distance()).abs();
    let is_whole = fits(jump) || (frames.iter().any(Frame::is_still) && fits(jump / 2.0));
    // Two frames that move beside two that do not are a stop. Ticks are spread more evenly.
    let is_a_stop = frames[0].is_still() == frames[1].is_still()
        && frames[1].is_still() != frames[2].is_still()
        && frames[2].is_still() == frames[3].is_still();
    is_whole && !is_a_stop
}
