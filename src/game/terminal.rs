//! Messages and progress on standard error.

use std::fmt::Display;
use std::io::{IsTerminal, Write, stderr};

/// Prints one line on standard error. Unlike `eprintln!`, it does not panic if that is closed.
pub fn report(message: impl Display) {
    let _ = writeln!(stderr(), "tickpong: {}", printable(message));
}

/// The text, with an escape for each character that a terminal would obey instead of showing. A
/// path may hold any of them, and could then forge a line or reverse the rest of one.
pub fn printable(text: impl Display) -> String {
    let mut escaped = String::new();
    for character in text.to_string().chars() {
        if character.is_control() || changes_layout(character) {
            escaped.extend(character.escape_default());
        } else {
            escaped.push(character);
        }
    }
    escaped
}

fn changes_layout(character: char) -> bool {
    let is_a_separator = matches!(character, '\u{2028}' | '\u{2029}');
    let is_a_direction_mark = matches!(character, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let sets_direction = matches!(character, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_a_separator || is_a_direction_mark || sets_direction
}

/// A user's text, fit to show in a message: quoted, escaped and short.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// A line on the terminal, if there is one, that counts up to 100%.
pub struct Progress {
    what: &'static str,
    total: u32,
    percent_shown: Option<u64>,
}

impl Progress {
    pub fn new(what: &'static str, total: u32) -> Self {
        Self { what, total, percent_shown: None }
    }

    pub fn show(&mut self, done: u32) {
        let percent = 100 * u64::from(done) / u64::from(self.total);
        if self.percent_shown != Some(percent) && stderr().is_terminal() {
            self.percent_shown = Some(percent);
            let _ = write!(stderr(), "\rtickpong: {} {percent}%", self.what);
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if self.percent_shown.is_some() {
            let _ = writeln!(stderr());
        }
    }
}
