//! Shortest solutions, in moves, of boards with many empty cells.
//!
//! There a piece can be parked in dozens of places and most moves commute, so there are far too
//! many positions to search. This searches over how often each piece moves (operator counting;
//! Davies, Pearce, Stuckey and Lipovetzky, 2015).
//!
//! 1. `search` takes the cheapest counts that satisfy every *landmark* found so far: a fact such as
//!    "B moves, or C does, or A moves twice". Their sum is a lower bound.
//! 2. `sequencing` looks for a solution within those counts. If there is one, it is a shortest.
//! 3. If not, counts are made unlimited for as long as there is still no solution. One of the
//!    remaining pieces has to move more often, which is a new landmark.

mod partial_plan;
mod piece;
mod regions;
mod search;
mod sequencing;

pub use search::LandmarkSearch;
