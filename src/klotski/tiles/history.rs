//! The last six steps of a path, for pruning the two shortest kinds of duplicate path (after Taylor
//! and Korf, 1993).

use crate::grid::Direction;

/// Three bits a step, the last lowest. 0 is no step.
#[derive(Clone, Copy, Default)]
pub struct History(u32);

const fn code(way: u32) -> u32 {
    way % 4 + 1
}

/// One and a half times round a square of four cells, starting with `first` and then `second`.
const fn circuit(first: u32, second: u32) -> u32 {
    let corner = code(first) << 3 | code(second);
    corner << 12 | (code(first + 2) << 3 | code(second + 2)) << 6 | corner
}

/// Going round the other way moves the tiles just the same, and starts with a lesser direction. So
/// the shortest solution that comes first in dictionary order has none of these.
const NEEDLESS: [u32; 4] = [circuit(1, 0), circuit(2, 1), circuit(3, 2), circuit(3, 0)];

impl History {
    #[inline]
    pub fn then(self, direction: Direction) -> Self {
        Self((self.0 << 3 | code(direction as u32)) & 0o777_777)
    }

    /// Whether a search may leave out a step in `direction`.
    #[inline]
    pub fn rules_out(self, direction: Direction) -> bool {
        let turns_back = self.0 & 7 == code(direction.opposite() as u32);
        let after = self.then(direction).0;
        NEEDLESS.iter().fold(turns_back, |is_needless, &it| is_needless | (it == after))
    }
}
