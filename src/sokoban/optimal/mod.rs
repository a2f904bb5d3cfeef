//! Shortest solutions: several searches close in on the optimum from above and from below.

mod afresh;
mod anytime;
mod bounds;
mod component;
pub mod packing;
mod params;
pub mod pricing;
pub mod relaxed_bound;
mod repriced;
mod stage;

pub use anytime::{Purpose, close_in};
pub use component::Toolkit;
pub use params::{Params, PricingParams};
