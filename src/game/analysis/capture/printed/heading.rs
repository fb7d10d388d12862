//! The line that names a log's columns, inside whatever a logger put around it.

use super::candidate::{COLUMNS, Form, KNOWN_NAME, Style, Wording, column_of};
use super::pattern::{
    MORE_OF_A_VALUE, NUMBERS_WITH_SPACES, Pattern, ends_in_a_number, ends_in_part_of_a_name,
    is_a_plain_word, numbers_of, words_of,
};
use crate::game::analysis::capture::cell::{self, SEPARATORS};
use crate::game::analysis::capture::lines::Line;
use anyhow::{Result, ensure};
use std::cmp::Reverse;
use std::ops::Range;
use std::rc::Rc;
use std::sync::LazyLock;

/// These show the game's own log, whose pauses would be misjudged if they were not read.
const OWN_COLUMNS: [&str; 4] = ["between", "tick_rate", "max_ticks", "loop_ms"];

/// A known name, and any unit in brackets.
static NAME: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(&format!(r"\b{KNOWN_NAME}\b(?: ?[(\[][a-z/]+[)\]])?")));

pub struct Heading {
    pub line: Line,
    pub separator: char,
    /// From the first known column to the last, the place of each in `COLUMNS`.
    pub known: Vec<Option<usize>>,
    /// How many cells come before those, and after them.
    pub cells_around: [usize; 2],
    pub unread: Rc<[String]>,
    /// Whether a logger's text ends in the first known column's cell.
    pub has_prefix: bool,
    /// What stands before the first known name, and after the last.
    pub sides: [Side; 2],
    /// How a row would be worded, if the same logger printed it.
    pub wording: Wording,
    /// The likeliest heading names the most columns, in the fewest words.
    pub rank: (usize, Reverse<usize>),
}

pub struct Side {
    /// The words next to the known names that may be columns, the nearest first.
    pub names: Vec<String>,
    /// A plain word shares the known name's cell. It is a logger's only if the rows have one too.
    pub has_a_word_in_the_cell: bool,
    /// The logger puts a number here, which is therefore no part of the value next to it.
    pub has_a_number: bool,
    /// If spaces separate the cells: how many of the logger's numbers would run on from a row's,
    /// and how many runs of numbers the logger has of its own.
    pub numbers_in_the_run: usize,
    pub other_runs: usize,
}

/// A known name in a cell, with the text on each side of it.
#[derive(Clone, Copy)]
struct Name<'a> {
    column: usize,
    before: &'a str,
    after: &'a str,
}

impl Heading {
    pub fn find(line: &Line, text: &str) -> Result<Option<Self>> {
        let separators = SEPARATORS.into_iter().chain([' ']);
        let headings = separators.filter_map(|separator| Self::new(line, text, separator));
        let Some(heading) = headings.rev().max_by_key(|heading| heading.rank) else {
            return Ok(None);
        };
        for (column, name) in COLUMNS.iter().enumerate() {
            let count = heading.known.iter().filter(|it| **it == Some(column)).count();
            ensure!(count <= 1, "line {}: two columns are `{name}`. Rename one", line.number);
        }
        ensure!(
            !OWN_COLUMNS.iter().all(|name| heading.unread.iter().any(|it| it == name)),
            "line {}: this is tickpong's own log, with other text around it or a column missing. \
             Give the file that --log wrote",
            line.number
        );
        Ok(Some(heading))
    }

    fn new(line: &Line, text: &str, separator: char) -> Option<Self> {
        let cells: Vec<&str> = match separator {
            ' ' => text.split_whitespace().collect(),
            _ => text.trim_end_matches(SEPARATORS).split(separator).collect(),
        };
        let names: Vec<Option<Name>> = cells.iter().map(|cell| Name::find(cell)).collect();
        let place = known_cells(&names)?;
        let (first, last) = (names[place.start]?, names[place.end - 1]?);
        let is_an_end = |index: usize| index == place.start || index == place.end - 1;
        let column_at = |index: usize| {
            names[index].filter(|name| is_an_end(index) || name.is_alone()).map(|it| it.column)
        };
        let known: Vec<Option<usize>> = place.clone().map(column_at).collect();

        // Where the known names begin and end in the line.
        let offset = |part: &str| part.as_ptr().addr() - text.as_ptr().addr();
        let (start, end) = (offset(first.before) + first.before.len(), offset(last.after));
        let sides = sides(&text[..start], &text[end..], first, last);

        // Among spaces, a column can be told from a logger's word only by its looks.
        let cells_around = [place.start, cells.len() - place.end];
        let [left, right] = match separator {
            ' ' => [0, 1].map(|side| sides[side].names.len().min(cells_around[side])),
            _ => cells_around,
        };
        let left = if first.starts_cell() { left } else { 0 };
        let right = if last.ends_cell() { right } else { 0 };
        let is_unread = |index: &usize| !place.contains(index) || column_at(*index).is_none();
        let unread = (place.start - left..place.end + right).filter(is_unread);
        let unread = unread.map(|index| cell::unquoted(cells[index]));
        let unread: Rc<[String]> =
            unread.filter(|name| name.contains(char::is_alphabetic)).map(String::from).collect();

        let known_count = known.iter().flatten().count();
        let is_all_names = left + place.len() + right == cells.len();
        if known_count == 1 && (unread.is_empty() || (separator == ' ' && !is_all_names)) {
            return None;
        }

        let (before, after) = match separator {
            ' ' => (&text[..start], &text[end..]),
            _ => (first.before, last.after),
        };
        let style = Style {
            form: Form::Headed { separator },
            is_spaced: cells.get(place.start + 1).is_some_and(|it| it.starts_with(' ')),
            columns: std::array::from_fn(|column| known.contains(&Some(column))),
        };
        let leading = if separator == ' ' { &[] } else { &cells[..place.start] };
        Some(Self {
            line: line.shortened(),
            separator,
            cells_around,
            unread,
            has_prefix: !first.starts_cell(),
            sides,
            wording: wording_of(style, leading, before, after),
            known,
            rank: (known_count, Reverse(count_words(text))),
        })
    }

    pub fn width(&self) -> usize {
        self.cells_around[0] + self.known.len() + self.cells_around[1]
    }
}

impl<'a> Name<'a> {
    fn find(cell: &'a str) -> Option<Self> {
        let names = NAME.find_all(cell).filter_map(|place| {
            let (before, after) = (&cell[..place.start], &cell[place.end..]);
            let name = cell[place].split([' ', '(', '[']).next()?;
            let is_part_of_a_name = ends_in_part_of_a_name(before)
                || after
                    .strip_prefix(['-', '.'])
                    .is_some_and(|it| it.starts_with(char::is_alphabetic));
            (!is_part_of_a_name).then(|| Self { column: column_of(name), before, after })
        });
        names.min_by_key(|name| name.column)
    }

    fn starts_cell(&self) -> bool {
        cell::unquoted(self.before).is_empty()
    }

    fn ends_cell(&self) -> bool {
        cell::unquoted(self.after).is_empty()
    }

    fn is_alone(&self) -> bool {
        self.starts_cell() && self.ends_cell()
    }
}

/// `leading` is the cells before the first known name, and `before` is the rest of its own.
fn wording_of(style: Style, leading: &[&str], before: &str, after: &str) -> Wording {
    let mut wording = Wording { style, ..Wording::default() };
    leading.iter().for_each(|cell| wording.add_unread_cell(cell));
    wording.add_before(cell::unquoted(before));
    wording.add_after(cell::unquoted(after));
    wording
}

fn count_words(text: &str) -> usize {
    let words = text.split(|it: char| !it.is_alphanumeric() && it != '_');
    words.filter(|word| word.starts_with(char::is_alphabetic)).count()
}

/// `before` and `after` are all of the line on each side of the known names.
fn sides(before: &str, after: &str, first: Name, last: Name) -> [Side; 2] {
    let as_a_row = [before, " 0 0 ", after].concat();
    let runs: Vec<Range<usize>> = NUMBERS_WITH_SPACES.find_all(&as_a_row).collect();
    let own = runs.partition_point(|run| run.end <= before.len() + 1);
    let numbers_in =
        |place: Range<usize>| as_a_row.get(place).map_or(0, |it| numbers_of(it).count());
    let (start, end) = (before.len(), as_a_row.len() - after.len());
    let names = |words: &mut dyn Iterator<Item = &str>| {
        words.take_while(|word| is_a_plain_word(word)).map(String::from).collect()
    };
    let is_a_word_beside =
        |name: Name, text: &str| name.column != 0 && is_a_plain_word(text.trim());
    [
        Side {
            names: names(&mut words_of(before).rev()),
            has_a_word_in_the_cell: is_a_word_beside(first, first.before),
            has_a_number: ends_in_a_number(before),
            numbers_in_the_run: numbers_in(runs[own].start..start),
            other_runs: own,
        },
        Side {
            names: names(&mut words_of(after)),
            has_a_word_in_the_cell: is_a_word_beside(last, last.after),
            has_a_number: MORE_OF_A_VALUE.is_match(after),
            numbers_in_the_run: numbers_in(end..runs[own].end),
            other_runs: runs.len() - own - 1,
        },
    ]
}

/// The cells from the first known name to the last. Only those two may hold a logger's text.
fn known_cells(names: &[Option<Name>]) -> Option<Range<usize>> {
    let clock = names.iter().position(|name| name.is_some_and(|it| it.column == 0))?;
    let (mut first, mut last) = (clock, clock);
    while names[first]?.starts_cell()
        && let Some(index) =
            names[..first].iter().rposition(|it| it.is_some_and(|it| it.ends_cell()))
    {
        first = index;
    }
    while names[last]?.ends_cell()
        && let Some(offset) =
            names[last + 1..].iter().position(|it| it.is_some_and(|it| it.starts_cell()))
    {
        last += 1 + offset;
    }
    Some(first..last + 1)
}
