//! A level as the searches see it: numbered squares, sets of them as bits, and where one box can go.

pub mod articulation;
pub mod bits;
pub mod destinations;
mod flood;
pub mod frame;
mod geometry;
pub mod islands;
pub mod patch;
pub mod position;
pub mod push_graph;
pub mod route;
pub mod subsets;

pub use geometry::{Board, Steps};
