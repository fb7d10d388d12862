//! CapFrameX's own format: JSON, with one array for each of PresentMon's columns.

use super::present::{self, Present, Presents};
use super::stream::{self, Stream};
use super::{Capture, cell, check_frame_count};
use anyhow::{Context, Result, anyhow};
use serde::Deserialize;
use serde::de::{Deserializer, Error, SeqAccess, Visitor};
use serde_json::Value;
use std::fmt;
use std::io::{BufReader, Read};

/// Only a few kilobytes about the machine come before `Runs`.
pub const BYTES_TO_RECOGNISE: u64 = 65_536;
/// serde's messages repeat the value that they refuse, which may be as long as the file.
const MAX_MESSAGE_CHARACTERS: usize = 80;

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Session {
    #[serde(default)]
    info: Info,
    runs: Vec<Run>,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Info {
    process_name: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Run {
    capture_data: Columns,
}

#[derive(Deserialize)]
#[serde(rename_all = "PascalCase")]
struct Columns {
    time_in_seconds: Option<Column>,
    ms_between_presents: Column,
    dropped: Option<Column>,
    ms_until_displayed: Option<Column>,
    /// PresentMon's `MsCPUBusy`.
    cpu_active: Option<Column>,
    frame_type: Option<Column>,
}

#[derive(Default)]
struct Column(Vec<Cell>);

/// `true` and `false` are 1 and 0.
#[derive(Clone, Copy)]
enum Cell {
    Number(f64),
    Text { names_generation: bool },
}

/// Whether a file that begins with these bytes is CapFrameX's. A game may print other JSON.
pub fn is_a_capture(start: &[u8]) -> bool {
    start.trim_ascii_start().starts_with(b"{")
        && String::from_utf8_lossy(start).contains("\"Runs\"")
}

pub fn read(text: impl Read, wanted: Option<&str>) -> Result<Capture> {
    let session: Session = serde_json::from_reader(BufReader::new(text)).map_err(|error| {
        let message: String = error.to_string().chars().take(MAX_MESSAGE_CHARACTERS).collect();
        anyhow!("line {}: this JSON cannot be read as a CapFrameX capture: {message}", error.line())
    })?;
    let mut presents = Presents::new("a CapFrameX capture");
    for Run { capture_data } in &session.runs {
        for row in 0..capture_data.ms_between_presents.0.len() {
            presents.add(capture_data.present(row)?)?;
            check_frame_count(presents.rows)?;
        }
    }
    let application = session.info.process_name.unwrap_or_default();
    let only_stream = Stream { application, ..Stream::default() };
    stream::choose(std::iter::once((&only_stream, presents.rows)), wanted)?;
    let runs = session.runs.len();
    let note = (runs > 1).then(|| format!("Its {runs} runs are read one after another."));
    Ok(Capture { notes: note.into_iter().collect(), ..presents.finish() })
}

impl Columns {
    fn present(&self, row: usize) -> Result<Present> {
        let cell = |column: &Option<Column>| column.as_ref()?.0.get(row).copied();
        let number = |column: &Option<Column>| {
            cell(column)?.number().filter(|it| it.abs() <= cell::MAX_NUMBER)
        };
        let interval_ms = (self.ms_between_presents.0[row].number())
            .context("it is not a number")
            .and_then(cell::check_length)
            .with_context(|| format!("item {} of MsBetweenPresents", row + 1))?;
        let until_displayed_ms = number(&self.ms_until_displayed).filter(|it| *it != 0.0);
        let cpu_busy_ms = number(&self.cpu_active).unwrap_or(0.0);
        let frame_type = cell(&self.frame_type);
        Ok(Present {
            start: number(&self.time_in_seconds).map(f64::to_bits),
            interval_ms,
            is_generated: matches!(frame_type, Some(Cell::Text { names_generation: true })),
            rows_a_frame: None,
            is_dropped: self.dropped.as_ref().map(|_| number(&self.dropped) == Some(1.0)),
            until_displayed_ms,
            latency_ms: cpu_busy_ms + until_displayed_ms.unwrap_or(0.0),
        })
    }
}

impl Cell {
    fn new(value: &Value) -> Self {
        let text = value.as_str().unwrap_or_default();
        let number = value.as_f64().or(value.as_bool().map(f64::from)).or(text.parse().ok());
        number.map_or(Self::Text { names_generation: present::is_generated(text) }, Self::Number)
    }

    fn number(self) -> Option<f64> {
        if let Self::Number(number) = self { Some(number) } else { None }
    }
}

/// This is not derived, so that a column is refused as soon as it has too many frames.
impl<'de> Deserialize<'de> for Column {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(Self::default())
    }
}

impl<'de> Visitor<'de> for Column {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("an array")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut cells: A) -> Result<Self, A::Error> {
        while let Some(value) = cells.next_element()? {
            self.0.push(Cell::new(&value));
            check_frame_count(self.0.len()).map_err(A::Error::custom)?;
        }
        Ok(self)
    }
}
