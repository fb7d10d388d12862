//! Finds a clock that moves in steps which are long enough to see.

use super::frame::{Frame, total};
use super::log::{CLOCK_STEP_MS, Log};
use super::shares::{SEVERAL, most, nearly_all};
use crate::game::math::percentile;

/// A clock whose steps are no longer than this is never called coarse.
const MAX_FINE_STEP_MS: f64 = 3.0;
/// A clock stands still only if it does so in more than this share of the rows.
const MIN_SHARE_REPEATED: f64 = 0.02;
/// The steps of Windows' `GetTickCount`, and of seconds in a `float` after a day or two.
const KNOWN_STEPS_MS: [f64; 2] = [1000.0 / 64.0, 1000.0 / 128.0];
/// `GetTickCount` steps by 15.6001 ms on some machines, which is within this share of 15.625.
const STEP_TOLERANCE: f64 = 0.002;

pub struct CoarseClock {
    pub step_ms: f64,
    /// Whether the log shows that the game reads this clock too.
    pub moves_the_picture: bool,
}

impl CoarseClock {
    pub fn of(log: &Log) -> Option<Self> {
        Self::that_stands_still(log).or_else(|| Self::with_a_known_step(log))
    }

    /// A clock that is slower than the frames gives several of them one time.
    fn that_stands_still(log: &Log) -> Option<Self> {
        let step_ms = percentile(log.frames.iter().map(Frame::took_ms), 5);
        let repeated = || log.rows().filter(|row| row.took_ms() == 0.0);
        let is_common = repeated().count() as f64 > MIN_SHARE_REPEATED * log.rows().count() as f64;
        (is_common && step_ms > MAX_FINE_STEP_MS)
            .then(|| Self { step_ms, moves_the_picture: nearly_all(repeated(), Frame::is_still) })
    }

    /// A clock that is faster than the frames gives some of them one step more than the rest. A
    /// display's refreshes do the same, so only a step that no display has is evidence.
    fn with_a_known_step(log: &Log) -> Option<Self> {
        let step_ms = KNOWN_STEPS_MS.into_iter().find(|step_ms| is_on_a_grid(log, *step_ms))?;
        let steps = |millis: f64| (millis / step_ms).round();
        let extra = |frame: &Frame| (steps(frame.took_ms()) - steps(log.usual_ms)).abs();
        let odd = || log.frames.iter().enumerate().filter(|(_, frame)| extra(frame) > 0.0);

        // Steady frames take that step at steady intervals, which hitches do not.
        let gaps = || odd().zip(odd().skip(1)).map(|((last, _), (next, _))| (next - last) as f64);
        let usual_gap = percentile(gaps(), 50);
        let is_a_beat = nearly_all(odd(), |(_, frame)| extra(frame) == 1.0)
            && nearly_all(gaps(), |gap| (gap - usual_gap).abs() <= (usual_gap / 4.0).max(1.0));
        // If the game read another clock, an odd frame would have the same step, not the same speed.
        let follows = |frame: &Frame, before: &Frame| {
            let at_that_speed = before.speed() * frame.took_ms();
            (frame.step() - at_that_speed).abs() < (frame.step() - before.step()).abs()
        };
        let moves_the_picture =
            is_a_beat && most(odd().skip(1), |(index, it)| follows(it, &log.frames[index - 1]));
        (gaps().count() >= SEVERAL).then_some(Self { step_ms, moves_the_picture })
    }

    /// What the clock does, in words that complete "a clock that ...".
    pub fn describe(&self) -> String {
        format!("moves in steps of about {:.0} ms", self.step_ms)
    }
}

/// Whether every frame takes a whole number of steps.
fn is_on_a_grid(log: &Log, step_ms: f64) -> bool {
    let on_the_grid_ms = |frame: &Frame| (frame.took_ms() / step_ms).round() * step_ms;
    let is_near = |frame: &Frame| {
        let is_rounded = frame.took_ms().fract() == 0.0;
        let slack_ms = STEP_TOLERANCE * frame.took_ms() + f64::from(is_rounded) * CLOCK_STEP_MS;
        (frame.took_ms() - on_the_grid_ms(frame)).abs() < slack_ms
    };
    // Whole milliseconds are often near the grid by chance, but then they drift away from it.
    let drift = total(&log.frames, Frame::took_ms) / total(&log.frames, on_the_grid_ms) - 1.0;
    log.frames.iter().all(is_near) && drift.abs() < STEP_TOLERANCE
}
