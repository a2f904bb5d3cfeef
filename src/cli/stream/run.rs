//! One thread answers the lines in order. A second flushes finished answers during a slow line, and
//! the main thread handles signals and a closed pipe.

use std::fs::File;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Instant;

use encoding_rs::{Encoding, UTF_8};
use same_file::Handle;
use sokoban_klotski::report::Status;
use sokoban_klotski::task::{CallLimits, LineEvaluator};
use sokoban_klotski::{Language, Solver};

use super::buffer::ReplyBuffer;
use super::lines::{Line, Lines, MAX_LINE_MIB};
use super::request::Request;
use crate::cli::args::Questions;
use crate::cli::batch::{EXIT_DEADLINE, ExitStatus, TICK, Tally, summarise};
use crate::cli::error::Error;
use crate::cli::input::{self, label};
use crate::cli::system::memory::{self, Budget};
use crate::cli::system::signals::{self, Signals};
use crate::cli::system::stderr::complain;
use crate::cli::system::{files, pipes, spawn, wanted_threads};

/// For the text that is being read and written.
const TEXT_BYTES: usize = 512 << 10;

/// A solver with the limits that the options set.
pub fn solver(options: &Questions) -> Solver {
    let limit = options.memory_limit.map(|limit| limit.saturating_sub(TEXT_BYTES));
    let Budget { memory, threads } = memory::budget(limit, wanted_threads(options.threads), true);
    let (time_limit, work_limit) = (Some(options.time_limit), options.work_limit);
    let limits = CallLimits { time_limit, work_limit, ..CallLimits::default() }.limits();
    Solver::with_memory(&limits.threads(threads), &memory)
}

pub fn run(options: &Questions, evaluator: LineEvaluator) -> Result<ExitStatus, Error> {
    let (started, signals) = (Instant::now(), Signals::install());
    let (buffer, is_idle) = (Arc::<ReplyBuffer>::default(), Arc::<AtomicBool>::default());
    let mut worker = Worker {
        evaluator,
        encoding: options.encoding.unwrap_or(UTF_8),
        buffer: buffer.clone(),
        is_idle: is_idle.clone(),
        tally: Tally::default(),
        has_faults: false,
    };
    let (paths, is_quiet, (done, ending)) = (options.files.clone(), options.quiet, mpsc::channel());
    spawn(move || {
        let ending = worker.answer_files(&paths);
        if ending.is_ok() && worker.tally.total() > 1 && !is_quiet {
            summarise(&worker.tally, None, started, Language::English);
        }
        let _unheard = done.send(ending);
    })?;
    let waiting = buffer.clone();
    spawn(move || {
        loop {
            thread::sleep(TICK);
            waiting.lock().send();
        }
    })?;

    signals.deferring(|| {
        loop {
            match ending.recv_timeout(TICK) {
                Ok(ending) => return ending,
                Err(RecvTimeoutError::Disconnected) => {
                    return Error::usage("internal error: please report this input");
                }
                Err(_) if signals.is_pending() => {
                    signals.exit_within(EXIT_DEADLINE);
                    let mut pending = buffer.lock();
                    pending.send();
                    // The signal now ends the process, and no reply may be half written by then.
                    std::mem::forget(pending);
                    return Ok(ExitStatus::Limit);
                }
                // A caller that has all its answers may close its two pipes in either order.
                Err(_) if !is_idle.load(Relaxed) && pipes::stdout_is_closed() => {
                    signals::die_of_closed_pipe()
                }
                Err(_) => {}
            }
        }
    })
}

struct Worker {
    evaluator: LineEvaluator,
    encoding: &'static Encoding,
    buffer: Arc<ReplyBuffer>,
    /// Whether it has answered all that it has read.
    is_idle: Arc<AtomicBool>,
    tally: Tally,
    has_faults: bool,
}

impl Worker {
    /// A file that cannot be read is reported, and the others are still answered.
    fn answer_files(&mut self, paths: &[PathBuf]) -> Result<ExitStatus, Error> {
        for path in paths {
            let name = path.to_string_lossy();
            let name = label(&name);
            let place = if paths.len() > 1 { format!("{name}: line") } else { "line".to_owned() };
            if let Err(cause) = self.answer_file(path, &place)? {
                complain(format_args!("{name}: {cause}"));
                self.has_faults = true;
            }
        }
        Ok(match self.tally.exit_status() {
            _ if self.has_faults => ExitStatus::Fault,
            ExitStatus::NotSolved => ExitStatus::Success,
            status => status,
        })
    }

    /// The outer error is a write error, and the inner one a read error.
    fn answer_file(&mut self, path: &Path, place: &str) -> Result<io::Result<()>, Error> {
        let mut lines = match open(path) {
            Ok(file) => Lines::new(file, self.encoding),
            Err(cause) => return Ok(Err(cause)),
        };
        loop {
            while let Some((number, line)) = lines.take() {
                self.is_idle.store(false, Relaxed);
                let status = self.answer(line, place, number);
                self.tally.add(status);
                self.buffer.add(&self.evaluator.reply.text)?;
            }
            self.is_idle.store(true, Relaxed);
            self.buffer.flush()?;
            match lines.read() {
                Ok(true) => {}
                ended => return Ok(ended.map(drop)),
            }
        }
    }

    fn answer(&mut self, line: Line, place: &str, number: u64) -> Status {
        let evaluator = &mut self.evaluator;
        let request = match line {
            Line::Text(line) => Some(Request::of(line)),
            Line::TooLong => None,
        };
        let answer = || match &request {
            Some(request) => evaluator.answer(&request.position),
            None => Err(format!("line 1: too long: a line may have {MAX_LINE_MIB} MiB")),
        };
        let (answer, reply) = (catch_unwind(AssertUnwindSafe(answer)), &mut evaluator.reply);
        let status = match answer {
            Ok(Ok(status)) => status,
            Ok(Err(error)) => {
                let cause = error.trim_start_matches("line ").trim_start_matches(char::is_numeric);
                reply.because(Status::Invalid, &format!("{place} {number}{cause}"))
            }
            Err(_) => {
                let message = "internal error: this is a bug in solve, so please report the line";
                reply.because(Status::Limit, message)
            }
        };
        request.and_then(|it| it.id).into_iter().for_each(|id| reply.add_id(id));
        status
    }
}

fn open(path: &Path) -> io::Result<File> {
    let file = input::open(path)?;
    if files::length(&file)?.is_some()
        && Handle::stdout().ok() == Some(Handle::from_file(file.try_clone()?)?)
    {
        return Err(io::Error::other("it is also the output, so its answers would never end"));
    }
    Ok(file)
}
