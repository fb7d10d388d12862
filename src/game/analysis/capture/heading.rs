//! Finds the line that names a file's columns, even inside a logger's text.

use super::EMPTY;
use super::cell::{self, SEPARATORS};
use super::lines::{Line, Lines};
use super::margin::count_words;
use super::row::{Column, Row, Splitter};
use crate::game::terminal::quote;
use anyhow::{Result, bail, ensure};
use std::cmp::Reverse;
use std::io::Read;
use std::ops::Range;

/// How many lines are searched for the heading, and then for what its rows look like.
pub const MAX_LINES_SEARCHED: usize = 10_000;
pub const NOW_MS: &str = "now_ms";
/// The columns that are read from a game's log, besides `now_ms`.
const LOG_COLUMNS: [&str; 4] = ["ticks", "alpha", "interpolation", "x"];
/// Words that identify the files of tools that record no frames, and what to tell their users.
const NO_FRAMES: [(&str, &str); 2] = [
    (
        "hardware monitoring log",
        "this is MSI Afterburner's log, whose rows are samples, not frames. Record every frame \
         with PresentMon or CapFrameX instead",
    ),
    (
        "1% min fps",
        "this is MangoHud's summary, which has no frames. Give the log beside it, whose name is \
         the same without `_summary`",
    ),
];

pub struct Heading {
    /// The columns' names. Those in `log_columns` have had a logger's text cut away.
    pub names: Row,
    pub separator: char,
    pub lines_above: usize,
    /// `now_ms` and then any of `LOG_COLUMNS`. It is empty unless the file is a game's log.
    pub log_columns: Vec<Column>,
}

impl Heading {
    /// The heading, and the format that `recognise` makes of it. `None` for a plain list.
    pub fn find<T>(
        lines: &mut Lines<impl Read>,
        recognise: fn(&Row) -> Option<T>,
    ) -> Result<Option<(Self, T)>> {
        let mut splitters = SEPARATORS.map(Splitter::new);
        let mut best: Option<(Self, T)> = None;
        for lines_above in 0..MAX_LINES_SEARCHED {
            let Some(line) = lines.peek(lines_above)? else { break };
            if cell::is_comment(&line.text) || !line.text.contains(char::is_alphabetic) {
                continue;
            }
            check_has_frames(line)?;
            for splitter in &mut splitters {
                let heading = Self::new(line, splitter, lines_above);
                let Some(format) = recognise(&heading.names) else { continue };
                if !heading.names.is_cut() {
                    return Ok(Some((heading, format)));
                }
                // A message may mention `now_ms` too, so the search goes on for a likelier line.
                if best.as_ref().is_none_or(|(best, _)| heading.rank() > best.rank()) {
                    best = Some((heading, format));
                }
            }
        }
        if best.is_none() {
            check_is_a_list(&lines.peeked().collect::<Vec<_>>())?;
        }
        Ok(best)
    }

    fn new(line: &Line, splitter: &mut Splitter, lines_above: usize) -> Self {
        let mut names = Row::default();
        names.line = line.clone();
        names.line.text.truncate(cell::without_comment(&line.text, false).len());
        names.split(splitter);
        let separator = splitter.separator;
        let mut heading = Self { names, separator, lines_above, log_columns: Vec::new() };
        if let Some(now) = heading.find_log_column(NOW_MS, usize::MAX) {
            for name in LOG_COLUMNS {
                heading.find_log_column(name, now.index);
            }
        }
        heading
    }

    /// Finds the cell with this name, and cuts away the text around the name. A logger's prefix
    /// ends by the clock's column, so words before a later name are part of it, as in `speed x`.
    fn find_log_column(&mut self, name: &'static str, clock_index: usize) -> Option<Column> {
        let column = self.names.find(&[name]).or_else(|| {
            let (index, place) = self.names.texts().enumerate().find_map(|(index, cell)| {
                let place = find_word(cell, name)?;
                let follows_words = cell[..place.start].contains(char::is_alphanumeric);
                (index <= clock_index || !follows_words).then_some((index, place))
            })?;
            let column = Column { index, name };
            self.names.cut(column, place);
            Some(column)
        })?;
        self.log_columns.push(column);
        Some(column)
    }

    /// The likeliest heading names the most columns, in the fewest words.
    fn rank(&self) -> (usize, Reverse<usize>) {
        (self.log_columns.len(), Reverse(count_words(&self.names.line.text)))
    }
}

/// Where `name` stands in `text`, in any letter case. `x` is not a word of `max` or `position.x`.
fn find_word(text: &str, name: &str) -> Option<Range<usize>> {
    let is_in_a_name = |it: char| it.is_alphanumeric() || it == '_' || it == '.';
    let lower_case = text.to_ascii_lowercase();
    let mut places = lower_case.match_indices(name).map(|(start, _)| start..start + name.len());
    places.find(|place| {
        !text[..place.start].ends_with(is_in_a_name) && !text[place.end..].starts_with(is_in_a_name)
    })
}

fn check_has_frames(line: &Line) -> Result<()> {
    let lower_case = line.text.to_lowercase();
    for (words, refusal) in NO_FRAMES {
        ensure!(!lower_case.contains(words), "line {}: {refusal}", line.number);
    }
    Ok(())
}

/// Refuses lines with no heading unless one is a time. The error quotes the likeliest obstacle.
fn check_is_a_list(lines: &[&Line]) -> Result<()> {
    let is_a_time = |line: &&Line| cell::is_meant_as_a_time(cell::list_item(&line.text));
    if lines.iter().any(is_a_time) {
        return Ok(());
    }
    let mut with_digits = lines.iter().filter(|line| line.text.contains(char::is_numeric));
    let with_digits_count = with_digits.clone().count();
    let is_only_a_title = lines.iter().filter(|line| !cell::is_comment(&line.text)).count() < 2;
    ensure!(with_digits_count > 0 || !is_only_a_title, EMPTY);

    // Startup messages come first, so a line from the middle is more likely to be a row.
    let line = with_digits.nth(with_digits_count / 2).unwrap_or(&lines[0]);
    let extent = match lines.len() {
        MAX_LINES_SEARCHED => format!("none of the first {MAX_LINES_SEARCHED} lines"),
        _ => "no line".into(),
    };
    bail!(
        "{extent} is a bare time or a known heading: line {} is {}. Give one time a line with no \
         other text, or rows with commas under a heading such as `now_ms,ticks,alpha`",
        line.number,
        quote(&line.text)
    )
}
