//! A line that looks like a row.

use crate::game::analysis::capture::cell;

/// The columns that are read. The clock is the first.
pub const COLUMNS: [&str; 4] = ["now_ms", "ticks", "alpha", "x"];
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
        _ => 3,
    }
}

pub struct Candidate<'a> {
    pub values: Values<'a>,
    pub form: Form,
    /// Whether a space follows the first separator.
    pub is_spaced: bool,
    /// The text before the values, and after them.
    pub around: [&'a str; 2],
    /// Why the line is an error, if it is a row.
    pub fault: Option<&'static str>,
}

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum Form {
    #[default]
    List,
    Headed {
        separator: char,
        is_clock_first: bool,
    },
    Named {
        allows_decimal_commas: bool,
    },
}

/// How a line is set out, whatever its words and numbers. The lines of one `print` share it.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Shape {
    pub form: Form,
    /// Which of `COLUMNS` there are.
    pub columns: [bool; COLUMNS.len()],
    pub is_spaced: bool,
    /// A hash of the punctuation before the values, and one of that after them.
    pub around: [u64; 2],
}

impl<'a> Candidate<'a> {
    pub fn new(values: Values<'a>, form: Form, around: [&'a str; 2]) -> Self {
        Self { values, form, is_spaced: false, around, fault: None }
    }

    /// In a plain list, the time must stand alone on its line.
    pub fn in_a_list(line: &'a str) -> Option<Self> {
        let time = cell::list_item(line);
        let new = || Self::new([Some(time), None, None, None], Form::List, ["", ""]);
        cell::is_meant_as_a_time(time).then(new)
    }

    /// NaN if it is not a number.
    pub fn time_ms(&self) -> f64 {
        self.values[0]
            .and_then(number)
            .filter(|it| it.abs() <= cell::MAX_NUMBER)
            .unwrap_or(f64::NAN)
    }

    /// Whether each value is a number.
    pub fn is_whole(&self) -> bool {
        self.fault.is_none() && self.values.iter().flatten().all(|it| number(it).is_some())
    }

    pub fn shape(&self) -> Shape {
        let (form, is_spaced) = (self.form, self.is_spaced);
        let columns = self.values.map(|value| value.is_some());
        Shape { form, columns, is_spaced, around: self.around.map(outline) }
    }
}

impl Form {
    pub fn allows_decimal_commas(self) -> bool {
        matches!(
            self,
            Self::Headed { separator: ';' | '\t', .. }
                | Self::Named { allows_decimal_commas: true }
        )
    }

    /// Damage to a first value that is not the clock would not show in the order of the times.
    pub fn starts_with_another_value(self) -> bool {
        matches!(self, Self::Headed { is_clock_first: false, .. })
    }
}

pub fn number(value: &str) -> Option<f64> {
    let number = value.parse().or_else(|_| value.replace(',', ".").parse());
    number.ok().filter(|it: &f64| it.is_finite())
}

/// A hash of the text with one mark for each word, so that `[Menu]` is like `[WARN]`.
pub fn outline(text: &str) -> u64 {
    let is_in_a_word =
        |byte: &u8| byte.is_ascii_alphanumeric() || !byte.is_ascii() || b"-+._/".contains(byte);
    let mut hash: u64 = 0;
    for piece in text.as_bytes().chunk_by(|a, b| is_in_a_word(a) && is_in_a_word(b)) {
        let mark = if is_in_a_word(&piece[0]) { b'w' } else { piece[0] };
        if !matches!(mark, b' ' | b'"') {
            // A step of the FNV hash, which is quicker on single bytes than the standard one.
            hash = (hash ^ u64::from(mark)).wrapping_mul(0x0100_0000_01b3);
        }
    }
    hash
}
