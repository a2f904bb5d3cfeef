//! The Sokoban searches, their bounds and their pruning rules, against plain exhaustive search.

mod core;
mod engines;
mod naive;
mod optimiser;
mod random;
