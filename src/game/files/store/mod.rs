//! Settings and records. A problem with their files never stops the game, and a file that cannot be
//! read is never overwritten.

mod disk;
mod format;
mod records;
mod saver;
mod settings;
#[cfg(test)]
mod tests;

pub use records::Records;
pub use settings::{SCORES_TO_WIN, Settings};

use crate::game::terminal::{printable, report};
use format::Document;
use saver::{Change, Saver};
use std::path::PathBuf;

pub struct Store {
    /// The settings in force. Assign to change them for this run only, as flags do.
    pub settings: Settings,
    records: Records,
    /// `None` if the system has no place for the files.
    folder: Option<PathBuf>,
    saver: Option<Saver>,
    /// What has gone wrong, each in a line short enough for the screen.
    problems: Vec<String>,
}

impl Store {
    /// The default settings and no records, with no folder behind them.
    pub fn in_memory() -> Self {
        let (settings, records) = Default::default();
        Self { settings, records, folder: None, saver: None, problems: vec![] }
    }

    pub fn open(folder: Option<PathBuf>) -> Self {
        let mut store = Self { folder, ..Self::in_memory() };
        store.settings = store.load();
        store.records = store.load();
        match store.folder.clone() {
            Some(folder) => store.saver = Some(Saver::start(folder)),
            None => store.problems.push("No data folder: nothing will be saved".into()),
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
        let names = [Settings::FILE_NAME, Records::FILE_NAME, disk::LOCK_NAME];
        names.into_iter().filter_map(|name| self.path(name)).collect()
    }

    /// From now on, changes hold for this run only.
    pub fn stop_saving(&mut self) {
        self.saver = None;
    }

    /// The settings in force, as a valid settings file, under comments that say where the files
    /// are.
    pub fn describe(&self) -> String {
        let [settings, records] = [Settings::FILE_NAME, Records::FILE_NAME].map(|name| {
            let Some(path) = self.path(name) else { return "nowhere".into() };
            let state = if path.exists() { "" } else { " (not saved yet)" };
            printable(format_args!("{}{state}", path.display()))
        });
        format!("# Settings: {settings}\n# Records:  {records}\n{}", format::render(&self.settings))
    }

    /// Saves only what `change` changes, so that flags and another copy's edits are left alone.
    pub fn change_settings(&mut self, change: impl FnOnce(&mut Settings)) {
        let before = self.settings;
        change(&mut self.settings);
        if let Some(saver) = self.saver.as_ref().filter(|_| self.settings != before) {
            saver.worker.send(Change::Settings(format::changes(&before, &self.settings)));
        }
    }

    pub fn add_records(&mut self, more: Records) {
        self.records = self.records.plus(more);
        if let Some(saver) = &self.saver {
            saver.worker.send(Change::Records(more));
        }
    }

    /// Picks up the news of any save that has failed.
    pub fn poll_saver(&mut self) {
        let failures = self.saver.iter().flat_map(|saver| saver.failures.try_iter());
        self.problems.extend(failures.map(|name| format!("{name} could not be saved")));
    }

    fn path(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.as_ref()?.join(name))
    }

    fn load<D: Document>(&mut self) -> D {
        let Some(path) = self.path(D::FILE_NAME) else { return D::default() };
        match disk::read(&path).and_then(|text| format::parse::<D>(&text.unwrap_or_default())) {
            Ok(format::Parsed { document, warnings, .. }) => {
                for warning in warnings {
                    report(format_args!("{}: {warning}", path.display()));
                }
                document
            }
            Err(error) => {
                let path = path.display();
                report(format_args!(
                    "{path}: {error:#}. Using defaults; the file is left as it is."
                ));
                self.problems.push(format!("{} could not be read: using defaults", D::FILE_NAME));
                D::default()
            }
        }
    }
}
