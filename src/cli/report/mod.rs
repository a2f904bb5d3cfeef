//! Results as text, in each of the formats.
//!
//! A [`Reporter`] formats each result on the thread that found it, and a [`Joiner`] then takes them in
//! their order.

mod audit;
mod csv;
mod joiner;
pub mod json;
pub mod record;
pub mod remarks;
mod reporter;
pub mod sok;
pub mod text;
pub mod words;

pub use joiner::{Joiner, Part};
pub use reporter::Reporter;
