//! `solve play`: a local server for the page in `web/play/`.
//!
//! | Module | Job |
//! | --- | --- |
//! | `start` | reads the files, listens, and opens the browser |
//! | `server` | connections, and what every response says about itself |
//! | `guard` | keeps other sites out |
//! | `routes` | what each path answers |
//! | `searches` | runs a few searches at once, each for as long as somebody listens |
//! | `question`, `export`, `collection` | what is asked of the solver; downloads; texts as lists of puzzles |
//! | `mixed` | separates the two kinds of puzzle in one text |
//! | `puzzle`, `refusal` | a puzzle as the page sends it; a request that is not carried out |

mod collection;
mod export;
mod guard;
mod mixed;
mod puzzle;
mod question;
mod refusal;
mod routes;
mod searches;
mod server;
mod start;

pub use start::play;
