//! The streams of frames that are mixed in one capture, and the choice among them.

use crate::game::terminal::quote;
use anyhow::{Result, bail, ensure};
use std::cmp::Reverse;
use std::fmt::{self, Display};

const MAX_STREAMS_LISTED: usize = 8;
/// The Windows desktop, which is in most captures and is never the game.
const DESKTOP: &str = "dwm.exe";

/// The frames that one process presents to one swap chain. A part that the capture lacks is empty.
#[derive(Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Stream {
    pub application: String,
    pub process: String,
    pub swap_chain: String,
}

impl Stream {
    fn is_called(&self, name: &str) -> bool {
        let name = name.to_lowercase();
        let parts = [&self.application, &self.process, &self.swap_chain];
        parts.iter().any(|part| part.to_lowercase() == name)
            || self.application.to_lowercase() == format!("{name}.exe")
    }
}

impl Display for Stream {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.application.as_str() {
            "" => f.write_str("a program with no name")?,
            name => f.write_str(&quote(name))?,
        }
        if !self.swap_chain.is_empty() {
            write!(f, " on swap chain {}", quote(&self.swap_chain))?;
        }
        if !self.process.is_empty() {
            write!(f, " of process {}", quote(&self.process))?;
        }
        Ok(())
    }
}

/// Chooses the stream called `wanted`, or else the likeliest to be the game. Each comes with its
/// number of rows. If there was a choice, a note says which was made.
pub fn choose<'a>(
    streams: impl Iterator<Item = (&'a Stream, usize)>,
    wanted: Option<&str>,
) -> Result<(Stream, Option<String>)> {
    let mut streams: Vec<(&Stream, usize)> = streams.filter(|(_, rows)| *rows > 0).collect();
    ensure!(!streams.is_empty(), super::EMPTY);
    streams.sort_by_key(|(stream, rows)| (stream.is_called(DESKTOP), Reverse(*rows)));
    let found = streams.iter().find(|(it, _)| wanted.is_none_or(|name| it.is_called(name)));
    let Some(&(chosen, _)) = found else {
        let describe = |(stream, rows): &(&Stream, usize)| format!("{stream}, {rows} frames");
        let main: Vec<String> = streams.iter().take(MAX_STREAMS_LISTED).map(describe).collect();
        let (name, list) = (quote(wanted.unwrap_or_default()), main.join("; "));
        bail!("no program, process or swap chain is called {name}. The main streams are {list}")
    };
    let count = streams.len();
    let note = format!("Of its {count} streams, this is {chosen}; --stream chooses another.");
    Ok((chosen.clone(), (count > 1).then_some(note)))
}
