//! What a puzzle provides to an oracle.

use super::bounds::Bounds;
use super::evaluation::Names;
use crate::search::control::{Control, Meter, Work};
use crate::search::cost::Cost;
use crate::search::outcome::{Status, Stop};

/// The positions that have one board and one goal, and a table of distances that grows to cover them.
pub trait StateSpace {
    type Position: Clone + Default;
    /// A move that costs 1 in the metric.
    type Move: Copy;

    /// The memory that it takes, apart from its table.
    fn fixed_bytes(&self) -> usize;

    /// The length of a [key](Self::key).
    fn key_words(&self) -> usize;

    /// Adds every legal move to `moves`.
    fn list_moves(&mut self, position: &Self::Position, moves: &mut MoveList<Self::Move>);

    /// Makes `next` the position that a move leads to.
    fn play(&self, position: &Self::Position, one: Self::Move, next: &mut Self::Position);

    /// Words that two positions share only if they are equivalent in that respect.
    fn key(&mut self, position: &Self::Position, equivalence: Equivalence) -> &[u64];

    /// The bounds that the table gives, without search. The lower one is 0 only for a solved
    /// position.
    fn look_up(&mut self, position: &Self::Position) -> Bounds;

    /// Whether a deadlock rule shows that the position is unsolvable.
    fn is_deadlock(&mut self, _: &Self::Position) -> bool {
        false
    }

    fn table_bytes(&self) -> usize;

    /// Grows the table for about `work`, towards a position that it does not cover. The table stays
    /// valid after any failure. [`Stop::GaveUp`] means that it cannot grow further.
    fn grow_table(
        &mut self,
        towards: &Self::Position,
        work: Work,
        meter: &mut Meter,
    ) -> Result<(), Stop>;

    /// Searches forwards until it reaches the table, and returns what it has proved within the
    /// work.
    fn meet_table(&mut self, _: &Self::Position, _: Work, _: &mut Meter) -> Bounds {
        Bounds::UNKNOWN
    }

    /// The puzzle's own search for a shortest solution. It starts from a proved `lower_bound`, and
    /// perhaps from a `known` solution: names of moves, with spaces between them.
    fn search(
        &mut self,
        position: &Self::Position,
        lower_bound: Cost,
        known: Option<&str>,
        control: &Control,
    ) -> Found<Self::Move>;
}

/// What positions with one key have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Equivalence {
    Distance,
    /// Either all are lost, or none is.
    Solvability,
}

pub struct Found<Move> {
    pub status: Status,
    pub lower_bound: Option<Cost>,
    /// The best solution found. It has been replayed.
    pub solution: Option<Vec<Move>>,
}

/// Moves, and how each is written.
pub struct MoveList<Move> {
    pub(super) moves: Vec<Move>,
    pub(super) names: Names,
}

impl<Move> Default for MoveList<Move> {
    fn default() -> Self {
        Self { moves: Vec::new(), names: Names::default() }
    }
}

impl<Move> MoveList<Move> {
    /// `write_name` appends to the string that it is given.
    #[inline]
    pub fn push(&mut self, one: Move, write_name: impl FnOnce(&mut String)) {
        self.moves.push(one);
        write_name(&mut self.names.text);
        self.names.ends.push(self.names.text.len());
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn clear(&mut self) {
        self.moves.clear();
        self.names.text.clear();
        self.names.ends.clear();
    }
}
