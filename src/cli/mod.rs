//! From the command line to an exit status.
//!
//! Each module uses only those below it:
//!
//! | Module | Job |
//! | --- | --- |
//! | [`play`] | the server of `solve play` |
//! | [`commands`] | each subcommand's flags, as a task of the library |
//! | [`stream`] | answers a line at a time, for `evaluate` |
//! | [`batch`] | runs that over all the puzzles, on threads, and resumes |
//! | [`view`] | `--replay` and `--render` |
//! | [`report`] | the result record and its formats |
//! | [`input`] | files and pipes, as a stream of puzzles |
//! | [`args`], [`system`], [`error`] | flags; memory, signals and standard error |

mod args;
mod batch;
mod commands;
mod error;
mod input;
mod play;
mod report;
mod stream;
mod system;
mod view;

use std::env::ArgsOs;
use std::io::Write;
use std::process::ExitCode;

use clap::{CommandFactory, Parser};

use args::{Analyze, Cli, Command, Evaluate, Generate, Optimize, ParamsCli, Verify};
use batch::{ExitStatus, run, run_series};
use commands::{klotski, sokoban};
use error::Error;
use system::{signals, stderr};

pub fn main() -> ExitCode {
    let exit = system::with_large_stack(|| dispatch(std::env::args_os())).unwrap_or_else(|error| {
        if error.is_closed_pipe() {
            signals::die_of_closed_pipe();
        }
        stderr::complain(&error);
        ExitStatus::Fault
    });
    ExitCode::from(exit as u8)
}

fn dispatch(arguments: ArgsOs) -> Result<ExitStatus, Error> {
    let arguments: Vec<_> = arguments.collect();
    if arguments.get(1).is_some_and(|first| first == "params") {
        let ParamsCli { puzzle } = ParamsCli::parse_from(arguments[1..].to_vec());
        return print(commands::params::in_force(puzzle)?.as_bytes());
    }
    let command = Cli::parse_from(arguments).command;
    #[cfg(windows)]
    let command = args::expand_wildcards(command);
    match command {
        Command::Sokoban(args) => run(&args.files, &args.common, |_| sokoban::solve(&args)),
        Command::Klotski(args) if args.list => {
            print(klotski::list(args.common.language()).as_bytes())
        }
        Command::Klotski(args) => run(&args.layouts, &args.common, |_| klotski::solve(&args)),
        Command::Play(args) => play::play(&args).map(|()| ExitStatus::Success),
        Command::Verify(Verify::Sokoban(args)) => {
            run(&args.files, &args.common, |files| sokoban::verify(&args, files))
        }
        Command::Verify(Verify::Klotski(args)) => {
            run(&args.layouts, &args.common, |files| klotski::verify(&args, files))
        }
        Command::Optimize(Optimize::Sokoban(args)) => {
            run(&args.files, &args.common, |files| sokoban::optimize(&args, files))
        }
        Command::Optimize(Optimize::Klotski(args)) => {
            run(&args.layouts, &args.common, |files| klotski::optimize(&args, files))
        }
        Command::Analyze(Analyze::Sokoban(args)) => {
            run(&args.files, &args.common, |_| sokoban::analyze(&args))
        }
        Command::Analyze(Analyze::Klotski(args)) => {
            run(&args.layouts, &args.common, |_| klotski::analyze(&args))
        }
        Command::Evaluate(Evaluate::Sokoban(args)) => sokoban::evaluate(&args),
        Command::Evaluate(Evaluate::Klotski(args)) => klotski::evaluate(&args),
        Command::Generate(Generate::Sokoban(args)) => {
            run_series(&args.series, |files| sokoban::generate(&args, files))
        }
        Command::Generate(Generate::Klotski(args)) => {
            run_series(&args.series, |_| klotski::generate(&args))
        }
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "solve", &mut script);
            print(&script)
        }
        Command::Man => print(&commands::manual::manual().map_err(Error::to_stdout)?),
    }
}

fn print(bytes: &[u8]) -> Result<ExitStatus, Error> {
    std::io::stdout().write_all(bytes).map_err(Error::to_stdout)?;
    Ok(ExitStatus::Success)
}
