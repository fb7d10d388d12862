use super::{unix_ms, wait_for};
use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::PathBuf;

/// One frame of a CSV log, by column name.
#[derive(Clone, Debug)]
pub struct Row(HashMap<String, String>);

impl Row {
    pub fn text(&self, column: &str) -> &str {
        &self.0[column]
    }

    pub fn number(&self, column: &str) -> f64 {
        self.text(column).parse().unwrap()
    }

    /// Whether the ball has left the net.
    pub fn in_rally(&self) -> bool {
        self.text("screen") == "playing" && self.number("ball_x") != 160.0
    }
}

/// Follows a log as it grows.
pub struct Log {
    path: PathBuf,
    bytes_read: u64,
    heading: Vec<String>,
    rows: Vec<Row>,
    /// How many rows `next` has passed.
    cursor: usize,
}

impl Log {
    pub fn new(path: PathBuf) -> Self {
        Self { path, bytes_read: 0, heading: vec![], rows: vec![], cursor: 0 }
    }

    /// Every whole row so far.
    pub fn rows(&mut self) -> &[Row] {
        let mut text = String::new();
        if let Ok(mut file) = File::open(&self.path) {
            file.seek(SeekFrom::Start(self.bytes_read)).unwrap();
            file.read_to_string(&mut text).unwrap();
        }
        for line in text.split_inclusive('\n').filter(|line| line.ends_with('\n')) {
            self.bytes_read += line.len() as u64;
            let fields: Vec<String> = line.trim_end().split(',').map(String::from).collect();
            if self.heading.is_empty() {
                self.heading = fields;
            } else {
                assert_eq!(fields.len(), self.heading.len(), "{line}");
                self.rows.push(Row(self.heading.iter().cloned().zip(fields).collect()));
            }
        }
        &self.rows
    }

    /// Waits for a matching row, later than the one that the last call returned.
    #[track_caller]
    pub fn next(&mut self, what: &str, matches: impl Fn(&Row) -> bool) -> Row {
        wait_for(what, || {
            self.rows();
            let found = self.rows[self.cursor..].iter().position(&matches);
            self.cursor = found.map_or(self.rows.len(), |offset| self.cursor + offset + 1);
            found.map(|_| self.rows[self.cursor - 1].clone())
        })
    }

    #[track_caller]
    pub fn screen(&mut self, name: &str) -> Row {
        self.next(name, |row| row.text("screen") == name)
    }

    /// Waits until `column` is within half a unit of `value`.
    #[track_caller]
    pub fn reaches(&mut self, column: &str, value: f64) -> Row {
        self.next(&format!("{column} to be {value}"), |row| {
            (row.number(column) - value).abs() <= 0.5
        })
    }

    /// Waits for a frame drawn this long from now. The latest row in the file may be much older.
    #[track_caller]
    pub fn runs_for(&mut self, millis: f64) -> Row {
        let end = unix_ms() + millis;
        self.next("time to pass", |row| row.number("unix_ms") > end)
    }
}

/// Checks that what `trace` printed is the log's own times, ticks and interpolation values.
#[track_caller]
pub fn assert_replays(trace: &str, log: &[Row]) {
    assert_eq!(trace.lines().count(), log.len() + 1);
    for (traced, row) in trace.lines().skip(1).zip(log) {
        let logged =
            format!("{},{},{}", row.number("now_ms"), row.text("ticks"), row.text("alpha"));
        assert_eq!(traced, logged, "{row:?}");
    }
}
