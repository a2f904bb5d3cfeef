//! One run of a task, from reading its files to its summary.

use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Instant;

use sokoban_klotski::report::words::{counted, duration};
use sokoban_klotski::{Language, Limits, Memory, Message, Solver, Stop};

use super::attempt::Runner;
use super::output::{self, Output};
use super::paths;
use super::plan::{Plan, Queue};
use super::pool::Pool;
use super::progress::ProgressLine;
use super::results::Results;
use super::resume::{self, Resumed};
use super::tally::{ExitStatus, Tally};
use super::task::Task;
use crate::cli::args::{Common, Format};
use crate::cli::error::Error;
use crate::cli::input::{Files, Puzzle, PuzzleArgs};
use crate::cli::report::{Reporter, remarks};
use crate::cli::system::memory::{self, Budget};
use crate::cli::system::signals::Signals;
use crate::cli::system::stderr::{complain, remark};
use crate::cli::system::wanted_threads;
use crate::cli::view;

/// `task` makes the task, and may read files to do so.
pub fn run<P: Puzzle, A: PuzzleArgs<P>>(
    puzzles: &A,
    options: &Common,
    task: impl FnOnce(&mut Files) -> Result<Task<P>, Error>,
) -> Result<ExitStatus, Error> {
    let started = Instant::now();
    check(options, A::IS_SOKOBAN)?;
    let mut files = Files::new(options);
    let task = task(&mut files)?;
    let input = puzzles.open(&mut files)?;
    execute(&Plan::new(Arc::new(task), input, options), options, &files.paths, started)
}

pub fn check(options: &Common, is_sokoban: bool) -> Result<(), Error> {
    if options.resume && options.format != Format::Json {
        Error::usage("--resume needs --format json")
    } else if options.show && options.format != Format::Text {
        Error::usage("--show draws boards in the text format; leave out --format")
    } else if options.format == Format::Sok && !is_sokoban {
        Error::usage("--format sok is for Sokoban; use text, json, moves or csv")
    } else {
        view::check(options)
    }
}

fn execute<P: Puzzle>(
    plan: &Plan<P>,
    options: &Common,
    inputs: &[PathBuf],
    started: Instant,
) -> Result<ExitStatus, Error> {
    let side_outputs: Vec<_> = plan.task.side_outputs.iter().map(|it| &**it).collect();
    paths::check(options, &side_outputs, inputs)?;
    if options.force && options.output.is_none() && !side_outputs.iter().any(|it| it.takes_force())
    {
        return Error::usage("--force needs a file to overwrite: give --output or --certificate");
    }
    let mut queue = Queue::new(plan.chosen_jobs());
    if plan.would_lose_text() || (queue.count_up_to(1) == 0 && plan.has_faults()) {
        return Ok(ExitStatus::Fault);
    }
    view::check_count(options, || queue.count_up_to(2))?;
    if let Some(option) = plan.task.option_for_one_level.filter(|_| queue.count_up_to(2) > 1) {
        return Error::usage(format!("{option} is for one level: choose it with --level"));
    }
    if let Some(job) = queue.peek() {
        side_outputs.iter().try_for_each(|it| it.check(&*job.item.puzzle))?;
    }
    let (mut output, kept) = open_output(plan, options, &mut queue)?;
    side_outputs.iter().try_for_each(|it| it.open())?;
    // On a disk that ignores case, two names show as one file only once it exists.
    paths::check(options, &side_outputs, &[])?;

    let levels = plan.chosen_levels();
    let Budget { memory, threads } = budget(options, &mut queue, levels.is_none());
    let cancelled = Arc::<AtomicBool>::default();
    let limits = Limits::default().threads(threads).cancelled_by(cancelled.clone());
    let solver = Solver::with_memory(&limits, &memory);
    let reporter = Reporter::new(options, &plan.task.work.blank_figures(), output.is_terminal());
    output.write(&reporter.header())?;
    if plan.task.sort_key.is_some() {
        output.sort();
    }
    let left = levels.map(|levels| levels.saturating_sub(kept.total()));
    let progress = ProgressLine::on_terminal(left, options, &memory);
    let pool = Arc::new(Pool {
        runner: Runner { task: plan.task.clone(), options: options.clone() },
        reporter,
        signature: plan.signature.clone(),
        progress,
        cancelled,
        running: 0.into(),
        results: Some(Results::new(output, kept, &memory)).into(),
        delivered: Default::default(),
    });

    let signals = Signals::install();
    let tally = signals.deferring(|| {
        let results = pool.run(solver, queue, &signals);
        conclude(results, options, levels, started, &memory, &signals)
    })?;
    let has_faults = plan.has_faults() || side_outputs.iter().any(|it| it.has_failed());
    Ok(if has_faults { ExitStatus::Fault } else { tally.exit_status() })
}

/// Finishes the output, sums up a run of this many `levels`, and shows its results. The caller defers
/// signals.
pub fn conclude(
    mut results: Results,
    options: &Common,
    levels: Option<usize>,
    started: Instant,
    memory: &Memory,
    signals: &Signals,
) -> Result<Tally, Error> {
    let finished = finish(&mut results);
    if finished.is_ok() && !options.quiet {
        if results.tally.total().max(levels.unwrap_or(0)) > 1 {
            let out_of = levels.filter(|_| signals.is_pending());
            summarise(&results.tally, out_of, started, options.language());
        }
        advise(&results, options, signals.is_pending());
    }
    results.shown.sort_unstable_by_key(|(place, _)| *place);
    let shown: Vec<_> = results.shown.into_iter().map(|(_, shown)| shown).collect();
    // After a signal or a closed pipe, the page has the levels that were finished, if any were.
    let is_shown = match &finished {
        Ok(()) => !(signals.is_pending() && shown.is_empty()),
        Err(error) => error.is_closed_pipe() && !shown.is_empty(),
    };
    let show = || view::show(options, &shown, results.not_shown, memory, signals);
    let outcome = is_shown.then(show).transpose().and(finished).map(|()| results.tally);
    // A pending signal ends the process before the error could be returned.
    outcome.inspect_err(|error| {
        if signals.is_pending() && !error.is_closed_pipe() {
            complain(error);
        }
    })
}

/// Suggests, once for the run, the options that raise a limit or explain the output.
fn advise(results: &Results, options: &Common, is_interrupted: bool) {
    let is_drawn = options.show || view::is_wanted(options);
    let is_read = results.output.is_terminal() && options.format == Format::Text;
    if results.has_lurd && is_read && !is_drawn {
        remark(remarks::lurd(options));
    }
    let limits = results.stops.iter().copied().filter(|&stop| stop != Stop::Cancelled);
    let stops = limits.chain(is_interrupted.then_some(Stop::Cancelled));
    stops.filter_map(|stop| remarks::advice(stop, options)).for_each(remark);
}

/// With `--resume`, leaves only the unfinished jobs in the queue, and counts the finished ones.
fn open_output<P: Puzzle>(
    plan: &Plan<P>,
    options: &Common,
    queue: &mut Queue<P>,
) -> Result<(Output, Tally), Error> {
    let Some(path) = &options.output else {
        return Ok((Output::new(None, options.format), Tally::default()));
    };
    let (file, kept) = if options.resume {
        let Resumed { file, kept, jobs } = resume::resume(path, plan, options)?;
        *queue = Queue::new(jobs);
        (file, kept)
    } else {
        (output::create(path, options.force)?, Tally::default())
    };
    Ok((Output::new(Some((file, path.clone())), options.format), kept))
}

/// The memory, and as many of the wanted threads as it has room for.
fn budget<P>(options: &Common, queue: &mut Queue<P>, is_pipe: bool) -> Budget {
    let wanted = wanted_threads(options.threads);
    let jobs = if is_pipe { wanted } else { queue.count_up_to(wanted) };
    let budget = memory::budget(options.memory_limit, wanted, jobs <= 1);
    if budget.threads < wanted && options.threads.is_some() && !options.quiet {
        remark(format_args!("the memory limit has room for {}", counted(budget.threads, "thread")));
    }
    budget
}

fn finish(results: &mut Results) -> Result<(), Error> {
    results.failure.take().map_or(Ok(()), Err)?;
    results.output.finish()?;
    if results.replaced.is_empty() {
        return Ok(());
    }
    results.output.rewrite(|path, lock| resume::remove_lines(path, lock, &mut results.replaced))
}

pub fn summarise(tally: &Tally, out_of: Option<usize>, started: Instant, language: Language) {
    let mut done = Message::length(tally.total(), "results");
    if let Some(all) = out_of.filter(|&all| all >= tally.total()) {
        done = Message::new("summary-out-of").with("done", done).with("all", all);
    }
    let time = duration(started.elapsed().as_secs_f64());
    let summary = Message::new("summary").with("done", done).with("time", time);
    remark(summary.with("statuses", tally).text(language));
}
