//! Checks a certificate: the evidence that no solution of a level has fewer than so many pushes.
//!
//! Nothing here uses the searches, their boards or their tables, so a fault in those cannot make a
//! false certificate pass. `docs/sokoban-certificates.md` has the format and the argument.

mod check;
mod floor;
mod lone_box;
mod part;
mod text;

pub use check::{CertificateClaim, Certified, check, claim};
pub use text::{Fault, HEADING, checksum_line, level_line};
