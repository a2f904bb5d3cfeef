//! Joins Sokoban to the exact engines, each of which can prove a solution shortest on its own.

pub mod estimator;
mod moves;
pub mod problem;
mod prover;
mod pushes;
mod symmetry;

pub use prover::{ExactEngine, Proof, Prover};
