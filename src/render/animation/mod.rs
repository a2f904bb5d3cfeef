//! A timeline as an animated GIF. After the first frame, each holds only the part that has changed.

mod artwork;
mod glyphs;
mod image;
mod palette;

use std::io::{self, Seek, SeekFrom, Write};

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};

use super::scene::Scene;
use super::timeline::{Ground, Playhead, Timeline, corners};
use crate::language::Language;
use crate::{Direction, Point};
use artwork::Artwork;
use image::{Image, Rect};
use palette::Palette;

/// A long solution moves less smoothly, and at last by several steps a frame, to keep to about this many.
const FRAME_BUDGET: usize = 1500;
/// In hundredths of a second, as GIF counts. Browsers stretch any frame shorter than 2.
const FRAME_DELAY: u16 = 3;
const START_DELAY: u16 = 80;
const END_DELAY: u16 = 200;
/// The pause after each move of a sliding block.
const PAUSE_DELAY: u16 = 12;

/// A frame is drawn in bands of this many pixels, since only its palette indices have to be whole.
const BAND_PIXELS: usize = 1 << 16;
/// Where the palette stands in a GIF: after the signature and the screen's description.
const PALETTE_OFFSET: u64 = 13;
const PALETTE_BYTES: usize = 3 * 256;

impl Scene {
    /// About how much more memory it takes while it is written as a GIF.
    pub fn gif_bytes(&self) -> usize {
        let (width, height) = self.size();
        let cell = artwork::cell_pixels(true, width, height);
        self.drawing_bytes() + (width + 1) * (height + 1) * cell * cell * 3 / 2 + 8 * BAND_PIXELS
    }

    /// Writes it as an animated GIF. In Chinese, the pieces of Huarong Dao carry their names.
    pub fn write_gif(
        &self,
        language: Language,
        writer: &mut (impl Write + Seek),
    ) -> io::Result<()> {
        // Frames are written as they are drawn, and the palette, which they decide, is filled in last.
        let palette =
            write_frames(&Timeline::new(self), language, writer).map_err(io::Error::other)?;
        writer.seek(SeekFrom::Start(PALETTE_OFFSET))?;
        writer.write_all(&palette.into_bytes())
    }
}

fn write_frames(
    timeline: &Timeline,
    language: Language,
    writer: &mut dyn Write,
) -> Result<Palette, EncodingError> {
    let artwork = Artwork::new(timeline, language);
    let whole = artwork.bounds;
    let (width, height) = (whole.width() as u16, whole.height() as u16);
    let mut encoder = Encoder::new(writer, width, height, &[0; PALETTE_BYTES])?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut maker = FrameMaker { artwork, playhead: timeline.start(), palette: Palette::default() };
    let mut last = maker.frame(whole, 0.0, START_DELAY);

    let steps = timeline.steps.len();
    let smoothest = if timeline.is_sokoban { 4 } else { 6 };
    let frames_a_step = (FRAME_BUDGET / steps.max(1)).clamp(1, smoothest);
    let steps_a_frame = steps.div_ceil(2 * FRAME_BUDGET).max(1);
    for start in (0..steps).step_by(steps_a_frame) {
        let changed = maker.advance_to(start + steps_a_frame);
        let ends_move = maker
            .playhead
            .piece_move()
            .is_some_and(|piece_move| timeline.piece_moves[piece_move].end == start + 1);
        for to_come in (0..frames_a_step).rev() {
            let pauses = to_come == 0 && ends_move && !timeline.is_sokoban && frames_a_step > 1;
            let delay =
                if pauses { PAUSE_DELAY } else { FRAME_DELAY + u16::from(frames_a_step == 1) };
            encoder.write_lzw_pre_encoded_frame(&last)?;
            last = maker.frame(changed, to_come as f32 / frames_a_step as f32, delay);
        }
    }
    encoder.write_lzw_pre_encoded_frame(&Frame { delay: END_DELAY, ..last })?;
    encoder.into_inner()?;
    Ok(maker.palette)
}

struct FrameMaker<'a> {
    artwork: Artwork,
    playhead: Playhead<'a>,
    palette: Palette,
}

impl FrameMaker<'_> {
    fn bounds(&self, cells: &[Point]) -> Rect {
        self.artwork.area(corners(cells))
    }

    /// Gives the area of the pieces that move, where they were and where they are.
    fn advance_to(&mut self, taken: usize) -> Rect {
        let steps = &self.playhead.timeline.steps;
        let steps = &steps[self.playhead.taken()..taken.min(steps.len())];
        let covered = |maker: &Self| {
            let moved = steps.iter().flat_map(|step| step.pushed.into_iter().chain([step.piece]));
            moved.map(|piece| maker.bounds(&maker.playhead.cells()[piece])).reduce(Rect::union)
        };
        let before = covered(self);
        self.playhead.seek(taken);
        before.into_iter().chain(covered(self)).reduce(Rect::union).expect("a step was taken")
    }

    /// A frame of `area`, with the part `to_come` of the last step not yet taken.
    fn frame(&mut self, area: Rect, to_come: f32, delay: u16) -> Frame<'static> {
        let mut indices = Vec::with_capacity((area.width() * area.height()) as usize);
        for band in area.bands(BAND_PIXELS) {
            indices.extend(self.draw(band, to_come).colours().map(|it| self.palette.index(it)));
        }
        let mut frame = Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            buffer: indices.into(),
            dispose: DisposalMethod::Keep,
            delay,
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }

    fn draw(&self, area: Rect, to_come: f32) -> Image {
        let timeline = self.playhead.timeline;
        let last_step = self.playhead.taken().checked_sub(1).map(|last| timeline.steps[last]);
        let mut image = self.artwork.background(timeline, area);
        for (piece, cells) in self.playhead.cells().iter().enumerate() {
            let moving = last_step.filter(|step| step.piece == piece || step.pushed == Some(piece));
            let behind = (to_come * self.artwork.cell as f32) as i32;
            let (dx, dy) = moving.map_or((0, 0), |step| match step.direction {
                Direction::Left => (behind, 0),
                Direction::Up => (0, behind),
                Direction::Right => (-behind, 0),
                Direction::Down => (0, -behind),
            });
            let nearest = match moving {
                Some(step) if to_come > 0.5 => cells[0].step(step.direction.opposite()),
                _ => cells[0],
            };
            let sprite = self.artwork.sprite(piece, timeline.ground_at(nearest) == Ground::Goal);
            let at = self.bounds(cells);
            image.overlay(sprite, at.left + dx, at.top + dy);
        }
        image
    }
}
