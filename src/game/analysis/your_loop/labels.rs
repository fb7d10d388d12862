//! Gives frames the labels that depend on how they moved: pauses, changes of speed, and the frames
//! that make up for a hitch or a stall.

use super::log::{CLOCK_SLACK_MS, Log, Pace, STALL_MS};
use super::step::{Label, Step, total};
use crate::game::analysis::Quality;

/// A right loop may limit a frame's time to this, and drop the rest of a longer hitch.
pub const LOWEST_LIMIT_MS: f64 = 50.0;
/// A right loop may drop all of a hitch that is longer than this.
pub const DROPPABLE_MS: f64 = 100.0;
/// A change of speed lasts this long, and is by at least this share.
const MIN_CHANGE_MS: f64 = 150.0;
const MIN_CHANGE_FRAMES: usize = 6;
const MIN_CHANGE: f64 = 0.1;
/// The speed on each side of a frame is taken over this many frames.
const SIDE_FRAMES: usize = 4;

/// Labels each spell in which the picture stands still for longer than any fault would hold it.
/// `tick_ms` is the usual time from one tick to the next.
pub fn mark_pauses(steps: &mut [Step], tick_ms: f64) {
    let is_still = |step: &Step| step.movement() == 0.0 && step.ticks() == 0.0;
    let mut start = 0;
    while start < steps.len() {
        let frames = steps[start..].iter().take_while(|step| is_still(step)).count();
        let end = start + frames;
        let still_ms = total(&steps[start..end], Step::passed_ms);
        if frames > 1 && still_ms > 1.5 * tick_ms && !is_a_freeze(steps, start, end) {
            mark_pause(steps, start, end);
        }
        start = end + 1;
    }
}

/// The frame on each side goes too, since the game may have stopped at any time within it.
pub fn mark_pause(steps: &mut [Step], start: usize, end: usize) {
    let with_edges = start.saturating_sub(1)..steps.len().min(end + 1);
    steps[with_edges].iter_mut().for_each(|step| step.label = Label::Pause);
}

/// Whether a short standstill ends in a leap by the time that it took. Then the game went on, and
/// only its picture froze.
fn is_a_freeze(steps: &[Step], start: usize, end: usize) -> bool {
    let Some(next) = steps.get(end) else { return false };
    let distance = |step: &Step| step.movement().abs();
    let before = steps[start.saturating_sub(2 * SIDE_FRAMES)..start].iter();
    let moving = before.filter(|step| step.is_steady());
    let unit_ms = total(moving.clone(), Step::passed_ms) / total(moving, distance);
    let leap_ms = distance(next) * unit_ms - next.passed_ms();
    let still_ms = total(&steps[start..end], Step::passed_ms);
    still_ms <= STALL_MS && (0.5..1.5).contains(&(leap_ms / still_ms))
}

/// Labels the frames afresh by their present units, and works out what each is excused. Pauses and
/// turns keep their labels. A change of speed must outlast `tick_ms` twice over.
pub fn mark_the_rest(log: &mut Log, tick_ms: f64) {
    for step in &mut log.steps {
        (step.speed, step.excused_ms) = (1.0, 0.0);
        if !matches!(step.label, Label::Pause | Label::Turn) {
            step.label = log.pace.label(step);
        }
    }
    mark_recoveries(&mut log.steps);
    for stretch in log.steps.split_mut(|step| !step.is_judged()) {
        mark_speed_changes(stretch, log.pace, MIN_CHANGE_MS.max(2.0 * tick_ms));
        mark_paybacks(stretch);
    }
    for step in log.steps.iter_mut().filter(|step| !step.is_judged()) {
        step.excused_ms = step.passed_ms() - step.moved_ms();
    }
}

fn mark_recoveries(steps: &mut [Step]) {
    // A loop may start behind its clock, as it is after a stall.
    let mut is_recovering = true;
    for step in steps {
        // A picture that is not clamped is on time even while its ticks catch up.
        let ticks_catch_up = step.from.value > 1.0 && step.ticks() > 1.0 && step.change() < 0.0;
        let is_fast = step.error_ms() > CLOCK_SLACK_MS || ticks_catch_up;
        match step.label {
            Label::Stall | Label::Pause => is_recovering = true,
            Label::Steady | Label::Hitch if is_recovering && is_fast => {
                step.label = Label::Recovery;
            }
            _ => is_recovering = false,
        }
    }
}

/// Finds the spells in which every frame is too slow, or every frame too fast, because the steps
/// have changed. If only the frames have, the loop is failing to follow its clock.
fn mark_speed_changes(stretch: &mut [Step], pace: Pace, shortest_ms: f64) {
    let mut start = 0;
    while start < stretch.len() {
        let first = direction(&stretch[start]);
        let goes_on = |step: &&Step| step.passed_ms() == 0.0 || direction(step) == first;
        let end = start + 1 + stretch[start + 1..].iter().take_while(goes_on).count();
        let spell = &stretch[start..end];
        let is_a_payback = first > 0 && start > 0 && stretch[start - 1].label == Label::Hitch;
        if first != 0
            && !is_a_payback
            && spell.len() >= MIN_CHANGE_FRAMES
            && total(spell, Step::passed_ms) >= shortest_ms
            && has_other_steps(spell, pace)
        {
            for index in start..end {
                stretch[index].speed = speed_beside(stretch, index, pace) as f32;
                if stretch[index].is_steady() {
                    stretch[index].label = Label::SpeedChange;
                }
            }
        }
        start = end;
    }
}

/// -1 for a frame that moves on, but too slowly; 1 for one that is too fast; and otherwise 0.
fn direction(step: &Step) -> i8 {
    match step.moved_ms() / step.passed_ms() - 1.0 {
        excess if excess > MIN_CHANGE / 2.0 => 1,
        excess if excess < -MIN_CHANGE / 2.0 && step.moved_ms() > 0.0 => -1,
        _ => 0,
    }
}

/// Whether a spell's median step differs from a usual frame's time, in the way that its speed does.
fn has_other_steps(spell: &[Step], pace: Pace) -> bool {
    let speed = total(spell, Step::moved_ms) / total(spell, Step::passed_ms);
    let size = Quality::of(spell.iter().map(Step::moved_ms)).percentile_ms(50) / pace.usual_ms;
    speed.max(size) < 1.0 - MIN_CHANGE || speed.min(size) > 1.0 + MIN_CHANGE
}

/// The speed that is nearest to a frame's own, between those before and after it. A change of
/// speed fits one side or lies between them, and judder does neither.
fn speed_beside(stretch: &[Step], index: usize, pace: Pace) -> f64 {
    let speed = |steps: &[Step]| {
        let usual = || steps.iter().filter(|step| step.passed_ms() <= pace.hitch_ms);
        total(usual(), Step::moved_ms) / total(usual(), Step::passed_ms)
    };
    let before = speed(&stretch[index.saturating_sub(SIDE_FRAMES)..index]);
    let after = speed(&stretch[index + 1..stretch.len().min(index + 1 + SIDE_FRAMES)]);
    let own = stretch[index].moved_ms() / stretch[index].passed_ms();
    // A side with no frames has no speed, and `min` and `max` then take the other.
    let nearest = own.max(before.min(after)).min(before.max(after));
    if nearest.is_finite() { nearest } else { 1.0 }
}

/// Judges each hitch together with the frames that pay back what it did not move by.
fn mark_paybacks(stretch: &mut [Step]) {
    let (mut start, mut owed_ms) = (0, 0.0);
    for index in 0..stretch.len() {
        let error_ms = stretch[index].error_ms();
        if stretch[index].label == Label::Hitch && error_ms < 0.0 {
            owed_ms -= error_ms;
        } else if owed_ms > CLOCK_SLACK_MS / 2.0 && error_ms > 0.0 {
            let step = &mut stretch[index];
            step.excused_ms = -error_ms.min(owed_ms);
            owed_ms += step.excused_ms;
            if step.is_steady() {
                step.label = Label::Payback;
            }
        } else {
            excuse_hitches(&mut stretch[start..index], owed_ms, 0.0);
            (start, owed_ms) = (index + 1, 0.0);
        }
    }
    // What is still owed at the end might have been paid back next.
    excuse_hitches(&mut stretch[start..], owed_ms, STALL_MS);
}

/// Excuses the hitches of a group all that was paid back, and of `owed_ms` what a right loop may
/// drop, which is at least `forgiven_ms`.
fn excuse_hitches(group: &mut [Step], owed_ms: f64, forgiven_ms: f64) {
    let is_short = |step: &Step| step.label == Label::Hitch && step.excused_ms == 0.0;
    let droppable_ms = |step: &Step| match step.passed_ms() {
        millis if millis > DROPPABLE_MS => millis,
        millis => (millis - LOWEST_LIMIT_MS).max(0.0),
    };
    let hitches = || group.iter().filter(|step| is_short(step));
    let short_ms = -total(hitches(), Step::error_ms);
    let lost_ms = (owed_ms - total(hitches(), droppable_ms).max(forgiven_ms)).max(0.0);
    for step in group.iter_mut().filter(|step| is_short(step)) {
        step.excused_ms = -step.error_ms() * (1.0 - lost_ms / short_ms);
    }
}
