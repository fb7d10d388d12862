//! Writes a GIF, which holds 256 colours at most.
//!
//! The game has few colours, and every pixel is one of them or a blend of two, at a soft edge or in
//! a fade. So one fixed palette holds them closely, with no dithering. Each frame is cropped to the
//! pixels that have changed, and the others within that rectangle are transparent.

use crate::game::math::Size;
use crate::game::render::Color;
use crate::game::render::palette::{
    ACCENT, BACKGROUND, BARS, BLUE, BRIGHT, DIM, GREEN, HIGHLIGHT, LINE, PANEL, RED,
};
use anyhow::Result;
use std::collections::HashMap;
use std::io::{BufWriter, Write};
use std::ops::Range;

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
        let (old, new) = (previous.as_chunks().0, pixels.as_chunks().0);
        let frame = changes(old, new, width.into(), &mut palette);
        encoder.write_frame(&gif::Frame { delay: hundredths, ..frame })?;
        previous = pixels;
    }
    Ok(encoder.into_inner()?.flush()?)
}

/// The frame that turns one picture into the next. `old` is empty before the first.
fn changes(old: &[Rgb], new: &[Rgb], width: usize, palette: &mut Palette) -> gif::Frame<'static> {
    let (columns, rows) = match old {
        [] => (0..width, 0..new.len() / width),
        // A frame cannot be empty, so a picture with no change gets one transparent pixel.
        _ => changed_area(old, new, width).unwrap_or((0..1, 0..1)),
    };
    let mut indices = Vec::with_capacity(columns.len() * rows.len());
    for y in rows.clone() {
        for at in columns.clone().map(|x| y * width + x) {
            let is_unchanged = old.get(at) == Some(&new[at]);
            indices.push(if is_unchanged { UNCHANGED } else { palette.nearest(new[at]) });
        }
    }
    gif::Frame {
        left: columns.start as u16,
        top: rows.start as u16,
        width: columns.len() as u16,
        height: rows.len() as u16,
        dispose: gif::DisposalMethod::Keep,
        transparent: Some(UNCHANGED),
        buffer: indices.into(),
        ..gif::Frame::default()
    }
}

/// The columns and the rows that hold every changed pixel. `None` if there is none.
fn changed_area(old: &[Rgb], new: &[Rgb], width: usize) -> Option<(Range<usize>, Range<usize>)> {
    let row = |y: usize| y * width..(y + 1) * width;
    let rows = span(new.len() / width, |y| old[row(y)] != new[row(y)])?;
    let columns = span(width, |x| rows.clone().any(|y| old[y * width + x] != new[y * width + x]))?;
    Some((columns, rows))
}

/// From the first of `count` lines that has changed to the last.
fn span(count: usize, has_changed: impl Fn(usize) -> bool) -> Option<Range<usize>> {
    let first = (0..count).find(|&line| has_changed(line))?;
    let last = (0..count).rfind(|&line| has_changed(line))?;
    Some(first..last + 1)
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
    fn a_frame_is_cropped_to_the_pixels_that_have_changed() {
        let (mut palette, old) = (Palette::new(), [[0; 3]; 5 * 4]);
        let white = palette.nearest([255; 3]);
        let mut new = old;
        (new[5 + 3], new[2 * 5 + 2]) = ([255; 3], [255; 3]);
        let frame = changes(&old, &new, 5, &mut palette);
        assert_eq!([frame.left, frame.top, frame.width, frame.height], [2, 1, 2, 2]);
        assert_eq!(*frame.buffer, [UNCHANGED, white, white, UNCHANGED]);
        assert_eq!(*changes(&new, &new, 5, &mut palette).buffer, [UNCHANGED]);
    }

    #[test]
    fn a_full_disk_is_an_error_wherever_in_the_file_it_comes() {
        // The first frame's length sets the byte at which a write fails.
        for width in 1..200 {
            let picture: Vec<u8> = (0..3 * width).map(|at| (at * at) as u8).collect();
            let pictures = std::iter::repeat_with(|| Ok(picture.clone()));
            let full_disk: &mut [u8] = &mut [];
            assert!(write_gif(full_disk, Size { width, height: 1 }, 2, pictures).is_err());
        }
    }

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
