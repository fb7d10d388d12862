//! The animation that `--record` asks for: its format, rate, length and size.

use super::flags::{Cli, Command};
use crate::game::clock::{FrameCap, USUAL_REFRESH_RATE};
use crate::game::files::{Animation, Format};
use crate::game::math::Size;
use crate::game::timing::Loop;
use std::path::Path;
use std::time::Duration;

const MAX_FRAMES: f64 = 1e6;
/// A recording of this size stays under 300 MB of memory.
const MAX_SIZE: Size = Size::new(3840, 2160);
/// Browsers round a frame's delay down to whole milliseconds, and show 10 ms or less for 100 ms.
const MAX_BROWSER_FPS: u16 = 90;

impl Cli {
    pub fn animation(&self) -> Result<Animation, String> {
        let seconds = self.seconds.ok_or("--record needs --seconds")?;
        let fps = match self.fps {
            None => USUAL_REFRESH_RATE as u16,
            Some(FrameCap::Fps(fps)) => fps as u16,
            Some(cap) => return Err(format!("--record needs a number for --fps, not {cap}")),
        };
        let format = match self.record.as_deref() {
            Some(path) if has_extension(path, "gif") => Format::nearest_gif(fps, self.slip_tick()),
            _ => Format::Png { fps },
        };
        let frames = (seconds.as_secs_f64() * format.fps()).round().max(1.0);
        if frames > MAX_FRAMES {
            return Err(format!(
                "--record makes at most {MAX_FRAMES} frames, and this is {frames}"
            ));
        }
        let usual_size =
            if self.beside.is_some() { Size::new(1280, 480) } else { Size::new(960, 720) };
        let size = self.window.unwrap_or(usual_size);
        if size.width * size.height > MAX_SIZE.width * MAX_SIZE.height {
            return Err(format!(
                "--record takes at most the pixels of {MAX_SIZE}, and this is {size}"
            ));
        }
        Ok(Animation { size, frames: frames as u32, format })
    }

    /// What the user should know of a recording's rate, if anything.
    pub fn note_on_rate(&self, format: Format) -> Option<String> {
        let (fps, slip_tick) = (format.fps(), self.slip_tick());
        match (format, self.fps) {
            _ if slip_tick.is_some_and(|tick| format.hides_the_slip(tick)) => Some(format!(
                "warning: at {fps:.1} fps the frames are in step with the ticks, which hides the \
                 article's slip. Try a PNG at --fps {USUAL_REFRESH_RATE}"
            )),
            (Format::Png { fps }, _) if fps > MAX_BROWSER_FPS => Some(format!(
                "warning: a browser will play {fps} fps at 10 fps. Record at {MAX_BROWSER_FPS} or less for one"
            )),
            (_, Some(FrameCap::Fps(asked))) if fps != f64::from(asked) => {
                let and = slip_tick.map_or("", |_| " and that shows the article's slip");
                Some(format!(
                    "a GIF cannot hold {asked} fps, so this one has {fps:.1}: the nearest that it can hold{and}"
                ))
            }
            _ => None,
        }
    }

    /// The length of a tick, if the picture may show the article's slip.
    fn slip_tick(&self) -> Option<Duration> {
        let is_the_lab = matches!(self.command, Some(Command::Lab { .. }));
        let compares_loops = self.beside.is_some() || self.kind == Loop::Article || is_the_lab;
        let tick = Duration::from_millis(self.timing().tick_settings.tick_ms() as u64);
        // With ticks of 5 ms the article's formula is right, and with shorter ones nearly so.
        (compares_loops && tick.as_millis() > 5).then_some(tick)
    }
}

pub fn has_extension(path: &Path, extension: &str) -> bool {
    path.extension().is_some_and(|it| it.eq_ignore_ascii_case(extension))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_gif_gets_the_nearest_rate_that_it_can_hold_and_a_note_if_that_was_not_asked_for() {
        for (flags, hundredths, note) in [
            ("", 2, ""),
            ("--fps 25", 4, ""),
            ("--fps 1", 100, ""),
            ("--fps 10000", 2, "cannot hold 10000 fps, so this one has 50.0"),
            ("--fps 41", 3, "has 33.3"),
            ("--fps 24", 4, "has 25.0"),
            ("--beside", 3, ""),
            ("lab", 3, ""),
            ("--beside --fps 60", 3, "has 33.3: the nearest that it can hold and that shows"),
            ("--loop article --fps 24", 5, "has 20.0"),
            ("--beside --fps 50", 2, "hides the article's slip"),
            ("--beside --tick-rate 100", 2, "hides the article's slip"),
            ("--beside --tick-rate 200", 2, ""),
            ("--beside --tick-rate 40", 2, ""),
            ("--beside --tick-rate 33 --fps 35", 4, "has 25.0"),
        ] {
            let line = format!("tickpong {flags} --record x.GIF --seconds 3");
            let cli = Cli::read(line.split_whitespace().map(Into::into)).unwrap();
            let Animation { format, frames, .. } = cli.animation().unwrap();
            assert_eq!(format, Format::Gif { hundredths }, "{flags}");
            assert_eq!(frames, 300 / u32::from(hundredths));
            let said = cli.note_on_rate(format).unwrap_or_default();
            assert!(said.contains(note) && said.is_empty() == note.is_empty(), "{flags}: {said}");
        }
    }
}
