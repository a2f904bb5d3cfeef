//! Takes its subgoals from the solution of an abstraction (hierarchical planning: Knoblock, 1990).
//!
//! The abstraction keeps the goal pieces and the largest others, and its pattern database says
//! which of their steps lead towards the goal. Each such step is a subgoal, for which the small
//! pieces are [cleared away](super::clearing). A subgoal loses priority each time it fails, so the
//! search also tries steps that the abstraction does not favour.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use ahash::{HashMap, HashSet};

use super::clearing::{Cleared, Clearing};
use super::tree::AtomKeys;
use crate::klotski::blocks::actions::{Action, ActionGenerator};
use crate::klotski::blocks::board::{BlockBoard, Path};
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::pattern::{Pattern, PatternBound, Patterns};
use crate::klotski::blocks::problem::Bound;
use crate::klotski::blocks::resumable::{Resumable, SliceResult};
use crate::klotski::blocks::route;
use crate::klotski::context::Context;
use crate::klotski::metric::Metric;
use crate::search::control::{MILLISECOND, Work};
use crate::search::memory::Lease;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;

/// The abstraction keeps more than the goal pieces only while its database costs less than this.
const CHEAP_TABLE: Work = MILLISECOND;
/// The work of the first try at a subgoal. It doubles with each failure.
const FIRST_EFFORT: Work = 3 * MILLISECOND;

pub struct Refinement<'a> {
    board: &'a BlockBoard,
    atoms: &'a AtomKeys,
    large: usize,
    bound: PatternBound,
    generator: ActionGenerator<'a>,
    clearing: Clearing<'a>,
    /// A *leg* is a path that met one subgoal. Each has the index of the leg before it. Leg 0 is
    /// the start.
    legs: Vec<(usize, Path)>,
    subgoals: Vec<Subgoal>,
    /// The subgoals by their rank when they were last queued, which can only have risen since.
    open: BinaryHeap<(Reverse<Cost>, usize)>,
    /// For each abstract position, how often it has been a subgoal.
    tries: HashMap<u64, u32>,
    /// The hashes of the legs' ends.
    reached: HashSet<u64>,
    /// The least abstract distance so far, and the leg that ends there.
    nearest: (Cost, usize),
    lease: Lease,
}

/// A step of a large piece from the end of a leg.
#[derive(Clone, Copy)]
struct Subgoal {
    leg: usize,
    step: Action,
    /// The hash of the abstract position after it, and that one's distance from the goal.
    target: u64,
    distance: Cost,
    failures: u32,
}

impl<'a> Refinement<'a> {
    /// `board` has to count steps. Fails with [`Stop::GaveUp`] unless a database can hold every
    /// goal piece.
    pub fn new<'context: 'a>(
        board: &'a BlockBoard,
        atoms: &'a AtomKeys,
        context: &mut Context<'context>,
    ) -> Result<Self, Stop> {
        let mut patterns = Patterns::new(board, context)?;
        let goal_slots = board.goal_slots();
        let suits = |it: &Pattern| {
            it.pieces >= goal_slots
                && board.classes.iter().any(|class| class.slots.end == it.pieces)
        };
        let cheap = patterns.first(CHEAP_TABLE).pieces;
        let suitable: Vec<_> =
            patterns.affordable(context.params.quick_blocks.table).filter(suits).collect();
        let wanted = suitable.iter().rfind(|it| it.pieces <= cheap).or(suitable.first());
        let (bound, pattern) = patterns.build(*wanted.ok_or(Stop::GaveUp)?, context)?;
        let large = suits(&pattern).then_some(pattern.pieces).ok_or(Stop::Memory)?;
        let mut search = Self {
            board,
            atoms,
            large,
            generator: ActionGenerator::new(&board.geometry, Metric::Steps),
            clearing: Clearing::new(board, atoms, large, &mut context.meter)?,
            legs: Vec::new(),
            subgoals: Vec::new(),
            open: BinaryHeap::new(),
            tries: HashMap::default(),
            reached: HashSet::default(),
            nearest: (bound.at_least(&board.start).ok_or(Stop::GaveUp)?, 0),
            bound,
            lease: context.meter.memory().empty_lease(),
        };
        search.add_leg(0, vec![board.start.clone()])?;
        Ok(search)
    }

    fn end_of(&self, leg: usize) -> &[Placement] {
        self.legs[leg].1.last().expect("a leg has a position")
    }

    fn add_leg(&mut self, before: usize, path: Path) -> Result<(), Stop> {
        let (leg, position_bytes) = (self.legs.len(), size_of_val(&*path[0]) + size_of_val(&path));
        let path_bytes = path.len() * position_bytes;
        self.legs.push((before, path));
        let position = self.end_of(leg).to_vec();
        self.generator.find_actions(&position[..self.large]);
        let subgoal_bytes = 4 * self.generator.actions.len() * size_of::<Subgoal>();
        self.lease.resize(self.lease.bytes() + path_bytes + subgoal_bytes)?;
        for &step in &self.generator.actions {
            let mut after = position.clone();
            after[step.slot] = step.to;
            self.board.sort(&mut after);
            if let Some(distance) = self.bound.at_least(&after) {
                let target = self.atoms.hash(&after[..self.large]);
                self.open.push((Reverse(0), self.subgoals.len()));
                self.subgoals.push(Subgoal { leg, step, target, distance, failures: 0 });
            }
        }
        Ok(())
    }

    /// A subgoal's priority, least first. One step of distance, one failure, and twice as many
    /// tries for its abstract position all weigh the same.
    fn rank(&self, subgoal: &Subgoal) -> Cost {
        let tries = self.tries.get(&subgoal.target).copied().unwrap_or(0);
        let doublings = (u64::from(tries) + 1).pow(2).ilog2();
        2 * (subgoal.distance + subgoal.failures) + doublings
    }

    fn attempt(&mut self, index: usize, context: &mut Context) -> Result<(), Stop> {
        let Subgoal { leg, step, target, distance, failures } = self.subgoals[index];
        let work = FIRST_EFFORT << failures.min(32);
        match self.clearing.search(self.end_of(leg), step, work, context)? {
            Cleared::NotYet => {
                self.subgoals[index].failures += 1;
                self.open.push((Reverse(0), index));
            }
            Cleared::Done(path) if self.reached.insert(self.atoms.hash(&path[path.len() - 1])) => {
                self.add_leg(leg, path)?;
                self.nearest = self.nearest.min((distance, self.legs.len() - 1));
            }
            Cleared::Done(_) | Cleared::Never => return Ok(()),
        }
        *self.tries.entry(target).or_default() += 1;
        Ok(())
    }

    fn path_to(&self, leg: usize) -> Path {
        let legs = std::iter::successors(Some(leg), |&leg| (leg > 0).then(|| self.legs[leg].0));
        let mut path: Path = legs.flat_map(|leg| self.legs[leg].1.iter().rev().cloned()).collect();
        path.dedup();
        path.reverse();
        path
    }
}

impl Resumable for Refinement<'_> {
    fn advance(&mut self, work: Work, context: &mut Context) -> SliceResult {
        let end = context.meter.spent().saturating_add(work);
        while context.meter.spent() < end {
            if let (0, leg) = self.nearest {
                context.offer(&route::steps(self.board, &self.path_to(leg)));
                return Err(Stop::GaveUp);
            }
            context.meter.spend(100)?;
            let (Reverse(queued), index) = self.open.pop().ok_or(Stop::GaveUp)?;
            match self.rank(&self.subgoals[index]) {
                rank if rank > queued => self.open.push((Reverse(rank), index)),
                _ => self.attempt(index, context)?,
            }
        }
        Ok(None)
    }

    fn describe(&self, context: &Context) -> String {
        let (Self { large, nearest: (distance, leg), .. }, met) = (self, self.legs.len() - 1);
        let rows = self.board.layout_at(context.layout, self.end_of(*leg)).rows().join("/");
        format!(
            "{large} large pieces, {met} subgoals met, least distance {distance}; best position {rows}"
        )
    }
}
