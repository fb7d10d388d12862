//! The pieces of regular expression that both forms of a row are made of.

use regex::bytes::{Regex, RegexBuilder};
use std::borrow::Cow;
use std::ops::Range;
use std::sync::LazyLock;

/// The words that languages and spreadsheets write where a number has gone wrong. They count as
/// values, so that such a row is still found, and gets an error.
const NO_NUMBER: &str = r"-?\b(?:nan|inf|infinity|nil|null|none|undefined|n/?a)\b|#[a-z/0]+[!?]?";
/// Full-width digits also count as a value, so that their row gets an error.
const FULL_WIDTH: &str = r"(?:\xEF\xBC[\x8E\x90-\x99])+";
pub const UNIT: &str = r"(?: ?[a-z\x80-\xff]{1,12}(?:/s)?)";

static NOW_MS: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(r"\bnow_ms\b"));
/// After a value, this makes it part of something else: `50%`, `5-`, `1/2`, `0x10` or `211 50`.
pub static MORE_OF_A_VALUE: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(&format!(r"^(?:%|-$|(?:[^\s,]|[\x80-\xff]+)\d|\s+{}(?:[\s)]|$))", number(false)))
});
static LAST_NUMBER: LazyLock<Pattern> = LazyLock::new(|| {
    Pattern::new(&format!(r"{}(?:[\s/;|]+(?:\w+[=:]\s*)?|\s*\w*[(\[<{{])$", number(false)))
});
/// Python's logger puts a comma before the milliseconds.
static TIME_OF_DAY: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r"\d+:\d\d:\d+(?:\.\d+|,\d{3}[ \]])?"));

/// A regular expression that knows only ASCII, in any letter case.
pub struct Pattern(Regex);

impl Pattern {
    pub fn new(pattern: &str) -> Self {
        let regex = RegexBuilder::new(pattern).unicode(false).case_insensitive(true).build();
        Self(regex.expect("the patterns are fixed, and tested"))
    }

    pub fn is_match(&self, text: &str) -> bool {
        self.0.is_match(text.as_bytes())
    }

    pub fn find(&self, text: &str) -> Option<Range<usize>> {
        self.0.find(text.as_bytes()).map(|found| found.range())
    }

    /// Where the pattern's first group is.
    pub fn find_group(&self, text: &str) -> Option<Range<usize>> {
        Some(self.0.captures(text.as_bytes())?.get(1)?.range())
    }

    pub fn find_all(&self, text: &str) -> impl Iterator<Item = Range<usize>> {
        self.0.find_iter(text.as_bytes()).map(|found| found.range())
    }
}

/// It takes in all of `1.2.3`, and a typeset minus sign, so that neither is read in part.
pub fn number(allows_commas: bool) -> String {
    let mark = if allows_commas { "[.,]" } else { r"\." };
    format!(r"(?:\B[-+]|\xE2\x88\x92)?(?:\d+(?:{mark}\d+)*\.?|\B\.\d+)(?:e[-+]?\d+)?")
}

pub fn value(allows_commas: bool) -> String {
    format!("(?:{}|{NO_NUMBER}|{FULL_WIDTH})", number(allows_commas))
}

pub fn names_the_clock(text: &str) -> bool {
    text.contains('_') && NOW_MS.is_match(text)
}

/// Whether a value that follows this text may be the second number of a cell, as in `Vec2(3, 4)`.
pub fn ends_in_a_number(text: &str) -> bool {
    !text.is_empty() && LAST_NUMBER.is_match(text)
}

/// Whether a name that follows this text is only the end of one, as in `speed.x` or `max-x`.
pub fn ends_in_part_of_a_name(text: &str) -> bool {
    text.strip_suffix(['.', '-']).is_some_and(|it| it.ends_with(char::is_alphabetic))
}

/// Whether a word is as a programmer names a column. A logger's have capitals or punctuation.
pub fn is_a_plain_word(word: &str) -> bool {
    word.starts_with(|it: char| it.is_ascii_lowercase())
        && word.chars().all(|it| it.is_ascii_alphanumeric() || "_.".contains(it))
}

/// The line with `@` for each time of day, whose digits are no values.
pub fn without_times_of_day(text: &str) -> Cow<'_, str> {
    if !text.contains(':') {
        return text.into();
    }
    let (mut masked, mut copied_to) = (String::with_capacity(text.len()), 0);
    for place in TIME_OF_DAY.find_all(text) {
        masked.extend([&text[copied_to..place.start], "@"]);
        copied_to = text[..place.end].trim_end_matches([' ', ']']).len();
    }
    (masked + &text[copied_to..]).into()
}
