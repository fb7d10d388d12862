//! Reading a stored file, and replacing it so that no accident leaves half of one.

use super::format::line_number;
use anyhow::{Result, anyhow, bail, ensure};
use std::fs::{self, File, TryLockError};
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::time::Duration;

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

/// Reads, changes and replaces a file, while no other copy of the game does.
pub fn update(
    folder: &Path,
    name: &str,
    change: impl FnOnce(Option<String>) -> Result<String>,
) -> Result<()> {
    fs::create_dir_all(folder)?;
    let _lock = lock(&folder.join(".lock"))?;
    // If the file is a link, what it points to is replaced.
    let path = folder.join(name).canonicalize().unwrap_or(folder.join(name));
    let text = change(read(&path)?)?;
    ensure!(text.len() as u64 <= MAX_BYTES, "the file would grow past the limit of 1 MiB");
    let permissions = fs::metadata(&path).ok().map(|metadata| metadata.permissions());
    ensure!(!permissions.as_ref().is_some_and(|it| it.readonly()), "the file is read-only");

    let draft = path.with_file_name(format!(".{name}.new"));
    let replace = || {
        let mut file = File::create(&draft)?;
        file.write_all(text.as_bytes())?;
        permissions.map_or(Ok(()), |permissions| file.set_permissions(permissions))?;
        file.sync_all()?;
        fs::rename(&draft, &path)
    };
    Ok(replace().inspect_err(|_| drop(fs::remove_file(&draft)))?)
}

/// Gives up after about a second, so that a frozen copy of the game cannot hang this one.
fn lock(path: &Path) -> Result<File> {
    let file = File::create(path)?;
    for _ in 0..200 {
        match file.try_lock() {
            Err(TryLockError::WouldBlock) => std::thread::sleep(Duration::from_millis(5)),
            // Some network drives have no locks. Saving unlocked is better than not saving.
            Ok(()) | Err(TryLockError::Error(_)) => return Ok(file),
        }
    }
    bail!("another copy of the game is holding the folder")
}
