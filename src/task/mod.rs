//! What each subcommand does, from its options to its result record. The command and the bindings
//! for other languages all run these, so they give the same results.
//!
//! A front end that has its options as names and values makes a [`Call`], a [`SeriesCall`] or a
//! [`LineEvaluator`]. The command fills in a [`Task`] itself, and runs it with a [`Runner`].
//!
//! ```
//! use sokoban_klotski::task::{Arguments, Call, Input, sokoban};
//!
//! let call = Call::sokoban("solve", Arguments::new([("optimal", "moves"), ("timeLimit", "5")]))?;
//! let levels = sokoban::read("7#|#@-$-.#|7#", None)?;
//! let inputs = [Input { file: None, level: 1, puzzle: &levels[0] }];
//! let lines = call.run(&inputs, &call.limits.solver(Default::default()), &(), |it| it.json);
//! assert!(lines[0].contains(r#""status":"solved","solution":"rRR""#));
//! # Ok::<(), sokoban_klotski::Error>(())
//! ```

#![deny(missing_docs)]

mod arguments;
mod call;
mod earlier;
mod evaluate;
mod given;
mod job;
mod kind;
pub mod klotski;
mod limits;
mod reply;
mod runner;
mod series;
mod series_call;
pub mod sokoban;
pub mod values;
mod verify;

pub use arguments::Arguments;
pub use call::{Call, Finished, Input};
pub use earlier::Earlier;
pub use evaluate::{Evaluate, LineEvaluator};
pub use job::{GivenMoves, Puzzle, Task};
pub use limits::{CallLimits, default_threads};
pub use reply::Reply;
pub use runner::{Host, Runner};
pub use series::{Series, SeriesTask};
pub use series_call::SeriesCall;
