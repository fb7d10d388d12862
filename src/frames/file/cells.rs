//! One line as a spreadsheet's cells, and a cell as a number.

use crate::report::quote;
use anyhow::{Result, bail};
use csv::{Position, Reader, ReaderBuilder, StringRecord};
use std::io::{Cursor, SeekFrom};

pub const SEPARATORS: [char; 3] = [',', ';', '\t'];
/// About three years. A Unix timestamp is larger, and is refused instead of misread.
pub const MAX_MILLIS: f64 = 1e11;

/// It is given one line at a time, so that a stray quote cannot swallow the rest of a file.
pub struct Cells {
    separator: char,
    reader: Reader<Cursor<Vec<u8>>>,
    record: StringRecord,
}

impl Cells {
    pub fn new(separator: char) -> Self {
        let mut builder = ReaderBuilder::new();
        builder.delimiter(separator as u8).has_headers(false).flexible(true);
        Self {
            separator,
            reader: builder.from_reader(Cursor::default()),
            record: StringRecord::new(),
        }
    }

    pub fn split(&mut self, line: &str) -> Result<()> {
        let bytes = self.reader.get_mut().get_mut();
        bytes.clear();
        bytes.extend_from_slice(line.as_bytes());
        self.reader.seek_raw(SeekFrom::Start(0), Position::new())?;
        self.reader.read_record(&mut self.record)?;
        Ok(())
    }

    /// How many there are, not counting empty ones at the end.
    pub fn filled(&self) -> usize {
        (0..self.record.len()).rfind(|&column| !self.get(column).is_empty()).map_or(0, |it| it + 1)
    }

    pub fn get(&self, column: usize) -> &str {
        self.record.get(column).unwrap_or_default().trim().trim_matches('"')
    }

    pub fn find(&self, name: &str) -> Option<usize> {
        (0..self.record.len()).find(|&column| self.get(column).eq_ignore_ascii_case(name))
    }

    /// Where commas do not separate the cells, a spreadsheet may use them as decimal points.
    pub fn number(&self, column: usize) -> Result<f64> {
        let cell = self.get(column);
        let number: Option<f64> = if !cell.contains(',') {
            cell.parse().ok()
        } else if self.separator != ',' && !cell.contains('.') {
            cell.replace(',', ".").parse().ok()
        } else {
            bail!(
                "{} has a comma that could mark decimals or thousands: save the file with no \
                 thousands separators, and with decimal points or semicolons",
                quote(cell)
            );
        };
        number.filter(|it| !it.is_nan()).map_or_else(|| refuse(cell), Ok)
    }

    pub fn millis(&self, column: usize) -> Result<f64> {
        in_range(self.number(column)?, self.get(column))
    }
}

/// A line of a plain list, whose one cell may be quoted, or followed by empty ones.
pub fn only_cell(line: &str) -> &str {
    line.trim_end_matches(SEPARATORS).trim().trim_matches('"')
}

pub fn plain_millis(line: &str) -> Result<f64> {
    let cell = only_cell(line);
    match cell.parse::<f64>() {
        Ok(millis) if !millis.is_nan() => in_range(millis, cell),
        _ => refuse(cell),
    }
}

/// Such as `#REF!`, `#NAME?` or `#N/A`, in any language.
pub fn starts_with_an_error_cell(line: &str) -> bool {
    let cell = line.split(SEPARATORS).next().unwrap_or_default().trim().trim_matches('"');
    let Some(code) = cell.strip_prefix('#') else { return cell.starts_with("Err:") };
    let is_shouted = !code.contains(|it: char| it.is_lowercase() || it.is_whitespace());
    is_shouted && (code.ends_with(['!', '?']) || code.starts_with("N/") || code == "NV")
}

fn in_range(millis: f64, cell: &str) -> Result<f64> {
    if !(0.0..=MAX_MILLIS).contains(&millis) {
        bail!("{} is out of range: a time is 0 to {MAX_MILLIS} ms", quote(cell));
    }
    Ok(millis)
}

fn refuse(cell: &str) -> Result<f64> {
    let quoted = quote(cell);
    if cell.is_empty() {
        bail!("the time is missing");
    } else if starts_with_an_error_cell(cell) {
        bail!("{quoted} is a spreadsheet's error, where a time should be");
    } else if cell.contains([';', '\t']) {
        bail!("{quoted} has columns: name the one with the times `now_ms`, in a heading");
    } else if cell.contains(',') {
        bail!(
            "{quoted} has a comma: use a decimal point, and put columns under a `now_ms,` heading"
        );
    }
    bail!("{quoted} is not a number of milliseconds")
}
