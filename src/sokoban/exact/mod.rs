//! Joins Sokoban to the exact engines, for solutions that are proved shortest.

mod contender;
pub mod estimator;
mod folded;
pub mod lifter;
pub mod moves;
mod packer;
pub mod pushes;
mod race;
mod record;
mod symmetry;

use self::folded::Folded;
use self::moves::MoveProblem;
use self::pushes::PushProblem;
pub use self::race::Purpose;
use self::race::Race;
use self::record::Record;
use self::symmetry::Symmetry;
use super::board::Board;
use super::optimize::Optimiser;
use super::position::{Position, Way};
use super::route::Router;
use super::solve::Findings;
use super::tables::Tables;
use super::{Algorithm, Metric};
use crate::grid::Direction;
use crate::search::astar::AStar;
use crate::search::bfs::Bfs;
use crate::search::bidirectional::Bidirectional;
use crate::search::control::{Control, MILLISECOND, Meter, Work};
use crate::search::engine::{Engine, Verdict};
use crate::search::idastar::IdaStar;
use crate::search::outcome::{Counts, Status, Stop};
use crate::search::problem::{Bounded, Cost, Reversible};

/// Closes in on a shortest solution from what `findings` holds, and leaves there all that it found.
pub fn close_in<'a, const N: usize>(
    tables: &'a Tables<'a, N>,
    purpose: Purpose,
    metric: Metric,
    control: &Control,
    findings: &mut Findings,
) -> Result<Status, Stop> {
    let board = tables.board;
    let mut record = Record::new(
        (metric == Metric::Pushes).then(|| board.parity(&board.start.boxes, Way::Push)),
    );
    if let Some(moves) = findings.best.take() {
        let start = Optimiser::new(board, metric, moves);
        record.offer(start.length().by(metric).0, start.moves());
    }
    let enter = |role, meter: &mut Meter| contender::enter(role, tables, metric, meter);
    let race = Race::new(purpose, metric, record, &enter);
    let (ended, spent) = (race.run(control), race.spent());
    findings.stats.counts += race.counts();
    findings.stats.algorithm = race.winner().unwrap_or(findings.stats.algorithm);
    let record = race.finish();
    let proved = record.is_settled();
    findings.lower_bound = record.lower_bound;
    findings.best = record.best.map(|(_, moves)| moves);

    if let Some(moves) = findings.best.take_if(|_| proved) {
        // The other count is worth a little more work, or all that it takes if it was asked for.
        let cheap = (spent / 4).clamp(MILLISECOND / 10, 500 * MILLISECOND);
        let mut optimiser = Optimiser::new(board, metric, moves);
        optimiser.settle();
        let _stopped = optimiser.advance(
            if purpose == Purpose::Shorten { Work::MAX } else { cheap },
            &mut control.meter(),
        );
        findings.best = Some(optimiser.moves().to_vec());
    }
    ended.map(|()| if record.unsolvable { Status::Unsolvable } else { Status::Solved })
}

/// What an exact search proved.
pub enum Proof {
    Shortest { moves: Vec<Direction>, cost: Cost },
    Unsolvable,
}

/// One resumable exact search of a board.
pub struct Prover<'a, const N: usize> {
    board: &'a Board<N>,
    way: Way,
    metric: Metric,
    engine: Box<dyn Engine<State = Position<N>> + Send + 'a>,
}

impl<'a, const N: usize> Prover<'a, N> {
    /// `algorithm` is one of the four exact ones. Only pushes can be counted with `Way::Pull`.
    pub fn new(
        tables: &'a Tables<'a, N>,
        algorithm: Algorithm,
        metric: Metric,
        way: Way,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let symmetry = Symmetry::new(tables.board, metric);
        let engine = match metric {
            Metric::Pushes => {
                let problem = PushProblem::new(tables, way);
                engine(algorithm, Folded { problem, symmetry }, meter)?
            }
            Metric::Moves => {
                engine(algorithm, Folded { problem: MoveProblem::new(tables), symmetry }, meter)?
            }
        };
        Ok(Self { board: tables.board, way, metric, engine })
    }

    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<Option<Proof>, Stop> {
        Ok(match self.engine.advance(work, meter)? {
            None => None,
            Some(Verdict::Unsolvable) => Some(Proof::Unsolvable),
            Some(Verdict::Shortest { mut path, cost }) => {
                if self.way == Way::Pull {
                    path.reverse();
                }
                Symmetry::new(self.board, self.metric).unfold(&mut path);
                Some(Proof::Shortest { moves: Router::new(self.board).follow(&path, meter)?, cost })
            }
        })
    }

    pub fn lower_bound(&self) -> Cost {
        self.engine.lower_bound()
    }

    pub fn counts(&self) -> Counts {
        self.engine.counts()
    }
}

fn engine<'a, P>(
    algorithm: Algorithm,
    problem: P,
    meter: &mut Meter,
) -> Result<Box<dyn Engine<State = P::State> + Send + 'a>, Stop>
where
    P: Bounded<State: Send> + Reversible + Send + 'a,
{
    Ok(match algorithm {
        Algorithm::Bfs => Box::new(Bfs::new(problem, meter)?),
        Algorithm::Bidirectional => Box::new(Bidirectional::new(problem, meter)?),
        Algorithm::AStar => Box::new(AStar::new(problem, meter)?),
        Algorithm::Ida => Box::new(IdaStar::new(problem, meter)?),
        Algorithm::Auto | Algorithm::Fess => unreachable!("not an exact engine"),
    })
}
