//! Replaces a file without ever leaving half of one.
//!
//! The new contents go to a temporary file in the same folder, which is then renamed over the
//! target. A crash or a full disk leaves the old file whole.
//!
//! A killed run cannot remove its temporary file. So each one is locked while it is in use, and the
//! next run to write in that folder removes those that nobody has locked.

use same_file::Handle;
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
/// `FILE_SHARE_READ | FILE_SHARE_DELETE`: other programs may read the file or rename it.
#[cfg(windows)]
const SHARE_ALL_BUT_WRITING: u32 = 1 | 4;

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
        let folder = target.parent().unwrap_or(&target);
        let new = Self { target: target.clone(), ..Self::in_folder(folder)? };
        new.inherit_from_old_file()?;
        Ok(new)
    }

    /// A file whose `target`, in this folder, is set later.
    pub fn in_folder(folder: &Path) -> io::Result<Self> {
        remove_leftovers(folder);
        // `tempfile`'s own way to create a file would let only its owner read it.
        let mut options = File::options();
        options.write(true).create_new(true);
        #[cfg(windows)]
        std::os::windows::fs::OpenOptionsExt::share_mode(&mut options, SHARE_ALL_BUT_WRITING);
        let create = |path: &Path| options.open(path);
        let temporary = Builder::new().prefix(PREFIX).suffix(SUFFIX).make_in(folder, create)?;
        let (file, path) = temporary.into_parts();
        // Not every file system has locks.
        let _ = file.try_lock();
        Ok(Self { file, target: PathBuf::new(), path })
    }

    /// Gives the new file the owner, group and mode of the file that is at the target now, and
    /// returns that file. It fails if the old file may not be written.
    pub fn inherit_from_old_file(&self) -> io::Result<Option<File>> {
        let metadata = match fs::symlink_metadata(&self.target) {
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            metadata => metadata?,
        };
        if !metadata.is_file() {
            return Err(io::Error::other("something other than a regular file has that name"));
        }
        // A rename needs only the folder's permission. Opening the file tests its own.
        let old = File::options().read(true).write(true).open(&self.target)?;
        if metadata.permissions().readonly() {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        #[cfg(unix)]
        copy_owner_and_mode(&metadata, &self.file)?;
        Ok(Some(old))
    }

    /// Whether the target's name still leads to `file`. It is true if the system cannot tell.
    pub fn is_target(&self, file: &File) -> bool {
        match (file.try_clone().and_then(Handle::from_file), Handle::from_path(&self.target)) {
            (Ok(file), Ok(target)) => file == target,
            _ => true,
        }
    }

    /// Replaces the target with what has been written so far. Writing may go on.
    pub fn publish(self) -> io::Result<File> {
        self.publish_over(None)
    }

    /// Like `publish`, but it holds the `old` file open, and so locked, until that is replaced.
    pub fn publish_over(self, old: Option<File>) -> io::Result<File> {
        if fs::rename(&self.path, &self.target).is_err() {
            // Windows and its shares may refuse to replace a file that is open.
            drop(old);
            fs::rename(&self.path, &self.target)?;
        }
        Ok(let_readers_in(self.file))
    }

    /// Like `publish`, but it replaces nothing. If it cannot publish, it gives itself back.
    pub fn publish_if_name_is_free(self) -> Result<File, Self> {
        match self.path.persist_noclobber(&self.target) {
            Ok(()) => Ok(let_readers_in(self.file)),
            Err(failure) => Err(Self { path: failure.path, ..self }),
        }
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

/// On Windows a lock keeps readers out, so it is given up. The sharing mode still keeps writers out.
fn let_readers_in(file: File) -> File {
    if cfg!(windows) {
        let _ = file.unlock();
    }
    file
}

#[cfg(unix)]
fn copy_owner_and_mode(old: &fs::Metadata, file: &File) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};
    // A file system with no owners or modes may refuse these calls, so only the outcome is checked.
    let _ = file.set_permissions(PermissionsExt::from_mode(old.mode() & 0o777));
    let _ = fchown(file, Some(old.uid()), Some(old.gid()));
    let new = file.metadata()?;
    if (new.uid(), new.gid()) != (old.uid(), old.gid()) {
        let cause = "it belongs to another user or group, and replacing it would change that";
        return Err(io::Error::new(ErrorKind::PermissionDenied, cause));
    }
    Ok(())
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
