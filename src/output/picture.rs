//! A still or an animated PNG. Pixels are RGB, with the top row first.

use super::Destination;
use crate::math::Size;
use anyhow::{Context, Result};
use std::io::Write;

/// The size, rate and length of an animated PNG.
#[derive(Clone, Copy)]
pub struct Animation {
    pub size: Size,
    pub fps: u32,
    pub frames: u32,
}

impl Animation {
    /// `draw` is asked for each frame in turn, and only one is held at a time.
    pub fn save(
        self,
        to: &Destination,
        mut draw: impl FnMut(u32) -> Result<Vec<u8>>,
    ) -> Result<()> {
        let failed = || to.cannot_write();
        let mut output = to.open()?;
        let mut encoder = encoder(output.writer(), self.size);
        encoder.set_animated(self.frames, 0)?;
        encoder.set_frame_delay(1, self.fps as u16)?;
        let mut writer = encoder.write_header().with_context(failed)?;
        for frame in 0..self.frames {
            writer.write_image_data(&draw(frame)?).with_context(failed)?;
        }
        writer.finish().with_context(failed)?;
        output.finish().with_context(failed)
    }
}

pub fn save_screenshot(to: &Destination, size: Size, pixels: &[u8]) -> Result<()> {
    let failed = || to.cannot_write();
    let mut output = to.open()?;
    let mut writer = encoder(output.writer(), size).write_header().with_context(failed)?;
    writer.write_image_data(pixels).with_context(failed)?;
    writer.finish().with_context(failed)?;
    output.finish().with_context(failed)
}

fn encoder<W: Write>(out: W, size: Size) -> png::Encoder<'static, W> {
    let mut encoder = png::Encoder::new(out, size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    encoder
}
