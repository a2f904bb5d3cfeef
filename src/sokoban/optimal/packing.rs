//! Looks for a solution as short as the [relaxed](crate::sokoban::heuristic::relaxed) bound.
//!
//! It is the same search on the real game: a box with a clear run does not vanish, but is *packed*
//! on a goal for good, provided that this costs the other boxes nothing. That may lose every
//! shortest solution, so this search proves nothing, and it keeps starting again with other choices.

use ahash::HashMap;
use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;

use crate::grid::Direction;
use crate::search::best_first::{BestFirst, Label};
use crate::search::control::{Meter, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::search::queue::insertion_sort;
use crate::search::scheduler::attempt_work;
use crate::search::store::NodeId;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell};
use crate::sokoban::board::frame::flood_work;
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::route::Router;
use crate::sokoban::deadlock::{freeze, pi_corral};
use crate::sokoban::heuristic::clear_run::ClearRuns;
use crate::sokoban::heuristic::conflicts::Lookup;
use crate::sokoban::heuristic::database::Database;
use crate::sokoban::heuristic::learner::Learner;
use crate::sokoban::heuristic::walls::WalledMatching;

/// The conflict learner's work, in percent of this search's.
const LEARNING_PERCENT: Work = 50;

pub struct PackingSearch<'a, const N: usize> {
    board: &'a Board<N>,
    database: &'a Database<N>,
    nodes: BestFirst<Position<N>, Node<N>>,
    runs: ClearRuns<'a, N>,
    walled: WalledMatching<N>,
    lookup: Lookup<N>,
    learner: Learner<'a, N>,
    /// Whether the other goals can be filled at no penalty once these are packed.
    fillable: HashMap<Bits<N>, bool>,
    /// For each cell, how late this attempt likes to pack it.
    lateness: Vec<Cost>,
    /// Whether this attempt may put off packing a box.
    patient: bool,
    random: ChaCha8Rng,
    attempts: u64,
    shortest_attempt: Work,
    work_left: Work,
    pub counts: Counts,
}

#[derive(Clone, Copy)]
struct Node<const N: usize> {
    parent: NodeId,
    pushes: Cost,
    packed: Bits<N>,
}

impl<const N: usize> Label for Node<N> {
    fn cost(&self) -> Cost {
        self.pushes
    }

    fn improves_on(&self, known: &Self) -> bool {
        (self.pushes, known.packed.len()) < (known.pushes, self.packed.len())
    }
}

impl<'a, const N: usize> PackingSearch<'a, N> {
    /// `database` is the one for pushes.
    pub fn new(
        board: &'a Board<N>,
        database: &'a Database<N>,
        shortest_attempt: Work,
        seed: u64,
        meter: &Meter,
    ) -> Result<Self, Stop> {
        Ok(Self {
            board,
            database,
            nodes: BestFirst::new(meter.memory())?,
            runs: ClearRuns::new(board, database),
            walled: WalledMatching::default(),
            lookup: Lookup::default(),
            learner: Learner::new(board, database, !seed),
            fillable: HashMap::default(),
            lateness: vec![0; board.frame.cells()],
            patient: false,
            random: ChaCha8Rng::seed_from_u64(seed),
            attempts: 0,
            shortest_attempt,
            work_left: 0,
            counts: Counts::default(),
        })
    }

    /// Searches for about `work`, for a solution with fewer pushes than `to_beat`.
    pub fn advance(
        &mut self,
        work: Work,
        to_beat: Cost,
        meter: &mut Meter,
    ) -> Result<Option<Vec<Direction>>, Stop> {
        self.database.invest(self.board, work, meter)?;
        let until = meter.spent() + work;
        while meter.spent() < until {
            let began = meter.spent();
            match (self.nodes.least_total(), self.nodes.pop()) {
                (None, _) => self.restart(meter)?,
                (Some(total), _) if total + 1 >= to_beat || self.work_left == 0 => {
                    self.restart(meter)?
                }
                (_, None) => {}
                (_, Some(id)) if self.nodes.store.state(id).boxes == self.board.goals => {
                    let path = self.nodes.store.trail(id, |node| node.parent);
                    self.work_left = 0;
                    return Router::new(self.board).follow(&path, meter).map(Some);
                }
                (Some(total), Some(id)) => self.expand(id, total, meter)?,
            }
            self.work_left = self.work_left.saturating_sub(meter.spent() - began);
        }
        Ok(None)
    }

    fn restart(&mut self, meter: &mut Meter) -> Result<(), Stop> {
        const MOST_REMEMBERED: usize = 1 << 14;
        let (board, potential) = (self.board, &self.database.potential);
        meter.spend(5000)?;
        self.nodes = BestFirst::new(meter.memory())?;
        if self.fillable.len() > MOST_REMEMBERED {
            self.fillable.clear();
        }
        // The goals with the lowest dual values are the farthest, and tend to be best filled first.
        let noise = if self.attempts == 0 { 0 } else { 1 << self.random.random_range(1..7) };
        for goal in board.goals.iter() {
            self.lateness[goal.index()] =
                2 * potential.dual(goal) + self.random.random_range(0..=noise);
        }
        self.patient = self.attempts > 0 && self.random.random_bool(0.5);
        self.attempts += 1;
        self.work_left = attempt_work(self.shortest_attempt, self.attempts);
        let root = Node { parent: NodeId::NONE, pushes: 0, packed: Bits::EMPTY };
        self.add(&board.start, root, 0, meter)
    }

    fn expand(&mut self, parent: NodeId, total: Cost, meter: &mut Meter) -> Result<(), Stop> {
        let (board, potential, began) = (self.board, &self.database.potential, meter.spent());
        let (position, Node { pushes, packed, .. }) =
            (*self.nodes.store.state(parent), self.nodes.store[parent]);
        let loose = Position { boxes: position.boxes - packed, ..position };
        let Some(conflict_set) = self.database.conflict_set(&loose, &mut self.lookup, meter)?
        else {
            return Ok(());
        };
        let Some(walled) = self.walled.bound(board, &position, &packed, meter)? else {
            return Ok(());
        };
        let height = potential.height(&board.push_graph, &loose).expect("they have a matching");
        let duals: Cost = (board.goals - packed).iter().map(|goal| potential.dual(goal)).sum();
        let left = walled.max((height + conflict_set.penalty).saturating_sub(duals));
        if pushes + left > total {
            return self.nodes.open(parent, pushes + left, left);
        }

        meter.spend(6 * flood_work(N))?;
        let reach = board.reach(&position);
        let movable = board.steps(Way::Push, &position.boxes, &reach).movable();
        let mut ends = Vec::new();
        for from in ((movable | board.goals) & (loose.boxes - conflict_set.boxes)).iter() {
            self.runs.any(
                Way::Push,
                &position,
                &reach,
                from,
                meter,
                &mut |runs, goal, player| {
                    ends.extend(runs.may_end(goal, player).then_some((from, goal, player)));
                    false
                },
            )?;
        }
        insertion_sort(&mut ends, |&(_, goal, _)| self.lateness[goal.index()]);
        self.counts.expanded += 1;
        let mut has_packed = false;
        for (from, goal, player) in ends {
            let (next, packed) =
                (Position { boxes: position.boxes.moved(from, goal), player }, packed.with(goal));
            let own =
                potential.of(board.push_graph.state(from, position.player)).expect("it has a run");
            let run = own - potential.dual(goal);
            if self.is_fillable(&packed, meter)?
                && self.leaves_a_way_on(&next, &packed, meter)?
                && self
                    .walled
                    .bound(board, &next, &packed, meter)?
                    .is_some_and(|rest| run + rest <= walled)
            {
                let node = Node { parent, pushes: pushes + run, packed };
                if from == goal && board.normalised(&next) == position {
                    self.nodes.store[parent].packed = packed;
                    return self.nodes.open(parent, total, left);
                }
                self.add(&next, node, total, meter)?;
                has_packed = true;
                break;
            }
        }
        if has_packed && !self.patient {
            return Ok(());
        }

        // A patient attempt also tries putting off the packing, as if that cost a push.
        let least = total + Cost::from(has_packed);
        for push in pi_corral::pushes(board, &position.boxes, &reach).of(&loose.boxes).iter() {
            let next = board.after(Way::Push, &position.boxes, push);
            if !freeze::is_deadlock(board, &next.boxes, board.destination(push)) {
                self.add(&next, Node { parent, pushes: pushes + 1, packed }, least, meter)?;
            }
        }
        let learning = (meter.spent() - began) * LEARNING_PERCENT / 100;
        self.learner.keep_pace(&loose, learning, meter)
    }

    /// Whether the player, having packed a box, is not shut in.
    fn leaves_a_way_on(
        &self,
        position: &Position<N>,
        packed: &Bits<N>,
        meter: &mut Meter,
    ) -> Result<bool, Stop> {
        meter.spend(2 * flood_work(N))?;
        let (board, loose) = (self.board, position.boxes - *packed);
        let steps = board.steps(Way::Push, &position.boxes, &board.reach(position));
        Ok(loose.is_empty() || steps.movable().meets(&loose))
    }

    /// Empties the other goals by retracing clear runs from start squares. Taking a box away only
    /// helps the rest, so the order does not matter.
    fn is_fillable(&mut self, packed: &Bits<N>, meter: &mut Meter) -> Result<bool, Stop> {
        meter.spend(30)?;
        if let Some(&known) = self.fillable.get(packed) {
            return Ok(known);
        }
        let (board, mut boxes) = (self.board, self.board.goals);
        let from_start = &mut |_: &ClearRuns<N>, cell: Cell, _| board.start.boxes.has(cell);
        loop {
            let before = boxes;
            for reach in board.frame.regions(board.floor - before) {
                meter.spend(2 * flood_work(N))?;
                let pullable =
                    board.steps(Way::Pull, &before, &reach).movable() | board.start.boxes;
                for goal in (pullable & (boxes - *packed)).iter() {
                    let position = Position::within(boxes, &reach);
                    if self.runs.any(Way::Pull, &position, &reach, goal, meter, from_start)? {
                        boxes.remove(goal);
                    }
                }
            }
            if boxes == before || boxes == *packed {
                self.fillable.insert(*packed, boxes == *packed);
                return Ok(boxes == *packed);
            }
        }
    }

    /// `least` is the parent's total, below which no child need be queued.
    fn add(
        &mut self,
        position: &Position<N>,
        node: Node<N>,
        least: Cost,
        meter: &mut Meter,
    ) -> Result<(), Stop> {
        let (board, potential) = (self.board, &self.database.potential);
        meter.spend(flood_work(N) + 100 + 10 * board.goals.len() as Work)?;
        self.counts.generated += 1;
        let position = board.normalised(position);
        let Some(height) = potential.height(&board.push_graph, &position) else { return Ok(()) };
        let id = self.nodes.relax(position, board.hash(&position), node, meter)?;
        let left = height.saturating_sub(potential.dual_sum());
        id.map_or(Ok(()), |id| self.nodes.open(id, least.max(node.pushes + left), left))
    }
}
