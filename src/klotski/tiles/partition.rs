//! Divides the tiles into groups. Tiles whose homes are close get in each other's way most, and
//! that is what a database measures, so the groups are compact.

use super::puzzle::Puzzle;

/// Groups of `size` tiles, each in rising order. They are cut from bands two cells wide, starting at
/// the blank, so that one group knows which tile has to move last. What the bands leave is pooled.
///
/// ```text
/// c c c a
/// b b a a
/// b b a a
/// b b a .
/// ```
pub fn groups(puzzle: &Puzzle, size: usize) -> Vec<Vec<u8>> {
    let blank = puzzle.point(puzzle.blank_home);
    let from_blank_side =
        |at: usize, blank: usize, len: usize| if 2 * blank < len { at } else { len - 1 - at };
    // How far across the bands a tile's home is, and how far along its own.
    let place = |tile: u8| {
        let home = puzzle.point(tile.into());
        let row = from_blank_side(home.row, blank.row, puzzle.height());
        let column = from_blank_side(home.column, blank.column, puzzle.width);
        if puzzle.height() >= puzzle.width { (column, row) } else { (row, column) }
    };
    let mut tiles: Vec<_> = (0..puzzle.cells() as u8).collect();
    tiles.remove(puzzle.blank_home);
    tiles.sort_by_key(|&tile| (place(tile).0 / 2, place(tile).1, place(tile).0));

    let (mut whole, mut rest) = (Vec::new(), Vec::new());
    for band in tiles.chunk_by(|&a, &b| place(a).0 / 2 == place(b).0 / 2) {
        let (cut, left) = band.split_at(band.len() - band.len() % size);
        whole.extend(cut);
        rest.extend(left);
    }
    whole.append(&mut rest);
    whole.chunks_mut(size).for_each(<[u8]>::sort_unstable);
    whole.chunks(size).map(<[u8]>::to_vec).collect()
}
