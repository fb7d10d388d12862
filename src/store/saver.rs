//! Saving, on a thread of its own, so that no frame waits for a disk or for another program.

use super::format::{self, Changes, Document};
use super::{Records, Settings, disk};
use crate::report::say;
use anyhow::{Result, bail};
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Condvar, Mutex, MutexGuard};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// How soon to try again while another program holds the folder, and after a failure.
const SOON: Duration = Duration::from_millis(20);
const LATER: Duration = Duration::from_secs(5);
/// At exit, how long to wait for such a program: before saying so, and in all.
const QUIET_WAIT: Duration = Duration::from_secs(1);
const LONGEST_WAIT: Duration = Duration::from_secs(30);

/// What the two threads share. Neither holds it across a file's reading or writing.
#[derive(Default)]
pub struct Desk {
    /// Not saved yet. A failed save leaves them here.
    pub settings: Changes,
    pub records: Records,
    /// All the records: those last seen on disk, and those not saved yet.
    pub all_records: Records,
    /// The files whose latest save failed.
    pub failing: Vec<&'static str>,
    /// Whether there is something that has not been tried.
    pub has_news: bool,
    closing_since: Option<Instant>,
}

#[derive(Default)]
struct Office {
    desk: Mutex<Desk>,
    bell: Condvar,
}

pub struct Saver {
    office: Arc<Office>,
    thread: Option<JoinHandle<()>>,
}

impl Saver {
    pub fn start(folder: PathBuf, records: Records) -> Self {
        let office = Arc::new(Office::default());
        office.desk().all_records = records;
        let its_office = Arc::clone(&office);
        let thread = std::thread::spawn(move || its_office.work(&folder));
        Self { office, thread: Some(thread) }
    }

    pub fn desk(&self) -> MutexGuard<'_, Desk> {
        self.office.desk()
    }

    pub fn hand_over(&self, add: impl FnOnce(&mut Desk)) {
        let mut desk = self.desk();
        add(&mut desk);
        desk.has_news = true;
        self.office.bell.notify_one();
    }
}

/// Finishes saving.
impl Drop for Saver {
    fn drop(&mut self) {
        self.hand_over(|desk| desk.closing_since = Some(Instant::now()));
        let _ = self.thread.take().map(JoinHandle::join);
    }
}

impl Desk {
    fn is_clear(&self) -> bool {
        self.settings.is_empty() && self.records == Records::default()
    }
}

impl Office {
    fn desk(&self) -> MutexGuard<'_, Desk> {
        self.desk.lock().expect("nothing panics at the desk")
    }

    fn work(&self, folder: &Path) {
        loop {
            let waiting = self.bell.wait_timeout_while(self.desk(), LATER, |desk| !desk.has_news);
            let (mut desk, _) = waiting.expect("nothing panics at the desk");
            desk.has_news = false;
            let (is_clear, is_closing) = (desk.is_clear(), desk.closing_since.is_some());
            drop(desk);

            if !is_clear {
                let lock = self.wait_for_lock(folder);
                self.save_settings(folder, &lock);
                self.save_records(folder, &lock);
                if lock.is_err() && self.desk().closing_since.is_some() {
                    return;
                }
            }
            if is_closing {
                return;
            }
        }
    }

    fn wait_for_lock(&self, folder: &Path) -> Result<File> {
        let mut has_said = false;
        loop {
            if let Some(lock) = disk::lock(folder)? {
                return Ok(lock);
            }
            let waited = self.desk().closing_since.map(|since| since.elapsed()).unwrap_or_default();
            if waited > LONGEST_WAIT {
                bail!("another program is holding {}", folder.join(disk::LOCK_NAME).display());
            } else if waited > QUIET_WAIT && !has_said {
                say("waiting for another program to let go of the data folder");
                has_said = true;
            }
            std::thread::sleep(SOON);
        }
    }

    fn save_settings(&self, folder: &Path, lock: &Result<File>) {
        let changes = self.desk().settings.clone();
        if !changes.is_empty() && self.save::<Settings>(folder, lock, |_| changes.clone()) {
            self.desk().settings.retain(|change| !changes.contains(change));
        }
    }

    /// Adds to the records as they now stand on disk.
    fn save_records(&self, folder: &Path, lock: &Result<File>) {
        let more = std::mem::take(&mut self.desk().records);
        if more == Records::default() {
            return;
        }
        let mut total = more;
        let saved = self.save::<Records>(folder, lock, |on_disk| {
            total = on_disk.plus(more);
            format::changes(&on_disk, &total)
        });
        let mut desk = self.desk();
        if saved {
            desk.all_records = total.plus(desk.records);
        } else {
            desk.records = desk.records.plus(more);
        }
    }

    /// `changes` is given what is on disk. A file that cannot be understood is never replaced.
    fn save<D: Document>(
        &self,
        folder: &Path,
        lock: &Result<File>,
        changes: impl FnOnce(D) -> Changes,
    ) -> bool {
        let edit = |text: Option<String>| {
            format::edit(&text.unwrap_or_else(|| format::render(&D::default())), changes)
        };
        let cause = match lock {
            Ok(_) => {
                disk::update(folder, D::FILE_NAME, edit).err().map(|error| format!("{error:#}"))
            }
            Err(error) => Some(format!("{error:#}")),
        };
        let was_failing = self.desk().failing.contains(&D::FILE_NAME);
        match &cause {
            None => self.desk().failing.retain(|name| *name != D::FILE_NAME),
            Some(_) if was_failing => {}
            Some(cause) => {
                say(format_args!("cannot save {}: {cause}", folder.join(D::FILE_NAME).display()));
                self.desk().failing.push(D::FILE_NAME);
            }
        }
        cause.is_none()
    }
}
