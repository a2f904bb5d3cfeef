//! What a puzzle provides to an oracle.

use super::bounds::Bounds;
use super::evaluation::Names;
use crate::search::control::{Control, Meter, Work};
use crate::search::cost::Cost;
use crate::search::outcome::{Status, Stop};

/// The positions that have one board and one goal, and a table of distances that grows to cover them.
pub trait StateSpace {
    type Position: Clone + Default;
    /// It costs 1.
    type Move: Copy;

    /// What it holds from the start, which is all but its table.
    fn fixed_bytes(&self) -> usize;

    /// The length of a [key](Self::key).
    fn key_words(&self) -> usize;

    /// Adds every legal move to `moves`.
    fn list_moves(&mut self, position: &Self::Position, moves: &mut MoveList<Self::Move>);

    /// Makes `next` the position that a move leads to.
    fn play(&self, position: &Self::Position, one: Self::Move, next: &mut Self::Position);

    /// Words that two positions share only if they are alike to that `equivalence`.
    fn key(&mut self, position: &Self::Position, equivalence: Equivalence) -> &[u64];

    /// What the table says, at once. The lower bound is 0 only if the position is solved.
    fn look_up(&mut self, position: &Self::Position) -> Bounds;

    /// Whether a rule shows it to be lost.
    fn is_deadlock(&mut self, _: &Self::Position) -> bool {
        false
    }

    fn table_bytes(&self) -> usize;

    /// Grows the table for about `work`, towards a position that it does not settle. No failure
    /// harms the table, and [`Stop::GaveUp`] says that it can grow no more.
    fn grow_table(
        &mut self,
        towards: &Self::Position,
        work: Work,
        meter: &mut Meter,
    ) -> Result<(), Stop>;

    /// A search that ends where it meets the table. It gives what it has proved after `work`.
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
    /// The best, which has been replayed.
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
