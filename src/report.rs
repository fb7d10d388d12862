//! Messages for whoever started the program.

use std::fmt::Display;
use std::io::{Write, stderr};

/// One line on standard error. Unlike `eprintln!`, it does not panic if nobody is listening.
pub fn say(message: impl Display) {
    let _ = writeln!(stderr(), "tickpong: {message}");
}

/// A user's text, fit to show in a message: quoted, escaped and short.
pub fn quote(text: &str) -> String {
    match text.char_indices().nth(40) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}
