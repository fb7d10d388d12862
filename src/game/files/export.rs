//! Encodes and saves a picture or an animation on a worker thread.

use super::picture::write_picture;
use super::worker::{Queue, Worker};
use super::{Animation, AtomicFile, Destination, Written};
use crate::game::math::Size;
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::time::Duration;

const MAX_QUEUED_FRAMES: usize = 2;

/// Send it each frame's pixels. Closing it before the last cancels the export, and leaves no file.
pub type Export<T> = Worker<Vec<u8>, T>;

impl Export<Written> {
    /// Saves to one of the command line's outputs.
    pub fn to(destination: Destination, size: Size, animation: Option<Animation>) -> Self {
        Self::spawn(MAX_QUEUED_FRAMES, move |frames| {
            destination.write(|output| write_picture(output, size, animation, || next(frames)))
        })
    }
}

impl Export<PathBuf> {
    /// Saves a screenshot or a clip, under a name that is not in use yet.
    pub fn to_folder(folder: PathBuf, size: Size, animation: Option<Animation>) -> Self {
        Self::spawn(MAX_QUEUED_FRAMES, move |frames| {
            let save = || -> Result<PathBuf> {
                fs::create_dir_all(&folder)?;
                let mut file = AtomicFile::in_folder(&folder)?;
                write_picture(&mut file.file, size, animation, || next(frames))?;
                file.sync()?;
                let path = match animation {
                    Some(_) => claim_name(&folder, "clip", "gif")?,
                    None => claim_name(&folder, "screenshot", "png")?,
                };
                file.target = path.clone();
                file.publish().inspect_err(|_| drop(fs::remove_file(&path)))?;
                Ok(path)
            };
            save().with_context(|| format!("cannot write in {}", folder.display()))
        })
    }
}

fn next(frames: &Queue<Vec<u8>>) -> Result<Vec<u8>> {
    frames.next(Duration::MAX).context("the game ended before it was complete")
}

/// Creates an empty file with the first free number, so that no other export can take that name.
fn claim_name(folder: &Path, kind: &str, extension: &str) -> io::Result<PathBuf> {
    let mut number: u64 = 1;
    loop {
        let path = folder.join(format!("tickpong-{kind}-{number:03}.{extension}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == ErrorKind::AlreadyExists => number += 1,
            created => return created.map(|_| path),
        }
    }
}
