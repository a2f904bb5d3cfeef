//! The Sokoban subcommands, a file each.

mod analyze;
mod certify;
mod combine;
mod generate;
mod improvements;
mod levels;
mod named;
mod optimize;
mod solve;
mod verify_certificate;

pub use analyze::Analyze;
pub use certify::SaveCertificate;
pub use combine::Combine;
pub use generate::Generate;
pub use improvements::OnImprovement;
pub use levels::{read, read_next, verify};
pub(super) use named::task;
pub use optimize::Optimize;
pub use solve::Solve;
pub use verify_certificate::VerifyCertificate;
