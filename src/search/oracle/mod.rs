//! Answers question after question about positions: how far each is from solved, and each move from it.
//!
//! Positions that differ only in where things stand are of one [`StateSpace`], and share its table. An
//! [`Oracle`] keeps the families. What their tables do not say, an `query` finds out.

mod bounds;
mod cache;
mod evaluation;
mod params;
mod query;
mod state_space;

pub use bounds::Bounds;
pub use cache::Oracle;
pub use evaluation::{Distance, Evaluation};
pub use params::Params;
pub use state_space::{Equivalence, Found, MoveList, StateSpace};
