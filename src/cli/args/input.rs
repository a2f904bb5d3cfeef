//! The options that say which puzzles to read, and how.

use std::path::PathBuf;

use clap::Args;
use sokoban_klotski::{Blank, Direction, Legend};

use super::choices;

#[derive(Args)]
pub struct SokobanFiles {
    /// XSB, SOK, SLC, Boxoban or BoxMan files; -, or none, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    #[command(flatten)]
    pub notation: SokobanNotation,
}

#[derive(Args)]
pub struct SokobanNotation {
    /// What the characters or numbers of a Sokoban board mean: gym-sokoban, jumanji, ragen,
    /// textarena, reasoning-gym, puzzlescript, or a list such as wall=0,floor=1,goal=2,box=4,player=5
    #[arg(long, value_name = "LEGEND")]
    pub legend: Option<Legend>,
}

#[derive(Args)]
pub struct Layouts {
    /// Layout files or built-in names; -, or none, is standard input
    #[arg(value_name = "FILE")]
    pub files: Vec<PathBuf>,
    /// A built-in name (hengdao, 横刀立马), a file, or a layout on one line
    #[arg(long, value_name = "L", conflicts_with = "files", allow_hyphen_values = true)]
    pub layout: Option<String>,
    #[command(flatten)]
    pub goal: GoalArgs,
}

#[derive(Args)]
pub struct GoalArgs {
    /// Where the blank of numbered tiles has to end
    #[arg(long, value_name = "PLACE", default_value = "last", value_parser = choices::blank())]
    pub blank: Blank,
    /// Where the pieces have to end: a file, a built-in name, or a grid such as '1 2 3/8 0 4/7 6 5'
    #[arg(long, value_name = "GRID", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["blank", "exit", "red"])]
    pub goal: Option<String>,
    /// The side of the exit, for a board with no goal [default: as drawn, or the usual one]
    #[arg(long, value_name = "SIDE", value_parser = choices::side())]
    pub exit: Option<Direction>,
    /// The label of the piece that has to reach the exit [default: the red car, or the 2x2 piece]
    #[arg(long, value_name = "PIECE")]
    pub red: Option<char>,
}
