//! A text's lines, with their numbers. A line may end with LF, CRLF or CR.

use anyhow::{Context, Result, ensure};
use std::io::{BufReader, Bytes, Read};

const MAX_LINE_BYTES: usize = 4096;

#[derive(Default)]
pub struct Line {
    /// From 1.
    pub number: u32,
    pub text: String,
    /// False if the file ends within the line.
    pub has_ending: bool,
}

pub struct Lines<R> {
    bytes: Bytes<BufReader<R>>,
    number: u32,
    is_after_cr: bool,
}

impl<R: Read> Lines<R> {
    pub fn new(text: R) -> Self {
        Self { bytes: BufReader::new(text).bytes(), number: 0, is_after_cr: false }
    }

    fn read(&mut self) -> Result<Option<Line>> {
        let (mut bytes, mut has_ending) = (Vec::with_capacity(64), false);
        while !has_ending && let Some(byte) = self.bytes.next().transpose()? {
            match (byte, std::mem::replace(&mut self.is_after_cr, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => has_ending = true,
                _ => bytes.push(byte),
            }
            ensure!(
                bytes.len() <= MAX_LINE_BYTES,
                "the line is longer than {MAX_LINE_BYTES} bytes"
            );
        }
        ensure!(
            !bytes.contains(&0),
            "this is not text in UTF-8, or in UTF-16 with a byte-order mark; save it as UTF-8"
        );
        // Files that were joined together have a byte-order mark at each join.
        let text =
            String::from_utf8_lossy(&bytes).trim_start_matches('\u{feff}').trim_matches(' ').into();
        Ok((has_ending || !bytes.is_empty()).then_some(Line {
            number: self.number,
            text,
            has_ending,
        }))
    }
}

impl<R: Read> Iterator for Lines<R> {
    type Item = Result<Line>;

    fn next(&mut self) -> Option<Result<Line>> {
        self.number = self.number.saturating_add(1);
        self.read().with_context(|| format!("line {}", self.number)).transpose()
    }
}
