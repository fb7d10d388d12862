//! Settings and records. No trouble with them stops the game, and none costs the user a file.

mod disk;
mod format;
mod records;
mod settings;
#[cfg(test)]
mod tests;

pub use records::Records;
pub use settings::{SCORES_TO_WIN, Settings};

use crate::report::say;
use anyhow::{Context, Result};
use format::{Changes, Document};
use std::path::PathBuf;

/// More unknown keys than this in one file are counted, not listed.
const MAX_WARNINGS: usize = 20;

pub struct Store {
    /// The settings in force. Assign to change them for this run only, as flags do.
    pub settings: Settings,
    records: Records,
    /// Results that a save failed to add; every later save tries them again.
    unsaved: Records,
    /// `None` if the system has no place for the files.
    folder: Option<PathBuf>,
    /// What has gone wrong, each in a line short enough for the screen.
    problems: Vec<String>,
}

impl Store {
    pub fn open(folder: Option<PathBuf>) -> Self {
        let (settings, none) = (Settings::default(), Records::default());
        let mut store = Self { settings, records: none, unsaved: none, folder, problems: vec![] };
        store.settings = store.load();
        store.records = store.load();
        if store.folder.is_none() {
            store.problems.push("No data folder: nothing will be saved".into());
        }
        store
    }

    pub fn records(&self) -> &Records {
        &self.records
    }

    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    /// Every file that the store keeps, whether or not it is there yet.
    pub fn files(&self) -> Vec<PathBuf> {
        let names = [Settings::FILE_NAME, Records::FILE_NAME, ".lock"];
        names.into_iter().filter_map(|name| self.path(name)).collect()
    }

    /// From now on, changes hold for this run only.
    pub fn stop_saving(&mut self) {
        self.folder = None;
    }

    /// The settings in force and their place, as a valid settings file.
    pub fn describe(&self) -> String {
        let [settings, records] = [Settings::FILE_NAME, Records::FILE_NAME].map(|name| {
            let Some(path) = self.path(name) else { return "nowhere".into() };
            let state = if path.exists() { "" } else { " (not saved yet)" };
            format!("{}{state}", path.display()).replace(char::is_control, "?")
        });
        format!("# Settings: {settings}\n# Records:  {records}\n{}", format::render(&self.settings))
    }

    /// Saves only what `change` changes, so that flags and another copy's edits are left alone.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings;
        change(&mut self.settings);
        let changes = format::changes(&before, &self.settings);
        if !changes.is_empty() {
            self.save::<Settings>(|_| changes);
        }
    }

    /// Adds to the records as they now stand on disk.
    pub fn add_records(&mut self, more: Records) {
        if self.records.plus(more) == self.records && self.unsaved == Records::default() {
            return;
        }
        (self.records, self.unsaved) = (self.records.plus(more), self.unsaved.plus(more));
        let (unsaved, mut total) = (self.unsaved, self.records);
        let saved = self.save::<Records>(|on_disk| {
            total = on_disk.plus(unsaved);
            format::changes(&on_disk, &total)
        });
        if saved {
            (self.records, self.unsaved) = (total, Records::default());
        }
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }

    fn load<D: Document>(&mut self) -> D {
        let Some(path) = self.path(D::FILE_NAME) else { return D::default() };
        match disk::read(&path).and_then(|text| format::parse::<D>(&text.unwrap_or_default())) {
            Ok(format::Parsed { document, warnings, .. }) => {
                for warning in warnings.iter().take(MAX_WARNINGS) {
                    say(format_args!("{}: {warning}", path.display()));
                }
                if let more @ 1.. = warnings.len().saturating_sub(MAX_WARNINGS) {
                    say(format_args!("{}: and {more} more unknown keys", path.display()));
                }
                document
            }
            Err(error) => {
                let path = path.display();
                say(format_args!("{path}: {error:#}. Using defaults; the file is left as it is."));
                self.problems.push(format!("{} could not be read: using defaults", D::FILE_NAME));
                D::default()
            }
        }
    }

    /// `changes` is given what is on disk. A file that cannot be understood is never replaced.
    fn save<D: Document>(&mut self, changes: impl FnOnce(D) -> Changes) -> bool {
        let Some(folder) = &self.folder else { return false };
        let outcome: Result<()> = disk::update(folder, D::FILE_NAME, |text| {
            let text = text.unwrap_or_else(|| format::render(&D::default()));
            format::edit(&text, changes)
        })
        .with_context(|| format!("cannot save {}", folder.join(D::FILE_NAME).display()));

        let problem = format!("{} could not be saved", D::FILE_NAME);
        match &outcome {
            Ok(()) => self.problems.retain(|known| *known != problem),
            Err(_) if self.problems.contains(&problem) => {}
            Err(error) => {
                say(format_args!("{error:#}"));
                self.problems.push(problem);
            }
        }
        outcome.is_ok()
    }
}
