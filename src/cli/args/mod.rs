//! The command line. The doc comments on its fields are the text of `--help` and of the manual.

mod choices;
mod commands;
mod common;
mod evaluate;
mod generate;
mod input;
mod play;
pub mod values;
#[cfg(windows)]
mod wildcards;

pub use choices::{Format, PuzzleKind};
pub use commands::*;
pub use common::Common;
pub use evaluate::{Evaluate, EvaluateKlotskiArgs, EvaluateSokobanArgs, Questions};
pub use generate::{Generate, GenerateKlotskiArgs, GenerateSokobanArgs, SeriesArgs};
pub use input::{GoalArgs, Layouts, SokobanFiles};
pub use play::PlayArgs;
#[cfg(windows)]
pub use wildcards::expand_wildcards;
