//! A line that looks like a row, and how it is worded.

use crate::game::analysis::capture::cell;
use crate::game::analysis::capture::lines::Line;
use std::rc::Rc;

/// The columns that are read. The clock is the first.
pub const COLUMNS: [&str; 4] = ["now_ms", "ticks", "alpha", "x"];
/// The place of `x` among them.
pub const X: usize = 3;
/// A pattern for the names of `COLUMNS`.
pub const KNOWN_NAME: &str = "(?:now_ms|ticks|alpha|interpolation|x)";

/// The text of each of `COLUMNS` that a line has.
pub type Values<'a> = [Option<&'a str>; COLUMNS.len()];

/// The place in `COLUMNS` of a name that `KNOWN_NAME` matched, which its first letter shows.
pub fn column_of(name: &str) -> usize {
    match name.as_bytes()[0].to_ascii_lowercase() {
        b'n' => 0,
        b't' => 1,
        b'a' | b'i' => 2,
        _ => X,
    }
}

pub struct Candidate {
    /// Its text is shortened, and is kept only for messages.
    pub line: Line,
    /// NaN if it is not a number.
    pub time_ms: f64,
    pub wording: Wording,
    /// The text of each of `COLUMNS`, one after another, and where each ends.
    pub values: String,
    pub value_ends: [u16; COLUMNS.len()],
    /// Why the line is an error, if it is a row.
    pub fault: Option<&'static str>,
    /// The names of its other columns.
    pub unread: Option<Rc<[String]>>,
    /// How its first and its last value are written. A message that cuts in changes one of them.
    pub ends: [End; 2],
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct End {
    length: usize,
    pub touches_text: bool,
}

/// All of a line but its numbers. Lines with one wording come from one `print`.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Wording {
    pub style: Style,
    /// Hashes of the punctuation before the values and after them. `[INFO]` and `[WARN]` share it.
    pub punctuation: [u64; 2],
    /// A hash of the words.
    pub words: u64,
    pub word_count: u32,
}

/// How the values themselves are set out, which no logger changes.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Style {
    pub form: Form,
    /// Whether a space follows the first separator.
    pub is_spaced: bool,
    /// Which of `COLUMNS` there are.
    pub columns: [bool; COLUMNS.len()],
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Form {
    #[default]
    List,
    Headed {
        separator: char,
    },
    Named {
        allows_decimal_commas: bool,
    },
}

impl Candidate {
    pub fn new(line: &Line, values: Values, wording: Wording) -> Self {
        let (mut text, mut value_ends) = (String::with_capacity(24), [0; COLUMNS.len()]);
        for (value, end) in values.iter().zip(&mut value_ends) {
            text += &cell::shortened(value.unwrap_or_default());
            *end = text.len() as u16;
        }
        Self {
            line: line.shortened(),
            time_ms: values[0].and_then(number).unwrap_or(f64::NAN),
            wording,
            values: text,
            value_ends,
            fault: None,
            unread: None,
            ends: Default::default(),
        }
    }

    /// In a plain list, the time must stand alone on its line.
    pub fn in_a_list(line: &Line) -> Option<Self> {
        let time = cell::list_item(&line.text);
        let new = || Self::new(line, [Some(time), None, None, None], Wording::default());
        cell::is_meant_as_a_time(time).then(new)
    }

    pub fn values(&self) -> impl Iterator<Item = &str> {
        let starts = [0].into_iter().chain(self.value_ends);
        starts.zip(self.value_ends).map(|(start, end)| &self.values[start.into()..end.into()])
    }

    /// The value of each of `COLUMNS`, where it is a number.
    pub fn numbers(&self) -> [Option<f64>; COLUMNS.len()] {
        let mut values = self.values();
        COLUMNS.map(|_| number(values.next()?))
    }

    /// Whether each value is a number.
    pub fn is_whole(&self) -> bool {
        self.fault.is_none() && self.numbers().map(|it| it.is_some()) == self.wording.style.columns
    }
}

impl End {
    /// `beside` is the character next to the value, on the side away from the other values.
    pub fn new(value: &str, beside: Option<char>) -> Self {
        Self { length: value.len(), touches_text: beside.is_some_and(|it| !it.is_whitespace()) }
    }
}

impl Wording {
    pub fn add_before(&mut self, text: &str) {
        add_punctuation(&mut self.punctuation[0], text);
        self.add_words(text);
    }

    pub fn add_after(&mut self, text: &str) {
        add_punctuation(&mut self.punctuation[1], text);
        self.add_words(text);
    }

    /// A column before those that are read may hold any words, but `Lives: 3` begins a message.
    pub fn add_unread_cell(&mut self, cell: &str) {
        let cell = cell::unquoted(cell);
        let text = cell.trim_end_matches(|it: char| it.is_ascii_digit());
        let ends_in_a_number = text.len() < cell.len() && !text.ends_with(char::is_alphabetic);
        if ends_in_a_number && cell.parse::<f64>().is_err() {
            self.add_before(cell);
        }
    }

    /// A word with a digit in it, such as a thread's number in hexadecimal, is left out.
    fn add_words(&mut self, text: &str) {
        let words = text.as_bytes().split(|byte| !is_in_a_word(*byte));
        for word in words.filter(|word| !word.is_empty() && !word.iter().any(u8::is_ascii_digit)) {
            self.word_count += 1;
            self.words = word.iter().copied().fold(self.words, mix);
        }
    }

    /// Whether they differ at most in their words.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.style, self.punctuation) == (other.style, other.punctuation)
    }
}

impl Form {
    pub fn allows_decimal_commas(self) -> bool {
        matches!(
            self,
            Self::Headed { separator: ';' | '\t' } | Self::Named { allows_decimal_commas: true }
        )
    }
}

pub fn number(value: &str) -> Option<f64> {
    let number = value.parse().or_else(|_| value.replace(',', ".").parse());
    number.ok().filter(|it: &f64| it.is_finite())
}

/// Any run of words, numbers and paths counts as one mark, so `[Menu]` is like `[Level 1-2]`.
pub fn add_punctuation(hash: &mut u64, text: &str) {
    let mut last_mark = 0;
    for byte in text.bytes().filter(|byte| !byte.is_ascii_whitespace()) {
        let mark = if is_in_a_word(byte) || b"-+./_".contains(&byte) { b'w' } else { byte };
        if std::mem::replace(&mut last_mark, mark) != mark {
            *hash = mix(*hash, mark);
        }
    }
}

fn is_in_a_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || !byte.is_ascii()
}

/// A step of the FNV hash, which is quicker on single bytes than the standard one.
fn mix(hash: u64, byte: u8) -> u64 {
    (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3)
}
