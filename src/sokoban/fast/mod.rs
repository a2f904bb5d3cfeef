//! The default way to solve a level: any good solution, as soon as possible.
//!
//! No one search suits every level, so a portfolio runs several, each in a *lane*.

mod compartments;
mod converge;
mod delivery;
pub mod fess;
mod focus;
mod greedy;
mod hotspots;
mod lane;
mod lineup;
mod meeting;
mod novelty;
mod params;
mod portfolio;
mod remainder;
mod roster;
mod ruin;
mod scouted;
mod search;
mod sideline;

pub use lane::LaneTables;
pub use lineup::Lineup;
pub use params::{LaneKind, Params};
pub use portfolio::{Answer, Portfolio};
pub use search::FastSearch;
