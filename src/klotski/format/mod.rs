//! Layouts to and from text. Reading goes through these stages:
//!
//! 1. `line` says what each line is, once `wrapping` has taken off quotes, brackets and the like.
//! 2. `splitter` gathers the lines into a `section` for each puzzle.
//! 3. `puzzle` takes a section that is plain `.klo` as it is written. For any other, `frame` reads
//!    the exit, and `notation` or `one_line` the board, with the one rule for the `empty` cell.
//! 4. `goal` reads the goal, or assumes the usual one, with any red car or exit that `notes` name.
//!
//! Each stage records its guesses as an [`Assumption`].

mod assumption;
pub(super) mod built_in;
mod cell_grid;
mod cells;
mod chinese;
mod code;
mod digits;
mod empty;
mod error;
mod frame;
mod from_cells;
mod goal;
mod grid;
mod labels;
mod line;
mod moves;
mod notation;
mod notes;
mod one_line;
mod puzzle;
mod reader;
mod rush;
mod section;
mod shapes;
mod splitter;
mod tiles;
mod wrapping;
mod write;

pub use assumption::{Assumption, Blank};
pub use cell_grid::Cell;
pub use error::{Cause, LayoutError};
pub use goal::GoalOptions;
pub use puzzle::Entry;
pub use reader::{Entries, Reader};
