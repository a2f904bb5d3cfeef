//! One run of `generate`, from its options to its summary.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

use sokoban_klotski::report::{Answer, Record, ShownResult, Status, Subject, csv, json};
use sokoban_klotski::task::values::MOST_PUZZLES;
use sokoban_klotski::task::{Series, SeriesTask};
use sokoban_klotski::{Generated, Generator, Shortfall, Solver, Stop, ToMessage};

use super::resume::{board_text, resume, sort_by_difficulty};
use crate::cli::args::{Common, Format, SeriesArgs};
use crate::cli::batch::attempt::Watcher;
use crate::cli::batch::output::{self, Output};
use crate::cli::batch::paths;
use crate::cli::batch::plan::Selection;
use crate::cli::batch::pool::{EXIT_DEADLINE, TICK};
use crate::cli::batch::progress::ProgressLine;
use crate::cli::batch::results::{Delivery, Results};
use crate::cli::batch::resume::Saved;
use crate::cli::batch::run::{check, conclude};
use crate::cli::batch::tally::{ExitStatus, Tally};
use crate::cli::error::Error;
use crate::cli::input::Files;
use crate::cli::report::Part;
use crate::cli::system::memory::{self, Budget};
use crate::cli::system::signals::Signals;
use crate::cli::system::stderr::{self, complain, remark};
use crate::cli::system::{pipes, spawn, wanted_threads};
use crate::cli::view;

/// How many puzzles may wait to be written.
const MOST_WAITING: usize = 256;

type Made<T> = Generated<<T as SeriesTask>::Puzzle, <T as SeriesTask>::Solution>;
type Failed<T> = Shortfall<<T as SeriesTask>::Puzzle, <T as SeriesTask>::Solution>;

/// `task` makes the task, and may read files to do so.
pub fn run_series<T: SeriesTask>(
    args: &SeriesArgs,
    task: impl FnOnce(&mut Files) -> Result<T, Error>,
) -> Result<ExitStatus, Error> {
    let (started, options) = (Instant::now(), &args.common);
    check(options, true)?;
    let mut files = Files::new(options);
    let task = &task(&mut files)?;
    let is_chosen = Arc::new(chosen_numbers(args)?);
    let wanted = is_chosen.iter().filter(|&&it| it).count();
    view::check_count(options, || wanted)?;

    let threads = wanted_threads(options.threads).min(args.count.get());
    let Budget { memory, threads } = memory::budget(options.memory_limit, threads, threads == 1);
    let cancelled = Arc::<AtomicBool>::default();
    let limits = options.limits().limits().threads(threads).cancelled_by(cancelled.clone());
    let SeriesArgs { difficulty, count, rising, hardest, .. } = *args;
    let series = Series { difficulty, count, rising, hardest, seed: options.seed };
    let mut generator = task.start(&series.options(task), Solver::with_memory(&limits, &memory))?;
    for path in &args.exclude {
        exclude(task, &files.text("--exclude", path)?, path, &mut generator)?;
    }
    paths::check(options, &[], &files.paths)?;

    let (id_of, mut kept) = (&series.ids(task), Tally::default());
    let mut keep = |number: usize, board: &str| {
        let puzzle = task.read(board).next().and_then(Result::ok);
        let is_kept = puzzle.is_some_and(|puzzle| generator.keep(number, &puzzle));
        if is_kept && is_chosen[number - 1] {
            kept.add(Status::Solved);
        }
        is_kept
    };
    let open = |path: &Path| match options.resume {
        true => resume(path, args, id_of, &mut keep),
        false => output::create(path, options.force),
    };
    let file = options.output.as_deref().map(open).transpose()?;
    // On a disk that ignores case, two names show as one file only once it exists.
    paths::check(options, &[], &[])?;
    let mut output = Output::new(file.zip(options.output.clone()), options.format);
    let columns = (options.format == Format::Csv).then(|| csv::Columns::new(&task.figures(None)));
    output.write(&columns.as_ref().map(csv::Columns::header).unwrap_or_default())?;
    let progress =
        ProgressLine::on_terminal(Some(wanted - kept.total()), options, &memory).map(Arc::new);
    let counted = progress.clone();
    generator.on_made(move || counted.iter().for_each(|progress| progress.finish(0, true)));
    generator.choose(move |number| is_chosen[number - 1]);

    let signals = Signals::install();
    signals.deferring(|| {
        let (sender, items) = mpsc::sync_channel(MOST_WAITING);
        spawn(move || generator.for_each_in_parallel(|item| drop(sender.send(item))))?;
        let results = Results::new(output, kept, &memory);
        let mut writer = Writer { task, args, series, id_of, columns, results, written: 0 };
        let ending = writer.write_all(&items, progress.as_deref(), &signals, &cancelled);
        cancelled.store(true, SeqCst);
        stderr::set_progress(None);
        let (mut results, mut status) = (writer.results, ExitStatus::Success);
        match ending {
            Ok(None) if results.tally.total() == wanted => {}
            Ok(None) => {
                results.failure =
                    Some(Error::Usage("internal error: please report this call".to_owned()))
            }
            Ok(Some(shortfall)) => {
                status = ExitStatus::Limit;
                results.stops.push(shortfall.stop);
                report_shortfall(task, &shortfall, options);
            }
            Err(error) => results.failure = Some(error),
        }
        if options.resume && args.rising && results.failure.is_none() {
            let sort = |path: &Path, lock| sort_by_difficulty(path, lock, args, id_of);
            results.failure = results.output.rewrite(sort).err();
        }
        conclude(results, options, Some(wanted), started, &memory, &signals).map(|_| status)
    })
}

/// For each number of the series, whether `--level` and `--shard` choose it.
fn chosen_numbers(args: &SeriesArgs) -> Result<Vec<bool>, Error> {
    let (count, options) = (args.count.get(), &args.common);
    if count > MOST_PUZZLES {
        return Error::usage(format!("--count may be at most {MOST_PUZZLES}"));
    } else if let Some(level) = options.level.as_ref().and_then(|it| it.beyond(count)) {
        return Error::usage(format!("--level {level} needs a --count of at least that"));
    }
    let mut selection = Selection::new(options);
    Ok((1..=count).map(|number| selection.takes(number)).collect())
}

/// `text` is a file of puzzles, or of JSON results that have boards. An invalid puzzle can equal no
/// new one, so it is passed over, unless the file has no other.
fn exclude<T: SeriesTask>(
    task: &T,
    text: &str,
    path: &Path,
    generator: &mut Generator<T::Puzzle, T::Solution>,
) -> Result<(), Error> {
    let boards = text.lines().filter_map(|line| board_text(&Saved::find(line.as_bytes())?.1));
    let boards: Vec<_> = if text.starts_with('{') { boards.collect() } else { Vec::new() };
    let texts = boards.iter().map(String::as_str).chain(boards.is_empty().then_some(text));
    let (mut valid, mut invalid, mut first_error) = (0, 0, None);
    for puzzle in texts.flat_map(|text| task.read(text)) {
        match puzzle {
            Ok(puzzle) => {
                generator.exclude(&puzzle);
                valid += 1;
            }
            Err(error) => (invalid, first_error) = (invalid + 1, first_error.or(Some(error))),
        }
    }
    let Some(error) = first_error else { return Ok(()) };
    let place = format!("--exclude: {}", path.display());
    if valid == 0 {
        return Error::usage(format!("{place}: {error}"));
    }
    complain(format_args!(
        "{place}: passing over {invalid} that cannot be read; the first: {error}"
    ));
    Ok(())
}

fn report_shortfall<T: SeriesTask>(task: &T, shortfall: &Failed<T>, options: &Common) {
    if shortfall.stop == Stop::Cancelled {
        return;
    }
    let language = options.language();
    complain(shortfall.to_message().text(language));
    if let Some(nearest) = &shortfall.nearest {
        remark(task.nearest(nearest).text(language));
    }
}

struct Writer<'a, T> {
    task: &'a T,
    args: &'a SeriesArgs,
    series: Series,
    id_of: &'a dyn Fn(usize) -> u64,
    columns: Option<csv::Columns>,
    results: Results,
    written: usize,
}

impl<T: SeriesTask> Writer<'_, T> {
    /// Ends with the series, or when a write fails. After a signal, the generator gives what it has.
    fn write_all(
        &mut self,
        items: &Receiver<Result<Made<T>, Failed<T>>>,
        progress: Option<&ProgressLine>,
        signals: &Signals,
        cancelled: &AtomicBool,
    ) -> Result<Option<Failed<T>>, Error> {
        let (mut refreshed, is_stdout) = (Instant::now(), self.args.common.output.is_none());
        loop {
            match items.recv_timeout(TICK) {
                Ok(Ok(made)) => self.write(&made)?,
                Ok(Err(shortfall)) => return Ok(Some(shortfall)),
                Err(RecvTimeoutError::Disconnected) => return Ok(None),
                Err(RecvTimeoutError::Timeout) if is_stdout && pipes::stdout_is_closed() => {
                    return Err(Error::to_stdout(io::ErrorKind::BrokenPipe.into()));
                }
                Err(RecvTimeoutError::Timeout) => {}
            }
            if signals.is_pending() && !cancelled.swap(true, SeqCst) {
                signals.exit_within(EXIT_DEADLINE);
            }
            if refreshed.elapsed() >= TICK {
                progress.into_iter().for_each(ProgressLine::refresh);
                refreshed = Instant::now();
            }
        }
    }

    fn write(&mut self, made: &Made<T>) -> Result<(), Error> {
        let (task, options, index) = (self.task, &self.args.common, self.written);
        self.written += 1;
        let level = self.series.level(made.number, self.written);
        let title = Series::title(level);
        let subject = &Subject { level, title: Some(&title), ..Subject::default() };
        let scene = view::is_wanted(options).then(|| task.scene(made));
        let answer = &Answer { scene, ..task.answer(made, &Watcher::default()) };
        let record = || Record::new((self.id_of)(made.number), subject, answer, options.seed);
        let text = match (&self.columns, options.format) {
            (Some(columns), _) => columns.row(&record()),
            (None, Format::Json) => json::line(&record()),
            // The blank line after each lets the files of shards be joined.
            (None, _) => task.entry(made, &title) + "\n",
        };
        let delivery = Delivery {
            part: Part::Text(text),
            status: Some(Status::Solved),
            shown: view::is_wanted(options).then(|| ShownResult::new(subject, answer)),
            ..Delivery::default()
        };
        self.results.add(index, delivery)
    }
}
