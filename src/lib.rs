//! Solvers for Sokoban and Klotski.

// Everything is reached through `internal` below, so these modules are `pub` only within it.
mod cache;
mod grid;
mod klotski;
mod search;
mod sokoban;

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
