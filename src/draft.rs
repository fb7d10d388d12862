//! The one way in which the game writes a file: beside it, and then over it in one step.

use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

/// As many links in a row as Linux will follow.
const MAX_LINKS: usize = 40;

/// A file that is to replace another. Unless it does, it is removed.
pub struct Draft {
    pub file: File,
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// `name` must be one that no other writer is using. If `target` is a link, what it points to
    /// is replaced.
    pub fn new(target: &Path, name: &str) -> io::Result<Self> {
        let target = resolve(target)?;
        let permissions = fs::metadata(&target).ok().map(|metadata| metadata.permissions());
        if permissions.as_ref().is_some_and(|it| it.readonly()) {
            return Err(io::Error::new(ErrorKind::PermissionDenied, "the file is read-only"));
        }
        let path = target.with_file_name(name);
        // One may have been left by a kill, and by another user.
        let _ = fs::remove_file(&path);
        let draft = Self { file: File::create_new(&path)?, path, target };
        if let Some(permissions) = permissions {
            // Not every file system has them.
            let _ = draft.file.set_permissions(permissions);
        }
        Ok(draft)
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

impl Drop for Draft {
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
