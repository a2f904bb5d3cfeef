//! What the page asks, and the answers, for `solve play` and for the site that has no server. There
//! is no HTTP here, and no state.
//!
//! Each request deserialises from the JSON that `web/play/solver.js` sends, and each answer
//! serialises to the JSON that it expects. Both follow the page, and may change with it.
//!
//! | Call of the page | Answer |
//! | --- | --- |
//! | `collections`, `read` | [`Collection::built_in`], [`Collection::read`] |
//! | `boards` | [`boards`] |
//! | `search`, for a solution or a new puzzle | [`Question::answer`], as a series of [`Event`]s |
//! | `export` | [`Export::write`] |

#![deny(missing_docs)]

mod collection;
mod event;
mod export;
mod mixed;
mod new_puzzle;
mod progress;
mod puzzle;
mod question;
mod refusal;

pub use crate::report::web_files::file;
pub use collection::Collection;
pub use event::Event;
pub use export::Export;
pub use puzzle::{Drawn, Written, boards};
pub use question::{Options, Question};
pub use refusal::{Refusal, parse};
