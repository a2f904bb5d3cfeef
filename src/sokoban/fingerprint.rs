//! Tells when two levels are the same puzzle, drawn differently.

use xxhash_rust::xxh3::xxh3_128_with_seed;

use super::board::frame::floor_of;
use super::level::Level;
use crate::grid::Point;

const FLOOR: u8 = 1;
const GOAL: u8 = 2;
const BOX: u8 = 4;
const REGION: u8 = 8;

/// A hash of the floor, the goals, the boxes and the player's region. It is the least of those of
/// its images, so that turning or mirroring a level leaves it alone.
pub fn fingerprint(level: &Level) -> u128 {
    let (width, squares) = draw(level);
    let height = squares.len() / width;
    let mut image = Vec::with_capacity(squares.len());
    let mut hash_of = |turn: u8| {
        let [is_transposed, is_upside_down, is_mirrored] = [1, 2, 4].map(|bit| turn & bit != 0);
        let (rows, columns) = if is_transposed { (width, height) } else { (height, width) };
        let (row_step, column_step) = if is_transposed { (1, width) } else { (width, 1) };
        image.clear();
        for row in (0..rows).map(|row| if is_upside_down { rows - 1 - row } else { row }) {
            let along = (0..columns).map(|it| if is_mirrored { columns - 1 - it } else { it });
            image.extend(along.map(|column| squares[row * row_step + column * column_step]));
        }
        xxh3_128_with_seed(&image, columns as u64)
    };
    // Only the images that are no wider than they are tall need to be compared.
    let is_upright = |turn: &u8| if turn & 1 == 0 { width <= height } else { height <= width };
    (0..8).filter(is_upright).map(&mut hash_of).fold(u128::MAX, u128::min)
}

/// The width and the squares of the floor's bounding rectangle, with a border of one square.
/// Whatever is not floor is 0.
fn draw(level: &Level) -> (usize, Vec<u8>) {
    let floor: Vec<_> = floor_of(level).collect();
    let columns = || floor.iter().map(|point| point.column);
    let (top, left) = (floor[0].row, columns().fold(usize::MAX, usize::min));
    let width = columns().fold(0, usize::max) - left + 3;
    let index = |point: Point| (point.row + 1 - top) * width + point.column + 1 - left;
    let mut squares = vec![0; (floor[floor.len() - 1].row - top + 3) * width];
    for (points, flag) in [(&floor[..], FLOOR), (level.goals(), GOAL), (level.boxes(), BOX)] {
        points.iter().for_each(|&point| squares[index(point)] |= flag);
    }
    let mut pending = vec![index(level.player())];
    while let Some(at) = pending.pop() {
        if squares[at] & (FLOOR | BOX | REGION) == FLOOR {
            squares[at] |= REGION;
            pending.extend([at - 1, at + 1, at - width, at + width]);
        }
    }
    (width, squares)
}
