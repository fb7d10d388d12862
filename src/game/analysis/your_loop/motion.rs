//! Measures how evenly a picture moved, whatever moved it. Pauses and hitches are set aside first.

use crate::game::analysis::capture::Sample;
use crate::game::analysis::{MIN_FRAMES, MIN_LENGTH_MS, Quality};
use crate::game::math::{mean, rms};
use crate::game::timing::Evenness;

/// A frame longer than this is a stall, and standing still for longer is a pause.
pub const LONG_MS: f64 = crate::loops::port::MAX_BACKLOG_MS as f64;
/// The loop's clock or the log's may be in whole milliseconds.
pub const CLOCK_SLACK_MS: f64 = 1.0;
/// An engine that smooths its clock moves by some mean of this many frame times, at most.
const SMOOTHED_FRAMES: usize = 8;

/// What happened from one row to a later one.
#[derive(Clone, Copy)]
pub struct Step<'a> {
    pub from: &'a Sample,
    pub to: &'a Sample,
    /// The milliseconds that one unit of movement stands for: a tick, or a unit of `x`.
    pub unit_ms: f64,
}

impl<'a> Step<'a> {
    /// A row that repeats the one before says nothing, and a fast loop on a coarse clock has many.
    pub fn all(samples: &'a [Sample]) -> Vec<Self> {
        let state = |it: &Sample| (it.now_ms, it.ticks_so_far, it.value);
        let rows = || samples.chunk_by(|a, b| state(a) == state(b)).map(|same| &same[0]);
        rows().zip(rows().skip(1)).map(|(from, to)| Self { from, to, unit_ms: 0.0 }).collect()
    }

    pub fn passed_ms(&self) -> f64 {
        self.to.now_ms - self.from.now_ms
    }

    pub fn ticks(&self) -> f64 {
        self.to.ticks_so_far - self.from.ticks_so_far
    }

    pub fn change(&self) -> f64 {
        self.to.value - self.from.value
    }

    pub fn moved_ms(&self) -> f64 {
        (self.ticks() + self.change()) * self.unit_ms
    }

    pub fn error_ms(&self) -> f64 {
        self.moved_ms() - self.passed_ms()
    }
}

pub fn total<'a>(steps: &[Step<'a>], of: impl Fn(&Step<'a>) -> f64) -> f64 {
    steps.iter().map(of).sum()
}

/// The stretches between pauses of over `shortest_ms`, and the number of pauses.
pub fn unpaused<'a>(steps: &'a mut [Step<'a>], shortest_ms: f64) -> (Vec<&'a mut [Step<'a>]>, u32) {
    let is_still = |step: &Step| step.change() == 0.0 && step.ticks() == 0.0;
    let (mut is_paused, mut pauses) = (Vec::new(), 0);
    for run in steps.chunk_by(|a, b| is_still(a) == is_still(b)) {
        // One long frame that moves nothing is a stall.
        let is_a_pause = is_still(&run[0]) && total(&run[1..], Step::passed_ms) > shortest_ms;
        pauses += u32::from(is_a_pause);
        is_paused.resize(is_paused.len() + run.len(), is_a_pause);
    }
    // The frame on each side goes too, since a game may draw a paused picture in another way.
    let touches_a_pause =
        |at: usize| is_paused[at.saturating_sub(1)..].iter().take(3).any(|it| *it);
    let mut is_left_out = (0..steps.len()).map(touches_a_pause);
    (steps.split_mut(|_| is_left_out.next() == Some(true)).collect(), pauses)
}

/// The unit to which the values were rounded in the log: the first of `units` that fits, or 0.
pub fn rounding(samples: &[Sample], units: &[f64]) -> f64 {
    let is_whole = |number: f64| (number - number.round()).abs() < 1e-3;
    let fits = |unit: &f64| samples.iter().all(|sample| is_whole(sample.value / unit));
    units.iter().copied().find(fits).unwrap_or(0.0)
}

#[derive(Default)]
pub struct Motion<'a> {
    /// The frames that are judged, and the stalls, each with the frames that made up for it.
    pub steady: Vec<Step<'a>>,
    pub stalls: Vec<Vec<Step<'a>>>,
    /// How far the steady frames moved by more or less than any recent frame's time: the squares.
    squared_misses: f64,
}

impl<'a> Motion<'a> {
    pub fn of(stretches: &[&mut [Step<'a>]], frames: &Quality, rounding: f64) -> Self {
        let (mut motion, hitch_ms) = (Self::default(), frames.hitch_threshold_ms());
        for stretch in stretches {
            // A loop may start behind the clock, as it is after a hitch.
            let (mut is_catching_up, mut is_in_a_stall) = (true, false);
            for (index, &step) in stretch.iter().enumerate() {
                let (passed_ms, slack_ms) =
                    (step.passed_ms(), CLOCK_SLACK_MS + rounding * step.unit_ms.abs());
                let is_a_stall = passed_ms > hitch_ms.max(LONG_MS);
                if is_a_stall || (passed_ms > hitch_ms && step.moved_ms() >= 0.0) {
                    motion.stalls.extend(is_a_stall.then(Vec::new));
                    (is_catching_up, is_in_a_stall) = (true, is_in_a_stall || is_a_stall);
                } else if is_catching_up {
                    // A picture that is not clamped is on time even while its ticks catch up.
                    let is_behind = step.to.value > 1.0 && step.ticks() * step.unit_ms > passed_ms;
                    is_catching_up = (is_in_a_stall && is_behind) || step.error_ms() > slack_ms;
                } else {
                    is_in_a_stall = false;
                    motion.steady.push(step);
                    motion.squared_misses += (miss_ms(stretch, index) - slack_ms).max(0.0).powi(2);
                }
                if let Some(stall) = motion.stalls.last_mut().filter(|_| is_in_a_stall) {
                    stall.push(step);
                }
            }
        }
        motion
    }

    pub fn is_too_short(&self) -> bool {
        self.steady.len() < MIN_FRAMES || total(&self.steady, Step::passed_ms) < MIN_LENGTH_MS
    }

    pub fn is_even(&self) -> bool {
        // No more than a frame a millisecond counts, or a very fast loop would dilute its leaps.
        let frames = total(&self.steady, Step::passed_ms).min(self.steady.len() as f64);
        let miss_ms = (self.squared_misses / frames).sqrt();
        !Evenness::is_visible(miss_ms) && self.backwards() == 0 && !self.ignores_the_clock()
    }

    /// Whether every frame moves equally far, though their pace wanders. A time that is logged late
    /// lengthens one frame and shortens the next, but real changes of pace add up.
    pub fn ignores_the_clock(&self) -> bool {
        let spread_ms = |frames: usize| {
            let spans = || self.steady.windows(frames).map(|it| total(it, Step::passed_ms));
            let usual_ms = mean(spans()).unwrap_or_default();
            rms(spans().map(|it| it - usual_ms)).unwrap_or_default()
        };
        self.steady.windows(2).all(|pair| (pair[0].moved_ms() - pair[1].moved_ms()).abs() < 0.01)
            && spread_ms(MIN_FRAMES) > CLOCK_SLACK_MS.max(2.0 * spread_ms(1))
    }

    fn backwards(&self) -> usize {
        self.steady.iter().filter(|step| step.moved_ms() < -0.01).count()
    }

    pub fn describe(&self) -> String {
        let (frames, backwards) = (self.steady.len(), self.backwards());
        if self.is_even() {
            return format!("even in {frames} steady frames, and never backwards");
        }
        let error_ms = rms(self.steady.iter().map(Step::error_ms)).unwrap_or_default();
        format!(
            "uneven by {error_ms:.1} ms a frame (RMS), and {backwards} of {frames} go backwards"
        )
    }

    /// The three frames that were furthest off, a line each.
    pub fn worst_frames(&self) -> String {
        let mut worst: Vec<&Step> = self.steady.iter().collect();
        worst.sort_by(|a, b| b.error_ms().abs().total_cmp(&a.error_ms().abs()));
        let line = |step: &&Step| {
            let (line, moved, passed) = (step.to.line, step.moved_ms(), step.passed_ms());
            format!("\n  At line {line}, it moved by {moved:.1} ms in a frame of {passed:.1}.")
        };
        worst.iter().take(3).map(line).collect()
    }
}

/// How far a frame's movement lies outside the range of the latest frame times. The next frame's
/// counts too, since the time may be logged after the frame's work.
fn miss_ms(stretch: &[Step], index: usize) -> f64 {
    let around = stretch[index.saturating_sub(SMOOTHED_FRAMES)..].iter().take(SMOOTHED_FRAMES + 2);
    let excess_ms = around.map(|step| stretch[index].moved_ms() - step.passed_ms());
    f64::max(excess_ms.clone().fold(f64::INFINITY, f64::min), -excess_ms.fold(f64::MIN, f64::max))
}
