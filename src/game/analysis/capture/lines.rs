//! A text's lines, with their numbers. A line may end with LF, CRLF or CR.

use super::cell;
use anyhow::{Context, Result, ensure};
use regex::Regex;
use std::collections::VecDeque;
use std::fmt::{self, Display};
use std::io::{BufRead, BufReader, Read};
use std::sync::LazyLock;

const MAX_LINE_BYTES: usize = 65_536;

/// A terminal's code for a colour, or one that `tput` and `grep` send with it.
static COLOUR: LazyLock<Regex> =
    LazyLock::new(|| Regex::new(r"\x1b(?:\[[0-9;]*[mK]|\(B)").expect("the pattern is valid"));

#[derive(Clone, Default)]
pub struct Line {
    /// From 1.
    pub number: u32,
    pub text: String,
    /// False if the file ends within the line.
    pub has_ending: bool,
}

impl Line {
    /// A copy that is short enough to keep, and to quote.
    pub fn shortened(&self) -> Self {
        Self { text: cell::shortened(&self.text).into(), ..*self }
    }
}

impl Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {} ({:?})", self.number, cell::shortened(&self.text))
    }
}

/// The lines that are not blank.
pub struct Lines<R> {
    text: BufReader<R>,
    number: u32,
    is_after_cr: bool,
    /// The lines that `peek` has read and `take` has not yet given.
    ahead: VecDeque<Line>,
}

impl<R: Read> Lines<R> {
    pub fn new(text: R) -> Self {
        Self { text: BufReader::new(text), number: 0, is_after_cr: false, ahead: VecDeque::new() }
    }

    pub fn take(&mut self) -> Result<Option<Line>> {
        match self.ahead.pop_front() {
            Some(line) => Ok(Some(line)),
            None => self.read_past_blanks(),
        }
    }

    /// The line that `take` would give after `index` others.
    pub fn peek(&mut self, index: usize) -> Result<Option<&Line>> {
        while self.ahead.len() <= index
            && let Some(line) = self.read_past_blanks()?
        {
            self.ahead.push_back(line);
        }
        Ok(self.ahead.get(index))
    }

    fn read_past_blanks(&mut self) -> Result<Option<Line>> {
        loop {
            self.number = self.number.saturating_add(1);
            let line = self.read().with_context(|| format!("line {}", self.number))?;
            if !line.as_ref().is_some_and(|line| cell::is_blank_row(&line.text)) {
                return Ok(line);
            }
        }
    }

    fn read(&mut self) -> Result<Option<Line>> {
        if self.is_after_cr && self.text.fill_buf()?.starts_with(b"\n") {
            self.text.consume(1);
        }
        let mut bytes = Vec::new();
        let ending = loop {
            let buffer = self.text.fill_buf()?;
            let length = buffer.iter().take_while(|byte| !matches!(byte, b'\n' | b'\r')).count();
            let ending = buffer.get(length).copied();
            let is_end_of_file = buffer.is_empty();
            bytes.extend_from_slice(&buffer[..length]);
            self.text.consume(length + usize::from(ending.is_some()));
            ensure!(
                bytes.len() <= MAX_LINE_BYTES,
                "the line is longer than {MAX_LINE_BYTES} bytes"
            );
            if ending.is_some() || is_end_of_file {
                break ending;
            }
        };
        self.is_after_cr = ending == Some(b'\r');
        if ending.is_none() && bytes.is_empty() {
            return Ok(None);
        }
        ensure!(
            !bytes.contains(&0),
            "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8"
        );
        let text = String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into());
        // Files that were joined together have a byte-order mark at each join.
        let trimmed = text.trim_start_matches('\u{feff}').trim_matches(' ');
        let is_clean = trimmed.len() == text.len() && !text.contains('\x1b');
        let text = if is_clean { text } else { COLOUR.replace_all(trimmed, "").into() };
        Ok(Some(Line { number: self.number, text, has_ending: ending.is_some() }))
    }
}
