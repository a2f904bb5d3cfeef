//! The puzzles of all the inputs, in order.
//!
//! A file is read through once before any work, which counts its puzzles and finds the faults of the
//! whole file. A few puzzles are kept from that pass; the rest are read again on demand.

use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};

use sokoban_klotski::{Language, Message, ToMessage};

use super::bytes::Store;
use super::puzzle::{Parser, Place, Puzzle, Puzzles, Source};
use super::text::{Settings, Text};
use crate::cli::args::values::Levels;
use crate::cli::system::stderr::complain;

/// The total estimated memory of the puzzles that are kept from the first pass.
const MAX_KEPT_WEIGHT: usize = 256 << 10;

/// A puzzle as it comes from the input.
pub struct Item<P> {
    pub place: Place,
    pub puzzle: Arc<P>,
    /// An estimate of the memory that its text takes.
    pub weight: usize,
}

impl<P> Clone for Item<P> {
    fn clone(&self) -> Self {
        Self { place: self.place.clone(), puzzle: self.puzzle.clone(), weight: self.weight }
    }
}

enum Contents<P> {
    Kept(Vec<Arc<P>>),
    Stored(Store),
}

pub struct Input<P> {
    parser: Option<Parser<P>>,
    settings: Settings,
    levels: Option<Levels>,
    language: Language,
    sources: Vec<(Arc<Source>, Contents<P>)>,
    kept_weight: usize,
    has_faults: AtomicBool,
}

impl<P: Puzzle> Input<P> {
    pub(super) fn new(
        parser: Option<Parser<P>>,
        settings: Settings,
        levels: Option<Levels>,
        language: Language,
    ) -> Self {
        let has_faults = AtomicBool::new(false);
        Self { parser, settings, levels, language, sources: Vec::new(), kept_weight: 0, has_faults }
    }

    pub(super) fn add_given(&mut self, puzzle: P) {
        let source = Source { name: None, notes: String::new(), count: Some(1) };
        self.check_levels(&source, 1);
        self.sources.push((Arc::new(source), Contents::Kept(vec![Arc::new(puzzle)])));
    }

    pub(super) fn add_file(&mut self, path: &Path, may_stream: bool) {
        let name = Some(path.display().to_string());
        let mut source = Source { name, notes: String::new(), count: None };
        let store = Store::open(path, may_stream).map_err(|error| error.to_message());
        match store.and_then(|store| self.scan(store, &mut source)) {
            Ok(contents) => self.sources.push((Arc::new(source), contents)),
            Err(cause) => self.fault(&source, &cause),
        }
    }

    fn scan(&mut self, store: Store, source: &mut Source) -> Result<Contents<P>, Message> {
        if matches!(store, Store::Pipe(_)) {
            return Ok(Contents::Stored(store));
        }
        let mut pass = self.start_pass(&store)?;
        let (mut kept, mut count, mut weight) = (Vec::new(), 0, self.kept_weight);
        while let Some((puzzle, its_weight)) = pass.next()? {
            (count, weight) = (count + 1, weight.saturating_add(its_weight));
            if weight <= MAX_KEPT_WEIGHT {
                kept.push(Arc::new(puzzle));
            }
        }
        (source.count, source.notes) = (Some(count), pass.puzzles.notes().to_owned());
        self.check_levels(source, count);
        if kept.len() < count {
            return Ok(Contents::Stored(store));
        }
        self.kept_weight = weight;
        Ok(Contents::Kept(kept))
    }

    fn start_pass(&self, store: &Store) -> Result<Pass<P>, Message> {
        let text = store.read().and_then(|bytes| Text::new(bytes, self.settings));
        let text = text.map_err(|error| error.to_message())?;
        let parser = self.parser.as_ref().expect("files come with a parser");
        Ok(Pass {
            weight: text.weight(),
            puzzles: parser(text.clone())?,
            parser: parser.clone(),
            text,
        })
    }

    /// The inputs that could be read.
    pub fn sources(&self) -> impl Iterator<Item = &Source> {
        self.sources.iter().map(|(source, _)| &**source)
    }

    /// Whether an input could not be read, or has no level that `--level` names.
    pub fn has_faults(&self) -> bool {
        self.has_faults.load(Relaxed)
    }

    /// Stops each file after `last_level`. It may be called only once if an input is a pipe.
    pub fn items(
        self: &Arc<Self>,
        last_level: usize,
    ) -> impl Iterator<Item = Item<P>> + Send + use<P> {
        let input = self.clone();
        (0..self.sources.len()).flat_map(move |index| {
            let (input, source) = (input.clone(), input.sources[index].0.clone());
            let wanted = source.count.map_or(usize::MAX, |count| count.min(last_level));
            SourceItems { input, index, source, pass: None, level: 0 }.take(wanted)
        })
    }

    fn check_levels(&self, source: &Source, count: usize) {
        if let Some(level) = self.levels.as_ref().and_then(|levels| levels.beyond(count)) {
            self.fault(
                source,
                Message::new("file-no-such-level").with("number", level).with("last", count),
            );
        }
    }

    fn fault(&self, source: &Source, cause: impl ToMessage) {
        let name = source.label().unwrap_or("--layout".to_message());
        complain(
            Message::new("colon").with("first", name).with("second", cause).text(self.language),
        );
        self.has_faults.store(true, Relaxed);
    }
}

struct Pass<P> {
    puzzles: Box<dyn Puzzles<P>>,
    weight: Arc<AtomicUsize>,
    /// For the texts that follow an end mark.
    text: Text,
    parser: Parser<P>,
}

impl<P> Pass<P> {
    fn next(&mut self) -> Result<Option<(P, usize)>, Message> {
        /// A parsed layout takes this much, however short its text.
        const LEAST_WEIGHT: usize = 2048;
        let mut puzzle = self.puzzles.read_next()?;
        while puzzle.is_none() && self.text.start_next().map_err(|error| error.to_message())? {
            self.puzzles = (self.parser)(self.text.clone())?;
            puzzle = self.puzzles.read_next()?;
        }
        Ok(puzzle.map(|puzzle| (puzzle, self.weight.swap(0, Relaxed).max(LEAST_WEIGHT))))
    }
}

struct SourceItems<P> {
    input: Arc<Input<P>>,
    index: usize,
    source: Arc<Source>,
    pass: Option<Pass<P>>,
    /// The number of the last level that was returned.
    level: usize,
}

impl<P: Puzzle> SourceItems<P> {
    fn read(&mut self) -> Result<Option<(Arc<P>, usize)>, Message> {
        let pass = match (&self.input.sources[self.index].1, &mut self.pass) {
            (Contents::Kept(kept), _) => return Ok(kept.get(self.level).map(|it| (it.clone(), 0))),
            (_, Some(pass)) => pass,
            (Contents::Stored(store), none) => none.insert(self.input.start_pass(store)?),
        };
        let next = pass.next()?;
        if self.source.count.is_none() && self.level == 0 {
            Arc::make_mut(&mut self.source).notes = pass.puzzles.notes().to_owned();
        }
        Ok(next.map(|(puzzle, weight)| (Arc::new(puzzle), weight)))
    }
}

impl<P: Puzzle> Iterator for SourceItems<P> {
    type Item = Item<P>;

    fn next(&mut self) -> Option<Item<P>> {
        match self.read() {
            Ok(Some((puzzle, weight))) => {
                self.level += 1;
                let (source, level) = (self.source.clone(), self.level);
                let place = Place { source, level, puzzle: puzzle.clone(), duplicate_of: None };
                return Some(Item { place, puzzle, weight });
            }
            Ok(None) if self.source.count.is_some() => {
                self.input.fault(&self.source, "it has changed while it was being read")
            }
            Ok(None) => self.input.check_levels(&self.source, self.level),
            Err(cause) => self.input.fault(&self.source, &cause),
        }
        None
    }
}
