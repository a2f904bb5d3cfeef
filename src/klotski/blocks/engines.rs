//! Starts one exact engine on a board, at the width that its states need.

use super::board::{BlockBoard, Path};
use super::packing::{Packed, with_words};
use super::problem::{Blocks, SharedBound};
use super::resumable::{Resumable, SliceResult};
use super::skeletons::{Singles, SkeletonAStar};
use crate::klotski::context::{Answer, Context};
use crate::klotski::options::Algorithm;
use crate::search::batched::BatchedAStar;
use crate::search::bfs::Bfs;
use crate::search::bidirectional::Bidirectional;
use crate::search::control::{Meter, Work};
use crate::search::engine::{Engine, Verdict};
use crate::search::frontier::FrontierSearch;
use crate::search::idastar::IdaStar;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;

/// An engine as a resumable search. This is all that is compiled for each engine and width.
pub struct EngineSearch<'a, E: Engine> {
    pub engine: E,
    /// Turns its states into positions.
    pub positions: Box<dyn Fn(Vec<E::State>) -> Path + 'a>,
}

impl<E: Engine> Resumable for EngineSearch<'_, E> {
    fn advance(&mut self, work: Work, context: &mut Context) -> SliceResult {
        let before = self.engine.counts();
        let verdict = self.engine.advance(work, &mut context.meter);
        let Counts { expanded, generated } = self.engine.counts();
        context.stats.add_counts(Counts {
            expanded: expanded - before.expanded,
            generated: generated - before.generated,
        });
        Ok(verdict?.map(|verdict| answer(verdict).map(&self.positions)))
    }

    fn lower_bound(&self) -> Option<Cost> {
        Some(self.engine.lower_bound())
    }
}

pub fn start<'a>(
    board: &'a BlockBoard,
    algorithm: Algorithm,
    bound: Option<SharedBound<'a>>,
    meter: &mut Meter,
) -> Result<Box<dyn Resumable + 'a>, Stop> {
    if algorithm == Algorithm::AStar
        && let Some(bound) = &bound
        && let Some(singles) = Singles::of(board).filter(|it| bound.slots() <= it.first_slot)
    {
        let engine = SkeletonAStar::new(board, singles, bound.clone(), meter)?;
        return Ok(Box::new(EngineSearch { engine, positions: Box::new(|path| path) }));
    }
    with_words!(board.words(), WORDS => {
        start_at_width(Blocks::<WORDS>::new(board, bound), algorithm, meter)
    })
}

fn start_at_width<'a, const WORDS: usize>(
    blocks: Blocks<'a, WORDS>,
    algorithm: Algorithm,
    meter: &mut Meter,
) -> Result<Box<dyn Resumable + 'a>, Stop> {
    let packing = &blocks.board.packing;
    let positions =
        Box::new(|path: Vec<Packed<WORDS>>| packing.unpack_all(path.as_flattened(), WORDS));
    Ok(match algorithm {
        Algorithm::Auto | Algorithm::Bfs => {
            Box::new(EngineSearch { engine: Bfs::new(blocks, meter)?, positions })
        }
        Algorithm::Bidirectional => {
            Box::new(EngineSearch { engine: Bidirectional::new(blocks, meter)?, positions })
        }
        Algorithm::AStar => {
            Box::new(EngineSearch { engine: BatchedAStar::new(blocks, meter)?, positions })
        }
        Algorithm::Ida => {
            Box::new(EngineSearch { engine: IdaStar::new(blocks, meter)?, positions })
        }
    })
}

/// Breadth-first search that keeps only three layers.
pub fn frontier(board: &BlockBoard, context: &mut Context) -> Result<Answer<Path>, Stop> {
    context.stats.algorithm = "frontier";
    let began = context.meter.spent();
    let ending = with_words!(board.words(), WORDS => {
        let mut search = FrontierSearch::new(Blocks::<WORDS>::new(board, None));
        let verdict = search.run(&mut context.meter);
        context.note_progress(search.counts, search.lower_bound);
        verdict.map(|it| answer(it).map(|path| board.packing.unpack_all(path.as_flattened(), WORDS)))
    });
    context.trace_end(began, &ending);
    ending
}

fn answer<State>(verdict: Verdict<State>) -> Answer<Vec<State>> {
    match verdict {
        Verdict::Shortest { path, cost } => Answer::Shortest(path, cost),
        Verdict::Unsolvable => Answer::Unsolvable(None),
    }
}
