//! `solve play`: a local server for the page in `web/play/`.
//!
//! | Module | Job |
//! | --- | --- |
//! | `start` | reads the files, listens, and opens the browser |
//! | `server` | connections, and what every response says about itself |
//! | `guard` | keeps other sites out |
//! | `routes` | what each path answers |
//! | `searches` | runs a few searches at once, each for as long as somebody listens |
//! | `failure` | a request that is not carried out |
//!
//! The answers themselves come from the library's `page`.

mod failure;
mod guard;
mod routes;
mod searches;
mod server;
mod start;

pub use start::play;
