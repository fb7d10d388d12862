//! Replaces a file without ever leaving half of one.
//!
//! The new contents go to a temporary file in the same folder, which is then renamed over the
//! target. A crash or a full disk leaves the old file whole.
//!
//! A killed run cannot remove its temporary file. So each one is locked while it is in use, and the
//! next run to write in that folder removes those that nobody has locked.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;
use tempfile::{Builder, TempPath};

/// As many links in a row as Linux will follow.
const MAX_LINKS: usize = 40;
const PREFIX: &str = ".tickpong-";
const SUFFIX: &str = ".new";
/// An empty file that is younger than this may be about to be locked by its writer.
const TIME_TO_LOCK: Duration = Duration::from_secs(2);

/// A temporary file that will replace its target. If it is dropped first, it is deleted.
pub struct AtomicFile {
    pub file: File,
    pub target: PathBuf,
    path: TempPath,
}

impl AtomicFile {
    /// If `target` is a symbolic link, the file that it points to is replaced, so that a linked
    /// settings file stays linked.
    pub fn new(target: &Path) -> io::Result<Self> {
        let target = resolve(target)?;
        // A rename asks only the folder, so the file itself is asked whether it may be written.
        let old = match File::options().write(true).open(&target) {
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            file => Some(file?.metadata()?),
        };
        if old.as_ref().is_some_and(|it| it.permissions().readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let file = Self::in_folder(target.parent().unwrap_or(&target))?;
        #[cfg(unix)]
        if let Some(old) = old {
            use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
            // Only root may give a file away, and not every file system has owners or modes.
            let _ = fchown(&file.file, None, Some(old.gid()));
            let _ = file.file.set_permissions(PermissionsExt::from_mode(old.mode() & 0o777));
            let _ = fchown(&file.file, Some(old.uid()), None);
        }
        Ok(Self { target, ..file })
    }

    /// A file whose `target`, in this folder, is set later.
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        remove_leftovers(folder);
        // `tempfile`'s own way to create a file would let only its owner read it.
        let create = |path: &Path| File::create_new(path);
        let temporary = Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)?;
        let (file, path) = temporary.into_parts();
        // Not every file system has locks.
        let _ = file.try_lock();
        Ok(Self { file, target: PathBuf::new(), path })
    }

    /// Replaces the target with what has been written so far. Writing may go on.
    pub fn publish(&self) -> io::Result<()> {
        fs::rename(&self.path, &self.target)?;
        // On Windows a lock would keep readers out.
        let _ = self.file.unlock();
        Ok(())
    }

    /// Waits until the disk has all of it, if the file system can tell. A network share may not.
    pub fn sync(&self) -> io::Result<()> {
        let cannot_tell = |error: &io::Error| {
            matches!(error.kind(), ErrorKind::Unsupported | ErrorKind::InvalidInput)
                || error.raw_os_error() == Some(libc::ENOTSUP)
        };
        self.file.sync_all().or_else(|error| if cannot_tell(&error) { Ok(()) } else { Err(error) })
    }
}

fn remove_leftovers(folder: &Path) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let name = entry.file_name();
        let is_ours =
            name.to_str().is_some_and(|it| it.starts_with(PREFIX) && it.ends_with(SUFFIX));
        if is_ours && is_abandoned(&entry).unwrap_or(false) {
            let _ = fs::remove_file(entry.path());
        }
    }
}

fn is_abandoned(entry: &fs::DirEntry) -> io::Result<bool> {
    let metadata = entry.metadata()?;
    let is_new =
        metadata.len() == 0 && metadata.modified()?.elapsed().unwrap_or_default() < TIME_TO_LOCK;
    Ok(metadata.is_file() && !is_new && File::open(entry.path())?.try_lock().is_ok())
}

/// Where a path leads. Unlike `canonicalize`, it follows a link to a file that is not there yet,
/// and it stops at a name for an open descriptor, such as `/dev/stdout`.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(ErrorKind::IsADirectory.into());
        };
        // On Windows, `canonicalize` fails for a folder on a RAM disk or on some network drives.
        let folder =
            folder.canonicalize().or_else(|_| fs::metadata(folder).map(|_| folder.into()))?;
        path = folder.join(name);
        match fs::read_link(&path) {
            Ok(link) if !names_a_descriptor(&path) => path = folder.join(link),
            _ => return Ok(path),
        }
    }
    Err(io::Error::other("its links go round in a circle"))
}

pub fn names_a_descriptor(resolved: &Path) -> bool {
    let in_the_system = resolved.starts_with("/proc") || resolved.starts_with("/dev");
    in_the_system && resolved.parent().is_some_and(|folder| folder.ends_with("fd"))
}
