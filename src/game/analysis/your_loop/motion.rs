//! Measures how evenly a picture moved, over every judged frame of a labelled log.

use super::clock;
use super::labels::LOWEST_LIMIT_MS;
use super::log::Log;
use super::step::{Step, total};
use crate::game::timing::Evenness;

const WORST_FRAMES: usize = 3;
/// A smoothed clock puts a short flight's speed off by up to this share.
const SPEED_ERROR: f64 = 0.03;

pub struct Motion<'a> {
    pub log: &'a Log<'a>,
    /// Against each frame's own time.
    evenness: Evenness,
    backwards: usize,
    pub loses_time: bool,
    is_even: bool,
}

impl<'a> Motion<'a> {
    pub fn of(log: &'a Log<'a>, loses_time: bool) -> Self {
        let evenness = measure(log, log.judged().map(|step| (step, error_ms(step, loses_time))));
        let follows_the_clock = || {
            evenness.is_even() || is_even_by_another_frame(log) || is_even_by_a_smoothed_clock(log)
        };
        let backwards = log.judged().filter(|step| step.moved_ms() < -0.01).count();
        let is_even = backwards == 0 && !loses_time && follows_the_clock();
        Self { log, evenness, backwards, loses_time, is_even }
    }

    /// Whether the steps follow the clock: at once, a frame early or late, or smoothed.
    pub fn is_even(&self) -> bool {
        self.is_even
    }

    /// Whether it is even with no allowance for a clock that is smoothed or read at another time.
    pub fn is_exact(&self) -> bool {
        self.is_even() && self.evenness.is_even()
    }

    /// Why even motion may still come from a loop that ignores the clock.
    pub fn doubt(&self) -> Option<String> {
        let log = self.log;
        let longest_ms = log.steps.iter().map(Step::moved_ms).fold(0.0, f64::max);
        if longest_ms > clock::MIN_RIGHT_CAP_MS.max(log.pace.hitch_ms) {
            None
        } else if clock::has_fixed_step(log) && !clock::has_equal_frames(log) {
            Some("every frame moved equally far, and took about equally long".into())
        } else if clock::is_capped(log) {
            Some(format!("no frame moved by more than {longest_ms:.0} ms, however long it took"))
        } else {
            None
        }
    }

    pub fn describe(&self) -> String {
        let frames = self.log.judged().count();
        if !self.is_even() {
            let (error_ms, backwards) = (self.evenness.error_ms().unwrap_or(0.0), self.backwards);
            format!(
                "uneven by {error_ms:.1} ms a frame (RMS), and {backwards} of {frames} go backwards"
            )
        } else if self.is_exact() {
            format!("even in {frames} frames, and never backwards")
        } else {
            format!("even in {frames} frames, on a clock that is smoothed or read at another time")
        }
    }

    /// The frames that were furthest off, a line each.
    pub fn worst_frames(&self) -> String {
        let mut worst: Vec<&Step> = self.log.judged().collect();
        let size_ms = |step: &Step| error_ms(step, self.loses_time).abs();
        worst.sort_by(|a, b| size_ms(b).total_cmp(&size_ms(a)));
        let line = |step: &&Step| {
            let (line, moved, passed) = (step.to.line, step.moved_ms(), step.passed_ms());
            format!("\n  At line {line}, it moved by {moved:.1} ms in a frame of {passed:.1}.")
        };
        worst.iter().take(WORST_FRAMES).map(line).collect()
    }
}

/// A loop that loses too much time in all is excused none of it.
fn error_ms(step: &Step, loses_time: bool) -> f64 {
    if loses_time { step.moved_ms() - step.scaled_ms() } else { step.error_ms() }
}

/// `errors_ms` pairs each frame with its error.
fn measure<'s, 'a: 's>(
    log: &Log,
    errors_ms: impl Iterator<Item = (&'s Step<'a>, f64)>,
) -> Evenness {
    // A very fast loop would dilute its leaps, so it is measured as if it drew once a millisecond.
    let frames_a_millisecond = log.judged().count() as f64 / total(log.judged(), Step::passed_ms);
    let weight = frames_a_millisecond.max(1.0).sqrt();
    let mut evenness = Evenness::default();
    for (step, error_ms) in errors_ms {
        evenness.add(weight * log.rounding.beyond(error_ms, step));
    }
    evenness
}

/// Whether each frame moves by the time of the frame before, or else each by that of the next. So it
/// does if the time is logged at the other end of the frame.
fn is_even_by_another_frame(log: &Log) -> bool {
    [(1, 0), (0, 1)].into_iter().any(|(mover, timer)| {
        let errors_ms = log.stretches().flat_map(|stretch| {
            // A right loop may have cut a longer frame short.
            let longest_ms = LOWEST_LIMIT_MS.max(log.pace.hitch_ms);
            let pairs =
                stretch.windows(2).filter(move |pair| pair[timer].passed_ms() <= longest_ms);
            let due_ms =
                move |pair: &[Step]| pair[timer].passed_ms() * f64::from(pair[mover].speed);
            let all_moved_ms: f64 = pairs.clone().map(|pair| pair[mover].moved_ms()).sum();
            let scale = pairs.clone().map(due_ms).sum::<f64>() / all_moved_ms;
            pairs.map(move |pair| (&pair[mover], pair[mover].moved_ms() * scale - due_ms(pair)))
        });
        measure(log, errors_ms).is_even()
    })
}

/// A fixed step and a cap are calmer than the frames too, but they give no time back.
fn is_even_by_a_smoothed_clock(log: &Log) -> bool {
    let ignores_the_clock = clock::ignores_hitches(log)
        || (clock::has_fixed_step(log) && !clock::keeps_one_period(log));
    let judged = log.steps.iter().enumerate().filter(|(_, step)| step.is_judged());
    let errors_ms = judged.map(|(index, step)| {
        let error_ms = clock::smoothed_error_ms(&log.steps, index);
        (step, (error_ms - SPEED_ERROR * step.moved_ms().abs()).max(0.0))
    });
    clock::is_smoothed(log)
        && !ignores_the_clock
        && !clock::is_capped(log)
        && measure(log, errors_ms).is_even()
}
