//! The text of a stored file: flat TOML with a version.
//!
//! A change is made in place, so that the user's comments, order and unknown keys all survive it.

use crate::game::terminal::quote;
use anyhow::{Result, anyhow, bail, ensure};
use std::ops::{Range, RangeInclusive};
use toml::de::{DeTable, DeValue};

const VERSION: u32 = 1;
/// More unknown keys than this in one file are counted, not listed.
const MAX_WARNINGS: usize = 5;

/// Changed keys, each with its new value as TOML. A key that changes twice keeps the later value.
pub type Changes = Vec<(&'static str, String)>;

/// One key of a file.
pub struct Field<D> {
    pub name: &'static str,
    /// The value as TOML.
    pub get: fn(&D) -> String,
    /// Sets the field from its value, given in lower case and without quotes. The error says what
    /// was expected.
    pub set: fn(&mut D, &str) -> Result<(), String>,
}

/// A `Field` for a place in the document, with the functions that write and read its value.
macro_rules! field {
    ($name:literal, $it:ident => $place:expr, $write:expr, $read:expr) => {
        Field {
            name: $name,
            get: |$it| $write(&$place),
            set: |$it, text| $read(text).map(|new| $place = new),
        }
    };
}
pub(super) use field;

pub fn bare(value: &impl ToString) -> String {
    value.to_string()
}

pub fn switch(text: &str) -> Result<bool, String> {
    text.parse().or(Err("expected true or false".into()))
}

pub trait Document: Copy + Default + 'static {
    const FILE_NAME: &'static str;
    const FIELDS: &'static [Field<Self>];

    /// Finds two fields that are each valid but cannot both hold.
    fn conflict(&self) -> Option<[&'static str; 2]> {
        None
    }
}

pub struct Parsed<D> {
    pub document: D,
    pub warnings: Vec<String>,
    /// Where each known key's value stands in the text.
    spans: Vec<(&'static str, Range<usize>)>,
}

/// The whole of a new file.
pub fn render<D: Document>(document: &D) -> String {
    let lines =
        D::FIELDS.iter().map(|field| format!("{} = {}\n", field.name, (field.get)(document)));
    format!("version = {VERSION}\n{}", lines.collect::<String>())
}

pub fn parse<D: Document>(text: &str) -> Result<Parsed<D>> {
    // Keys and values ignore letter case. Only ASCII is lowered, so that every position in the
    // result is the same as in `text`.
    let lowered = text.to_ascii_lowercase();
    let line = |span: Range<usize>| line_number(text.as_bytes(), span.start);
    let table = DeTable::parse(&lowered).map_err(|error| {
        let line = error.span().map_or(1, line);
        let written = text.lines().nth(line - 1).unwrap_or_default().trim();
        let cause = bad_value::<D>(written)
            .unwrap_or_else(|| format!("{}, in {}", error.message(), quote(written)));
        anyhow!("line {line}: {cause}")
    })?;
    let mut entries: Vec<_> = table.get_ref().iter().collect();
    // The version comes first, since a newer file's values may mean anything.
    entries.sort_by_key(|(key, _)| (key.get_ref() != "version", key.span().start));

    let mut parsed = Parsed { document: D::default(), warnings: Vec::new(), spans: Vec::new() };
    let mut unlisted: usize = 0;
    for (key, value) in entries {
        let name = key.get_ref();
        // Counting lines takes a pass over the text, so it is done only for a message.
        let line = || line(key.span());
        let plain: &str = match value.get_ref() {
            DeValue::String(string) => string.trim(),
            DeValue::Integer(integer) if integer.radix() == 10 => integer.as_str(),
            _ => &lowered[value.span()],
        };
        let invalid = |expected: String| {
            let written = quote(text[value.span()].trim_matches(['"', '\'']));
            anyhow!("line {}: {name} cannot be {written}: {expected}", line())
        };
        if name == "version" {
            let version = number(plain, 1..=u32::MAX).map_err(invalid)?;
            ensure!(
                version <= VERSION,
                "line {}: format version {version} is from a newer tickpong; \
                 this one reads version {VERSION}",
                line()
            );
            parsed.spans.push(("version", value.span()));
        } else if let Some(field) = D::FIELDS.iter().find(|field| field.name == name) {
            (field.set)(&mut parsed.document, plain).map_err(invalid)?;
            parsed.spans.push((field.name, value.span()));
        } else if parsed.warnings.len() < MAX_WARNINGS {
            let key = quote(&text[key.span()]);
            parsed.warnings.push(format!("line {}: ignoring the unknown key {key}", line()));
        } else {
            unlisted += 1;
        }
    }
    if unlisted > 0 {
        parsed.warnings.push(format!("and {unlisted} more unknown keys"));
    }
    if let Some(names @ [first, second]) = parsed.document.conflict() {
        let written = parsed.spans.iter().rev().find(|(name, _)| names.contains(name));
        let line = written.map_or(1, |(_, span)| line(span.clone()));
        bail!(
            "line {line}: {first} and {second} cannot be the same (a missing one has its default)"
        );
    }
    Ok(parsed)
}

/// Explains a line that is not valid TOML by saying which values its key takes. `None` if the key
/// is unknown, or if the value lacks only its quotes.
fn bad_value<D: Document>(line: &str) -> Option<String> {
    let (name, value) = line.trim_start_matches('\u{feff}').split('#').next()?.split_once('=')?;
    let field = D::FIELDS.iter().find(|field| field.name.eq_ignore_ascii_case(name.trim()))?;
    let value = value.trim().trim_matches(['"', '\'']);
    let expected = (field.set)(&mut D::default(), &value.to_ascii_lowercase()).err()?;
    Some(format!("{} cannot be {}: {expected}", field.name, quote(value)))
}

/// Returns `text` with some values changed and all else untouched. `changes` is given the document
/// that `text` holds.
pub fn edit<D: Document>(text: &str, changes: impl FnOnce(D) -> Changes) -> Result<String> {
    let Parsed { document, spans, .. } = parse::<D>(text)?;
    let changes = changes(document);
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    // New keys go below the last known one: at the very end they might fall into a `[table]`.
    let below_known = match spans.iter().map(|(_, span)| span.end).max() {
        Some(end) => text[end..].find('\n').map_or(text.len(), |offset| end + offset + 1),
        None => text.len() - text.trim_start_matches('\u{feff}').len(),
    };
    let mut added = String::new();
    let mut edits: Vec<(Range<usize>, &str)> = Vec::new();
    if !spans.iter().any(|(name, _)| *name == "version") {
        added += &format!("version = {VERSION}{newline}");
    }
    let is_last = |index: usize| changes[index + 1..].iter().all(|it| it.0 != changes[index].0);
    for (key, value) in (0..changes.len()).filter(|it| is_last(*it)).map(|it| &changes[it]) {
        match spans.iter().find(|(name, _)| name == key) {
            Some((_, span)) => edits.push((span.clone(), value)),
            None => added += &format!("{key} = {value}{newline}"),
        }
    }
    if !added.is_empty() && !spans.is_empty() && !text[..below_known].ends_with('\n') {
        added.insert_str(0, newline);
    }
    edits.push((below_known..below_known, &added));
    edits.sort_by_key(|(span, _)| span.start);

    let mut edited = text.to_string();
    for (span, value) in edits.into_iter().rev() {
        edited.replace_range(span, value);
    }
    // Never write what could not be read back.
    parse::<D>(&edited)?;
    Ok(edited)
}

/// The keys whose values differ, with their values in `new`.
pub fn changes<D: Document>(old: &D, new: &D) -> Changes {
    let changed = D::FIELDS.iter().filter(|field| (field.get)(old) != (field.get)(new));
    changed.map(|field| (field.name, (field.get)(new))).collect()
}

pub fn number(text: &str, range: RangeInclusive<u32>) -> Result<u32, String> {
    let expected = format!("expected a whole number from {} to {}", range.start(), range.end());
    text.parse().ok().filter(|number| range.contains(number)).ok_or(expected)
}

pub fn line_number(bytes: &[u8], offset: usize) -> usize {
    bytes[..offset].split(|byte| *byte == b'\n').count()
}
