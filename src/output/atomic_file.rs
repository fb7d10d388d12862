//! Replaces a file without ever leaving half of one.
//!
//! The new contents go to a temporary file in the same folder, which is then renamed over the
//! target. A crash or a full disk leaves the old file whole.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// As many links in a row as Linux will follow.
const MAX_LINKS: usize = 40;

/// A temporary file that will replace its target. If it is dropped first, it is deleted.
pub struct AtomicFile {
    pub file: File,
    path: PathBuf,
    target: PathBuf,
}

impl AtomicFile {
    /// `name` is the temporary file's, and no other writer may be using it. If `target` is a
    /// symbolic link, the file that it points to is replaced, so that a linked settings file stays
    /// linked.
    pub fn new(target: &Path, name: &str) -> io::Result<Self> {
        let target = resolve(target)?;
        let permissions = fs::metadata(&target).ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(|it| it.readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let path = target.with_file_name(name);
        // A killed run, perhaps another user's, may have left a file of this name.
        let _ = fs::remove_file(&path);
        let file = Self { file: File::create_new(&path)?, path, target };
        if let Some(permissions) = permissions {
            // Not every file system has permissions.
            let _ = file.file.set_permissions(permissions);
        }
        Ok(file)
    }

    /// Replaces the target with what has been written so far. Writing may go on.
    pub fn publish(&self) -> io::Result<()> {
        fs::rename(&self.path, &self.target)
    }

    /// Replaces the target once the disk has all of it.
    pub fn finish(self) -> io::Result<()> {
        self.file.sync_all()?;
        self.publish()
    }
}

impl Drop for AtomicFile {
    fn drop(&mut self) {
        let _ = fs::remove_file(&self.path);
    }
}

/// Where a path leads. Unlike `canonicalize`, it follows a link to a file that is not there yet,
/// and it stops at a name for an open descriptor, such as `/dev/stdout`.
pub fn resolve(path: &Path) -> io::Result<PathBuf> {
    let mut path = std::path::absolute(path)?;
    for _ in 0..MAX_LINKS {
        let (Some(folder), Some(name)) = (path.parent(), path.file_name()) else {
            return Err(ErrorKind::IsADirectory.into());
        };
        let folder = folder.canonicalize()?;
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
