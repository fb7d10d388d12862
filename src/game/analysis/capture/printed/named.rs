//! A row with each value beside its own name, as in `now_ms=12 x=3` or `{"now_ms": 12, "x": 3}`.

use super::candidate::{Candidate, Form, KNOWN_NAME, Values, column_of};
use super::pattern::{MORE_OF_A_VALUE, Pattern, ends_in_part_of_a_name, value};
use crate::game::analysis::MAX_LISTED;
use crate::game::analysis::capture::cell;
use std::ops::Range;
use std::sync::LazyLock;

/// JSON inside JSON has a backslash before each quote.
const SIGN: &str = r#"\\?["']?\s*(?:=>|->|[=:])\s*(?:\\?["'])?"#;

/// A known name, and a sign or a space and a digit.
static PAIR: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(&format!(r"\b{KNOWN_NAME}(?:{SIGN}|\s+-?\d)")));
static ANY_PAIR: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(&format!(r"\b[a-z][\w.]*{SIGN}")));
/// It takes in a comma before more digits, so that `16,7` is never read as 16.
static VALUE: LazyLock<Pattern> = LazyLock::new(|| Pattern::new(&format!("^{}", value(true))));
/// A short unit at most, and then a space or a mark that closes or separates.
static END_OF_VALUE: LazyLock<Pattern> =
    LazyLock::new(|| Pattern::new(r#"^[a-z]{0,3}(?:/s)?(?:$|[\s,;|&"'\\})\]>])"#));

pub fn read(text: &str) -> Option<Candidate<'_>> {
    let (mut values, mut fault, mut start, mut end) = (Values::default(), None, None, 0);
    for place in known_pairs(text) {
        let (name, sign) = split_pair(text, &place);
        let value_start = place.start + name.len() + sign.len();
        let value = value_at(&text[value_start..]);
        if values[column_of(name)].replace(value).is_some() {
            fault = Some("a name stands twice in the row, so either value could be meant");
        }
        start.get_or_insert(place.start);
        end = value_start + value.len();
    }
    let start = values[0].and(start)?;
    if values.iter().flatten().count() == 1 && other_names(text).is_empty() {
        return None;
    }
    let form = Form::Named { allows_decimal_commas: text[start..end].contains([';', '\t']) };
    // The values of other columns may follow, so only what touches the last known one counts.
    let after = text[end..].split([' ', ',', ';']).next().unwrap_or_default();
    Some(Candidate { fault, ..Candidate::new(values, form, [&text[..start], after]) })
}

fn known_pairs(text: &str) -> impl Iterator<Item = Range<usize>> {
    PAIR.find_all(text).filter(|place| !ends_in_part_of_a_name(&text[..place.start]))
}

/// Whether any known name has a value, as in a piece of a row.
pub fn has_a_pair(text: &str) -> bool {
    PAIR.is_match(text)
}

/// The name and the sign of a pair that a pattern found.
fn split_pair<'a>(text: &'a str, place: &Range<usize>) -> (&'a str, &'a str) {
    let pair = &text[place.clone()];
    let is_in_a_name = |it: &u8| it.is_ascii_alphanumeric() || matches!(it, b'_' | b'.');
    let (name, sign) = pair.split_at(pair.bytes().take_while(is_in_a_name).count());
    (name, sign.trim_end_matches(|it: char| it.is_ascii_digit() || it == '-'))
}

/// What is not one plain number is taken to the next separator, so that the error can quote it.
fn value_at(text: &str) -> &str {
    // Most values end the line or are followed by the next name, and need no pattern.
    let length = text.bytes().take_while(|it| matches!(it, b'0'..=b'9' | b'.' | b'-')).count();
    match text.as_bytes()[length..] {
        [] | [b',' | b' ' | b';', b'a'..=b'z' | b'"', ..] if length > 0 => return &text[..length],
        _ => {}
    }
    let ends_the_value =
        |rest: &str| END_OF_VALUE.is_match(rest) && !MORE_OF_A_VALUE.is_match(rest);
    match VALUE.find(text) {
        Some(place) if ends_the_value(&text[place.end..]) => &text[place],
        _ => text.split(cell::SEPARATORS).next().unwrap_or_default(),
    }
}

/// The first few other names that have the same sign, which `game.js:12` after `x=3` has not.
pub fn other_names(text: &str) -> Vec<String> {
    let Some(first) = known_pairs(text).next() else { return Vec::new() };
    let sign = split_pair(text, &first).1;
    // Pairs before the first of several known names are more likely a logger's, as in `level=info`.
    let text = if known_pairs(text).count() > 1 { &text[first.start..] } else { text };
    let is_known = |place: &Range<usize>| PAIR.find(&text[place.clone()]) == Some(0..place.len());
    let mark = |sign: &str| sign.chars().find(|it| "=:>".contains(*it));
    let pairs = ANY_PAIR.find_all(text).filter(|it| !is_known(it)).map(|it| split_pair(text, &it));
    let pairs = pairs.filter(|(_, its_sign)| mark(its_sign) == mark(sign));
    pairs.take(MAX_LISTED).map(|(name, _)| cell::shortened(name).into()).collect()
}
