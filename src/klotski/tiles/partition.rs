//! Divides the tiles into groups. Tiles whose homes are close get in each other's way most, and
//! that is what a database measures, so the groups are compact.

use super::puzzle::Puzzle;

/// Groups of `size` tiles, each in rising order. The last, nearest the blank, may be smaller.
pub fn groups(puzzle: &Puzzle, size: usize) -> Vec<Vec<u8>> {
    let borders = |groups: &Vec<Vec<u8>>| {
        let pairs =
            groups.iter().flat_map(|g| g.iter().flat_map(move |&a| g.iter().map(move |&b| (a, b))));
        pairs.filter(|&(a, b)| puzzle.distance(a.into(), b.into()) == 1).count()
    };
    let cuts = [(2, false), (2, true), (3, false), (3, true)].map(|(breadth, upright)| {
        let mut groups: Vec<_> =
            snake(puzzle, breadth, upright).chunks(size).map(<[u8]>::to_vec).collect();
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups
    });
    cuts.into_iter().rev().max_by_key(borders).unwrap_or_default()
}

/// The tiles along a band that winds to and fro, from the corner that is farthest from the blank.
fn snake(puzzle: &Puzzle, breadth: usize, upright: bool) -> Vec<u8> {
    let blank = puzzle.point(puzzle.blank_home);
    let from_far_side =
        |at: usize, blank: usize, len: usize| if 2 * blank < len { len - 1 - at } else { at };
    let mut tiles: Vec<_> = (0..puzzle.cells()).filter(|&tile| tile != puzzle.blank_home).collect();
    tiles.sort_by_key(|&tile| {
        let home = puzzle.point(tile);
        let row = from_far_side(home.row, blank.row, puzzle.height());
        let column = from_far_side(home.column, blank.column, puzzle.width);
        let (across, along) = if upright { (column, row) } else { (row, column) };
        let band = across / breadth;
        (band, if band.is_multiple_of(2) { along } else { usize::MAX - along }, across)
    });
    tiles.into_iter().map(|tile| tile as u8).collect()
}
