//! What `compare` prints of a loop or of `x`: the figures, and the verdict.

use super::books::Books;
use super::clock::{self, CoarseClock};
use super::log::Log;
use super::motion::Motion;
use super::step::{Label, Step, total};

/// The run that shows whether a loop follows the clock.
pub const ANOTHER_CAP: &str = "Log it again with another frame cap, such as 45 fps";

#[derive(Default)]
pub struct Report {
    pub figures: String,
    pub verdict: String,
}

impl Report {
    pub(super) fn titled(title: &str) -> Self {
        Self { figures: format!("{title}\n"), verdict: String::new() }
    }

    pub(super) fn add(&mut self, name: &str, text: String) {
        self.figures += &format!("{name:16} {text}\n");
    }

    pub(super) fn add_motion(&mut self, motion: &Motion, books: &Books) {
        let log = motion.log;
        let percent = 100.0 * books.judged_ms / total(&log.steps, Step::passed_ms);
        self.add("motion", motion.describe());
        self.add("judged", format!("{percent:.0}% of the log's time; {}", count_labels(log)));
        // With equal steps, only a hitch could show how long a step is meant to be.
        let is_unknown = clock::has_fixed_step(log) && !motion.is_even() && !motion.loses_time;
        let unknown = "not known, since every frame moves equally far";
        self.add("game time", if is_unknown { unknown.into() } else { books.describe() });
    }

    pub(super) fn with_verdict(self, verdict: String) -> Self {
        Self { verdict, ..self }
    }

    pub(super) fn without_verdict(self, subject: &str, why: &str) -> Self {
        // A title with nothing under it is left out.
        let figures = if self.figures.lines().count() > 1 { self.figures } else { String::new() };
        Self { figures, verdict: format!("There is no verdict on {subject}: {why}.") }
    }

    /// The verdict on a log whose clock is too coarse to judge by. `opening` begins the sentence
    /// that names it as a fault.
    pub(super) fn with_coarse_clock(
        self,
        subject: &str,
        opening: &str,
        clock: CoarseClock,
    ) -> Self {
        let step = format!("moves in steps of about {:.0} ms", clock.step_ms);
        if !clock.moves_the_picture {
            let why = format!("`now_ms` {step}, and the picture more often. Log a finer clock");
            return self.without_verdict(subject, &why);
        }
        self.with_verdict(format!(
            "{opening} a coarse clock, which {step}. The frames in between repeat the picture, \
             unless one frame printed several rows.\n  Repair: read a clock of microseconds or \
             finer, and keep it in a 64-bit integer or a double, never a float."
        ))
    }
}

fn count_labels(log: &Log) -> String {
    let [hitches, stalls] = [Label::Hitch, Label::Stall].map(|label| log.labelled(label).count());
    format!("hitches: {hitches}, stalls: {stalls}, pauses: {}", log.runs_of(Label::Pause).count())
}

/// A line on each thing that the game did to its own time, which is no fault, and on what
/// the log could not show.
pub fn remarks(motion: &Motion) -> String {
    let (log, mut text) = (motion.log, String::new());
    if clock::has_equal_frames(log) {
        text += &format!("\nAll its frames take equally long. {ANOTHER_CAP}, to test that too.");
    }
    let pauses_ms = || log.runs_of(Label::Pause).map(still_ms);
    if let Some(longest_ms) = pauses_ms().reduce(f64::max) {
        let how_long = match pauses_ms().count() {
            1 => format!("once, for {longest_ms:.0} ms"),
            many => format!("{many} times, for up to {longest_ms:.0} ms"),
        };
        text += &format!("\nIt stands still {how_long}, as in a pause or a hit-stop.");
    }
    for (words, is_slow) in [("as in slow motion", true), ("as in fast motion", false)] {
        let changed = log.judged().filter(|it| it.speed != 1.0 && (it.speed < 1.0) == is_slow);
        let passed_ms = total(changed.clone(), Step::passed_ms);
        if passed_ms >= 100.0 {
            let percent = 100.0 * total(changed, Step::moved_ms) / passed_ms;
            let seconds = passed_ms / 1000.0;
            text += &format!(
                "\nFor {seconds:.1} s it runs at {percent:.0}% of its usual speed, {words}."
            );
        }
    }
    text
}

fn still_ms(pause: &[Step]) -> f64 {
    total(pause.iter().filter(|step| step.movement() == 0.0), Step::passed_ms)
}
