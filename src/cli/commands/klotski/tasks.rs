//! From the flags of each sliding-block subcommand to its task.

use sokoban_klotski::KlotskiEntry as Entry;
use sokoban_klotski::task::klotski::{self, Analyze, Generate, Optimize, Solve};
use sokoban_klotski::task::{Evaluate, LineEvaluator};

use super::layouts::line_reader;
use crate::cli::args::{
    AnalyzeArgs, EvaluateKlotskiArgs, GenerateKlotskiArgs, KlotskiArgs, OptimizeKlotskiArgs,
    VerifyKlotskiArgs,
};
use crate::cli::batch::{ExitStatus, Task};
use crate::cli::commands::{given, options, params};
use crate::cli::error::Error;
use crate::cli::input::Files;
use crate::cli::stream;

pub fn solve(args: &KlotskiArgs) -> Result<Task<Entry>, Error> {
    let solve = Solve {
        search: args.common.limits().spend(options::klotski()?),
        algorithm: args.algorithm,
        metric: args.metric,
        quick: args.quick,
        optimal: args.optimal,
        pattern_pieces: args.pattern_pieces,
        moves_as: args.moves_as,
        after: args.hints.after.clone().unwrap_or_default(),
        hint: args.hints.hint,
    };
    Task::new(solve, params::signature())
}

pub fn verify(args: &VerifyKlotskiArgs, files: &mut Files) -> Result<Task<Entry>, Error> {
    let solution = given::solution(&args.solution, &args.solution_file, files)?;
    Task::new(klotski::verify(solution), String::new())
}

pub fn optimize(args: &OptimizeKlotskiArgs, files: &mut Files) -> Result<Task<Entry>, Error> {
    let optimize = Optimize {
        solution: given::solution(&args.solution, &args.solution_file, files)?,
        search: args.common.limits().spend(options::klotski()?),
        metric: args.metric,
        moves_as: args.moves_as,
    };
    Task::new(optimize, params::signature())
}

pub fn analyze(args: &AnalyzeArgs) -> Result<Task<Entry>, Error> {
    let analyze = Analyze { search: klotski::default_options(), metric: args.metric };
    Ok(Task { sort_key: args.sort.clone(), ..Task::new(analyze, String::new())? })
}

pub fn evaluate(args: &EvaluateKlotskiArgs) -> Result<ExitStatus, Error> {
    let (reader, search, questions) = (line_reader(args)?, options::klotski()?, &args.questions);
    let evaluate = Evaluate { metric: args.metric, solvable_only: questions.solvable_only };
    let evaluator = evaluate.klotski(search, stream::solver(questions));
    stream::run(questions, LineEvaluator::of_layouts(evaluator, reader, questions.solvable_only))
}

pub fn generate(args: &GenerateKlotskiArgs) -> Result<Generate, Error> {
    Ok(Generate::new(args.kind, args.size, args.moves)?)
}
