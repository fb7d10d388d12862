//! The verdict on a picture, from where something that moves at a steady speed was drawn.

use super::books::Books;
use super::log::{CLOCK_SLACK_MS, Log};
use super::motion::Motion;
use super::report::{ANOTHER_CAP, Report, remarks};
use super::step::{Label, Step, spread, total};
use super::{clock, flights, formulas};
use crate::game::analysis::capture::Sample;
use crate::game::math::mean;

const SUBJECT: &str = "x";

const TOO_SHORT: &str = "log some flights of half a second or more in one direction";
const SPEED_CHANGES: &str = "its speed changes. Log something that keeps its speed";
const TOO_COARSE: &str = "it is too coarse for its speed. Log it with decimals";
const NO_CAUSE: &str = "The log does not show why. If the loop is right, check that the blend \
    starts from the previous tick's state, and not the previous frame's";

pub fn judge(samples: &[Sample]) -> Report {
    let mut report = Report::titled("How did x move?");
    let mut log = Log::new(samples, &[1.0, 0.1, 0.01]);
    let loses_time = flights::fit(&mut log);
    if log.is_too_short() {
        return report.without_verdict(SUBJECT, TOO_SHORT);
    } else if let Some(clock) = clock::coarse_clock(&log) {
        return report.with_coarse_clock(SUBJECT, "Your motion is uneven: it follows", clock);
    }
    let motion = Motion::of(&log, loses_time);
    // Where the speed changes, a clock that gives time back looks like one that loses it.
    let is_unproven = !motion.is_exact() && log.changes_speed();
    if is_unproven || (!motion.is_even() && errors_come_from_drift(&log)) {
        return report.without_verdict(SUBJECT, SPEED_CHANGES);
    }
    let rounding_ms = mean(log.judged().map(|it| log.rounding.of_movement_ms(it))).unwrap_or(0.0);
    if motion.is_even() && rounding_ms > CLOCK_SLACK_MS.max(log.pace.usual_ms / 2.0) {
        return report.without_verdict(SUBJECT, TOO_COARSE);
    }

    // Outside a flight `x` has no speed, so the books cover only the flights.
    let books = Books::of(log.judged());
    report.add_motion(&motion, &books);
    let more = if !motion.is_even() {
        cause(&motion, &books)
    } else if !log.is_nearly_all_judged() {
        return report.without_verdict(SUBJECT, &format!("it turns too often: {TOO_SHORT}"));
    } else if let Some(doubt) = motion.doubt() {
        format!("\nIt may still ignore the clock: {doubt}. {ANOTHER_CAP}.{}", remarks(&motion))
    } else {
        remarks(&motion)
    };
    report.with_verdict(format!("Your motion is {}.{more}", motion.describe()))
}

/// Whether the speed drifts in the flights that hold most of the error. Nothing in the log says that
/// it was not meant to.
fn errors_come_from_drift(log: &Log) -> bool {
    let squared_error = |flight: &[Step]| total(flight, |step| step.error_ms().powi(2));
    let changing = log.stretches().filter(|flight| speed_drifts(flight));
    let all: f64 = log.stretches().map(squared_error).sum();
    let drifts = changing.map(squared_error).sum::<f64>() > all / 2.0;
    drifts && !clock::has_fixed_step(log)
}

/// Judder soon undoes its errors, while those of a change of speed add up. So do those of a loop
/// that loses time in hitches, but not in its steady frames.
fn speed_drifts(flight: &[Step]) -> bool {
    let errors_add_up = |steps: Vec<&Step>| {
        let all = || steps.iter().copied();
        let speed = total(all(), Step::moved_ms) / total(all(), Step::passed_ms);
        let errors_ms = all().map(|step| step.moved_ms() - speed * step.passed_ms());
        let leads_ms = errors_ms.clone().scan(0.0, |lead_ms, error_ms| {
            *lead_ms += error_ms;
            Some(*lead_ms)
        });
        spread(leads_ms) > 4.0 * spread(errors_ms) + CLOCK_SLACK_MS
    };
    let is_short = |step: &&Step| matches!(step.label, Label::Steady | Label::SpeedChange);
    errors_add_up(flight.iter().collect())
        && errors_add_up(flight.iter().filter(is_short).collect())
}

fn cause(motion: &Motion, books: &Books) -> String {
    let log = motion.log;
    let percent = books.percent_of_real_time();
    if clock::has_fixed_step(log) {
        "\nIt moves equally far in every frame.\n  Repair: move it by the clock.".into()
    } else if let Some(cap_ms) = clock::cap_ms(log) {
        format!(
            "\nIt moves by {cap_ms:.0} ms a frame at most, so long frames slow it.\
             \n  Repair: raise the limit on a frame's time to 250 ms."
        )
    } else if let Some(cause) = formulas::find(log) {
        cause
    } else if motion.loses_time {
        let worst = motion.worst_frames();
        format!("\nLong frames lose time, so it runs at {percent:.0}% of its speed.{worst}")
    } else {
        format!("\n{NO_CAUSE}.{}", motion.worst_frames())
    }
}
