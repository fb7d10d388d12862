//! The files that a run can leave behind: `--log` and `--screenshot`.

use crate::choice::Choice;
use crate::clock::to_millis;
use crate::display::Size;
use crate::math::vec2;
use crate::pong::Pose;
use crate::ui::Shown;
use anyhow::{Context, Result};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, UNIX_EPOCH};

const LOG_HEADING: &str = "now_ms,ticks,alpha,screen,ball_x,ball_y,left_y,right_y,\
                           left_score,right_score,loop,wait_ms,unix_ms,clock_ms\n";

/// A file opened at the start, so that a bad path is refused before the match and not after it.
/// What it holds is kept until there is something to replace that with.
pub struct Output {
    path: PathBuf,
    file: File,
}

impl Output {
    pub fn open(path: &Path) -> Result<Self> {
        let file = File::options().write(true).create(true).truncate(false).open(path);
        Ok(Self { file: file.with_context(|| cannot_write(path))?, path: path.into() })
    }

    fn replace(&mut self, bytes: &[u8]) -> Result<()> {
        // A pipe or a terminal has no length to set.
        let _ = self.file.set_len(0);
        self.append(bytes)
    }

    fn append(&mut self, bytes: &[u8]) -> Result<()> {
        self.file.write_all(bytes).with_context(|| cannot_write(&self.path))
    }

    pub fn save_png(mut self, size: Size, rgb: &[u8]) -> Result<()> {
        let mut bytes: Vec<u8> = Vec::new();
        let mut encoder = png::Encoder::new(&mut bytes, size.width, size.height);
        encoder.set_color(png::ColorType::Rgb);
        encoder.write_header()?.write_image_data(rgb)?;
        self.replace(&bytes)
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}

/// When a frame happened.
#[derive(Clone, Copy, Default)]
pub struct Times {
    /// Since the first frame: in real time, and on the clock that the loop was given.
    pub now: Duration,
    pub clock: Duration,
    /// How long the frame limiter held it back.
    pub waited: Duration,
}

/// One CSV row for every frame drawn.
pub struct Log {
    output: Output,
    /// Each row goes out whole and at once, so that the file can be followed and survives a kill.
    row: Vec<u8>,
    /// A full disk ends the log, not the match. It is reported afterwards.
    pub outcome: Result<()>,
}

impl Log {
    pub fn start(mut output: Output) -> Result<Self> {
        output.replace(LOG_HEADING.as_bytes())?;
        Ok(Self { output, row: Vec::with_capacity(256), outcome: Ok(()) })
    }

    pub fn frame(&mut self, times: Times, screen: &str, shown: Shown) {
        if self.outcome.is_ok() {
            self.row.clear();
            format_row(&mut self.row, times, screen, shown).expect("a vector takes any bytes");
            self.outcome = self.output.append(&self.row);
        }
    }
}

fn format_row(row: &mut Vec<u8>, times: Times, screen: &str, shown: Shown) -> io::Result<()> {
    let (ticks, alpha, pose, score, kind) = match shown {
        Shown::Match(it) => (it.ticks, it.alpha, it.pose, it.score, it.timing.kind),
        Shown::Lab(it) => {
            let pose = Pose { ball: vec2(it.ball, 0.0), ..Pose::default() };
            (it.ticks, it.alpha, pose, [0; 2], it.kind)
        }
    };
    let Pose { ball, paddles: [left, right] } = pose;
    write!(row, "{:.3},{ticks},{alpha:.4},{screen},", to_millis(times.now))?;
    write!(row, "{:.3},{:.3},{left:.3},{right:.3},", ball.x, ball.y)?;
    write!(row, "{},{},{},{:.3},", score[0], score[1], kind.name(), to_millis(times.waited))?;
    let unix = UNIX_EPOCH.elapsed().unwrap_or_default();
    writeln!(row, "{:.3},{:.3}", to_millis(unix), to_millis(times.clock))
}
