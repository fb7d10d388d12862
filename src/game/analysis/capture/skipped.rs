//! Counts the lines that are not rows, so that none is left out in silence.

use super::lines::Line;
use crate::game::terminal::{quote, report};

#[derive(Default)]
pub struct SkippedLines {
    above_heading: usize,
    count: u64,
    first: Option<Line>,
    /// The number of the last line, if it is a row that has lost its end.
    cut_off: Option<u32>,
}

impl SkippedLines {
    pub fn above_heading(count: usize) -> Self {
        Self { above_heading: count, ..Self::default() }
    }

    pub fn add(&mut self, line: &Line) {
        self.add_several(line, 1);
    }

    /// `line` is the first of them. Lines may come in any order.
    pub fn add_several(&mut self, line: &Line, count: usize) {
        self.count += count as u64;
        if self.first.as_ref().is_none_or(|first| line.number < first.number) {
            self.first = Some(line.clone());
        }
    }

    pub fn add_cut_off(&mut self, line: &Line) {
        self.cut_off = Some(line.number);
    }

    pub fn first(&self) -> Option<&Line> {
        self.first.as_ref()
    }

    /// Warns of a row that was cut off in the file `name`, and returns the notes on the other lines.
    pub fn finish(self, name: &str) -> impl Iterator<Item = String> + use<> {
        if let Some(line) = self.cut_off {
            report(format_args!(
                "warning: {name}: line {line}: the last row seems to be cut off, and is left out."
            ));
        }
        let above = match self.above_heading {
            0 => None,
            1 => Some("Skipped 1 line above the heading.".into()),
            many => Some(format!("Skipped {many} lines above the heading.")),
        };
        let among_rows = self.first.map(|line| {
            let example = format!("line {}: {}", line.number, quote(&line.text));
            match self.count {
                1 => format!("Skipped 1 line that is not a row, {example}"),
                many => format!("Skipped {many} lines that are not rows, such as {example}"),
            }
        });
        above.into_iter().chain(among_rows)
    }
}
