//! A film as an animated GIF. After the first frame, each holds only the part that has changed.

mod artwork;
mod image;
mod palette;

use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use sokoban_klotski::internal::grid::{Direction, Point};

use super::film::{Film, Ground, Playhead, corners};
use artwork::Artwork;
use image::{Image, Rect};
use palette::Palette;

/// A long solution moves less smoothly, and at last by several steps a frame, to keep to about this many.
const FRAME_BUDGET: usize = 1500;
/// In hundredths of a second, as GIF counts. Browsers stretch any frame shorter than 2.
const FRAME_DELAY: u16 = 3;
const START_DELAY: u16 = 80;
const END_DELAY: u16 = 200;
/// The rest after each move of a sliding block, for the eye to find the next.
const TURN_DELAY: u16 = 12;

pub fn write(film: &Film, writer: impl Write) -> Result<(), EncodingError> {
    let artwork = Artwork::new(film);
    let whole = artwork.background.bounds();
    let mut camera = Camera { artwork, playhead: film.start(), palette: Palette::default() };
    let mut frames = vec![camera.shoot(whole, 0.0, START_DELAY)];

    let steps = film.steps.len();
    let smoothest = if film.is_sokoban { 4 } else { 6 };
    let frames_a_step = (FRAME_BUDGET / steps.max(1)).clamp(1, smoothest);
    let steps_a_frame = steps.div_ceil(2 * FRAME_BUDGET).max(1);
    for start in (0..steps).step_by(steps_a_frame) {
        let before = camera.playhead.cells().to_vec();
        camera.playhead.seek(start + steps_a_frame);
        let changed = camera.changed_since(&before);
        let ends_turn =
            camera.playhead.turn().is_some_and(|turn| film.turns[turn].end == start + 1);
        for to_come in (0..frames_a_step).rev() {
            let rests = to_come == 0 && ends_turn && !film.is_sokoban && frames_a_step > 1;
            let delay =
                if rests { TURN_DELAY } else { FRAME_DELAY + u16::from(frames_a_step == 1) };
            frames.push(camera.shoot(changed, to_come as f32 / frames_a_step as f32, delay));
        }
    }
    frames.last_mut().into_iter().for_each(|last| last.delay = END_DELAY);

    let colours = camera.palette.into_bytes();
    let mut encoder = Encoder::new(writer, whole.width() as u16, whole.height() as u16, &colours)?;
    encoder.set_repeat(Repeat::Infinite)?;
    frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
    encoder.into_inner().map(drop)
}

struct Camera<'a> {
    artwork: Artwork,
    playhead: Playhead<'a>,
    palette: Palette,
}

impl Camera<'_> {
    fn bounds(&self, cells: &[Point]) -> Rect {
        self.artwork.area(corners(cells))
    }

    /// Covers the pieces that have moved, where they were and where they are.
    fn changed_since(&self, before: &[Vec<Point>]) -> Rect {
        let moved = before.iter().zip(self.playhead.cells()).filter(|(before, now)| before != now);
        let areas = moved.flat_map(|(before, now)| [self.bounds(before), self.bounds(now)]);
        areas.reduce(Rect::union).unwrap_or(Rect::at(0, 0, 1, 1))
    }

    /// A frame of `area`, with the part `to_come` of the last step not yet taken.
    fn shoot(&mut self, area: Rect, to_come: f32, delay: u16) -> Frame<'static> {
        let film = self.playhead.film;
        let last_step = self.playhead.taken().checked_sub(1).map(|last| film.steps[last]);
        let mut image = Image::new(area);
        image.overlay(&self.artwork.background, 0, 0);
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
            let sprite = self.artwork.sprite(piece, film.ground_at(nearest) == Ground::Goal);
            let at = self.bounds(cells);
            image.overlay(sprite, at.left + dx, at.top + dy);
        }

        let mut frame = Frame {
            left: area.left as u16,
            top: area.top as u16,
            width: area.width() as u16,
            height: area.height() as u16,
            buffer: image.colours().map(|colour| self.palette.index(colour)).collect(),
            dispose: DisposalMethod::Keep,
            delay,
            ..Frame::default()
        };
        frame.make_lzw_pre_encoded();
        frame
    }
}
