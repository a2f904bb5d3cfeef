//! The sliding-block subcommands, a file each.

mod analyze;
mod evaluate;
mod layouts;
mod lengths;
mod list;
mod optimize;
mod options;
mod solve;
mod verify;

pub use analyze::Analyze;
pub use evaluate::evaluate;
pub use list::list;
pub use optimize::Optimize;
pub use options::{tuned, untuned};
pub use solve::Solve;
pub use verify::Verify;
