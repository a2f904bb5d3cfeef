//! Lower bounds on the pushes, pulls or moves that a position still needs.

pub mod argument;
pub mod assignment;
pub mod clear_run;
pub mod conflicts;
pub mod costs;
pub mod database;
pub mod learner;
pub mod matching;
pub mod patterns;
pub mod potential;
pub mod relaxed;
pub mod walking;
pub mod walls;
