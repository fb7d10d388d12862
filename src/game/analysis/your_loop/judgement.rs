//! What `compare` prints of a loop or of `x`: the figures, and the verdict.

use super::frame::{Frame, total};
use super::motion::Motion;
use super::plot;
use super::spans::{Kind, Span};

#[derive(Default)]
pub struct Judgement {
    pub figures: String,
    pub verdict: String,
    /// For the lab: the line of each jerk, and a loop's usual tick.
    pub(super) jerk_lines: Vec<u32>,
    pub(super) tick_ms: Option<f64>,
}

impl Judgement {
    pub(super) fn titled(title: &str) -> Self {
        Self { figures: format!("{title}\n"), ..Self::default() }
    }

    pub(super) fn add(&mut self, name: &str, text: String) {
        self.figures += &format!("{name:16} {text}\n");
    }

    pub(super) fn add_motion(&mut self, motion: &Motion) {
        let log = motion.log;
        self.jerk_lines = motion.changes.jerks.iter().map(|it| log.frames[*it].to.line).collect();
        let running = || log.rows().filter(|row| !log.is_a_stall(row));
        let seconds = running().map(|row| row.took_ms()).sum::<f64>() / 1000.0;
        if seconds == 0.0 {
            return;
        }
        let stalls = log.rows().count() - running().count();
        let fps = running().count() as f64 / seconds;
        let remark = if stalls > 0 { " outside stalls" } else { "" };
        let hitches = running().filter(|row| log.is_long(row)).count();
        let pauses = motion.spans_of(Kind::Pause).count();
        let counts = format!("hitches: {hitches}, stalls: {stalls}, pauses: {pauses}");
        self.add("frames", format!("a mean of {fps:.1} fps{remark}; {counts}"));
        self.add("jerks", describe_jerks(motion));
        for (index, line) in plot::lines(motion).into_iter().enumerate() {
            self.add(if index == 0 { "speed" } else { "" }, line);
        }
    }

    pub(super) fn with_verdict(self, verdict: String) -> Self {
        Self { verdict, ..self }
    }

    pub(super) fn without_verdict(mut self, subject: &str, why: &str) -> Self {
        // A title with nothing under it is left out.
        if self.figures.lines().count() == 1 {
            self.figures.clear();
        }
        self.with_verdict(format!("There is no verdict on {subject}: {why}."))
    }
}

fn describe_jerks(motion: &Motion) -> String {
    let jerks = &motion.changes.jerks;
    let seconds = total(motion.moving_frames(), Frame::took_ms) / 1000.0;
    match jerks.len() {
        0 => "none".into(),
        count if motion.judders() => format!("{count} in {seconds:.1} s of motion"),
        1 => format!("1, {}", motion.at_lines(jerks)),
        count => format!("{count}, as {}", motion.at_lines(jerks)),
    }
}

/// A line on the game's pauses, which are no fault. It is empty if there were none.
pub fn remark_on_pauses(motion: &Motion) -> String {
    let pauses_ms = || motion.spans_of(Kind::Pause).map(Span::still_ms);
    let longest_ms = pauses_ms().fold(0.0, f64::max);
    let how_long = match pauses_ms().count() {
        0 => return String::new(),
        1 => format!("once, for {longest_ms:.0} ms"),
        many => format!("{many} times, for up to {longest_ms:.0} ms"),
    };
    format!("\nIt stands still {how_long}, as in a pause or a hit-stop.")
}
