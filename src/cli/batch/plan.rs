//! The jobs of a run, one for each result, and which of them the options choose.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use sokoban_klotski::report::SolutionName;
use sokoban_klotski::task::{Earlier, GivenMoves};

use super::decoded::DecodingCheck;
use super::duplicates::Duplicates;
use super::task::SharedTask;
use super::unrated::Unrated;
use crate::cli::args::values::{Levels, Shard};
use crate::cli::args::{Common, Format};
use crate::cli::input::{Input, Item, Puzzle};
use crate::cli::system::stderr::complain;

pub struct Job<P> {
    pub item: Item<P>,
    pub moves: Option<GivenMoves>,
    /// Whether `--level` and `--shard` select it.
    pub is_chosen: bool,
    pub is_last_of_level: bool,
    pub earlier: Earlier,
    /// Where the lines that `earlier` came from start in the output file.
    pub replaces: Vec<u64>,
    /// If there is one, the job is only to rate it.
    pub unrated: Option<Box<Unrated>>,
}

impl<P: Puzzle> Job<P> {
    pub fn id(&self, signature: &str) -> u64 {
        self.item.puzzle.id(signature, self.moves.as_ref())
    }

    pub fn solution_name(&self) -> Option<&SolutionName> {
        self.moves.as_ref()?.name.as_ref()
    }
}

pub type Jobs<P> = Box<dyn Iterator<Item = Job<P>> + Send>;

pub struct Plan<P> {
    pub task: SharedTask<P>,
    pub input: Arc<Input<P>>,
    pub signature: String,
    selection: Selection,
    /// For `--format sok`. The jobs end at the first level that fails it.
    decoding: Option<DecodingCheck>,
    has_undecodable: Arc<AtomicBool>,
}

impl<P: Puzzle> Plan<P> {
    pub fn new(task: SharedTask<P>, input: Input<P>, options: &Common) -> Self {
        let signature = task.work.seeded_signature(options.seed) + &task.tuning;
        let selection = Selection::new(options);
        let decoding =
            (options.format == Format::Sok).then(|| DecodingCheck::new(options.encoding));
        let (input, has_undecodable) = (Arc::new(input), Arc::default());
        Self { task, input, signature, selection, decoding, has_undecodable }
    }

    /// Whether the output would lose text. It reads the input through, unless some is a pipe.
    pub fn would_lose_text(&self) -> bool {
        if self.decoding.is_some() && self.chosen_levels().is_some() {
            self.items(false).for_each(drop);
        }
        self.has_undecodable.load(Relaxed)
    }

    pub fn has_faults(&self) -> bool {
        self.input.has_faults() || self.has_undecodable.load(Relaxed)
    }

    pub fn chosen_jobs(&self) -> Jobs<P> {
        self.jobs(false)
    }

    pub fn all_jobs(&self) -> Jobs<P> {
        self.jobs(true)
    }

    /// The levels, each with whether it is chosen.
    fn items(&self, with_others: bool) -> impl Iterator<Item = (bool, Item<P>)> + Send + use<P> {
        let mut selection = self.selection.clone();
        let mut duplicates = self.task.work.finds_duplicates().then(Duplicates::default);
        let levels = selection.levels.as_ref().filter(|_| !with_others && duplicates.is_none());
        let items = self.input.items(levels.map_or(usize::MAX, Levels::last));
        let items = items.map(move |mut item| {
            item.place.duplicate_of =
                duplicates.as_mut().and_then(|it| it.original_of(&item.place));
            (selection.takes(item.place.level), item)
        });
        let items = items.filter(move |(is_chosen, _)| *is_chosen || with_others);
        let (mut decoding, has_undecodable) = (self.decoding.clone(), self.has_undecodable.clone());
        items.take_while(move |(_, item)| {
            let Some(Err(cause)) = decoding.as_mut().map(|it| it.check(&item.place)) else {
                return true;
            };
            complain(cause);
            has_undecodable.store(true, Relaxed);
            false
        })
    }

    fn jobs(&self, with_others: bool) -> Jobs<P> {
        let task = self.task.clone();
        Box::new(self.items(with_others).flat_map(move |(is_chosen, item)| {
            let given = task.work.given_moves(&item.puzzle);
            let count = given.len().max(1);
            (0..count).map(move |index| Job {
                item: item.clone(),
                moves: given.get(index).cloned(),
                is_chosen,
                is_last_of_level: index + 1 == count,
                earlier: Earlier::default(),
                replaces: Vec::new(),
                unrated: None,
            })
        }))
    }

    /// Whether `--level` selects this place in a file.
    pub fn lists(&self, level: usize) -> bool {
        self.selection.lists(level)
    }

    /// How many levels are chosen, unless some are still to be read from a pipe.
    pub fn chosen_levels(&self) -> Option<usize> {
        let mut selection = self.selection.clone();
        let mut chosen = |count| (1..=count).filter(|&level| selection.takes(level)).count();
        self.input.sources().map(|source| source.count.map(&mut chosen)).sum()
    }
}

/// `--level` and `--shard`, applied to the levels in their order.
#[derive(Clone)]
pub struct Selection {
    levels: Option<Levels>,
    shard: Option<Shard>,
    listed: usize,
}

impl Selection {
    pub fn new(options: &Common) -> Self {
        Self { levels: options.level.clone(), shard: options.shard, listed: 0 }
    }

    fn lists(&self, level: usize) -> bool {
        self.levels.as_ref().is_none_or(|levels| levels.contains(level))
    }

    pub fn takes(&mut self, level: usize) -> bool {
        let is_listed = self.lists(level);
        self.listed += usize::from(is_listed);
        is_listed && self.shard.is_none_or(|shard| shard.contains(self.listed - 1))
    }
}

/// The jobs that are still to start, of which the first few may have been read ahead.
pub struct Queue<P> {
    ahead: VecDeque<Job<P>>,
    rest: Option<Jobs<P>>,
}

impl<P> Queue<P> {
    pub fn new(jobs: Jobs<P>) -> Self {
        Self { ahead: VecDeque::new(), rest: Some(jobs) }
    }

    /// How many jobs there are, or `most` if there may be that many.
    pub fn count_up_to(&mut self, most: usize) -> usize {
        const MAX_WEIGHT: usize = 1 << 20;
        let mut weight = 0;
        while self.ahead.len() < most
            && (weight < MAX_WEIGHT || self.ahead.len() < 2)
            && let Some(job) = self.read()
        {
            weight += job.item.weight;
            self.ahead.push_back(job);
        }
        if self.rest.is_some() { most } else { self.ahead.len().min(most) }
    }

    /// The next job, if it has been read ahead.
    pub fn peek(&self) -> Option<&Job<P>> {
        self.ahead.front()
    }

    /// How many jobs there are, if counting has reached the last.
    pub fn known_count(&self) -> Option<usize> {
        self.rest.is_none().then_some(self.ahead.len())
    }

    pub fn take(&mut self) -> Option<Job<P>> {
        self.ahead.pop_front().or_else(|| self.read())
    }

    fn read(&mut self) -> Option<Job<P>> {
        let job = self.rest.as_mut()?.next();
        self.rest.take_if(|_| job.is_none());
        job
    }
}
