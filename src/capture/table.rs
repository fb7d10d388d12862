//! Reads a text file one row at a time, skipping blank rows and comments.
//!
//! The `csv` crate splits each line into cells. It is given one line at a time, so that a stray
//! quote cannot swallow the rest of the file, and so that errors can name their line.

use super::cell::{self, SEPARATORS};
use anyhow::{Context, Result, ensure};
use csv::{Position, Reader, ReaderBuilder, StringRecord};
use std::fs::File;
use std::io::{self, BufReader, Cursor, Read, Seek, SeekFrom};

const MAX_LINE_BYTES: usize = 4096;

pub struct Table {
    /// The current line, without its ending or its comment.
    pub line: String,
    pub line_number: u64,
    input: BufReader<File>,
    bytes: Vec<u8>,
    after_cr: bool,
    /// `None` until a heading is found, and in a plain list of times.
    separator: Option<char>,
    splitter: Reader<Cursor<Vec<u8>>>,
    cells: StringRecord,
}

impl Table {
    pub fn new(file: File) -> Self {
        Self {
            line: String::new(),
            line_number: 0,
            input: BufReader::new(file),
            bytes: Vec::new(),
            after_cr: false,
            separator: None,
            splitter: Reader::from_reader(Cursor::default()),
            cells: StringRecord::new(),
        }
    }

    /// Splits the current line, and every later one, at `separator`.
    pub fn set_separator(&mut self, separator: Option<char>) -> Result<()> {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator.unwrap_or(',') as u8).has_headers(false).flexible(true);
        self.splitter = builder.from_reader(Cursor::default());
        self.separator = separator;
        self.split()
    }

    /// Moves to the next row. Returns false at the end of the file.
    pub fn next_row(&mut self) -> Result<bool> {
        while self.read_line()? {
            if let Some(start) = cell::comment_start(&self.line, self.separator.is_none()) {
                self.line.truncate(start);
            }
            // A spreadsheet saves a blank row as a line of separators.
            let is_filler = |it: char| SEPARATORS.contains(&it) || it == '"' || it.is_whitespace();
            if !self.line.chars().all(is_filler) {
                self.split()?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Shows every remaining row to `visit`, and then goes back to the current one.
    pub fn look_ahead(&mut self, mut visit: impl FnMut(&Self) -> Result<()>) -> Result<()> {
        if !self.input.get_ref().metadata().is_ok_and(|it| it.is_file()) {
            self.copy_to_temporary_file().context("cannot copy it to a temporary file")?;
        }
        let start = (self.input.stream_position()?, self.line_number, self.after_cr);
        while self.next_row()? {
            visit(self)?;
        }
        self.input.seek(SeekFrom::Start(start.0))?;
        (_, self.line_number, self.after_cr) = start;
        Ok(())
    }

    /// Whether reading the next row may have to wait for a pipe.
    pub fn may_block(&self) -> bool {
        matches!(self.input.buffer(), [] | [b'\n'])
    }

    /// The number of cells in the row, not counting empty ones at its end.
    pub fn width(&self) -> usize {
        let last_filled = (0..self.cells.len()).rfind(|&column| !self.text(column).is_empty());
        last_filled.map_or(0, |column| column + 1)
    }

    /// In a heading: the column with this name, in any letter case.
    pub fn find(&self, name: &str) -> Option<usize> {
        (0..self.cells.len()).find(|&column| self.text(column).eq_ignore_ascii_case(name))
    }

    pub fn text(&self, column: usize) -> &str {
        cell::unquoted(self.cells.get(column).unwrap_or_default())
    }

    pub fn number(&self, column: usize) -> Result<f64> {
        cell::number(self.text(column), self.separator != Some(','))
    }

    pub fn millis(&self, column: usize) -> Result<f64> {
        cell::check_time(self.number(column)?, self.text(column))
    }

    /// A line may end with LF, CRLF or CR.
    fn read_line(&mut self) -> Result<bool> {
        self.line_number += 1;
        self.bytes.clear();
        let mut has_ending = false;
        for byte in self.input.by_ref().bytes() {
            let byte = byte?;
            let follows_cr = std::mem::replace(&mut self.after_cr, byte == b'\r');
            if byte == b'\n' && follows_cr {
                continue;
            } else if byte == b'\n' || byte == b'\r' {
                has_ending = true;
                break;
            }
            self.bytes.push(byte);
            ensure!(
                self.bytes.len() <= MAX_LINE_BYTES,
                "the line is longer than {MAX_LINE_BYTES} bytes"
            );
        }
        ensure!(!self.bytes.contains(&0), "this is not UTF-8 text; save it as UTF-8");
        let text = String::from_utf8_lossy(&self.bytes);
        text.trim_start_matches('\u{feff}').trim_matches(' ').clone_into(&mut self.line);
        Ok(has_ending || !self.bytes.is_empty())
    }

    fn split(&mut self) -> Result<()> {
        if self.separator.is_some() {
            self.line.as_bytes().clone_into(self.splitter.get_mut().get_mut());
            self.splitter.seek_raw(SeekFrom::Start(0), Position::new())?;
            self.splitter.read_record(&mut self.cells)?;
        }
        Ok(())
    }

    /// A pipe cannot be read twice, so the rest of it is copied to a file that can.
    fn copy_to_temporary_file(&mut self) -> io::Result<()> {
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut self.input, &mut copy)?;
        copy.rewind()?;
        self.input = BufReader::new(copy);
        Ok(())
    }
}
