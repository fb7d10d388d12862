//! Reads, locks and replaces the stored files.

use super::format::line_number;
use crate::game::files::AtomicFile;
use anyhow::{Context, Result, anyhow, ensure};
use std::fs::{self, File};
use std::io::{ErrorKind, Write};
use std::path::Path;

pub const LOCK_NAME: &str = ".lock";
const MAX_BYTES: u64 = 1 << 20;

/// `None` if there is no such file.
pub fn read(path: &Path) -> Result<Option<String>> {
    let metadata = match fs::metadata(path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
        metadata => metadata?,
    };
    ensure!(metadata.is_file(), "this is not a regular file");
    ensure!(metadata.len() <= MAX_BYTES, "the file is larger than the limit of 1 MiB");
    String::from_utf8(fs::read(path)?).map(Some).map_err(|error| {
        let line = line_number(error.as_bytes(), error.utf8_error().valid_up_to());
        anyhow!("line {line}: this is not UTF-8 text; save it as UTF-8")
    })
}

/// Locks the folder until the result is dropped, so that two copies of the game cannot lose each
/// other's changes. It waits while another program holds the lock.
pub fn lock(folder: &Path) -> Result<File> {
    fs::create_dir_all(folder)?;
    let path = folder.join(LOCK_NAME);
    // A lock file that belongs to another user can still be locked if it can be read.
    let file = File::create(&path).or_else(|error| File::open(&path).or(Err(error)));
    let file = file.with_context(|| format!("cannot open the lock file {}", path.display()))?;
    // Some network drives have no locks. Saving unlocked is better than not saving.
    let _ = file.lock();
    Ok(file)
}

/// Reads, changes and replaces a file, with the folder locked.
pub fn update(
    folder: &Path,
    name: &str,
    change: impl FnOnce(Option<String>) -> Result<String>,
) -> Result<()> {
    let (_lock, path) = (lock(folder)?, folder.join(name));
    let text = change(read(&path)?)?;
    ensure!(text.len() as u64 <= MAX_BYTES, "the file would grow past the limit of 1 MiB");
    let mut file = AtomicFile::new(&path)?;
    file.file.write_all(text.as_bytes())?;
    file.sync()?;
    file.publish()?;
    Ok(())
}
