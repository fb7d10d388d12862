//! The account of a log's real time: what the game played, and where the rest went.
//!
//! A log does not say how long a tick is. So the length comes from the calm frames, which are the
//! steady ones furthest from a hitch, and the hitches are then a test of it.

use super::clock;
use super::log::{CLOCK_SLACK_MS, Log, STALL_MS};
use super::step::{Label, Step, total};
use crate::game::analysis::Quality;
use crate::game::math::rms;
use std::ops::RangeInclusive;

/// No clock is still paying back a hitch after this many frames.
pub const CALM_FRAMES: u8 = 32;
/// A clock gives time back if, over this many hitches, the next frame is faster than a calm one by
/// this share.
const MIN_HITCHES: usize = 5;
const MIN_PAYBACK: f64 = 0.05;
/// A loss of time is believed if it is this many times what chance would give.
const CERTAINTY: f64 = 4.0;
/// A right loop loses no more than this share of the time by which hitches outlast usual frames,
/// besides what it may drop. It drops no more than this share of all the time.
const MAX_SHARE_LOST: f64 = 0.1;
const MIN_LISTED_MS: f64 = 20.0;

/// Real time is game time, plus what was paused, dropped, slowed and left unexplained.
pub struct Books {
    pub real_ms: f64,
    pub game_ms: f64,
    pub paused_ms: f64,
    /// By stalls, and by the hitches that a right loop may cut short.
    pub dropped_ms: f64,
    /// What slow motion took. It is negative if the game ran fast.
    pub slowed_ms: f64,
    pub unexplained_ms: f64,
    pub judged_ms: f64,
}

impl Books {
    pub fn of<'s, 'a: 's>(steps: impl Iterator<Item = &'s Step<'a>> + Clone) -> Self {
        let all = || steps.clone();
        let paused_ms = total(all().filter(|it| it.label == Label::Pause), |it| it.excused_ms);
        Self {
            real_ms: total(all(), Step::passed_ms),
            game_ms: total(all(), Step::moved_ms),
            paused_ms,
            dropped_ms: total(all(), |step| step.excused_ms) - paused_ms,
            slowed_ms: total(all(), |step| step.passed_ms() - step.scaled_ms()),
            unexplained_ms: -total(all(), Step::error_ms),
            judged_ms: total(all().filter(|step| step.is_judged()), Step::passed_ms),
        }
    }

    pub fn percent_of_real_time(&self) -> f64 {
        100.0 * self.game_ms / self.real_ms
    }

    /// Such as "6.00 s in 8.00 s, or 75%; paused 2.00 s".
    pub fn describe(&self) -> String {
        let [game, real] = [self.game_ms, self.real_ms].map(|millis| millis / 1000.0);
        let mut text =
            format!("{game:.2} s in {real:.2} s, or {:.0}%", self.percent_of_real_time());
        for (if_lost, if_gained, millis) in [
            ("paused", "paused", self.paused_ms),
            ("dropped", "caught up", self.dropped_ms),
            ("slow motion took", "fast motion gained", self.slowed_ms),
            ("unexplained loss", "unexplained gain", self.unexplained_ms),
        ] {
            if millis.abs() >= MIN_LISTED_MS {
                let name = if millis > 0.0 { if_lost } else { if_gained };
                text += &format!("; {name} {:.2} s", millis.abs() / 1000.0);
            }
        }
        text
    }
}

/// The frames that show the game's true speed. They are of usual length, and come `enough` frames
/// or more after a hitch, or else are the quarter that come longest after one.
pub fn calm_frames<'s, 'a>(steps: &'s [Step<'a>], enough: u8) -> Vec<&'s Step<'a>> {
    let mut counts: Vec<u8> = frames_since_a_hitch(steps).map(|(count, _)| count).collect();
    counts.sort_unstable();
    let top_quarter = counts.get(counts.len() * 3 / 4).copied().unwrap_or_default();
    let after = |counts: RangeInclusive<u8>| {
        frames_since_a_hitch(steps).filter(move |it| counts.contains(&it.0)).map(|(_, step)| step)
    };
    let speed = |counts: RangeInclusive<u8>| {
        total(after(counts.clone()), Step::moved_ms) / total(after(counts), Step::passed_ms)
    };
    let pays_back = || {
        after(1..=1).count() >= MIN_HITCHES
            && speed(1..=1) / speed(top_quarter..=CALM_FRAMES) > 1.0 + MIN_PAYBACK
    };
    if top_quarter < CALM_FRAMES / 2 && pays_back() {
        // Every frame is paying back some hitch, so only all of them together show the speed.
        return steps.iter().filter(|step| step.is_judged()).collect();
    }
    after(top_quarter.min(enough)..=CALM_FRAMES).collect()
}

/// Each frame of usual length and speed, with the count of frames since the last long one.
fn frames_since_a_hitch<'s, 'a>(steps: &'s [Step<'a>]) -> impl Iterator<Item = (u8, &'s Step<'a>)> {
    // There may have been a hitch just before the first.
    let mut count = 0;
    steps.iter().filter_map(move |step| {
        count = match step.label {
            Label::Hitch | Label::Stall | Label::Pause => 0,
            _ => CALM_FRAMES.min(count + 1),
        };
        matches!(step.label, Label::Steady | Label::Payback).then_some((count, step))
    })
}

/// A first guess at the unit: the median over short spans of calm frames, so that a spell of slow
/// motion does not count. A span also covers `least_movement`.
pub fn usual_unit_ms(steps: &[Step], least_movement: f64) -> f64 {
    let calm = calm_frames(steps, CALM_FRAMES / 8);
    let (mut units_ms, mut passed_ms, mut movement) = (Vec::new(), 0.0, 0.0);
    for step in &calm {
        passed_ms += step.passed_ms();
        movement += step.movement();
        if passed_ms >= STALL_MS && movement.abs() >= least_movement {
            units_ms.push(passed_ms / movement);
            (passed_ms, movement) = (0.0, 0.0);
        }
    }
    if units_ms.is_empty() { passed_ms / movement } else { Quality::of(units_ms).percentile_ms(50) }
}

/// The unit with which these frames, in all, move by just the time that they should.
pub fn fitted_unit_ms<'s, 'a: 's>(steps: impl Iterator<Item = &'s Step<'a>> + Clone) -> f64 {
    // The speed of slow motion is measured in units, so it cannot help to measure them.
    let steps = steps.filter(|step| step.is_judged() && step.speed == 1.0);
    let due_ms = total(steps.clone(), |step| step.passed_ms() - step.excused_ms);
    due_ms / total(steps, Step::movement)
}

/// Whether hitches cost the game time that it never gets back. The units must fit the judged
/// frames as a whole: any loss then shows as calm frames that seem too fast.
pub fn loses_time(log: &Log) -> bool {
    let judged_ms = total(log.judged(), Step::passed_ms);
    let dropped_ms = total(log.judged(), |step| step.excused_ms);
    if dropped_ms > STALL_MS.max(MAX_SHARE_LOST * judged_ms) || clock::caps_hitches(log) {
        return true;
    }
    // On `x` each stretch has a unit of its own, so each must have calm frames of its own.
    let calm: Vec<&Step> = log.stretches().flat_map(|it| calm_frames(it, CALM_FRAMES)).collect();
    let calm_ms = total(calm.iter().copied(), Step::passed_ms);
    let gain = total(calm.iter().copied(), Step::error_ms) / calm_ms;
    let hitches = log.labelled(Label::Hitch);
    let overrun_ms = total(hitches, |step| step.passed_ms() - log.pace.usual_ms);
    overrun_ms > 0.0
        && gain * judged_ms > MAX_SHARE_LOST * overrun_ms
        && gain * calm_ms > CERTAINTY * chance_gain_ms(&calm, gain) + CLOCK_SLACK_MS
}

/// How much the calm frames would gain by chance. Errors cancel within a run of frames, so it is
/// the number of runs that counts.
fn chance_gain_ms(calm: &[&Step], gain: f64) -> f64 {
    let runs = calm.chunk_by(|a, b| a.to.line == b.from.line).count();
    let run_length = (calm.len() / runs).min(usize::from(CALM_FRAMES) / 2);
    let noise_ms = |step: &Step| step.error_ms() - gain * step.passed_ms();
    let run_noises_ms = calm.chunks(run_length).map(|run| total(run.iter().copied(), noise_ms));
    rms(run_noises_ms).unwrap_or_default() * (runs as f64).sqrt()
}
