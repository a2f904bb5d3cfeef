//! The characters that can be drawn: ASCII, and those in the names of Huarong Dao.

use noto_sans_mono_bitmap::{FontWeight, RasterHeight, get_raster};

/// A line for each character: itself, then a digit from 0 to 4 for the ink on each pixel of a square.
const NAMES: &str = include_str!("../../../fonts/huarong-dao.txt");

pub struct Glyph {
    pub width: i32,
    pub height: i32,
    /// The ink on each pixel, from 0 to 1, in reading order.
    pub coverage: Vec<f32>,
}

impl Glyph {
    pub fn ascii(symbol: char, size: RasterHeight) -> Option<Self> {
        let raster = get_raster(symbol, FontWeight::Bold, size)?;
        let coverage = raster.pixels().iter().map(|&ink| f32::from(ink) / 255.0).collect();
        Some(Self { width: raster.width() as i32, height: raster.height() as i32, coverage })
    }

    pub fn of_name(symbol: char) -> Option<Self> {
        let digits = NAMES.lines().find_map(|line| line.strip_prefix(symbol))?.trim();
        let coverage = digits.bytes().map(|digit| f32::from(digit - b'0') / 4.0).collect();
        let side = digits.len().isqrt() as i32;
        Some(Self { width: side, height: side, coverage })
    }
}
