//! The 256 colours of a GIF, given out as they are first used.

use ahash::HashMap;

use super::image::Colour;

#[derive(Default)]
pub struct Palette {
    colours: Vec<Colour>,
    indices: HashMap<Colour, u8>,
    /// Most pixels are like the one before.
    last: Option<(Colour, u8)>,
}

impl Palette {
    pub fn index(&mut self, colour: Colour) -> u8 {
        if let Some((_, index)) = self.last.filter(|&(last, _)| last == colour) {
            return index;
        }
        let index = *self.indices.entry(colour).or_insert_with(|| {
            let distance = |known: Colour| -> u32 {
                known.iter().zip(colour).map(|(a, b)| u32::from(a.abs_diff(b)).pow(2)).sum()
            };
            let nearest =
                (0..=u8::MAX).zip(&self.colours).min_by_key(|(_, known)| distance(**known));
            // Once half are taken, blends that the eye cannot tell apart share one.
            let alike = if self.colours.len() < 128 { 0 } else { 150 };
            match (nearest, u8::try_from(self.colours.len())) {
                (Some((index, &known)), free) if free.is_err() || distance(known) <= alike => index,
                (_, free) => {
                    self.colours.push(colour);
                    free.unwrap_or_default()
                }
            }
        });
        self.last = Some((colour, index));
        index
    }

    pub fn into_bytes(self) -> Vec<u8> {
        self.colours.concat()
    }
}
