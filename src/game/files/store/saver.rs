//! Saves the settings and the records, on a worker thread.
//!
//! It locks the data folder, reads each file again, applies the changes and replaces the file. So
//! edits by hand, or by another copy of the game, are kept. A failed save is retried.

use super::format::{self, Changes, Document};
use super::{Records, Settings, disk};
use crate::game::files::worker::{MAX_LOCK_WAIT, Queue, Worker};
use crate::game::terminal::report;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, Sender, channel};
use std::time::Duration;

/// More changes than a player can make while a disk hangs.
const MAX_QUEUED_CHANGES: usize = 65_536;
const RETRY_INTERVAL: Duration = Duration::from_secs(5);
/// A wait at exit that is longer than this gets a message.
const WAIT_BEFORE_MESSAGE: Duration = Duration::from_secs(1);

pub enum Change {
    Settings(Changes),
    Records(Records),
}

pub struct Saver {
    pub worker: Worker<Change, ()>,
    /// Receives a file's name when its saves begin to fail.
    pub failures: Receiver<&'static str>,
}

impl Saver {
    pub fn start(folder: PathBuf) -> Self {
        let (sender, failures) = channel();
        let worker = Worker::spawn(MAX_QUEUED_CHANGES, move |changes| {
            run(changes, &mut Folder { path: &folder, failing: Vec::new(), failures: sender });
            Ok(())
        });
        Self { worker, failures }
    }
}

/// Waits for the worker to save what is left.
impl Drop for Saver {
    fn drop(&mut self) {
        self.worker.close();
        if !self.worker.wait(WAIT_BEFORE_MESSAGE) {
            report("waiting for the disk, or for another program to let go of the data folder");
        }
        if self.worker.finish(MAX_LOCK_WAIT).is_none() {
            report("gave up waiting, so the latest settings and records are not saved");
        }
    }
}

fn run(changes: &Queue<Change>, folder: &mut Folder) {
    let (mut settings, mut records) = (Changes::new(), Records::default());
    loop {
        let is_the_last_try = changes.is_closed() && changes.is_empty();
        match changes.next(RETRY_INTERVAL) {
            Some(Change::Settings(more)) => settings.extend(more),
            Some(Change::Records(more)) => records = records.plus(more),
            None => {}
        }
        if !changes.is_empty() {
            continue;
        }
        if !settings.is_empty() && folder.save(|_: Settings| settings.clone()) {
            settings.clear();
        }
        let add = |on_disk: Records| format::changes(&on_disk, &on_disk.plus(records));
        if records != Records::default() && folder.save(add) {
            records = Records::default();
        }
        if is_the_last_try {
            return;
        }
    }
}

struct Folder<'a> {
    path: &'a Path,
    /// The files whose latest save failed.
    failing: Vec<&'static str>,
    failures: Sender<&'static str>,
}

impl Folder<'_> {
    /// `changes` is given what is on disk. A file that cannot be understood is never replaced.
    fn save<D: Document>(&mut self, changes: impl FnOnce(D) -> Changes) -> bool {
        let name = D::FILE_NAME;
        let outcome = disk::update(self.path, name, |text| {
            format::edit(&text.unwrap_or_else(|| format::render(&D::default())), changes)
        });
        match &outcome {
            Ok(()) => self.failing.retain(|it| *it != name),
            Err(_) if self.failing.contains(&name) => {}
            Err(cause) => {
                report(format_args!("cannot save {}: {cause:#}", self.path.join(name).display()));
                self.failing.push(name);
                let _ = self.failures.send(name);
            }
        }
        outcome.is_ok()
    }
}
