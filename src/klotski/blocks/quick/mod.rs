//! The searches that find solutions and improve them, but prove nothing.

mod beam;
mod clearing;
mod elimination;
mod goal_order;
mod nearby;
mod novelty;
mod refinement;
mod relaxed_plan;
mod shorten;
mod tree;

pub use beam::{BeamSearch, Staging};
pub use nearby::has_few_positions_nearby;
pub use novelty::{Novelty, NoveltySearch};
pub use refinement::Refinement;
pub use shorten::{GAIN_DIVISOR, Shortening};
pub use tree::AtomKeys;
