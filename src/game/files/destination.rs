//! Where an output goes: a file, which is replaced atomically, or a stream, which is appended to.

use super::atomic_file::{names_a_descriptor, resolve};
use super::output_file::{Content, OutputFile};
use anyhow::{Context, Result};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write, stdout};
use std::path::{Path, PathBuf, is_separator};

/// A path that has been checked at the start, so that a bad one is refused before the match and
/// not after it. The check leaves nothing behind.
pub struct Destination {
    path: PathBuf,
    content: Content,
}

/// An open destination.
pub struct Output {
    sink: Sink,
    /// Whether a write has found a pipe closed. An encoder's error may hide that cause.
    reader_has_gone: bool,
}

enum Sink {
    /// A file that has yet to replace the old one.
    File(OutputFile),
    /// Standard output, a pipe, a device, or a file that has been published.
    Stream(Box<dyn Write>),
}

/// An output that is complete. If it is a file, the old one stays until `publish`.
#[must_use]
pub struct Written(Option<OutputFile>);

impl Destination {
    /// `-` is standard output.
    pub fn check(path: &Path, content: Content) -> Result<Self> {
        let destination = Self { path: path.into(), content };
        // A stream is not opened here, since closing a named pipe would end it for its reader.
        if !is_a_stream(path) {
            destination.open().with_context(|| destination.cannot_write())?;
        }
        Ok(destination)
    }

    /// Opens the output, lets `fill` write it, and waits until the disk has all of it. A closed
    /// pipe, as in `| head`, means that the reader has had enough, and is no failure.
    pub fn write(&self, fill: impl FnOnce(&mut Output) -> Result<()>) -> Result<Written> {
        let sink = self.open().with_context(|| self.cannot_write())?;
        let mut output = Output { sink, reader_has_gone: false };
        let outcome = fill(&mut output).and_then(|()| Ok(output.sync()?));
        if !output.reader_has_gone {
            outcome.with_context(|| self.cannot_write())?;
        }
        Ok(Written(if let Sink::File(file) = output.sink { Some(file) } else { None }))
    }

    pub fn cannot_write(&self) -> String {
        format!("cannot write {}", self.path.display())
    }

    fn open(&self) -> Result<Sink> {
        let path = &self.path;
        if path == Path::new("-") {
            Ok(Sink::Stream(Box::new(stdout())))
        } else if path.is_dir() || path.to_string_lossy().ends_with(is_separator) {
            Err(io::Error::from(ErrorKind::IsADirectory).into())
        } else if is_a_stream(path) {
            Ok(Sink::Stream(Box::new(File::options().append(true).open(path)?)))
        } else {
            OutputFile::create(path, self.content).map(Sink::File)
        }
    }
}

impl Output {
    /// Makes what has been written so far visible under the output's own name. Writing may go on.
    pub fn publish(&mut self) -> Result<()> {
        self.sink = match std::mem::replace(&mut self.sink, Sink::Stream(Box::new(io::sink()))) {
            Sink::File(file) => Sink::Stream(Box::new(file.publish()?)),
            stream => stream,
        };
        Ok(self.flush()?)
    }

    fn sync(&mut self) -> io::Result<()> {
        match &self.sink {
            Sink::File(file) => file.new.sync(),
            Sink::Stream(_) => self.flush(),
        }
    }

    /// Runs one operation on the file or the stream, and notes a closed pipe.
    fn call<T>(&mut self, call: impl FnOnce(&mut dyn Write) -> io::Result<T>) -> io::Result<T> {
        let outcome = match &mut self.sink {
            Sink::File(file) => call(&mut file.new.file),
            Sink::Stream(stream) => call(stream),
        };
        outcome.inspect_err(|error| self.reader_has_gone |= error.kind() == ErrorKind::BrokenPipe)
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.call(|writer| writer.write(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.call(|writer| writer.flush())
    }
}

impl Written {
    /// Replaces each output's old file. If one cannot be replaced, the error says which were.
    pub fn publish_all(outputs: impl Iterator<Item = Self>) -> Result<()> {
        let mut written = String::new();
        for file in outputs.filter_map(|it| it.0) {
            let path = file.new.target.display().to_string();
            file.publish().with_context(|| format!("{written}cannot write {path}"))?;
            written += &format!("wrote {path}, but ");
        }
        Ok(())
    }
}

fn is_a_stream(path: &Path) -> bool {
    let is_special = fs::metadata(path).is_ok_and(|it| !it.is_file() && !it.is_dir());
    path == Path::new("-") || is_special || resolve(path).is_ok_and(|it| names_a_descriptor(&it))
}

/// Whether two paths lead to one file, through links too, even if that file does not exist yet.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let [one, other] =
        [one, other].map(|it| if it == Path::new("-") { Path::new("/dev/stdout") } else { it });
    let same_place = matches!((resolve(one), resolve(other)), (Ok(one), Ok(other)) if one == other);
    // Comparing two files opens them, which would disturb a pipe.
    let are_files = one.is_file() && other.is_file();
    one == other
        || same_place
        || (are_files && same_file::is_same_file(one, other).unwrap_or(false))
}
