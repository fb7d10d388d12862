//! What the steps show of the clock that moved the picture: coarse, smoothed, capped or ignored.

use super::labels::{DROPPABLE_MS, LOWEST_LIMIT_MS};
use super::log::{CLOCK_SLACK_MS, Log};
use super::nearly_all;
use super::step::{Label, Step, spread, total};
use crate::game::analysis::{MIN_FRAMES, Quality};
use crate::game::math::{mean, rms};
use crate::game::timing::Evenness;

/// A clock whose steps are no longer than this is never called coarse.
const MAX_FINE_STEP_MS: f64 = 3.0;
/// A clock is coarse only if more than this share of its steps last for several frames.
const MIN_SHARE_REPEATED: f64 = 0.05;
/// A clock that is smoothed moves by some mean of this many frame times, at most.
const SMOOTHED_FRAMES: usize = 16;
/// The lowest cap on a frame's time that a right loop may have, less what the log's rounding hides.
pub const MIN_RIGHT_CAP_MS: f64 = LOWEST_LIMIT_MS - 2.0 * CLOCK_SLACK_MS;
/// One or two hitches may fit a cap by chance.
const MIN_CAPPED_HITCHES: usize = 3;
/// Two lengths that differ by less than this differ only by the digits that were logged.
const SAME_MS: f64 = 0.02;

/// A clock that stands still for several frames at a time.
pub struct CoarseClock {
    pub step_ms: f64,
    /// Whether the picture stands still with it. If not, the loop reads a finer clock than the log.
    pub moves_the_picture: bool,
}

pub fn coarse_clock(log: &Log) -> Option<CoarseClock> {
    let running = || log.steps.iter().filter(|step| step.label != Label::Pause);
    let times = Quality::of(running().map(Step::passed_ms).filter(|millis| *millis > 0.0));
    let repeated = running().filter(|step| step.is_repeated).count();
    let timeless = running().count() - times.frames();
    let step_ms = times.percentile_ms(5);
    let is_common = (repeated + timeless) as f64 > MIN_SHARE_REPEATED * times.frames() as f64;
    (is_common && step_ms > MAX_FINE_STEP_MS)
        .then_some(CoarseClock { step_ms, moves_the_picture: repeated > timeless })
}

/// Whether every frame moves equally far, as nearly as the log can show.
pub fn has_fixed_step(log: &Log) -> bool {
    log.stretches().all(|stretch| {
        let usual = stretch.iter().filter(|step| step.speed == 1.0);
        spread(usual.map(Step::moved_ms)) <= SAME_MS + log.rounding.of_movement_ms(&stretch[0])
    })
}

/// Whether the steps stay as they were through each hitch. Any smoothed clock would lengthen them.
/// Unlike `has_fixed_step`, this still shows when the game changes its speed now and then.
pub fn ignores_hitches(log: &Log) -> bool {
    let threes = log.stretches().flat_map(|stretch| stretch.windows(3));
    nearly_all(threes.filter(|three| is_a_short_hitch(&three[1])), |three| {
        let overrun_ms = three[1].passed_ms() - log.pace.usual_ms;
        let change_ms = spread(three.iter().map(Step::moved_ms));
        let least_ms = overrun_ms / (2 * SMOOTHED_FRAMES) as f64;
        change_ms + log.rounding.of_movement_ms(&three[1]) < least_ms
    })
}

/// Whether the frames differ by too little for any step to show it.
pub fn has_equal_frames(log: &Log) -> bool {
    let rounding_ms =
        log.judged().map(|step| log.rounding.of_movement_ms(step)).fold(0.0, f64::max);
    spread(log.judged().map(Step::passed_ms)) <= 2.0 * (SAME_MS + rounding_ms)
}

/// Whether the frames keep to one period, and only the times at which they were logged waver. A
/// time that is logged late lengthens one frame and shortens the next, but real changes add up.
pub fn keeps_one_period(log: &Log) -> bool {
    let wander_ms = |frames: usize| {
        let spans = log.stretches().flat_map(|stretch| stretch.windows(frames));
        let spans_ms = spans.map(|span| total(span, Step::passed_ms));
        let usual_ms = mean(spans_ms.clone()).unwrap_or_default();
        rms(spans_ms.map(|millis| millis - usual_ms)).unwrap_or(f64::INFINITY)
    };
    let period_ms = mean(log.judged().map(Step::passed_ms)).unwrap_or_default();
    // Frames of two and of three refreshes may also have a steady mean, but it is not their median.
    let slack_ms = f64::max(0.6 * CLOCK_SLACK_MS, wander_ms(1) / 4.0);
    let is_centred = (period_ms - log.pace.usual_ms).abs() <= slack_ms;
    // A rare long frame hardly moves the mean. If it was only logged late, a short frame matches it.
    let most_ms = |sign: f64| {
        log.judged().map(|step| sign * (step.passed_ms() - period_ms)).fold(0.0, f64::max)
    };
    let (longer_ms, shorter_ms) = (most_ms(1.0), most_ms(-1.0));
    let is_matched = longer_ms.max(shorter_ms) <= 2.0 * longer_ms.min(shorter_ms) + CLOCK_SLACK_MS;
    is_centred && is_matched && wander_ms(MIN_FRAMES) <= 2.0 * wander_ms(1)
}

/// Whether the steps change clearly less from frame to frame than the frames' times do. A fault
/// between ticks makes them change more.
pub fn is_smoothed(log: &Log) -> bool {
    let (mut calmer_ms, mut rougher_ms) = (0.0, 0.0);
    for pair in log.stretches().flat_map(|stretch| stretch.windows(2)) {
        let change_ms = |of: fn(&Step) -> f64| (of(&pair[1]) - of(&pair[0])).abs();
        let calmed_ms = change_ms(|it| it.scaled_ms()) - change_ms(|it| it.moved_ms());
        let beyond_rounding_ms = (-calmed_ms - log.rounding.of_movement_ms(&pair[0])).max(0.0);
        calmer_ms += calmed_ms.max(0.0);
        rougher_ms += beyond_rounding_ms;
    }
    calmer_ms > 1.5 * rougher_ms
}

/// How far a frame's movement is outside the range of the latest frame times, which is all that a
/// smoothed clock can give. The next frame's counts too, since the time may be logged after the work.
pub fn smoothed_error_ms(steps: &[Step], index: usize) -> f64 {
    let step = &steps[index];
    // At the log's start, later frames stand in for those that came before it.
    let first = index.saturating_sub(SMOOTHED_FRAMES);
    let latest = &steps[first..steps.len().min(first + SMOOTHED_FRAMES + 2)];
    let times_ms = latest.iter().map(|it| it.passed_ms() * f64::from(step.speed));
    let shortest_ms = times_ms.clone().fold(f64::MAX, f64::min);
    let longest_ms = times_ms.fold(f64::MIN, f64::max);
    let outside_ms = step.moved_ms() - step.moved_ms().clamp(shortest_ms, longest_ms);
    outside_ms.abs().min(step.error_ms().abs())
}

/// The limit, if each frame moves by its own time or by one limit, whichever is less.
pub fn cap_ms(log: &Log) -> Option<f64> {
    let (mut misses, mut shortfalls) = (Evenness::default(), Evenness::default());
    let (mut cap_ms, mut worst_shortfall_ms) = (0.0, 0.0);
    for stretch in log.stretches() {
        let steps = stretch.iter().filter(|step| step.speed == 1.0);
        // The short frames give the unit, since a cap leaves them whole.
        let short = steps.clone().filter(|step| step.passed_ms() <= log.pace.usual_ms);
        let scale = total(short.clone(), Step::passed_ms) / total(short, Step::moved_ms);
        let moved_ms = |step: &Step| step.moved_ms() * if scale.is_finite() { scale } else { 1.0 };
        let longest_ms = steps.clone().map(moved_ms).fold(0.0, f64::max);
        for step in steps {
            let shortfall_ms = (step.passed_ms() - longest_ms).max(0.0);
            let miss_ms = step.passed_ms() - shortfall_ms - moved_ms(step);
            misses.add(miss_ms);
            shortfalls.add(shortfall_ms);
            if shortfall_ms > worst_shortfall_ms {
                (cap_ms, worst_shortfall_ms) = (moved_ms(step), shortfall_ms);
            }
        }
    }
    // A smoothed clock also cuts long frames short, but it then misses in the frames that follow.
    let explains_the_loss = shortfalls.error_ms()? > 8.0 * misses.error_ms()?;
    (explains_the_loss && worst_shortfall_ms > CLOCK_SLACK_MS).then_some(cap_ms)
}

/// Whether a cap that is lower than a right loop's has cut several hitches short.
pub fn caps_hitches(log: &Log) -> bool {
    log.judged().filter(|step| is_a_short_hitch(step)).count() >= MIN_CAPPED_HITCHES
        && cap_ms(log).is_some_and(|cap_ms| cap_ms < MIN_RIGHT_CAP_MS)
}

/// A hitch that is too short for a right loop to drop all of its time.
fn is_a_short_hitch(step: &Step) -> bool {
    step.label == Label::Hitch && step.passed_ms() <= DROPPABLE_MS
}

/// Whether a cap explains the steps. Equal steps on steady frames fit a cap too, and need none.
pub fn is_capped(log: &Log) -> bool {
    let steps_vary = |stretch: &[Step]| {
        let slack_ms = 2.0 * CLOCK_SLACK_MS + log.rounding.of_movement_ms(&stretch[0]);
        spread(stretch.iter().map(Step::moved_ms)) > slack_ms
    };
    (log.has_hitches() || log.stretches().any(steps_vary)) && cap_ms(log).is_some()
}
