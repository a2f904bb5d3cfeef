//! Solvers for Sokoban and Klotski (Huarong Dao, Rush Hour, the 15-puzzle).
//!
//! Parse a [`Sokoban`] or a [`Klotski`], and solve it within some [`Limits`]:
//!
//! ```
//! use sokoban_klotski::{Limits, Outcome, Sokoban};
//!
//! let level: Sokoban = "######\n#@ $.#\n######".parse()?;
//! match level.solve(&Limits::default()) {
//!     Outcome::Solved(solution) => assert_eq!(solution.to_string(), "rR"),
//!     other => panic!("not solved: {other:?}"),
//! }
//! # Ok::<(), sokoban_klotski::Error>(())
//! ```
//!
//! The library never prints, exits, handles signals or writes files. The `cli` feature, which is on
//! by default, only builds the `solve` command; turn it off to leave out that command's dependencies.

mod api;

// Everything is reached through `internal` below, so these modules are `pub` only within it.
mod cache;
mod grid;
mod klotski;
mod search;
mod sokoban;

pub use api::{Error, Klotski, KlotskiSolution, Limits, Outcome, Sokoban};
pub use grid::Direction;
pub use klotski::Metric as KlotskiMetric;
pub use search::outcome::Stop;
pub use sokoban::{Metric as SokobanMetric, Solution as SokobanSolution};

/// What the binary, benches, fuzz targets and integration tests need. No part of the promised API.
#[doc(hidden)]
pub mod internal {
    pub mod grid {
        pub use crate::grid::*;
    }
    pub mod klotski {
        pub use crate::klotski::*;
    }
    pub mod search {
        pub use crate::search::*;
    }
    pub mod sokoban {
        pub use crate::sokoban::*;
    }
}

#[cfg(doctest)]
#[doc = include_str!("../README.md")]
struct Readme;
