//! A file as numbered lines of a bounded length, however they end.

use anyhow::{Context, Result, ensure};
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, stdin};
use std::path::Path;

const MAX_LINE_BYTES: usize = 4096;

pub struct Lines {
    reader: BufReader<Box<dyn Read>>,
    /// The same source, if it is a file that can be read again.
    file: Option<File>,
    bytes: Vec<u8>,
    after_cr: bool,
    /// The latest line, trimmed, and its number.
    pub text: String,
    pub number: u64,
}

/// The rest of a file, to be read more than once.
pub struct Bookmark {
    file: File,
    offset: u64,
    after_cr: bool,
    number: u64,
}

impl Lines {
    /// `-` is standard input.
    pub fn open(path: &Path) -> io::Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new(stdin()));
        }
        let file = File::open(path)?;
        let again = if file.metadata()?.is_file() { Some(file.try_clone()?) } else { None };
        Ok(Self { file: again, ..Self::new(file) })
    }

    pub fn new(source: impl Read + 'static) -> Self {
        let reader = BufReader::new(Box::new(source) as Box<dyn Read>);
        Self {
            reader,
            file: None,
            bytes: Vec::new(),
            after_cr: false,
            text: String::new(),
            number: 0,
        }
    }

    /// Moves to the next line. False at the end of the file.
    pub fn advance(&mut self) -> Result<bool> {
        self.number += 1;
        if self.after_cr && self.reader.fill_buf()?.first() == Some(&b'\n') {
            self.reader.consume(1);
        }
        let ending = self.read_to_ending()?;
        self.after_cr = ending == Some(b'\r');
        ensure!(!self.bytes.contains(&0), "this is not UTF-8 text; save it as UTF-8");
        self.text.clear();
        let text = String::from_utf8_lossy(&self.bytes);
        self.text += text.trim_start_matches('\u{feff}').trim_matches(' ');
        Ok(ending.is_some() || !self.bytes.is_empty())
    }

    /// Whether the next line may have to be waited for.
    pub fn is_drained(&self) -> bool {
        matches!(self.reader.buffer(), [] | [b'\n'])
    }

    /// A pipe cannot be read twice, so its rest is copied to a temporary file.
    pub fn bookmark(&mut self) -> Result<Bookmark> {
        let (file, offset) = match self.file.take() {
            Some(mut file) => {
                let offset = file.stream_position()? - self.reader.buffer().len() as u64;
                (file, offset)
            }
            None => (self.copy_the_rest().context("cannot copy it to a temporary file")?, 0),
        };
        Ok(Bookmark { file, offset, after_cr: self.after_cr, number: self.number })
    }

    fn copy_the_rest(&mut self) -> io::Result<File> {
        let mut copy = tempfile::tempfile()?;
        io::copy(&mut self.reader, &mut copy)?;
        Ok(copy)
    }

    fn read_to_ending(&mut self) -> Result<Option<u8>> {
        self.bytes.clear();
        loop {
            let buffer = self.reader.fill_buf()?;
            let length =
                buffer.iter().position(|byte| b"\r\n".contains(byte)).unwrap_or(buffer.len());
            let ending = buffer.get(length).copied();
            self.bytes.extend_from_slice(&buffer[..length]);
            ensure!(
                self.bytes.len() <= MAX_LINE_BYTES,
                "the line is longer than {MAX_LINE_BYTES} bytes"
            );
            self.reader.consume(length + usize::from(ending.is_some()));
            if ending.is_some() || length == 0 {
                return Ok(ending);
            }
        }
    }
}

impl Bookmark {
    pub fn read_from(&self) -> io::Result<Lines> {
        let mut file = self.file.try_clone()?;
        file.seek(SeekFrom::Start(self.offset))?;
        Ok(Lines { after_cr: self.after_cr, number: self.number, ..Lines::new(file) })
    }
}
