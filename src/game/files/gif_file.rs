//! Writes a GIF, which holds 256 colours at most.
//!
//! The game has few colours, and every pixel is one of them or a blend of two, at a soft edge or in
//! a fade. So one fixed palette holds them closely, with no dithering. Each frame stores only the
//! pixels that have changed.

use crate::game::math::Size;
use crate::game::render::Color;
use crate::game::render::palette::{
    ACCENT, BACKGROUND, BARS, BLUE, BRIGHT, DIM, GREEN, HIGHLIGHT, LINE, PANEL, RED,
};
use anyhow::Result;
use std::collections::HashMap;
use std::io::{BufWriter, Write};

type Rgb = [u8; 3];

/// The colours that are drawn over one another, and the number of steps from the first to the
/// second. The ball's edge and trail get the most.
const BLENDS: [(Color, Color, u8); 15] = [
    (BARS, BACKGROUND, 2),
    (BACKGROUND, PANEL, 2),
    (BACKGROUND, HIGHLIGHT, 2),
    (BACKGROUND, LINE, 8),
    (BACKGROUND, DIM, 20),
    (BACKGROUND, BRIGHT, 48),
    (BACKGROUND, ACCENT, 28),
    (BACKGROUND, RED, 24),
    (BACKGROUND, GREEN, 20),
    (BACKGROUND, BLUE, 20),
    (DIM, BRIGHT, 8),
    (DIM, ACCENT, 16),
    (BRIGHT, ACCENT, 16),
    (BRIGHT, RED, 12),
    (LINE, ACCENT, 12),
];
/// The index of a pixel that stays as it was. It is the one after the palette's last.
const UNCHANGED: u8 = u8::MAX;

pub fn write_gif(
    out: impl Write,
    size: Size,
    hundredths: u16,
    pictures: impl Iterator<Item = Result<Vec<u8>>>,
) -> Result<()> {
    let mut palette = Palette::new();
    let (out, width, height) = (BufWriter::new(out), size.width as u16, size.height as u16);
    let mut encoder = gif::Encoder::new(out, width, height, palette.colors.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    let mut previous: Vec<u8> = Vec::new();
    for pixels in pictures {
        let pixels = pixels?;
        let buffer = changes(previous.as_chunks().0, pixels.as_chunks().0, &mut palette).into();
        let frame = gif::Frame { width, height, buffer, delay: hundredths, ..Default::default() };
        let (dispose, transparent) = (gif::DisposalMethod::Keep, Some(UNCHANGED));
        encoder.write_frame(&gif::Frame { dispose, transparent, ..frame })?;
        previous = pixels;
    }
    Ok(encoder.into_inner()?.flush()?)
}

/// The indices that turn one picture into the next. `old` is empty before the first.
fn changes(old: &[Rgb], new: &[Rgb], palette: &mut Palette) -> Vec<u8> {
    let index = |(at, pixel): (usize, &Rgb)| {
        if old.get(at) == Some(pixel) { UNCHANGED } else { palette.nearest(*pixel) }
    };
    new.iter().enumerate().map(index).collect()
}

struct Palette {
    colors: Vec<Rgb>,
    /// The index for each colour that has been looked up.
    known: HashMap<Rgb, u8>,
}

impl Palette {
    fn new() -> Self {
        let mut colors = Vec::new();
        for (from, to, steps) in BLENDS {
            for step in 0..=steps {
                let Color([red, green, blue, _]) =
                    from.mixed(to, f32::from(step) / f32::from(steps));
                colors.push([red, green, blue]);
            }
        }
        Self { colors, known: HashMap::new() }
    }

    fn nearest(&mut self, pixel: Rgb) -> u8 {
        *self.known.entry(pixel).or_insert_with(|| {
            let distance = |color: Rgb| -> u32 {
                (0..3).map(|part| u32::from(color[part].abs_diff(pixel[part])).pow(2)).sum()
            };
            let nearest = (0..self.colors.len()).min_by_key(|&it| distance(self.colors[it]));
            nearest.expect("the palette is not empty") as u8
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_palette_fits_and_holds_each_of_the_games_colours_exactly() {
        let mut palette = Palette::new();
        assert!((129..=usize::from(UNCHANGED)).contains(&palette.colors.len()));
        for Color([red, green, blue, _]) in
            [BARS, BACKGROUND, PANEL, HIGHLIGHT, LINE, DIM, BRIGHT, ACCENT, RED, GREEN, BLUE]
        {
            let index = palette.nearest([red, green, blue]);
            assert_eq!(palette.colors[usize::from(index)], [red, green, blue]);
        }
    }
}
