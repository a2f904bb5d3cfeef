//! Shortest solutions: a portfolio of searches that raise a lower bound and shorten a solution.

mod afresh;
mod anytime;
mod bounds;
mod lanes;
pub mod packing;
mod params;
pub mod pricing;
pub mod relaxed_bound;
mod repriced;
mod stage;

pub use anytime::{Purpose, close_in};
pub use lanes::LaneFactory;
pub use params::{Params, PricingParams};
