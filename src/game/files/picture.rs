//! A still picture or an animation, as a PNG or a GIF. Pixels are RGB, with the top row first.

use super::gif_file::write_gif;
use crate::game::math::Size;
use anyhow::{Result, anyhow};
use std::io::Write;
use std::time::Duration;

/// The size, length and rate of an animation. It plays in an endless loop.
#[derive(Clone, Copy)]
pub struct Animation {
    pub size: Size,
    pub frames: u32,
    pub format: Format,
}

/// An animation's format, with its rate as that format stores it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Format {
    Png {
        fps: u16,
    },
    /// Each frame is shown for a whole number of hundredths of a second.
    Gif {
        hundredths: u16,
    },
}

impl Format {
    /// The GIF whose rate is nearest to `fps`. `slip_tick` is the tick's length, if the picture is
    /// meant to show the article's slip. A rate that hides the slip is then chosen only if it is
    /// exactly `fps`, or if every rate hides it.
    pub fn nearest_gif(fps: u16, slip_tick: Option<Duration>) -> Self {
        let rank = |gif: &Self| {
            let gap = (gif.fps() - f64::from(fps)).abs();
            let is_avoided = gap > 0.0 && slip_tick.is_some_and(|tick| gif.hides_the_slip(tick));
            // The bits of a positive float sort as its value does.
            (is_avoided, gap.to_bits())
        };
        // Browsers slow down a GIF whose frames last less than two hundredths.
        let gifs = (2..=100).map(|hundredths| Self::Gif { hundredths });
        gifs.min_by_key(rank).expect("the range is not empty")
    }

    /// Frames that are a whole number of ticks apart all get the same interpolation value.
    pub fn hides_the_slip(self, tick: Duration) -> bool {
        self.time_of(1).as_micros().is_multiple_of(tick.as_micros())
    }

    /// When a frame is shown. It is in whole microseconds, as in a live run, so that the log holds
    /// it exactly.
    pub fn time_of(self, frame: u32) -> Duration {
        Duration::from_micros(match self {
            Self::Png { fps } => u64::from(frame) * 1_000_000 / u64::from(fps),
            Self::Gif { hundredths } => u64::from(frame) * u64::from(hundredths) * 10_000,
        })
    }

    pub fn fps(self) -> f64 {
        match self {
            Self::Png { fps } => f64::from(fps),
            Self::Gif { hundredths } => 100.0 / f64::from(hundredths),
        }
    }
}

/// Writes an animation, or else a still PNG of `size`. `draw` is asked for each frame in turn, so
/// memory does not grow with their number.
pub fn write_picture(
    out: impl Write,
    size: Size,
    animation: Option<Animation>,
    mut draw: impl FnMut() -> Result<Vec<u8>>,
) -> Result<()> {
    let frames = animation.map_or(1, |it| it.frames);
    let pictures = (0..frames).map(|_| draw());
    let outcome = match animation.map(|it| it.format) {
        None => write_png(out, size, None, pictures),
        Some(Format::Png { fps }) => write_png(out, size, Some(fps), pictures),
        Some(Format::Gif { hundredths }) => write_gif(out, size, hundredths, pictures),
    };
    // An encoder's message already includes its cause, so the cause is dropped from the chain.
    outcome.map_err(|error| anyhow!("{error}"))
}

fn write_png(
    out: impl Write,
    size: Size,
    fps: Option<u16>,
    pictures: impl ExactSizeIterator<Item = Result<Vec<u8>>>,
) -> Result<()> {
    const ENDLESS: u32 = 0;
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    if let Some(fps) = fps {
        encoder.set_animated(pictures.len() as u32, ENDLESS)?;
        encoder.set_frame_delay(1, fps)?;
    }
    let mut writer = encoder.write_header()?;
    for pixels in pictures {
        writer.write_image_data(&pixels?)?;
    }
    Ok(writer.finish()?)
}
