//! How the board and the pieces of an animation look: as on the web page, in its light colours.

use super::glyphs::Glyph;
use super::image::{Colour, Image, Rect, rgb};
use crate::language::Language;
use crate::render::timeline::{Ground, Look, Piece, Timeline, corners, label_area, rectangles};
use crate::{Direction, Point};

/// The size that the longer side of a board aims at, in pixels.
const BOARD_PIXELS: usize = 560;

const PAPER: Colour = rgb(0xf7f4ee);
const FLOORS: [Colour; 2] = [rgb(0xebe4d5), rgb(0xe5ddcc)];
const FRAME: Colour = rgb(0x6d4c35);
const GATE: Colour = rgb(0xb9a795);
const TARGET: Colour = rgb(0xe7cbbc);
const STONE: Colour = rgb(0x717a92);
const WHITE: Colour = rgb(0xffffff);
const DARK: Colour = rgb(0x33281a);

/// A face, and the darker edge that shows below it.
type Shades = (Colour, Colour);

const WALL: Shades = (rgb(0x66708a), rgb(0x4b5369));
const HOME: Shades = (rgb(0x5dba85), rgb(0x2f8355));

fn shades(look: Look) -> Shades {
    let (face, edge) = match look {
        Look::Player => (0x4a8cf0, 0x2a5fb4),
        Look::Box | Look::Single => (0xe3ac55, 0xa9752a),
        Look::GoalPiece => (0xd4574a, 0x98342b),
        Look::Wide => (0x47a07a, 0x2a6e51),
        Look::Tall => (0x5488c7, 0x355c8e),
        Look::Other => (0x9277c4, 0x634d8e),
    };
    (rgb(face), rgb(edge))
}

/// The side of a cell, in pixels.
pub fn cell_pixels(is_sokoban: bool, width: usize, height: usize) -> usize {
    (BOARD_PIXELS / width.max(height)).clamp(6, if is_sokoban { 48 } else { 64 })
}

pub struct Artwork {
    pub cell: i32,
    /// Of the whole picture.
    pub bounds: Rect,
    /// One for each block; or for the player, a box, and a box on a goal.
    sprites: Vec<Image>,
    is_sokoban: bool,
}

impl Artwork {
    pub fn new(timeline: &Timeline, language: Language) -> Self {
        let Timeline { is_sokoban, width, height, ref pieces, .. } = *timeline;
        let cell = cell_pixels(is_sokoban, width, height) as i32;
        let bounds = Rect::at(0, 0, (width as i32 + 1) * cell, (height as i32 + 1) * cell);
        let artwork = Self { cell, bounds, sprites: Vec::new(), is_sokoban };
        let distinct = pieces.iter().take(if is_sokoban { 2 } else { usize::MAX });
        let home = pieces.last().filter(|_| is_sokoban).map(|a_box| (a_box, HOME));
        let looks = distinct.map(|piece| (piece, shades(piece.look))).chain(home);
        let sprites =
            looks.map(|(piece, shades)| artwork.draw_piece(piece, shades, language)).collect();
        Self { sprites, ..artwork }
    }

    /// The empty board, as far as it lies within `area`.
    pub fn background(&self, timeline: &Timeline, area: Rect) -> Image {
        let mut image = Image::new(area);
        image.fill(area, 0, PAPER);
        match self.is_sokoban {
            true => self.draw_level(timeline, &mut image),
            false => self.draw_tray(timeline, &mut image),
        }
        image
    }

    /// The pixels of a rectangle of cells. The board has half a cell of margin.
    pub fn area(&self, (first, last): (Point, Point)) -> Rect {
        let edge = |cells: usize| cells as i32 * self.cell + self.cell / 2;
        let (left, top) = (edge(first.column), edge(first.row));
        Rect { left, top, right: edge(last.column + 1), bottom: edge(last.row + 1) }
    }

    pub fn sprite(&self, piece: usize, is_on_goal: bool) -> &Image {
        // The player is the first piece of a Sokoban timeline, and all the others are boxes.
        &self.sprites
            [if self.is_sokoban && piece > 0 { 1 + usize::from(is_on_goal) } else { piece }]
    }

    /// So many hundredths of a cell.
    fn part(&self, percent: i32) -> i32 {
        (self.cell * percent + 50) / 100
    }

    /// The cells whose drawing can reach into `area`.
    fn points_near(&self, timeline: &Timeline, area: Rect) -> impl Iterator<Item = Point> + use<> {
        let cells = |from: i32, to: i32, count: usize| {
            (from / self.cell - 1).max(0) as usize..count.min((to / self.cell + 1) as usize)
        };
        let columns = cells(area.left, area.right, timeline.width);
        let rows = cells(area.top, area.bottom, timeline.height);
        rows.flat_map(move |row| columns.clone().map(move |column| Point { row, column }))
    }

    fn cells_of(
        &self,
        timeline: &Timeline,
        area: Rect,
        ground: Ground,
    ) -> impl Iterator<Item = Rect> {
        let points = self.points_near(timeline, area);
        points.filter(move |&it| timeline.ground_at(it) == ground).map(|it| self.area((it, it)))
    }

    fn draw_level(&self, timeline: &Timeline, image: &mut Image) {
        let area = image.bounds();
        let points = self.points_near(timeline, area);
        for point in points.filter(|&point| timeline.ground_at(point) != Ground::Outside) {
            image.fill(self.area((point, point)), 0, FLOORS[(point.row + point.column) % 2]);
        }
        for goal in self.cells_of(timeline, area, Ground::Goal) {
            image.fill(goal.inset(self.part(30)), self.cell, HOME.0);
            image.fill(goal.inset(self.part(37)), self.cell, rgb(0xccd9c3));
        }
        for (colour, drop) in [(WALL.1, 4), (WALL.0, -6)] {
            for wall in self.cells_of(timeline, area, Ground::Wall) {
                let wall = wall.inset(-self.part(4)).shifted(0, self.part(drop));
                image.fill(wall, self.part(6), colour);
            }
        }
        for wall in self.cells_of(timeline, area, Ground::Wall) {
            image.fill(wall.inset(self.part(7)).shifted(0, self.part(-6)), self.part(6), STONE);
        }
    }

    fn draw_tray(&self, timeline: &Timeline, image: &mut Image) {
        let (area, tray) = (image.bounds(), self.bounds.inset(self.cell / 2));
        image.fill(tray.inset(-self.part(28)), self.part(26), FRAME);
        for open in self
            .points_near(timeline, area)
            .filter(|&point| timeline.ground_at(point) != Ground::Wall)
        {
            image.fill(self.area((open, open)).inset(-self.part(6)), self.part(6), FLOORS[0]);
        }
        for (ground, colour) in [(Ground::Goal, TARGET), (Ground::Gate, GATE)] {
            self.cells_of(timeline, area, ground).for_each(|cell| image.fill(cell, 0, colour));
        }
        if let Some(exit) = timeline.exit {
            let (beside, out) = (self.area((exit.first, exit.last)), self.part(28));
            let (dx, dy) = if exit.side == Direction::Down { (0, out) } else { (out, 0) };
            image.fill(beside.shifted(dx, dy), 0, TARGET);
        }
    }

    fn draw_piece(&self, piece: &Piece, (face, edge): Shades, language: Language) -> Image {
        let bounds = self.area(corners(&piece.cells));
        let mut image = Image::new(bounds);
        let (inset, radius) = match piece.look {
            Look::Player => (13, 50),
            Look::Box => (11, 10),
            _ => (6, 12),
        };
        let lift = -self.part(3);
        for (colour, drop) in [(edge, -lift), (face, lift)] {
            for rectangle in rectangles(&piece.cells) {
                let rect = self.area(rectangle).inset(self.part(inset)).shifted(0, drop);
                image.fill(rect, self.part(radius), colour);
            }
        }
        let top = bounds.shifted(0, lift);
        match piece.look {
            Look::Player => {
                for eye in [-13, 13].map(|dx| top.shifted(self.part(dx), self.part(-5))) {
                    image.fill(eye.inset(self.part(39)), self.cell, WHITE);
                    image.fill(eye.inset(self.part(45)), self.cell, DARK);
                }
            }
            Look::Box => {
                image.fill(top.inset(self.part(25)), self.part(4), edge);
                image.fill(top.inset(self.part(31)), 0, face);
            }
            look => {
                let ink = if look == Look::Single { DARK } else { WHITE };
                let area = self.area(label_area(&piece.cells)).inset(self.part(6));
                match piece.name.filter(|_| language == Language::Chinese) {
                    Some(name) => {
                        self.write_name(&mut image, area.shifted(0, lift), name, &piece.label, ink)
                    }
                    None => image.write(area, &piece.label, ink),
                }
            }
        }
        image
    }

    /// The name runs down a tall piece. The label, which tells one 卒 from another, is in a corner.
    fn write_name(&self, image: &mut Image, area: Rect, name: &str, label: &str, ink: Colour) {
        let glyphs: Vec<_> = name.chars().filter_map(Glyph::of_name).collect();
        image.draw_glyphs(area, &glyphs, area.height() > area.width(), ink);
        let side = self.part(25);
        image.write(Rect::at(area.left, area.top, side, side), label, ink);
    }
}
