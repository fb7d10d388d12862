//! The lines that look like rows, sorted by the `print` that seems to have written them.

use super::MAX_LINES_SEARCHED;
use super::candidate::{Candidate, Shape};
use crate::game::analysis::MIN_FRAMES;
use crate::game::analysis::capture::cell;
use crate::game::analysis::capture::lines::Line;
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
    /// Where its values start in `Prints::values`.
    values_start: usize,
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
    pub fault: Option<(Line, &'static str)>,
    /// Whether its later lines were not kept, since it is clearly no clock.
    pub is_abandoned: bool,
}

#[derive(Default)]
pub struct Prints {
    pub entries: Vec<Entry>,
    pub all: Vec<Print>,
    places: HashMap<Shape, u16>,
    values: String,
}

impl Prints {
    pub fn with_shape(&self, shape: Shape) -> Option<&Print> {
        self.places.get(&shape).map(|place| &self.all[usize::from(*place)])
    }

    pub fn add(&mut self, line: &Line, candidate: &Candidate, shape: Shape) {
        let place = self.place_of(shape, line);
        let (print, time_ms) = (&mut self.all[usize::from(place)], candidate.time_ms());
        print.add(line, time_ms, candidate.fault);
        if !print.is_abandoned {
            let (has_ending, values_start) = (line.has_ending, self.values.len());
            self.entries.push(Entry {
                line: line.number,
                print: place,
                has_ending,
                time_ms,
                values_start,
            });
            for value in candidate.values {
                self.values += &cell::shortened(value.unwrap_or_default());
                self.values.push(BETWEEN_VALUES);
            }
        }
    }

    /// The text of each of the known columns, and then of later entries.
    pub fn values(&self, entry: &Entry) -> impl Iterator<Item = &str> {
        self.values[entry.values_start..].split(BETWEEN_VALUES)
    }

    fn place_of(&mut self, shape: Shape, line: &Line) -> u16 {
        if let Some(place) = self.places.get(&shape) {
            return *place;
        } else if self.all.len() < MAX_PRINTS {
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
        (self.last, self.last_ms) = (line.shortened(), time_ms);
    }
}
