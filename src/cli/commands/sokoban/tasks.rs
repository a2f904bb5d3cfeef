//! From the flags of each Sokoban subcommand to its task.

use std::sync::Arc;

use sokoban_klotski::SokobanEntry as Entry;
use sokoban_klotski::task::sokoban::{
    self, Analyze, Combine, Generate, Optimize, Solve, VerifyCertificate,
};
use sokoban_klotski::task::{Evaluate, LineEvaluator};

use super::certify::{self, CertificateFile};
use super::improvements::Improvements;
use crate::cli::args::{
    AnalyzeSokobanArgs, EvaluateSokobanArgs, GenerateSokobanArgs, OptimizeArgs, SokobanArgs,
    VerifySokobanArgs,
};
use crate::cli::batch::{ExitStatus, Task};
use crate::cli::commands::{given, options, params};
use crate::cli::error::Error;
use crate::cli::input::Files;
use crate::cli::stream;

pub fn solve(args: &SokobanArgs) -> Result<Task<Entry>, Error> {
    let file = args.certificate.clone().map(|it| Arc::new(CertificateFile::new(it, &args.common)));
    let improvements = Improvements::new(&args.improvements);
    let save =
        |file: Arc<CertificateFile>| Arc::new(move |it: &_, text: &_| file.save(it, text)) as _;
    let solve = Solve {
        search: options::sokoban()?,
        algorithm: args.algorithm,
        optimal: args.optimal,
        after: args.hints.after.clone().unwrap_or_default(),
        hint: args.hints.hint,
        certificate: file.clone().map(save),
        on_improvement: improvements.as_ref().map(Improvements::listener),
    };
    let mut task = Task::new(solve, params::signature())?;
    task.option_for_one_level = file.as_ref().map(|_| certify::OPTION);
    task.side_outputs.extend(file.map(|it| it as _));
    task.side_outputs.extend(improvements.map(|it| it as _));
    Ok(task)
}

pub fn verify(args: &VerifySokobanArgs, files: &mut Files) -> Result<Task<Entry>, Error> {
    let solution = given::solution(&args.solution, &args.solution_file, files)?;
    let Some(path) = &args.certificate else {
        return Task::new(sokoban::verify(solution), String::new());
    };
    let verify = VerifyCertificate { text: files.text(certify::OPTION, path)?, solution };
    Ok(Task { option_for_one_level: Some(certify::OPTION), ..Task::new(verify, String::new())? })
}

pub fn optimize(args: &OptimizeArgs, files: &mut Files) -> Result<Task<Entry>, Error> {
    let improvements = Improvements::new(&args.improvements);
    let optimize = Optimize {
        solution: given::solution(&args.solution, &args.solution_file, files)?,
        search: options::sokoban()?,
        metric: args.metric,
        on_improvement: improvements.as_ref().map(Improvements::listener),
    };
    let mut task = match args.combine {
        true => Task::new(Combine(optimize), params::signature())?,
        false => Task::new(optimize, params::signature())?,
    };
    task.side_outputs.extend(improvements.map(|it| it as _));
    Ok(task)
}

pub fn analyze(args: &AnalyzeSokobanArgs) -> Result<Task<Entry>, Error> {
    let is_counted = |key: &str| ["boxes", "floor", "dead_squares"].contains(&key);
    if let Some(key) = args.sort.as_ref().filter(|key| args.no_solve && !is_counted(key)) {
        return Error::usage(format!("--sort {key} needs a search; leave out --no-solve"));
    }
    let analyze = Analyze {
        search: options::sokoban()?,
        metric: (!args.no_solve).then_some(args.optimal.unwrap_or(args.metric)),
        wants_proof: args.optimal.is_some(),
        max_positions: args.max_positions,
        wants_board: args.common.show,
        wants_scene: args.common.replay || args.common.render.is_some(),
    };
    Ok(Task { sort_key: args.sort.clone(), ..Task::new(analyze, params::signature())? })
}

pub fn evaluate(args: &EvaluateSokobanArgs) -> Result<ExitStatus, Error> {
    let (search, questions) = (options::sokoban()?, &args.questions);
    let evaluate = Evaluate { metric: args.metric, solvable_only: questions.solvable_only };
    let evaluator = evaluate.sokoban(search, stream::solver(questions));
    let legend = args.notation.legend.clone();
    stream::run(questions, LineEvaluator::of_levels(evaluator, legend, questions.solvable_only))
}

pub fn generate(args: &GenerateSokobanArgs, files: &mut Files) -> Result<Generate, Error> {
    let task = Generate::new(args.size, args.boxes, args.pushes, args.legend.clone())?;
    let Some(path) = &args.room else { return Ok(task) };
    let task = task.in_rooms(&files.text("--room", path)?);
    task.or_else(|error| Error::usage(format!("--room: {}: {error}", path.display())))
}
