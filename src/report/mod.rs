//! The result record, and its formats.

pub mod audit;
pub(crate) mod board;
pub mod csv;
pub mod html;
pub mod json;
mod klotski;
mod record;
mod shown;
mod sokoban;
mod subject;
pub mod text;
pub(crate) mod web_files;
pub mod words;

pub use record::{
    Answer, Audit, Bests, Certification, Figures, Hint, KlotskiLength, Record, SCHEMA,
    SokobanLength, Space, Stats, Status,
};
pub use shown::ShownResult;
pub use subject::{Original, SolutionName, Subject, label};
