//! Reads a results file before a run, and finds the jobs that are left.

use std::fs::File;
use std::io::{self, BufRead};
use std::path::Path;

use sokoban_klotski::report::words::counted;
use sokoban_klotski::{Message, decode};

use super::claims::{Claim, Claims};
use super::index::{self, FileIds};
use super::rewrite::{LineWriter, convert_to_utf8, dropped_path, migrate_difficulty};
use super::saved::{Lines, Saved, is_torn};
use crate::cli::args::Common;
use crate::cli::batch::output;
use crate::cli::batch::plan::{Job, Jobs, Plan};
use crate::cli::batch::tally::Tally;
use crate::cli::batch::unrated::Unrated;
use crate::cli::error::Error;
use crate::cli::input::Puzzle;
use crate::cli::system::stderr::remark;
use crate::cli::system::{files, memory};

pub struct Resumed<P> {
    /// Open at its end.
    pub file: File,
    /// The finished results of chosen jobs.
    pub kept: Tally,
    /// The chosen jobs that are left.
    pub jobs: Jobs<P>,
}

pub fn resume<P: Puzzle>(
    path: &Path,
    plan: &Plan<P>,
    options: &Common,
) -> Result<Resumed<P>, Error> {
    let lock = lock_results(path)?;
    partition_results(path, lock, plan, options).map_err(|cause| match cause.kind() {
        io::ErrorKind::OutOfMemory => Error::Usage(format!(
            "{} has too many results to resume within the memory limit; raise it",
            path.display()
        )),
        _ => Error::to_file(path)(cause),
    })
}

/// Fails if the file holds anything but results, or another run is writing to it. A file in UTF-16
/// is converted.
pub fn lock_results(path: &Path) -> Result<File, Error> {
    let lock = output::open(path)?;
    if !path.is_file() || !holds_results(path).map_err(Error::to_file(path))? {
        return Error::usage(format!("{} is not a file of JSON results", path.display()));
    }
    if files::is_utf16(path) {
        return convert_to_utf8(path, lock).map_err(Error::to_file(path));
    }
    Ok(lock)
}

fn holds_results(path: &Path) -> io::Result<bool> {
    for line in decode(File::open(path)?, None)?.split(b'\n') {
        let line = line?;
        if !line.trim_ascii().is_empty() {
            return Ok(is_torn(&line) || Saved::find(&line).is_some());
        }
    }
    Ok(true)
}

fn partition_results<P: Puzzle>(
    path: &Path,
    lock: File,
    plan: &Plan<P>,
    options: &Common,
) -> io::Result<Resumed<P>> {
    let mut files = FileIds::new(plan.input.sources());
    // A third of the memory is kept for the list of results to try again.
    let room = |limit: usize| limit.saturating_sub(memory::resident()) * 2 / 3;
    let room = options.memory_limit.map_or(usize::MAX, room);
    let (rows, has_old_scale) = index::read(path, &mut files, room)?;
    if has_old_scale {
        drop(rows);
        let lock = migrate_difficulty(path, lock)?;
        if !options.quiet {
            let message =
                Message::new("remark-old-difficulty").with("path", path.display().to_string());
            remark(message.text(options.language()));
        }
        return partition_results(path, lock, plan, options);
    }
    let (old, draft) = (Lines::open(path)?, LineWriter::draft_of(path)?);
    let (kept, by_job, retries) = Default::default();
    let mut claims = Claims { rows, old, draft, kept, by_job, retries };
    if !claims.rows.is_empty() {
        claims.claim_in_place(plan, &mut files)?;
        claims.claim_moved(plan)?;
    }
    let dropped = claims.copy_the_rest(path, plan)?;

    let Claims { old, draft, kept, by_job, mut retries, .. } = claims;
    drop(old);
    let file = draft.replace(path, lock)?;
    let again = by_job.iter().filter(|&&claim| claim == Claim::Unfinished).count();
    if !options.quiet && kept.total() + again + dropped > 0 {
        remark(summary(path, kept.total(), again, dropped));
    }
    retries.sort_unstable();
    Ok(Resumed { file, kept, jobs: jobs_left(plan, by_job, retries, path) })
}

pub fn summary(path: &Path, kept: usize, again: usize, dropped: usize) -> String {
    let mut text =
        format!("{}: kept {}, dropped {dropped}", path.display(), counted(kept, "result"));
    if dropped > 0 {
        text += &format!(" (saved in {})", dropped_path(path).display());
    }
    if again > 0 {
        text += &format!("; {again} to try again");
    }
    text
}

fn jobs_left<P: Puzzle>(
    plan: &Plan<P>,
    claims: Vec<Claim>,
    retries: Vec<(usize, u64)>,
    path: &Path,
) -> Jobs<P> {
    let mut retries = retries.into_iter().peekable();
    let (path, signature) = (path.to_owned(), plan.signature.clone());
    Box::new(plan.all_jobs().enumerate().filter_map(move |(number, mut job)| {
        while let Some((_, offset)) = retries.next_if(|&(owner, _)| owner == number) {
            // A line that cannot be read again is not replaced either.
            let _ = recall(&mut job, &signature, &path, offset);
        }
        (job.is_chosen && claims.get(number) != Some(&Claim::Finished)).then_some(job)
    }))
}

/// Gives `job` the result at `offset`. The file is not kept open, as Windows could then not replace it.
fn recall<P: Puzzle>(job: &mut Job<P>, signature: &str, path: &Path, offset: u64) -> Option<()> {
    let mut lines = Lines::open(path).ok()?;
    let line = lines.read_at(offset).ok()?;
    let (_, saved) = Saved::find(line)?;
    // The user may have put another file in its place, and a bound cannot be checked.
    u64::from_str_radix(&saved.id, 16).ok().filter(|&id| id == job.id(signature))?;
    if let Some(solution) = saved.solution.as_ref().filter(|_| saved.is_unrated()) {
        job.unrated = Unrated::new(line, &*job.item.puzzle, solution).map(Box::new);
    }
    for solution in [saved.solution, saved.best_by_pushes, saved.best_by_moves] {
        job.earlier.add(solution, saved.lower_bound);
    }
    job.replaces.push(offset);
    Some(())
}
