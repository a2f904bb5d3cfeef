//! Pixels, and the two things that are drawn on them: rounded rectangles and text.

use noto_sans_mono_bitmap::RasterHeight;

use super::glyphs::Glyph;

pub type Colour = [u8; 3];

pub const fn rgb(hex: u32) -> Colour {
    [(hex >> 16) as u8, (hex >> 8) as u8, hex as u8]
}

/// An edge covers a pixel in this many steps, which keeps the colours few.
const OPAQUE: u8 = 4;

/// `right` and `bottom` are just past it.
#[derive(Clone, Copy)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub fn at(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self { left, top, right: left + width, bottom: top + height }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn shifted(self, dx: i32, dy: i32) -> Self {
        Self::at(self.left + dx, self.top + dy, self.width(), self.height())
    }

    pub fn inset(self, by: i32) -> Self {
        Self::at(self.left + by, self.top + by, self.width() - 2 * by, self.height() - 2 * by)
    }

    pub fn union(self, other: Self) -> Self {
        let (left, top) = (self.left.min(other.left), self.top.min(other.top));
        Self {
            left,
            top,
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// Splits it into horizontal bands of about `pixels` each.
    pub fn bands(self, pixels: usize) -> impl Iterator<Item = Self> {
        let rows = (pixels as i32 / self.width()).max(1);
        let band = move |top| Self { top, bottom: self.bottom.min(top + rows), ..self };
        (self.top..self.bottom).step_by(rows as usize).map(band)
    }

    /// The pixels that both hold.
    fn shared_with(self, other: Self) -> impl Iterator<Item = (i32, i32)> {
        let columns = self.left.max(other.left)..self.right.min(other.right);
        let rows = self.top.max(other.top)..self.bottom.min(other.bottom);
        rows.flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }
}

/// A rectangle of a larger picture, clear until it is drawn on.
pub struct Image {
    bounds: Rect,
    pixels: Vec<(Colour, u8)>,
}

impl Image {
    pub fn new(bounds: Rect) -> Self {
        Self { bounds, pixels: vec![([0; 3], 0); (bounds.width() * bounds.height()) as usize] }
    }

    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    pub fn colours(&self) -> impl Iterator<Item = Colour> {
        self.pixels.iter().map(|(colour, _)| *colour)
    }

    pub fn fill(&mut self, rect: Rect, radius: i32, colour: Colour) {
        let radius = radius.min(rect.width().min(rect.height()) / 2);
        let core = rect.inset(radius);
        for (x, y) in rect.shared_with(self.bounds) {
            let beyond = |at: i32, from: i32, to: i32| {
                let centre = at as f32 + 0.5;
                (from as f32 - centre).max(centre - to as f32).max(0.0)
            };
            let (across, down) =
                (beyond(x, core.left, core.right), beyond(y, core.top, core.bottom));
            let distance = (across * across + down * down).sqrt();
            let coverage = if distance > 0.0 { radius as f32 + 0.5 - distance } else { 1.0 };
            self.blend(x, y, colour, coverage);
        }
    }

    /// Centres `text` in `rect`, if the font has its characters and they fit.
    pub fn write(&mut self, rect: Rect, text: &str, colour: Colour) {
        let fitting = |size| -> Option<Vec<_>> {
            let glyphs = text.chars().map(|symbol| Glyph::ascii(symbol, size));
            let glyphs = glyphs.collect::<Option<Vec<_>>>()?;
            let width: i32 = glyphs.iter().map(|glyph| glyph.width).sum();
            (width.max(size.val() as i32) <= rect.width().min(2 * rect.height())).then_some(glyphs)
        };
        let glyphs = fitting(RasterHeight::Size32).or_else(|| fitting(RasterHeight::Size16));
        self.draw_glyphs(rect, &glyphs.unwrap_or_default(), false, colour);
    }

    /// Centres a row or a column of equally large `glyphs` in `rect`.
    pub fn draw_glyphs(&mut self, rect: Rect, glyphs: &[Glyph], is_column: bool, colour: Colour) {
        let count = glyphs.len() as i32;
        for (index, &Glyph { width, height, ref coverage }) in (0..).zip(glyphs) {
            let offset = |room: i32, size: i32, is_along: bool| match is_along {
                true => (room - size * count) / 2 + index * size,
                false => (room - size) / 2,
            };
            let left = rect.left + offset(rect.width(), width, !is_column);
            let top = rect.top + offset(rect.height(), height, is_column);
            for (x, y) in Rect::at(left, top, width, height).shared_with(self.bounds) {
                self.blend(x, y, colour, coverage[((y - top) * width + x - left) as usize]);
            }
        }
    }

    /// Lays `other` on top, with its top left corner at `left`, `top`.
    pub fn overlay(&mut self, other: &Self, left: i32, top: i32) {
        let place = Rect::at(left, top, other.bounds.width(), other.bounds.height());
        for (x, y) in place.shared_with(self.bounds) {
            let (colour, alpha) = other.pixels[((y - top) * place.width() + x - left) as usize];
            self.mix(x, y, colour, alpha);
        }
    }

    fn blend(&mut self, x: i32, y: i32, colour: Colour, coverage: f32) {
        self.mix(x, y, colour, (coverage.clamp(0.0, 1.0) * f32::from(OPAQUE)).round() as u8);
    }

    fn mix(&mut self, x: i32, y: i32, colour: Colour, alpha: u8) {
        let index = (y - self.bounds.top) * self.bounds.width() + x - self.bounds.left;
        let (under, under_alpha) = &mut self.pixels[index as usize];
        if alpha == OPAQUE || *under_alpha == 0 {
            *under = colour;
        } else if alpha > 0 {
            let part = |value: u8, weight: u8| u16::from(value) * u16::from(weight);
            *under = std::array::from_fn(|i| {
                ((part(colour[i], alpha) + part(under[i], OPAQUE - alpha)) / u16::from(OPAQUE))
                    as u8
            });
        }
        *under_alpha = alpha.max(*under_alpha);
    }
}
