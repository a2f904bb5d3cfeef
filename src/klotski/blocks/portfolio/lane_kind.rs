//! The searches that a portfolio is made of.

use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::engines;
use crate::klotski::blocks::goals::for_each_solved;
use crate::klotski::blocks::informed::InformedSearch;
use crate::klotski::blocks::landmarks::LandmarkSearch;
use crate::klotski::blocks::quick::{
    AtomKeys, BeamSearch, Novelty, NoveltySearch, Refinement, Shortening, Staging,
};
use crate::klotski::blocks::resumable::Resumable;
use crate::klotski::context::Context;
use crate::klotski::metric::Metric;
use crate::klotski::options::Algorithm;
use crate::klotski::params::{Allowance, Allowances};
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;

/// What the searches are started on.
pub struct Boards<'a> {
    board: &'a BlockBoard,
    /// The same in steps, where a bound tells how far a piece has come, and not just if it is home.
    stepwise: BlockBoard,
    atoms: AtomKeys,
}

impl<'a> Boards<'a> {
    pub fn new(board: &'a BlockBoard, meter: &Meter) -> Result<Self, Stop> {
        let stepwise = BlockBoard { metric: Metric::Steps, ..board.abstraction(board.slots()) };
        Ok(Self { board, stepwise, atoms: AtomKeys::new(board, meter)? })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LaneKind {
    Bfs,
    Bidirectional,
    AStar,
    Landmarks,
    Beam(Staging),
    Novelty(Novelty),
    Refinement,
    Shortening,
}

impl LaneKind {
    pub fn all(allowances: &Allowances) -> [(Self, Allowance); 10] {
        [
            (Self::Bfs, allowances.bfs),
            (Self::Bidirectional, allowances.bidirectional),
            (Self::AStar, allowances.astar),
            (Self::Landmarks, allowances.landmarks),
            (Self::Beam(Staging::Together), allowances.beam),
            (Self::Beam(Staging::OneByOne), allowances.subgoals),
            (Self::Novelty(Novelty::Pieces), allowances.pieces),
            (Self::Novelty(Novelty::Pairs), allowances.pairs),
            (Self::Refinement, allowances.refinement),
            (Self::Shortening, allowances.shortening),
        ]
    }

    pub fn is_novelty(self) -> bool {
        matches!(self, Self::Novelty(_))
    }

    /// For `stats.algorithm`, and for a trace.
    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => Algorithm::Bfs.name(),
            Self::Bidirectional => Algorithm::Bidirectional.name(),
            Self::AStar => Algorithm::AStar.name(),
            Self::Landmarks => "landmarks",
            Self::Beam(Staging::Together) => "beam",
            Self::Beam(Staging::OneByOne) => "subgoals",
            Self::Novelty(_) => "novelty",
            Self::Refinement => "refinement",
            Self::Shortening => "shortening",
        }
    }

    /// It will get no more than `work`. Fails with [`Stop::GaveUp`] where it is of no use.
    pub fn start<'a, 'context: 'a>(
        self,
        &Boards { board, ref stepwise, ref atoms }: &'a Boards<'a>,
        work: Work,
        context: &mut Context<'context>,
    ) -> Result<Box<dyn Resumable + 'a>, Stop> {
        Ok(match self {
            Self::Bfs => engines::start(board, Algorithm::Bfs, None, &mut context.meter)?,
            Self::Bidirectional if has_few_goals(board, context)? => {
                engines::start(board, Algorithm::Bidirectional, None, &mut context.meter)?
            }
            Self::AStar => Box::new(InformedSearch::new(board, Algorithm::AStar, work, context)?),
            Self::Landmarks if board.metric == Metric::Moves => {
                Box::new(LandmarkSearch::new(board, context)?)
            }
            Self::Bidirectional | Self::Landmarks => return Err(Stop::GaveUp),
            Self::Beam(staging) => Box::new(BeamSearch::new(board, staging, context)?),
            Self::Novelty(kind) => {
                let board = if kind == Novelty::Pairs { stepwise } else { board };
                Box::new(NoveltySearch::new(board, atoms, kind, context)?)
            }
            Self::Refinement => Box::new(Refinement::new(stepwise, atoms, context)?),
            Self::Shortening => Box::new(Shortening::new(board, atoms)),
        })
    }
}

/// Whether the solved positions can be listed soon, as a search from both ends has to begin by.
fn has_few_goals(board: &BlockBoard, context: &mut Context) -> Result<bool, Stop> {
    let brief = context.meter.control().with_work_budget(context.params.blocks.listing_goals);
    context.meter.under(&brief, |meter| for_each_solved(board, meter, &mut |_| Ok(())).is_ok())
}
