//! Splits the path of `x` into straight flights, and gives each its own speed.

use super::log::{Log, Rounding, STALL_MS};
use super::step::{Label, Step, spread, total};
use super::{books, clock, labels};
use crate::game::analysis::Quality;
use crate::game::timing::Evenness;
use std::collections::VecDeque;

/// A step of more than this share of the whole range is a wrap round, or a new serve.
const JUMP: f64 = 0.25;
/// The longest tick that is allowed for. A blend cuts the corner of a bounce for a tick.
const MAX_TICK_MS: f64 = 100.0;
const MIN_FLIGHT_MS: f64 = 150.0;

/// Labels every frame, and sets its unit. Returns whether hitches lose time.
pub fn fit(log: &mut Log) -> bool {
    let tick_ms = usual_stop_gap_ms(&log.steps).unwrap_or(log.pace.usual_ms);
    labels::mark_pauses(&mut log.steps, tick_ms);
    mark_jumps(&mut log.steps);
    log.steps.split_mut(|step| !step.is_judged()).for_each(mark_bounces);
    for flight in log.steps.split_mut(|step| !step.is_judged()) {
        set_unit(flight, books::usual_unit_ms(middle_of(flight), 0.0));
        trim(flight, log.rounding);
    }
    // Outside a flight there is no speed by which to turn a distance into a time.
    log.steps.iter_mut().filter(|step| !step.is_judged()).for_each(|step| step.unit_ms = 0.0);
    labels::mark_the_rest(log, MAX_TICK_MS);
    refit(log, |flight| books::fitted_unit_ms(flight.iter()));
    let loses_time = books::loses_time(log);
    if loses_time {
        refit(log, |flight| {
            books::fitted_unit_ms(flight.iter().filter(|it| it.label != Label::Hitch))
        });
    }
    labels::mark_the_rest(log, MAX_TICK_MS);
    loses_time
}

fn refit(log: &mut Log, unit_ms: fn(&[Step]) -> f64) {
    let is_a_break = |step: &Step| matches!(step.label, Label::Pause | Label::Turn | Label::Stall);
    for flight in log.steps.split_mut(is_a_break) {
        let unit_ms = unit_ms(flight);
        // A flight whose speed changes throughout keeps its first guess.
        if unit_ms.is_finite() {
            set_unit(flight, unit_ms);
        }
    }
}

/// A flight that is too short to have a speed is left unjudged.
fn set_unit(flight: &mut [Step], unit_ms: f64) {
    let has_a_speed = unit_ms.is_finite() && total(&*flight, Step::passed_ms) >= MIN_FLIGHT_MS;
    for step in flight {
        if has_a_speed {
            step.unit_ms = unit_ms;
        } else {
            step.label = Label::Turn;
        }
    }
}

/// Something that stops many times a second is moving by whole ticks, and this is their length.
fn usual_stop_gap_ms(steps: &[Step]) -> Option<f64> {
    let stops = steps.windows(2).filter(|pair| pair[0].change() != 0.0 && pair[1].change() == 0.0);
    let times_ms = stops.map(|pair| pair[1].to.now_ms);
    let gaps = Quality::of(times_ms.clone().zip(times_ms.skip(1)).map(|(last, next)| next - last));
    Some(gaps.percentile_ms(50)).filter(|gap_ms| gaps.frames() > 0 && *gap_ms < MIN_FLIGHT_MS)
}

fn mark_jumps(steps: &mut [Step]) {
    let range = spread(steps.iter().map(|step| step.to.value));
    for step in steps.iter_mut().filter(|it| it.is_judged() && it.change().abs() > JUMP * range) {
        step.label = Label::Turn;
    }
}

/// A bounce is the furthest point that `x` reaches in a while. Judder also turns back, but its
/// next tick goes further.
fn mark_bounces(stretch: &mut [Step]) {
    for sign in [1.0, -1.0] {
        let height = |step: &Step| sign * step.to.value;
        let beats_the_past = leads(stretch.iter(), |step, other| height(step) > height(other));
        let beats_the_future =
            leads(stretch.iter().rev(), |step, other| height(step) >= height(other));
        for (index, (past, future)) in
            beats_the_past.into_iter().zip(beats_the_future.into_iter().rev()).enumerate()
        {
            if past && future {
                // The bounce was in the frame before this point, or in the one after it.
                stretch[index..].iter_mut().take(2).for_each(|step| step.label = Label::Turn);
            }
        }
    }
}

/// For each step, whether it `beats` all those that came within `STALL_MS` before it.
fn leads<'s, 'a: 's>(
    steps: impl Iterator<Item = &'s Step<'a>>,
    beats: impl Fn(&Step, &Step) -> bool,
) -> Vec<bool> {
    // Only the steps that no later one beats are kept, so the whole takes linear time.
    let mut rivals: VecDeque<&Step> = VecDeque::new();
    let is_the_leader = |step: &'s Step<'a>| {
        while rivals.front().is_some_and(|it| (it.to.now_ms - step.to.now_ms).abs() > STALL_MS) {
            rivals.pop_front();
        }
        while rivals.back().is_some_and(|rival| beats(step, rival)) {
            rivals.pop_back();
        }
        rivals.push_back(step);
        rivals.len() == 1
    };
    steps.map(is_the_leader).collect()
}

/// How many frames begin within a tick of one end of a flight. They are a quarter of it at most.
fn frames_at_an_end<'s, 'a: 's>(
    from_that_end: impl ExactSizeIterator<Item = &'s Step<'a>>,
) -> usize {
    let (most, mut passed_ms) = (from_that_end.len() / 4, 0.0);
    let is_near = |step: &&Step| {
        passed_ms += step.passed_ms();
        passed_ms - step.passed_ms() < MAX_TICK_MS
    };
    from_that_end.take(most).take_while(is_near).count()
}

fn middle_of<'s, 'a>(flight: &'s [Step<'a>]) -> &'s [Step<'a>] {
    &flight[frames_at_an_end(flight.iter())..flight.len() - frames_at_an_end(flight.iter().rev())]
}

/// Leaves out the frames at each end that are still turning, starting or stopping.
fn trim(flight: &mut [Step], rounding: Rounding) {
    let is_off = |index: &usize| {
        let error_ms = clock::smoothed_error_ms(flight, *index);
        Evenness::is_visible(rounding.beyond(error_ms, &flight[*index]))
    };
    let indices = 0..flight.len();
    let first = indices.clone().take(frames_at_an_end(flight.iter())).take_while(is_off).count();
    let last = indices.rev().take(frames_at_an_end(flight.iter().rev())).take_while(is_off).count();
    let end = flight.len() - last;
    for index in (0..first).chain(end..flight.len()) {
        flight[index].label = Label::Turn;
    }
}
