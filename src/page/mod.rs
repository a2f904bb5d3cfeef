//! What the page of `solve play` asks, and the answers. There is no HTTP here, and no state.

mod collection;
mod export;
mod mixed;
mod puzzle;
mod question;
mod refusal;

pub use crate::report::web_files::file;
pub use collection::Collection;
pub use export::Export;
pub use puzzle::{Drawn, Written, boards};
pub use question::{Event, Options, Question};
pub use refusal::Refusal;
