//! Search on any board of polyominoes.

mod actions;
mod analyze;
pub mod board;
mod class;
mod components;
mod engines;
mod exact;
pub mod geometry;
mod goals;
mod informed;
mod landmarks;
mod mapper;
mod mirror;
mod occupancy;
mod packing;
mod pattern;
mod portfolio;
pub mod problem;
mod quick;
mod resumable;
mod route;
mod search;
mod setbacks;
mod skeletons;
mod small;

pub use actions::Action;
pub use analyze::{Analysis, analyze};
pub use components::Components;
pub use mapper::LayoutMapper;
pub use search::{bounds, has_short_exact_search, solve, solve_by_astar};
pub use setbacks::fewest_setbacks;
