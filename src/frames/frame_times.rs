//! Reads a frame-times file as a stream: one time a line, in milliseconds since the start.

use crate::clock::{from_millis, to_millis};
use crate::report::quote;
use anyhow::{Context, Result, bail, ensure};
use std::fs::File;
use std::io::{BufRead, BufReader, Read, stdin};
use std::path::Path;
use std::time::Duration;

const MAX_LINE_BYTES: usize = 4096;
/// About three years. A Unix timestamp is larger, and is refused instead of misread.
const MAX_MILLIS: f64 = 1e11;

pub struct FrameTimes {
    pub name: String,
    reader: BufReader<Box<dyn Read>>,
    line: Vec<u8>,
    line_number: u64,
    layout: Layout,
    last: Option<Duration>,
}

#[derive(PartialEq)]
enum Layout {
    /// Nothing but blank lines and comments so far, so a heading may come.
    Unknown,
    OneColumn,
    /// A log or a trace: the time is the first field.
    Csv,
}

impl FrameTimes {
    /// `-` is standard input.
    pub fn open(path: &Path) -> Result<Self> {
        if path == Path::new("-") {
            return Ok(Self::new("standard input".into(), Box::new(stdin())));
        }
        let name = path.display().to_string();
        let file = File::open(path).with_context(|| format!("cannot read {name}"))?;
        Ok(Self::new(name, Box::new(file)))
    }

    fn new(name: String, source: Box<dyn Read>) -> Self {
        let reader = BufReader::new(source);
        Self { name, reader, line: Vec::new(), line_number: 0, layout: Layout::Unknown, last: None }
    }

    pub fn next_time(&mut self) -> Result<Option<Duration>> {
        self.read_time().with_context(|| format!("{}, line {}", self.name, self.line_number))
    }

    /// Whether the next time may have to be waited for.
    pub fn is_drained(&self) -> bool {
        self.reader.buffer().is_empty()
    }

    fn read_time(&mut self) -> Result<Option<Duration>> {
        while self.read_line()? {
            let line = String::from_utf8_lossy(&self.line);
            ensure!(!line.contains('\0'), "this is not UTF-8 text; save it as UTF-8");
            let line = line.trim_start_matches('\u{feff}').trim_end();
            ensure!(!line.contains('\r'), "lines must end with LF or CRLF, not CR alone");
            let text = line.split('#').next().unwrap_or_default().trim();
            // A spreadsheet saves a blank row as its commas.
            if text.trim_matches(',').is_empty() {
                continue;
            }
            let first_field = text.split(',').next().unwrap_or_default().trim_end();
            if self.layout == Layout::Unknown {
                let csv = first_field.trim_matches('"').eq_ignore_ascii_case("now_ms");
                self.layout =
                    if csv && first_field != text { Layout::Csv } else { Layout::OneColumn };
                if is_heading(text) {
                    continue;
                }
            }
            let time = parse_time(if self.layout == Layout::Csv { first_field } else { text })?;
            if let Some(last) = self.last.filter(|last| time < *last) {
                bail!(
                    "time goes backwards, from {} to {}; give times since the start, not durations",
                    to_millis(last),
                    to_millis(time)
                );
            }
            self.last = Some(time);
            return Ok(self.last);
        }
        ensure!(self.last.is_some(), "the file is empty: it ends without one frame time");
        Ok(None)
    }

    /// False at the end of the file.
    fn read_line(&mut self) -> Result<bool> {
        self.line.clear();
        self.line_number += 1;
        let mut limited = self.reader.by_ref().take(MAX_LINE_BYTES as u64 + 1);
        let length = limited.read_until(b'\n', &mut self.line)?;
        ensure!(length <= MAX_LINE_BYTES, "the line is longer than {MAX_LINE_BYTES} bytes");
        Ok(length > 0)
    }
}

/// Words, but not `NaN` or `inf`: those are bad numbers.
fn is_heading(text: &str) -> bool {
    text.trim_start_matches('"').starts_with(char::is_alphabetic) && text.parse::<f64>().is_err()
}

fn parse_time(field: &str) -> Result<Duration> {
    // Spreadsheets may quote every field.
    let unquoted = field.strip_prefix('"').and_then(|rest| rest.strip_suffix('"'));
    match unquoted.unwrap_or(field).parse::<f64>() {
        Ok(millis) if (0.0..=MAX_MILLIS).contains(&millis) => Ok(from_millis(millis)),
        Ok(millis) if !millis.is_nan() => {
            bail!("{} is out of range: a time is 0 to {MAX_MILLIS} ms", quote(field))
        }
        _ if field.contains(',') => bail!(
            "{} has a comma: use a decimal point, and put columns under a `now_ms,` heading",
            quote(field)
        ),
        _ if field.contains([';', '\t']) => {
            bail!("{} has columns: separate them with commas, under `now_ms,`", quote(field))
        }
        _ => bail!("{} is not a number of milliseconds", quote(field)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::io::{Cursor, repeat};

    fn read(source: impl Read + 'static) -> Result<Vec<f64>, String> {
        let mut times = FrameTimes::new("f".into(), Box::new(source));
        std::iter::from_fn(|| times.next_time().transpose())
            .map(|time| time.map(to_millis).map_err(|error| format!("{error:#}")))
            .collect()
    }

    #[test]
    fn files_as_people_save_them_read_like_a_clean_one() {
        for text in [
            &b"0\n16.5\n33\n"[..],
            b"\xef\xbb\xbf0\r\n16.5\r\n33",
            b"\n  # caf\xe9\n time (ms) \n\n\t0 \n16.5 # late\n3.3e1\n\n",
            b"\xef\xbb\xbfnow_ms,ticks,alpha\r\n0,0,0.95\r\n16.5,1,0.775\r\n33,1,0.6\r\n,,\r\n",
            b"\"now_ms\",\"ticks\"\n\"0\",\"0\"\n\"16.5\",\"1\"\n\"33\",\"1\"\n",
        ] {
            assert_eq!(read(text), Ok(vec![0.0, 16.5, 33.0]), "{}", text.escape_ascii());
        }
    }

    #[test]
    fn anything_else_is_refused_with_its_line_and_cause() {
        for (text, message) in [
            ("0\nsoon\n", "line 2: \"soon\" is not a number"),
            ("time\nms\n0\n", "line 2: \"ms\" is not a number"),
            ("16ms\n33\n", "line 1: \"16ms\" is not a number"),
            ("16,5\n33\n", "line 1: \"16,5\" has a comma"),
            ("now_ms\n0\n16,5\n", "line 3: \"16,5\" has a comma"),
            ("now_ms;ticks\n0;1\n", "line 2: \"0;1\" has columns"),
            ("NaN\n0\n", "line 1: \"NaN\" is not a number"),
            ("0\ninf\n", "line 2: \"inf\" is out of range"),
            ("-1\n", "line 1: \"-1\" is out of range"),
            ("1e12\n", "line 1: \"1e12\" is out of range: a time is 0 to 100000000000 ms"),
            ("0\n20\n\n19.5\n", "line 4: time goes backwards, from 20 to 19.5"),
            ("", "line 1: the file is empty"),
            ("time\n# none\n", "line 3: the file is empty"),
            ("0\0\n\0", "line 1: this is not UTF-8"),
            ("0 # first\r16\r33\r", "line 1: lines must end with LF or CRLF"),
        ] {
            let error = read(Cursor::new(text)).unwrap_err();
            assert!(error.contains(message), "{text:?} gave {error}");
        }
    }

    #[test]
    fn an_endless_line_is_refused() {
        assert_eq!(read(repeat(b'7')), Err("f, line 1: the line is longer than 4096 bytes".into()));
    }
}
