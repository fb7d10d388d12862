//! An output that goes to a file, and the rules on which file it may replace.
//!
//! Much can happen during a run, so the rules are applied both at its start and at the moment of
//! replacing. A run holds a lock on its file for as long as it writes to it.

use super::AtomicFile;
use anyhow::{Result, ensure};
use std::fs::{File, TryLockError};
use std::io::Read;
use std::path::Path;

/// The heading of every version's log begins with this.
pub const LOG_SIGNATURE: &str = "now_ms,ticks,alpha,screen,ball_x,ball_y,";

/// What an output holds. It may replace only an empty file, or one of the same kind.
#[derive(Clone, Copy)]
pub enum Content {
    Log,
    Picture,
}

pub struct OutputFile {
    pub new: AtomicFile,
    content: Content,
}

impl OutputFile {
    pub fn create(path: &Path, content: Content) -> Result<Self> {
        let output = Self { new: AtomicFile::new(path)?, content };
        if let Some(old) = output.check_old_file()? {
            let _ = old.unlock();
        }
        Ok(output)
    }

    /// Gives the file its own name. Writing may go on, and no other run replaces the file until
    /// the result is dropped.
    pub fn publish(mut self) -> Result<File> {
        match self.new.publish_if_name_is_free() {
            Ok(file) => return Ok(file),
            Err(unpublished) => self.new = unpublished,
        }
        // Of two runs that get here together, only one can hold the old file's lock.
        let locked = self.check_old_file()?;
        Ok(self.new.publish_over(locked)?)
    }

    /// Fails unless the old file may be replaced. Returns it locked, if there is one.
    fn check_old_file(&self) -> Result<Option<File>> {
        let Some(old) = self.new.inherit_from_old_file()? else { return Ok(None) };
        let is_locked = matches!(old.try_lock(), Err(TryLockError::WouldBlock));
        ensure!(
            !is_locked && self.new.is_target(&old),
            "another run is writing to it. End that run, or choose another name"
        );
        self.content.check(&old)?;
        Ok(Some(old))
    }
}

impl Content {
    fn check(self, old: &File) -> Result<()> {
        let (signatures, name): (&[&[u8]], &str) = match self {
            Self::Log => (&[LOG_SIGNATURE.as_bytes()], "a tickpong log"),
            Self::Picture => (&[b"\x89PNG", b"GIF87a", b"GIF89a"], "a PNG or a GIF"),
        };
        let mut start = Vec::new();
        old.take(LOG_SIGNATURE.len() as u64).read_to_end(&mut start)?;
        ensure!(
            start.is_empty() || signatures.iter().any(|it| start.starts_with(it)),
            "that would replace a file that is not {name}. Remove it, or choose another name"
        );
        Ok(())
    }
}
