//! Results as text, in each of the formats.
//!
//! A [`Reporter`] formats each result on the thread that found it, and a [`Joiner`] then takes them in
//! their order.

mod joiner;
pub mod remarks;
mod reporter;
pub mod sok;
mod terminal;

pub use joiner::{Joiner, Part};
pub use reporter::Reporter;
pub use terminal::{enable_escapes, stdout_screen};
