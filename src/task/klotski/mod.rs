//! The sliding-block subcommands, a file each.

mod analyze;
mod generate;
mod layouts;
mod named;
mod notation;
mod optimize;
mod solve;

pub use analyze::Analyze;
pub use generate::{BlockKind, Generate};
pub use layouts::{default_options, verify};
pub(super) use named::task;
pub use notation::MovesAs;
pub use optimize::Optimize;
pub use solve::Solve;
