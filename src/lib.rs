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
//! # Puzzles
//!
//! | To | Use |
//! | --- | --- |
//! | read and write files, with titles, notes and solutions | [`SokobanCollection`], [`KlotskiReader`], [`Klotski::to_klo`] |
//! | stream a large file | [`SokobanReader`], [`KlotskiReader::stream`] |
//! | read or write another program's alphabet | [`Legend`] |
//! | get a built-in puzzle | [`Sokoban::BUILT_IN`], [`Klotski::BUILT_IN`], [`Klotski::named`] |
//! | convert to and from a grid | [`Sokoban::from_tiles`], [`Sokoban::tiles`], [`Klotski::from_cells`], [`Klotski::cells`] |
//! | read and write arrays of numbers | [`NumberLegend`], [`Grids`] |
//! | play | [`Sokoban::legal_moves`], [`Sokoban::after`], [`Klotski::legal_moves`], [`Klotski::after_moves`] |
//! | check a solution | [`Sokoban::verify`], [`Klotski::verify`] |
//! | find dead squares and duplicate levels | [`Sokoban::dead_squares`], [`Sokoban::fingerprint`] |
//! | tell errors apart | [`Error::kind`] |
//! | word an error or a reason in another language | [`ToMessage`], [`Language`] |
//!
//! # Searches
//!
//! A [`Solver`] holds the memory, threads and tables that calls share. It makes an [`Attempt`] for
//! each puzzle, which has the clock, the seed and the callbacks.
//!
//! | To | Use |
//! | --- | --- |
//! | choose the engine, or get bounds and statistics | [`Sokoban::solve_with`], [`Klotski::solve_with`] |
//! | solve many puzzles on many threads | [`Solver::solve_all`], or [`Solver::for_each`] for a stream |
//! | shorten a solution | [`Sokoban::optimize`], [`Klotski::optimize`] |
//! | write or check a proof of the fewest pushes | [`Sokoban::certify`], [`Sokoban::check_certificate`] |
//! | advise a player | [`Sokoban::hint`], [`Klotski::hint`] |
//! | say why and when a level was lost | [`Report::reason`], [`Sokoban::last_solvable`] |
//! | get the distances of many positions | [`SokobanEvaluator`], [`KlotskiEvaluator`]; on many threads, [`EvaluatorPool`] |
//! | make new puzzles | [`Sokoban::generate`], [`Klotski::generate`] |
//! | say how hard a puzzle is | [`Sokoban::difficulty`], [`Klotski::difficulty`] |
//! | count positions | [`Sokoban::analyze`], [`Klotski::analyze`] |
//! | watch or stop a search | [`Attempt::on_progress`], [`Attempt::on_trace`], [`Attempt::cancelled_by`] |
//!
//! The library never prints, exits or handles signals, and writes files only in a
//! [cache directory](KlotskiOptions::cache_directory) that it is given.
//!
//! # Features
//!
//! | Feature | Adds |
//! | --- | --- |
//! | `encoding` | `decode`, for files that are not UTF-8 |
//! | `render` | the module `render`: drawings for a terminal, and GIFs |
//! | `report` | `render`, and the module `report`: the command's result record, as JSON, CSV, text or HTML |
//! | `page` | `report`, and the module `page`: the web page's requests and their answers, without HTTP |
//! | `task` | `report`, and the module `task`: each subcommand, from its options to its result record |
//! | `system` | the module `system`: the default memory limit and cache directory, which `task` then uses |
//! | `cli` (default) | all of these, and the `solve` command |
//!
//! Without `cli` and `system` the library also runs on `wasm32-unknown-unknown`, on one thread.

mod api;
#[cfg(feature = "page")]
pub mod page;
#[cfg(feature = "render")]
pub mod render;
#[cfg(feature = "report")]
pub mod report;
#[cfg(feature = "system")]
pub mod system;
#[cfg(feature = "task")]
pub mod task;

// Everything is reached through `internal` below, so these modules are `pub` only within it.
mod cache;
mod error;
mod grid;
mod klotski;
mod language;
mod outcome;
mod reason;
mod search;
mod sokoban;
mod text;

pub use api::{
    Attempt, Evaluator, EvaluatorPool, GenerateOptions, Generated, Generator, Grids, Klotski,
    KlotskiAnalysis, KlotskiEvaluator, KlotskiGenerator, KlotskiOptions, KlotskiReport, Limits,
    NumberLegend, Positions, Shortfall, Sokoban, SokobanEvaluator, SokobanGenerator, SokobanLines,
    SokobanOptions, SokobanReport, SokobanShape, Solver, Worker,
};
#[cfg(feature = "encoding")]
pub use encoding_rs::Encoding;
pub use error::{Error, ErrorKind};
pub use grid::{Direction, Point};
pub use klotski::generate::Kind as KlotskiKind;
pub use klotski::{
    Algorithm as KlotskiAlgorithm, Assumption as KlotskiAssumption, Blank, Cell as KlotskiCell,
    Entries as KlotskiEntries, Entry as KlotskiEntry, GoalOptions, Label as KlotskiLabel,
    Metric as KlotskiMetric, Move as KlotskiMove, Reader as KlotskiReader, Rules as KlotskiRules,
    Solution as KlotskiSolution, Terrain,
};
pub use language::{Language, Message, ToMessage};
pub use outcome::{Outcome, Report};
pub use reason::Reason;
pub use search::control::Progress;
pub use search::memory::Memory;
pub use search::oracle::{Distance, Evaluation};
pub use search::outcome::{Stats, Stop};
#[cfg(all(target_family = "wasm", target_os = "unknown"))]
pub use search::platform::set_clock;
pub use sokoban::certificate::{CertificateClaim, Certified};
pub use sokoban::format::{
    Assumption as SokobanAssumption, Collection as SokobanCollection, Entry as SokobanEntry,
    Legend, LegendError, Reader as SokobanReader, StoredSolution,
};
pub use sokoban::level::Tile;
pub use sokoban::space::Census as SokobanAnalysis;
pub use sokoban::{
    Algorithm as SokobanAlgorithm, Certificate, Metric as SokobanMetric,
    Solution as SokobanSolution, TurningPoint,
};
#[cfg(feature = "encoding")]
pub use text::decode::decode;

/// For the command's tuning values, and for benches, fuzz targets and tests. It may change at any time.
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
