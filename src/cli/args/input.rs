//! The options that say which puzzles to read, and how.

use std::path::PathBuf;

use clap::Args;

use super::choices::BlankPlace;

#[derive(Args)]
pub struct SokobanFiles {
    /// XSB, SOK, SLC, Boxoban or BoxMan files; -, or none, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
}

#[derive(Args)]
pub struct Layouts {
    /// Layout files; -, or none, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A built-in name (hengdao, 横刀立马), a file, or a layout on one line
    #[arg(long, value_name = "L", conflicts_with = "files", allow_hyphen_values = true)]
    pub layout: Option<String>,
    /// Where the blank of numbered tiles has to end
    #[arg(long, value_name = "PLACE", default_value = "last")]
    pub blank: BlankPlace,
    /// Where the pieces have to end, in any notation that --layout takes: '1 2 3/8 0 4/7 6 5'
    #[arg(long, value_name = "GRID", conflicts_with = "blank", allow_hyphen_values = true)]
    pub goal: Option<String>,
}
