//! Pixels, read back from the X server or from a screenshot.

use crate::support::{Game, wait_for};
use std::path::Path;

pub type Rgb = [u8; 3];
pub const BLACK: Rgb = [0; 3];
pub const BACKGROUND: Rgb = [0x14, 0x1a, 0x28];
pub const BRIGHT: Rgb = [0xf0, 0xf3, 0xf8];

#[derive(PartialEq)]
pub struct Picture {
    pub width: usize,
    pub height: usize,
    pixels: Vec<Rgb>,
}

impl Picture {
    pub fn from_png(path: &Path) -> Self {
        let file = std::io::Cursor::new(std::fs::read(path).unwrap());
        let mut reader = png::Decoder::new(file).read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size().unwrap()];
        let info = reader.next_frame(&mut bytes).unwrap();
        let pixels = bytes.as_chunks().0.to_vec();
        Self { width: info.width as usize, height: info.height as usize, pixels }
    }

    /// What the X server shows. `None` while the window is being moved or mapped.
    fn of(game: &Game) -> Option<Self> {
        let dump = game.desktop.try_tool(&format!("xwd -silent -nobdrs -id {}", game.window))?;
        let header = |field: usize| u32::from_be_bytes(dump.as_chunks().0[field]) as usize;
        let (width, height, bytes_per_pixel, stride) =
            (header(4), header(5), header(11) / 8, header(12));
        let rows = dump[dump.len() - height * stride..].chunks(stride);
        let pixels = rows.flat_map(|row| row.chunks(bytes_per_pixel).take(width));
        Some(Self { width, height, pixels: pixels.map(|it| [it[2], it[1], it[0]]).collect() })
    }

    pub fn at(&self, x: usize, y: usize) -> Rgb {
        self.pixels[y * self.width + x]
    }

    /// The left, top, width and height of all the pixels that match.
    pub fn extent(&self, matches: impl Fn(Rgb) -> bool) -> Option<[usize; 4]> {
        let found = || (0..self.pixels.len()).filter(|&index| matches(self.pixels[index]));
        let (left, right) =
            (found().map(|it| it % self.width).min()?, found().map(|it| it % self.width).max()?);
        let (top, bottom) = (found().next()? / self.width, found().next_back()? / self.width);
        Some([left, top, right - left + 1, bottom - top + 1])
    }

    /// Whether a match fills exactly `letterbox`, the right way up, with black all around it.
    pub fn has_court(&self, letterbox @ [left, top, width, _]: [usize; 4]) -> bool {
        let unit = |units: f32| (units * width as f32 / 320.0) as usize;
        let court = |x, y| self.at(left + unit(x), top + unit(y));
        // The left score's last digit stands here, so the court is not upside down. The mirrored
        // row runs between the pause screen's two panels.
        self.extent(|pixel| pixel != BLACK) == Some(letterbox)
            && (116..132).any(|x| court(x as f32, 29.0) != BACKGROUND)
            && (116..132).all(|x| court(x as f32, 240.0 - 29.0) == BACKGROUND)
    }
}

impl Game<'_> {
    #[track_caller]
    pub fn shows(&self, what: &str, matches: impl Fn(&Picture) -> bool) -> Picture {
        wait_for(what, || Picture::of(self).filter(&matches))
    }

    #[track_caller]
    pub fn shows_court(&self, size: [usize; 2], letterbox: [usize; 4]) -> Picture {
        self.shows(&format!("the court at {letterbox:?} in {size:?}"), |picture| {
            [picture.width, picture.height] == size && picture.has_court(letterbox)
        })
    }
}
