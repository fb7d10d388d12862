//! The lines that look like rows, sorted by the `print` that seems to have written them.

use super::MAX_LINES_SEARCHED;
use super::candidate::{COLUMNS, Candidate, Shape};
use crate::game::analysis::MIN_FRAMES;
use crate::game::analysis::capture::cell;
use crate::game::analysis::capture::lines::Line;
use anyhow::{Result, bail};
use std::collections::HashMap;

/// Any further shapes count as the last of these, so that memory does not grow with them.
const MAX_PRINTS: usize = 1000;
const BETWEEN_VALUES: char = '\n';

/// What is kept of each line.
pub struct Entry {
    pub line: u32,
    pub print: u16,
    pub has_ending: bool,
    pub time_ms: f64,
}

/// The lines that have one shape.
#[derive(Default)]
pub struct Print {
    pub shape: Shape,
    pub count: usize,
    /// How often the time rose from one line to the next, and how often it fell.
    pub rises: usize,
    pub falls: usize,
    pub first: Line,
    pub last: Line,
    pub last_ms: f64,
    /// The two lines at its first fall.
    pub fall: Option<[Line; 2]>,
    fault: Option<(Line, &'static str)>,
    /// Whether its later lines were not kept, since it is clearly no clock.
    pub is_abandoned: bool,
}

#[derive(Default)]
pub struct Prints {
    pub entries: Vec<Entry>,
    pub all: Vec<Print>,
    places: HashMap<Shape, u16>,
    /// The shape and the place of the latest line, which the next nearly always shares.
    latest: Option<(Shape, u16)>,
    /// The text of each of the known columns, for one entry after another.
    values: String,
}

impl Prints {
    pub fn with_shape(&self, shape: Shape) -> Option<&Print> {
        self.known_place(shape).map(|place| &self.all[usize::from(place)])
    }

    /// `time_ms` and `shape` are the candidate's.
    pub fn add(&mut self, line: &Line, candidate: &Candidate, shape: Shape, time_ms: f64) {
        let place = self.known_place(shape).unwrap_or_else(|| self.new_place(shape, line));
        self.latest = Some((shape, place));
        let print = &mut self.all[usize::from(place)];
        print.add(line, time_ms, candidate.fault);
        if !print.is_abandoned {
            let has_ending = line.has_ending;
            self.entries.push(Entry { line: line.number, print: place, has_ending, time_ms });
            for value in candidate.values {
                self.values += &cell::shortened(value.unwrap_or_default());
                self.values.push(BETWEEN_VALUES);
            }
        }
    }

    /// Each entry, with the text of each of the known columns.
    pub fn with_values(&self) -> impl Iterator<Item = (&Entry, [&str; COLUMNS.len()])> {
        let mut values = self.values.split([BETWEEN_VALUES]);
        self.entries
            .iter()
            .map(move |entry| (entry, COLUMNS.map(|_| values.next().unwrap_or_default())))
    }

    fn known_place(&self, shape: Shape) -> Option<u16> {
        let latest = self.latest.filter(|latest| latest.0 == shape).map(|latest| latest.1);
        latest.or_else(|| self.places.get(&shape).copied())
    }

    fn new_place(&mut self, shape: Shape, line: &Line) -> u16 {
        if self.all.len() < MAX_PRINTS {
            self.places.insert(shape, self.all.len() as u16);
            self.all.push(Print {
                shape,
                first: line.shortened(),
                last_ms: f64::NAN,
                ..Print::default()
            });
        }
        self.all.len() as u16 - 1
    }
}

impl Print {
    /// Whether its times rise too steadily to be chance.
    pub fn is_a_clock(&self) -> bool {
        self.rises >= MIN_FRAMES * (self.falls + 1)
    }

    pub fn check_has_no_fault(&self) -> Result<()> {
        let Some((line, fault)) = &self.fault else { return Ok(()) };
        bail!("line {}: {fault}: {:?}", line.number, line.text)
    }

    fn add(&mut self, line: &Line, time_ms: f64, fault: Option<&'static str>) {
        if time_ms < self.last_ms {
            self.fall.get_or_insert_with(|| [self.last.clone(), line.shortened()]);
        }
        if let Some(fault) = fault {
            self.fault.get_or_insert_with(|| (line.shortened(), fault));
        }
        self.count += 1;
        self.rises += usize::from(time_ms > self.last_ms);
        self.falls += usize::from(time_ms < self.last_ms);
        self.is_abandoned |= self.count > MAX_LINES_SEARCHED && !self.is_a_clock();
        (self.last.number, self.last_ms) = (line.number, time_ms);
        self.last.text.replace_range(.., &cell::shortened(&line.text));
    }
}
