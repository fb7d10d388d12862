//! What to say of a file in which no row was found.

use super::MAX_LINES_SEARCHED;
use super::heading::Heading;
use crate::game::analysis::capture::EMPTY;
use crate::game::analysis::capture::cell::{self, SEPARATORS};
use crate::game::analysis::capture::lines::Line;
use anyhow::{Error, Result, anyhow, bail};

const KNOWN_HEADING: &str = "a heading such as `now_ms,ticks,alpha`";

#[derive(Default)]
pub struct NoRows {
    lines: usize,
    lines_with_digits: usize,
    last: Line,
    /// The line most likely to have been meant as a row.
    example: Option<Line>,
    /// A line of names that has as many numbers under it.
    unknown_heading: Option<Line>,
}

impl NoRows {
    pub fn note(&mut self, line: &Line) {
        let line = line.shortened();
        self.lines += 1;
        if line.text.contains(char::is_numeric) {
            // Startup messages come first, so a line from the second half is a better example.
            self.lines_with_digits += 1;
            if self.lines_with_digits.is_power_of_two() {
                self.example = Some(line.clone());
            }
        }
        if self.unknown_heading.is_none() && is_a_heading_over(&self.last.text, &line.text) {
            self.unknown_heading = Some(self.last.clone());
        }
        self.last = line;
    }

    /// Such a file is no plain list, so its commas must not be called decimal commas.
    pub fn check_has_no_unknown_heading(&self) -> Result<()> {
        let Some(heading) = &self.unknown_heading else { return Ok(()) };
        let mut words = heading.text.split(|it: char| !it.is_alphabetic());
        if words.any(|it| it.eq_ignore_ascii_case("fps") || it.eq_ignore_ascii_case("framerate")) {
            bail!(
                "{heading} has a frame rate and no frame times, so its rows seem to be samples, \
                 not frames. Record every frame with PresentMon, CapFrameX or MangoHud instead"
            );
        }
        bail!("{heading} is not a known heading. Give one time a line, or {KNOWN_HEADING}")
    }

    pub fn error(&self, heading: Option<&Heading>) -> Error {
        if self.example.is_none() && self.lines < 2 {
            return anyhow!(EMPTY);
        }
        let example = self.example.as_ref().unwrap_or(&self.last);
        let no_line = match self.lines {
            MAX_LINES_SEARCHED => format!("none of the first {MAX_LINES_SEARCHED} lines"),
            _ => "no line".into(),
        };
        match heading {
            Some(heading) => anyhow!(
                "{no_line} has a plain number for each column of the heading on {}. See {example}",
                heading.line
            ),
            None => anyhow!(
                "{no_line} is a bare time or a known heading. See {example}. Give one time a line \
                 with no other text, or rows under {KNOWN_HEADING}"
            ),
        }
    }
}

/// A title such as `Level 1, run 2` over a plain list's `16.5` is none, since it has more cells.
fn is_a_heading_over(names: &str, row: &str) -> bool {
    SEPARATORS.into_iter().any(|separator| {
        let [names, row] = [names, row]
            .map(|text| text.trim_end_matches(SEPARATORS).split(separator).map(cell::unquoted));
        let count = names.clone().count();
        count > 1
            && count == row.clone().count()
            && names.clone().all(|name| name.starts_with(char::is_alphabetic))
            && row.clone().all(cell::is_meant_as_a_time)
    })
}
