//! A sliding-block position in colour, as solid pieces with gaps between them.
//!
//! Each character is two pixels, one above the other (`▀`). A cell is 4 by 3 pixels, with a gap of
//! one pixel before it, which a piece fills where it goes on into the next cell.

use anstyle::{Ansi256Color, Color, Style};
use unicode_width::UnicodeWidthStr;

use super::rows::{colour, colour_of, ink_on};
use super::screen::Line;
use super::timeline::{Ground, Playhead, Timeline, label_area};
use crate::{Direction, Point};

const ACROSS: usize = 5;
const DOWN: usize = 4;
/// The frame's thickness at the sides, and at the top and bottom.
const SIDE: usize = 1;
const TOP: usize = 2;

/// The columns and lines that a board takes.
pub fn size(timeline: &Timeline) -> (usize, usize) {
    (timeline.width * ACROSS + 1 + 2 * SIDE, (timeline.height * DOWN + 2 * TOP) / 2)
}

pub fn draw(playhead: &Playhead) -> Vec<Line> {
    let (columns, rows) = size(playhead.timeline);
    let picture =
        Picture { timeline: playhead.timeline, owners: playhead.owners(), moved: playhead.moved() };
    let mut labels = picture.labels(playhead).into_iter().peekable();
    let line = |row: usize| {
        let mut line = Line::default();
        while line.width() < columns {
            let column = line.width();
            let (upper, lower) =
                (picture.pixel(column, 2 * row), picture.pixel(column, 2 * row + 1));
            match (labels.next_if(|(at, _)| *at == Point { row, column }), upper, lower) {
                (Some((_, text)), _, Some(lower)) => {
                    line.push(ink_on(colour::INK, lower).bold(), &text)
                }
                (_, upper, lower) if upper == lower => {
                    line.push(Style::new().bg_color(paint(lower)), " ")
                }
                (_, None, _) => line.push(Style::new().fg_color(paint(lower)), "▄"),
                _ => line.push(Style::new().fg_color(paint(upper)).bg_color(paint(lower)), "▀"),
            }
        }
        line
    };
    (0..rows).map(line).collect()
}

fn paint(colour: Option<u8>) -> Option<Color> {
    colour.map(|colour| Ansi256Color(colour).into())
}

struct Picture<'a> {
    timeline: &'a Timeline,
    owners: Vec<Option<usize>>,
    moved: Option<usize>,
}

impl Picture<'_> {
    /// The colour of a pixel, or none where the terminal shows through.
    fn pixel(&self, x: usize, y: usize) -> Option<u8> {
        let timeline = self.timeline;
        // The topmost pixel is left clear, so that each cell ends with a whole line for its label.
        let (x, y) = (x.wrapping_sub(SIDE), y.wrapping_sub(TOP));
        let (is_past_right, is_past_bottom) =
            (x > timeline.width * ACROSS, y > timeline.height * DOWN);
        if y == 0_usize.wrapping_sub(TOP) {
            return None;
        }
        if is_past_right || is_past_bottom {
            let is_open = timeline.exit.is_some_and(|exit| match exit.side {
                Direction::Down => {
                    y == timeline.height * DOWN + 1
                        && (exit.first.column * ACROSS + 1..(exit.last.column + 1) * ACROSS)
                            .contains(&x)
                }
                _ => x == timeline.width * ACROSS + 1 && y / DOWN == exit.first.row && y % DOWN > 0,
            });
            return Some(if is_open { colour::GOAL_FLOOR } else { colour::WALL });
        }

        // A pixel in a gap lies between two or four cells, and is filled if they are all alike.
        let rows = [y.wrapping_sub(1) / DOWN, y / DOWN];
        let columns = [x.wrapping_sub(1) / ACROSS, x / ACROSS];
        let around = [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(row, column)| {
            let point = Point { row: rows[row], column: columns[column] };
            let ground = timeline.ground_at(point);
            (
                ground,
                (ground != Ground::Outside).then(|| self.owners[timeline.index(point)]).flatten(),
            )
        });
        let all_ground = |kinds: &[Ground]| around.iter().all(|(ground, _)| kinds.contains(ground));
        Some(match around[0].1.filter(|&piece| around.iter().all(|cell| cell.1 == Some(piece))) {
            Some(piece) if Some(piece) == self.moved => colour::MOVED,
            Some(piece) => colour_of(timeline.pieces[piece].look),
            None if all_ground(&[Ground::Wall, Ground::Outside]) => colour::WALL,
            None if all_ground(&[Ground::Gate]) => colour::GATE,
            None if all_ground(&[Ground::Goal, Ground::Outside]) => colour::GOAL_FLOOR,
            None => colour::FLOOR,
        })
    }

    /// The text on the pieces, in reading order of the line and column at which each starts.
    fn labels(&self, playhead: &Playhead) -> Vec<(Point, String)> {
        let mut labels = Vec::new();
        for (piece, cells) in self.timeline.pieces.iter().zip(playhead.cells()) {
            let (first, last) = label_area(cells);
            let room = (last.column - first.column + 1) * ACROSS - 1;
            let middle = TOP / 2 + 1 + first.row + last.row;
            let mut put = |row, text: String| {
                let margin = room.saturating_sub(text.width()) / 2;
                labels
                    .push((Point { row, column: SIDE + 1 + first.column * ACROSS + margin }, text));
            };
            match piece.name {
                None => put(middle, piece.label.clone()),
                Some(name) if name.starts_with(&piece.label) => put(middle, name.to_owned()),
                Some(name) if first == last => put(middle, format!("{}{name}", piece.label)),
                Some(name) if room > ACROSS => put(middle, format!("{} {name}", piece.label)),
                Some(name) => {
                    put(middle - 1, piece.label.clone());
                    put(middle, name.to_owned());
                }
            }
        }
        labels.sort();
        labels
    }
}
