//! A still or an animated PNG. Pixels are RGB, with the top row first.

use super::Destination;
use crate::math::Size;
use anyhow::{Context, Result};

/// The size, rate and length of an animated PNG.
#[derive(Clone, Copy)]
pub struct Animation {
    pub size: Size,
    pub fps: u32,
    pub frames: u32,
}

/// Writes a PNG of `size`, which is still unless an `animation` is given. `draw` is asked for each
/// frame in turn, so only one is in memory at a time.
pub fn save_png(
    to: &Destination,
    size: Size,
    animation: Option<Animation>,
    mut draw: impl FnMut(u32) -> Result<Vec<u8>>,
) -> Result<()> {
    let failed = || to.cannot_write();
    let mut output = to.open()?;
    let mut encoder = png::Encoder::new(output.writer(), size.width, size.height);
    encoder.set_color(png::ColorType::Rgb);
    if let Some(Animation { frames, fps, .. }) = animation {
        encoder.set_animated(frames, 0)?;
        encoder.set_frame_delay(1, fps as u16)?;
    }
    let mut writer = encoder.write_header().with_context(failed)?;
    for frame in 0..animation.map_or(1, |it| it.frames) {
        writer.write_image_data(&draw(frame)?).with_context(failed)?;
    }
    writer.finish().with_context(failed)?;
    output.finish().with_context(failed)
}
