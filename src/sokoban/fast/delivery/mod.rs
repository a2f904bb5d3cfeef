//! The lane for huge, easy levels: take each box straight to a goal, with no backtracking.

mod assignment;
mod search;

pub use search::DirectDelivery;
