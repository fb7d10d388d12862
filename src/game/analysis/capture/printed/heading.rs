//! The line that names a log's columns, inside whatever a logger put around it.

use super::candidate::{COLUMNS, KNOWN_NAME, column_of};
use super::pattern::{Pattern, is_a_plain_word};
use crate::game::analysis::capture::cell::{self, SEPARATORS};
use crate::game::analysis::capture::lines::Line;
use anyhow::{Result, ensure};
use std::cmp::Reverse;
use std::sync::LazyLock;

/// These show the game's own log, whose pauses would be misjudged if they were not read.
const OWN_COLUMNS: [&str; 4] = ["between", "tick_rate", "max_ticks", "loop_ms"];
const ANY_SEPARATOR: [char; 4] = [',', ';', '\t', ' '];
/// As in `x (px)`.
const UNIT_IN_BRACKETS: &str = r"(?: ?[(\[][a-z/]+[)\]])?";

/// For each of `ANY_SEPARATOR`: the cells from the first known name to the last.
static KNOWN_CELLS: LazyLock<[Pattern; 4]> = LazyLock::new(|| {
    ANY_SEPARATOR.map(|it| {
        let (gap, cell) = match it {
            ' ' => (" +".into(), r"[a-z][\w.]*".into()),
            _ => (format!(r#""? *{it} *"?"#), format!("[^{it}]*?")),
        };
        let (name, others) =
            (format!("{KNOWN_NAME}{UNIT_IN_BRACKETS}"), format!("(?:{cell}{gap})*?"));
        let cells =
            format!("(?:{name}{gap}{others})*now_ms{UNIT_IN_BRACKETS}(?:{gap}{others}{name})*");
        Pattern::new(&format!(r"(?:^|[^\w.-])({cells})(?:$|[^\w.-])"))
    })
});
static ONLY_A_NAME: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(&format!("^{KNOWN_NAME}{UNIT_IN_BRACKETS}$")));

pub struct Heading {
    pub line: Line,
    pub separator: char,
    /// From the first known column to the last, the place of each in `COLUMNS`.
    pub known: Vec<Option<usize>>,
    /// The text before those columns, and after them.
    pub around: [String; 2],
    /// How many other columns there may be on each side. Some may be a logger's.
    pub columns_around: [usize; 2],
    pub unread: Vec<String>,
    /// The likeliest heading names the most columns, in the fewest words.
    pub rank: (usize, Reverse<usize>),
}

impl Heading {
    pub fn find(line: &Line, text: &str) -> Result<Option<Self>> {
        let headings = (0..ANY_SEPARATOR.len()).filter_map(|index| Self::new(line, text, index));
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

    fn new(line: &Line, text: &str, index: usize) -> Option<Self> {
        let (separator, text) = (ANY_SEPARATOR[index], text.trim_end_matches(SEPARATORS));
        let place = KNOWN_CELLS[index].find_group(text)?;
        let (before, after) = (&text[..place.start], &text[place.end..]);
        let cells: Vec<&str> = text[place].split(separator).map(cell::unquoted).collect();
        let cells = || {
            cells
                .iter()
                .copied()
                .filter(|it| separator != ' ' || it.starts_with(char::is_alphabetic))
        };
        let known: Vec<Option<usize>> =
            cells().map(|name| ONLY_A_NAME.is_match(name).then(|| column_of(name))).collect();

        let (mut left, right) = match separator {
            ' ' => (
                words_beside(before.split_whitespace().rev()),
                words_beside(after.split_whitespace()),
            ),
            _ => (
                before.rsplit(separator).skip(1).collect(),
                after.split(separator).skip(1).collect(),
            ),
        };
        let columns_around = [left.len(), right.len()];
        left.reverse();
        let between = cells().zip(&known).filter(|(_, column)| column.is_none()).map(|it| it.0);
        let unread = left.into_iter().chain(between).chain(right).map(cell::unquoted);
        let unread: Vec<String> =
            unread.filter(|name| name.contains(char::is_alphabetic)).map(String::from).collect();

        // Among spaces, `now_ms` with no other known name is more likely a word of a message.
        let (known_count, words) =
            (known.iter().flatten().count(), text.split_whitespace().count());
        let has_other_columns =
            !unread.is_empty() && (separator != ' ' || words == unread.len() + 1);
        (known_count > 1 || has_other_columns).then(|| Self {
            line: line.shortened(),
            separator,
            known,
            around: [before.into(), after.into()],
            columns_around,
            unread,
            rank: (known_count, Reverse(count_words(text))),
        })
    }
}

fn count_words(text: &str) -> usize {
    let words = text.split(|it: char| !it.is_alphanumeric());
    words.filter(|word| word.starts_with(char::is_alphabetic)).count()
}

/// Among spaces, a column can be told from a logger's word only by its looks.
fn words_beside<'a>(words: impl Iterator<Item = &'a str>) -> Vec<&'a str> {
    words.take_while(|word| is_a_plain_word(word)).collect()
}
