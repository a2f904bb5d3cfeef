//! The subcommands, and the options that each has of its own.

use std::path::PathBuf;

use clap::{Args, Parser, Subcommand};
use sokoban_klotski::task::klotski::MovesAs;
use sokoban_klotski::{KlotskiAlgorithm, KlotskiMetric, SokobanAlgorithm, SokobanMetric};

use super::choices::{self, PuzzleKind};
use super::common::Common;
use super::evaluate::Evaluate;
use super::generate::Generate;
use super::input::{Layouts, SokobanFiles};
use super::play::PlayArgs;
use super::values;

pub const EXAMPLES: &str = "\
Examples:
  solve play                                    draw, play and get hints in a browser
  solve sokoban level.xsb                       solve every level in a file
  solve sokoban set.sok --level 3 --replay      watch the third being solved
  solve sokoban set.sok --optimal pushes        prove the fewest pushes
  solve sokoban level.xsb --after rrUl --hint   what to do next
  solve klotski --layout hengdao --show         横刀立马, board by board
  solve klotski --layout '1 2 3/4 0 6/7 5 8'    numbered tiles
  solve verify sokoban set.sok                  check the stored solutions
  solve generate sokoban --count 20 --rising    new levels, from easy to hard";

pub const EXIT_STATUS: &str = "\
Exit status (in a batch, the first that applies):
  2  a wrong call, an unreadable file or an invalid level
  3  a level hit a limit
  1  a level is proved unsolvable, or a solution is rejected or missing
  0  every level is solved";

/// Solve Sokoban and Klotski (Huarong Dao, Rush Hour, the 15-puzzle)
#[derive(Parser)]
#[command(name = "solve", version, max_term_width = 100)]
#[command(before_help = EXAMPLES, after_help = EXIT_STATUS)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

/// List the tuning values that SOLVE_PARAMS can override
// Apart from `Cli`, so that it is in no help or completion, and costs the other commands nothing.
#[derive(Parser)]
#[command(bin_name = "solve params")]
pub struct ParamsCli {
    pub puzzle: PuzzleKind,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Command {
    /// Solve Sokoban levels
    #[command(before_help = "\
Examples:
  solve sokoban level.xsb
  solve sokoban set.sok --level 1-10 --optimal moves --render set.html
  solve sokoban *.txt --format json --output results.jsonl --resume")]
    Sokoban(SokobanArgs),
    /// Solve sliding-block puzzles
    #[command(before_help = "\
Examples:
  solve klotski --list
  solve klotski --layout 横刀立马 --replay
  solve klotski puzzles.klo --metric steps --format csv")]
    Klotski(KlotskiArgs),
    /// Play in a browser: draw a board, ask whether it can still be solved, and get hints
    #[command(before_help = "\
Examples:
  solve play
  solve play set.sok layouts.klo
  solve play --host 0.0.0.0 --no-open")]
    Play(PlayArgs),
    /// Check a solution, or every solution stored in a file
    #[command(subcommand)]
    Verify(Verify),
    /// Shorten a solution, or every solution stored in a file
    #[command(subcommand)]
    Optimize(Optimize),
    /// Audit Sokoban levels, or describe the whole space that a layout can reach
    #[command(subcommand)]
    Analyze(Analyze),
    /// Say how far each position is from solved, and what each move would do, a line at a time
    #[command(subcommand)]
    Evaluate(Evaluate),
    /// Make new puzzles of a chosen length or difficulty, each with a shortest solution
    #[command(subcommand)]
    Generate(Generate),
    /// Print a completion script for a shell
    Completions { shell: clap_complete::Shell },
    /// Print the manual page, as roff
    Man,
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Verify {
    /// Check Sokoban solutions
    #[command(before_help = "\
Examples:
  solve verify sokoban level.xsb --solution ulDD --show
  solve verify sokoban solved.sok
  solve verify sokoban level.xsb --certificate proof.txt")]
    Sokoban(VerifySokobanArgs),
    /// Check a solution of a sliding-block puzzle
    #[command(before_help = "\
Examples:
  solve verify klotski --layout '1 2 3/4 0 6/7 5 8' --solution '5:U 8:L'")]
    Klotski(VerifyKlotskiArgs),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Optimize {
    /// Shorten Sokoban solutions; a level that has none is solved first
    #[command(before_help = "\
Examples:
  solve optimize sokoban level.xsb --solution udulDD --metric moves
  solve optimize sokoban solved.sok --time-limit 10 --format sok --output shorter.sok")]
    Sokoban(OptimizeArgs),
    /// Shorten a solution of a sliding-block puzzle; with none given, it is solved first
    #[command(before_help = "\
Examples:
  solve optimize klotski --layout '1 2 3/4 0 6/7 5 8' --solution '6:L 6:R 5:U 8:L'
  solve optimize klotski board.klo --solution-file moves.txt --metric steps --time-limit 10")]
    Klotski(OptimizeKlotskiArgs),
}

#[derive(Subcommand)]
#[command(defer = true)]
pub enum Analyze {
    /// Give a row for each level: its counts, duplicates, idle boxes, unused floor and difficulty
    #[command(before_help = "\
Examples:
  solve analyze sokoban set.sok --show
  solve analyze sokoban *.xsb --no-solve --format csv
  solve analyze sokoban set.sok --sort difficulty --format sok")]
    Sokoban(AnalyzeSokobanArgs),
    /// Count a layout's positions and shortest solutions, rate it, and find its hardest start
    #[command(before_help = "Examples:\n  solve analyze klotski --layout hengdao")]
    Klotski(AnalyzeArgs),
}

#[derive(Args)]
#[command(mut_arg("save_improvements", |it| it.conflicts_with_all(["after", "hint"])))]
pub struct SokobanArgs {
    #[command(flatten)]
    pub files: SokobanFiles,
    /// The search to run; all but auto and fess prove the optimum
    #[arg(long, value_name = "NAME", default_value = "auto")]
    #[arg(value_parser = choices::sokoban_algorithm())]
    pub algorithm: SokobanAlgorithm,
    /// Prove that no solution has fewer pushes, or fewer moves
    #[arg(long, value_name = "METRIC", value_parser = choices::sokoban_metric())]
    pub optimal: Option<SokobanMetric>,
    /// With --optimal pushes on one level, write a proof that `solve verify` can check
    #[arg(long, value_name = "FILE", conflicts_with_all = ["after", "hint", "resume"])]
    pub certificate: Option<PathBuf>,
    #[command(flatten)]
    pub improvements: SaveImprovements,
    #[command(flatten)]
    pub hints: HintArgs,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct KlotskiArgs {
    #[command(flatten)]
    pub layouts: Layouts,
    /// Show the built-in layouts
    #[arg(long, conflicts_with_all = ["files", "layout", "format", "output"])]
    pub list: bool,
    /// The search to run; naming one implies --optimal
    #[arg(long, value_name = "NAME", default_value = "auto")]
    #[arg(value_parser = choices::klotski_algorithm())]
    pub algorithm: KlotskiAlgorithm,
    /// What to minimise [default: moves, or steps for numbered tiles]
    #[arg(long, value_parser = choices::klotski_metric())]
    pub metric: Option<KlotskiMetric>,
    /// Find any solution soon, in place of a proven shortest one
    #[arg(long)]
    pub quick: bool,
    /// Insist on a proof; without it, numbered tiles larger than 4x4 get a short solution in seconds, or by the limit given
    #[arg(long, conflicts_with = "quick")]
    pub optimal: bool,
    /// How to write the moves: pieces (5:U 8:L), the blank of numbered tiles (DR), or as in Rush Hour (A+2 C-1)
    #[arg(long, value_name = "NOTATION", default_value = "pieces")]
    #[arg(value_parser = choices::moves_as())]
    pub moves_as: MovesAs,
    /// How many pieces a pattern database keeps, goal pieces and the largest first [default: more as the search proves hard]
    #[arg(long, value_name = "N")]
    pub pattern_pieces: Option<usize>,
    #[command(flatten)]
    pub hints: HintArgs,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct VerifySokobanArgs {
    #[command(flatten)]
    pub files: SokobanFiles,
    /// The moves to check, as LURD [default: every solution stored in the file]
    #[arg(long, value_name = "MOVES")]
    pub solution: Option<String>,
    #[command(flatten)]
    pub solution_file: SolutionFile,
    /// Check a proof of the fewest pushes, as `solve sokoban --certificate` writes
    #[arg(long, value_name = "FILE")]
    pub certificate: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct VerifyKlotskiArgs {
    #[command(flatten)]
    pub layouts: Layouts,
    /// The moves to check, as 'G:D H:RD' or 'A+2 C-1'
    #[arg(long, value_name = "MOVES")]
    pub solution: Option<String>,
    #[command(flatten)]
    pub solution_file: SolutionFile,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct OptimizeArgs {
    #[command(flatten)]
    pub files: SokobanFiles,
    /// The moves to shorten, as LURD [default: every solution stored in the file]
    #[arg(long, value_name = "MOVES")]
    pub solution: Option<String>,
    #[command(flatten)]
    pub solution_file: SolutionFile,
    /// What to shorten first
    #[arg(long, default_value = "pushes", value_parser = choices::sokoban_metric())]
    pub metric: SokobanMetric,
    /// Take all of a level's solutions as one job, and give the best by pushes and by moves
    #[arg(long)]
    pub combine: bool,
    #[command(flatten)]
    pub improvements: SaveImprovements,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct OptimizeKlotskiArgs {
    #[command(flatten)]
    pub layouts: Layouts,
    /// The moves to shorten, as 'G:D H:RD' or 'A+2 C-1' [default: a solution that it finds]
    #[arg(long, value_name = "MOVES")]
    pub solution: Option<String>,
    #[command(flatten)]
    pub solution_file: SolutionFile,
    /// What to shorten [default: moves, or steps for numbered tiles]
    #[arg(long, value_parser = choices::klotski_metric())]
    pub metric: Option<KlotskiMetric>,
    /// How to write the moves: pieces (5:U 8:L), the blank of numbered tiles (DR), or as in Rush Hour (A+2 C-1)
    #[arg(long, value_name = "NOTATION", default_value = "pieces")]
    #[arg(value_parser = choices::moves_as())]
    pub moves_as: MovesAs,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
#[command(mut_arg("show", |show| show.help("Mark the dead, idle and unused squares on each board")))]
pub struct AnalyzeSokobanArgs {
    #[command(flatten)]
    pub files: SokobanFiles,
    /// Give only the counts of boxes, floor and dead squares, and the duplicates
    #[arg(long, conflicts_with_all = ["metric", "optimal", "max_positions"])]
    pub no_solve: bool,
    /// What positions and shortest solutions are counted in
    #[arg(long, default_value = "pushes", value_parser = choices::sokoban_metric())]
    pub metric: SokobanMetric,
    /// As --metric, and prove the optimum even where the space is too large to count
    #[arg(long, value_name = "METRIC", conflicts_with = "metric")]
    #[arg(value_parser = choices::sokoban_metric())]
    pub optimal: Option<SokobanMetric>,
    /// Give up counting a level's positions beyond this many [default: 5M, or 100M in moves]
    #[arg(long, value_name = "N", value_parser = values::positions)]
    pub max_positions: Option<u64>,
    /// Give the results in rising order of this key, once all are in
    #[arg(long, value_name = "KEY", conflicts_with = "resume", value_parser = [
        "difficulty", "pushes", "moves", "box_changes", "box_lines", "lower_bound", "boxes", "floor", "dead_squares",
        "reachable", "lost_share", "shortest", "shortest_solutions",
    ])]
    pub sort: Option<String>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct AnalyzeArgs {
    #[command(flatten)]
    pub layouts: Layouts,
    /// What lengths count [default: moves, or steps for numbered tiles]
    #[arg(long, value_parser = choices::klotski_metric())]
    pub metric: Option<KlotskiMetric>,
    /// Give the results in rising order of this key, once all are in
    #[arg(long, value_name = "KEY", conflicts_with = "resume", value_parser = [
        "difficulty", "shortest", "shortest_solutions", "reachable", "solved_positions", "hardest_length",
    ])]
    pub sort: Option<String>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct HintArgs {
    /// Start from the position that these moves reach
    #[arg(long, value_name = "MOVES")]
    pub after: Option<String>,
    /// Say only what to do next
    #[arg(long)]
    pub hint: bool,
}

#[derive(Args)]
pub struct SolutionFile {
    /// Take the moves from a file, in place of --solution; - is standard input
    #[arg(long, value_name = "PATH", conflicts_with = "solution")]
    pub solution_file: Option<PathBuf>,
}

#[derive(Args)]
pub struct SaveImprovements {
    /// Add each better solution to a SOK file as soon as it is found
    #[arg(long, value_name = "FILE")]
    pub save_improvements: Option<PathBuf>,
}
