//! A subcommand that works on puzzles, from named options to JSON results.

use std::collections::HashMap;
use std::sync::Mutex;

use super::arguments::Arguments;
use super::earlier::Earlier;
use super::job::{GivenMoves, Puzzle, Task};
use super::limits::CallLimits;
use super::runner::{Host, Runner};
use super::{klotski, sokoban};
use crate::report::{Answer, Figures, Original, Record, Subject, json};
use crate::{Error, KlotskiEntry, Language, SokobanEntry, Solver, Stop};

/// A task, with the limits and the seed that were asked for.
pub struct Call<P> {
    task: Box<dyn Task<Puzzle = P>>,
    seed: u64,
    /// The solver that runs it should have these.
    pub limits: CallLimits,
    /// What `lang` asks for. JSON never changes with it.
    pub language: Language,
}

/// A puzzle, and where it stands.
#[derive(Debug)]
pub struct Input<'a, P> {
    /// The name of its file, if it has one.
    pub file: Option<&'a str>,
    /// Its place there, from 1.
    pub level: usize,
    /// It may be invalid.
    pub puzzle: &'a P,
}

/// One result.
pub struct Finished {
    /// Which of the inputs it is about, from 0.
    pub input: usize,
    /// The command's line.
    pub json: String,
    /// What was found out.
    pub answer: Answer,
}

struct Job {
    input: usize,
    moves: Option<GivenMoves>,
    duplicate_of: Option<Original>,
}

impl Call<SokobanEntry> {
    /// `command` is `solve`, `hint`, `verify`, `optimize` or `analyze`. For `solve`, `certificate` is
    /// a flag that puts one in the answer. For `verify`, it is the text of one.
    pub fn sokoban(command: &str, mut arguments: Arguments) -> Result<Self, Error> {
        let limits = CallLimits::take(&mut arguments)?;
        Self::new(command, sokoban::task(command, &mut arguments)?, limits, arguments)
    }
}

impl Call<KlotskiEntry> {
    /// `command` is `solve`, `hint`, `verify`, `optimize` or `analyze`.
    pub fn klotski(command: &str, mut arguments: Arguments) -> Result<Self, Error> {
        let limits = CallLimits::take(&mut arguments)?;
        Self::new(command, klotski::task(command, &mut arguments, &limits)?, limits, arguments)
    }
}

impl<P: Puzzle> Call<P> {
    fn new(
        command: &str,
        task: Option<Box<dyn Task<Puzzle = P>>>,
        limits: CallLimits,
        mut arguments: Arguments,
    ) -> Result<Self, Error> {
        let task = task.ok_or_else(|| Error::request(format!("there is no command {command}")))?;
        let (seed, language) = (arguments.seed()?, arguments.language()?);
        arguments.finish()?;
        task.check().map(|()| Self { task, seed, limits, language })
    }

    /// Runs it on all the solver's threads, and gives what `keep` takes of each result, in the order of
    /// `inputs`. A puzzle has a result for each stored solution that is worked on. Once the solver is
    /// cancelled, puzzles that have not begun get none.
    pub fn run<T: Send>(
        &self,
        inputs: &[Input<P>],
        solver: &Solver,
        host: &dyn Host,
        keep: impl Fn(Finished) -> T + Sync,
    ) -> Vec<T> {
        let runner = Runner { task: &*self.task, limits: self.limits, seed: self.seed, host };
        let signature = self.task.seeded_signature(self.seed);
        let results = Mutex::new(Vec::with_capacity(inputs.len()));
        let is_running = |_: &_| solver.attempt().check() != Err(Stop::Cancelled);
        let jobs = self.jobs(inputs).into_iter().take_while(is_running).enumerate();
        solver.for_each(jobs, |(index, Job { input, moves, duplicate_of }), worker| {
            let (Input { file, level, puzzle }, moves) = (&inputs[input], moves.as_ref());
            let (mut answer, _) = runner.answer(puzzle, moves, &Earlier::default(), worker);
            if let Figures::Audit(audit) = &mut answer.figures {
                audit.duplicate_of = duplicate_of;
            }
            let subject = Subject {
                file: *file,
                level: *level,
                title: puzzle.title(),
                assumed: puzzle.assumed(),
                solution: moves.and_then(|it| it.name.as_ref()),
            };
            let record = Record::new(puzzle.id(&signature, moves), &subject, &answer, self.seed);
            let json = json::line(&record);
            let kept = keep(Finished { input, json, answer });
            results.lock().unwrap().push((index, kept));
        });
        let mut results = results.into_inner().unwrap();
        results.sort_unstable_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    fn jobs(&self, inputs: &[Input<P>]) -> Vec<Job> {
        let (mut jobs, mut originals) = (Vec::new(), HashMap::new());
        for (input, Input { puzzle, .. }) in inputs.iter().enumerate() {
            let fingerprint = self.task.finds_duplicates().then(|| puzzle.fingerprint()).flatten();
            let first = fingerprint.map(|it| *originals.entry(it).or_insert(input));
            let original = first.filter(|&first| first != input).map(|first| Original {
                file: inputs[first].file.map(str::to_owned),
                level: inputs[first].level,
            });
            let given = self.task.given_moves(puzzle);
            jobs.extend((0..given.len().max(1)).map(|index| Job {
                input,
                moves: given.get(index).cloned(),
                duplicate_of: original.clone(),
            }));
        }
        jobs
    }
}
