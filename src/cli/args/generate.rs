//! `solve generate`.

use std::num::NonZeroUsize;
use std::path::PathBuf;

use clap::{Arg, Args, Subcommand};
use sokoban_klotski::Legend;
use sokoban_klotski::task::klotski::BlockKind;

use super::choices;
use super::common::Common;
use super::values::{self, Span};

const EXIT_STATUS: &str = "\
Exit status (the first that applies):
  2  a wrong call, an unreadable file or a failed write
  3  a puzzle could not be made; those before it are written
  0  every puzzle is made";

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Generate {
    /// Make new Sokoban levels, each with a solution that has the fewest pushes
    #[command(after_help = EXIT_STATUS, before_help = "\
Examples:
  solve generate sokoban --size 10x10 --boxes 4 --pushes 20-40 --count 10000 --format json
  solve generate sokoban --count 200 --rising --output game.sok
  solve generate sokoban --size 8x8 --boxes 3 --hardest --time-limit 1 --count 52 --render best.html")]
    Sokoban(GenerateSokobanArgs),
    /// Make new sliding-block puzzles, each with a shortest solution
    #[command(after_help = EXIT_STATUS, before_help = "\
Examples:
  solve generate klotski --kind rush-hour --moves 20-30 --count 10000
  solve generate klotski --kind tiles --size 3x3 --count 20 --rising")]
    Klotski(GenerateKlotskiArgs),
}

#[derive(Args)]
#[command(mut_args(|arg| adapt(arg, "sok")))]
pub struct GenerateSokobanArgs {
    /// Width by height, with the outer wall [default: 10x10, or with --rising what suits]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<(usize, usize)>,
    /// How many boxes: 4, 3-5, 3- or -5 [default: what suits the size]
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = values::counts)]
    pub boxes: Option<Span<usize>>,
    /// The fewest pushes that solve it: 30, 20-40, 50- or -10
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = values::counts)]
    pub pushes: Option<Span<usize>>,
    /// Keep the walls of the board in this file, and its goals if it has any
    #[arg(long, value_name = "FILE", conflicts_with = "size")]
    pub room: Option<PathBuf>,
    /// Write another program's characters or numbers: gym-sokoban, jumanji, ragen, textarena,
    /// reasoning-gym, puzzlescript, or a list such as wall=0,floor=1,goal=2,box=4,player=5
    #[arg(long, value_name = "LEGEND")]
    pub legend: Option<Legend>,
    #[command(flatten)]
    pub series: SeriesArgs,
}

#[derive(Args)]
#[command(mut_args(|arg| adapt(arg, "klo")))]
pub struct GenerateKlotskiArgs {
    /// Which puzzle
    #[arg(long, default_value = "huarong", value_parser = choices::block_kind())]
    pub kind: BlockKind,
    /// Width by height, for tiles [default: 4x4]
    #[arg(long, value_name = "WxH", value_parser = values::size)]
    pub size: Option<(usize, usize)>,
    /// The fewest moves that solve it: 30, 20-30, 35- or -10
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = values::counts)]
    pub moves: Option<Span<usize>>,
    #[command(flatten)]
    pub series: SeriesArgs,
}

#[derive(Args)]
pub struct SeriesArgs {
    /// The figure that `solve analyze` gives: 7, 6.5-7.5, 8- or -5
    #[arg(long, value_name = "RANGE", allow_hyphen_values = true, value_parser = values::figures)]
    pub difficulty: Option<Span<f64>>,
    /// How many puzzles to make
    #[arg(long, value_name = "N", default_value = "1")]
    pub count: NonZeroUsize,
    /// Go from easy to hard, with nothing idle on a board
    #[arg(long)]
    pub rising: bool,
    /// Spend the whole limit on each puzzle and keep the hardest, with nothing idle on a board
    #[arg(long, conflicts_with = "rising")]
    pub hardest: bool,
    /// Repeat no puzzle of these files
    #[arg(long, value_name = "FILE", num_args = 1..)]
    pub exclude: Vec<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

/// Gives the options of a batch their meaning here. `collection` names the puzzle's own format.
fn adapt(arg: Arg, collection: &'static str) -> Arg {
    match arg.get_id().as_str() {
        "format" => (arg.value_parser(choices::generated_format(collection)))
            .default_value(collection)
            .help("A collection with its solutions, an object a line, or a table"),
        "time_limit" => arg.default_value("0").help(
            "For each puzzle: 60, 90s, 2m or 1h. With none, it gives up after a few seconds with no progress",
        ),
        "work_limit" => arg.help("For each puzzle, in counted units of about a nanosecond: 500M or 2G"),
        "seed" => arg.help("One seed gives the same puzzles on any machine and any number of threads"),
        "level" => arg.help("Make only the puzzles with these numbers, from 1: 3, or 1-10,15"),
        "force" => arg.help("Overwrite an output file that is not empty"),
        "show" | "trace" => arg.hide(true),
        _ => arg,
    }
}
