//! Iterative deepening over the counts that satisfy the landmarks, which it learns as it goes.

use super::partial_plan::MOST_MOVES;
use super::piece::{Cells, PieceBits};
use super::sequencing::{Count, Sequencing, UNLIMITED, sequence};
use crate::klotski::blocks::actions::Action;
use crate::klotski::blocks::board::{BlockBoard, Path};
use crate::klotski::blocks::resumable::{Resumable, SliceResult};
use crate::klotski::context::{Answer, Context};
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::memory::Arena;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;

/// Counts that take more than this to decide are postponed, and then get twice as much.
const FIRST_EFFORT: Work = 2 * MILLISECOND;

/// "The piece in this slot moves at least so often."
#[derive(Clone, Copy, PartialEq, Eq)]
struct Literal {
    slot: usize,
    count: Count,
}

/// One bit a literal. Every solution makes some literal of a landmark true.
type Literals = u128;

fn members(mut set: Literals) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let first = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        first
    })
}

/// All the counts that are at least these, and make none of the `barred` literals true.
#[derive(Clone)]
struct Node {
    counts: Vec<Count>,
    barred: Literals,
}

pub struct LandmarkSearch<'a> {
    board: &'a BlockBoard,
    pieces: Vec<PieceBits>,
    literals: Vec<Literal>,
    /// The literals of each slot.
    of_slot: Vec<Literals>,
    landmarks: Arena<Literals>,
    /// All counts with a smaller sum have been refuted.
    bound: Cost,
    open: Vec<Node>,
    /// Those that took more than `effort` to decide, which wait until the others are done.
    postponed: Vec<Node>,
    effort: Work,
}

impl<'a> LandmarkSearch<'a> {
    /// Fails with [`Stop::GaveUp`] on a board that it cannot represent.
    pub fn new(board: &'a BlockBoard, context: &Context) -> Result<Self, Stop> {
        let pieces =
            PieceBits::all(board).filter(|it| it.len() <= MOST_MOVES).ok_or(Stop::GaveUp)?;
        let mut search = Self {
            board,
            literals: Vec::new(),
            of_slot: vec![0; pieces.len()],
            landmarks: Arena::new(context.meter.memory()),
            bound: 0,
            open: Vec::new(),
            postponed: Vec::new(),
            effort: FIRST_EFFORT,
            pieces,
        };
        search.open.push(search.root());
        search.bound = sum(&search.open[0].counts);
        Ok(search)
    }

    /// A piece moves if it may not end where it starts.
    fn root(&self) -> Node {
        let counts = self.pieces.iter().map(|piece| Count::from(piece.start & piece.ends == 0));
        Node { counts: counts.collect(), barred: 0 }
    }

    fn step(&mut self, context: &mut Context) -> Result<Option<Path>, Stop> {
        let Some(node) = self.open.pop() else {
            if self.postponed.is_empty() {
                self.bound += 1;
                self.effort = FIRST_EFFORT;
                self.landmarks.sort_unstable_by_key(|landmark| landmark.count_ones());
                self.open.push(self.root());
            } else {
                self.effort = self.effort.saturating_mul(2);
                std::mem::swap(&mut self.open, &mut self.postponed);
            }
            return if self.bound as usize > MOST_MOVES { Err(Stop::GaveUp) } else { Ok(None) };
        };
        context.stats.add_counts(Counts { expanded: 1, generated: 1 });
        context.meter.spend(200 + 2 * self.landmarks.len() as Work)?;
        if let Some(choices) = self.choices(&node) {
            self.branch(node, choices);
            return Ok(None);
        }

        match sequence(&self.pieces, &node.counts, self.effort, &mut context.meter)? {
            Sequencing::Plan(moves) => return Ok(Some(self.path(&moves))),
            Sequencing::Undecided => self.postponed.push(node),
            Sequencing::Refuted => {
                self.learn(node.counts.clone(), &mut context.meter)?;
                self.open.push(node);
            }
        }
        Ok(None)
    }

    /// The literals to branch on: those still possible in the unsatisfied landmark that has fewest.
    /// The set is empty if `node` cannot satisfy every landmark within the bound, and `None` if it
    /// satisfies them all.
    fn choices(&self, node: &Node) -> Option<Literals> {
        let slack = self.bound - sum(&node.counts);
        let (mut met, mut affordable) = (0, 0);
        for (index, &Literal { slot, count }) in self.literals.iter().enumerate() {
            let price = Cost::from(count.saturating_sub(node.counts[slot]));
            met |= Literals::from(price == 0) << index;
            affordable |= Literals::from(price <= slack) << index;
        }
        let mut allowed = affordable;
        for barred in members(node.barred).map(|index| self.literals[index]) {
            let stronger = members(self.of_slot[barred.slot])
                .filter(|&index| self.literals[index].count >= barred.count);
            stronger.for_each(|index| allowed &= !(1 << index));
        }

        // Landmarks that share no piece each take a move of their own.
        let (mut tightest, mut disjoint, mut taken) = (None::<Literals>, 0, 0);
        for choices in self.landmarks.iter().filter(|&it| it & met == 0).map(|it| it & allowed) {
            if choices & taken == 0 {
                disjoint += 1;
                members(choices).for_each(|it| taken |= self.of_slot[self.literals[it].slot]);
            }
            if choices == 0 || disjoint > slack {
                return Some(0);
            }
            if tightest.is_none_or(|it| choices.count_ones() < it.count_ones()) {
                tightest = Some(choices);
            }
        }
        tightest
    }

    /// Each child bars the choices before its own, so that no counts come twice.
    fn branch(&mut self, mut node: Node, choices: Literals) {
        for index in members(choices) {
            let (Literal { slot, count }, mut child) = (self.literals[index], node.clone());
            child.counts[slot] = count;
            self.open.push(child);
            node.barred |= 1 << index;
        }
    }

    /// Generalises refuted `counts` into a landmark with few literals. It uses propagation alone,
    /// as backtracking here costs more than it saves.
    fn learn(&mut self, mut counts: Vec<Count>, meter: &mut Meter) -> Result<(), Stop> {
        // Pieces with a count of 0 are freed first, as most of them play no part in the refutation.
        let mut slots: Vec<_> = (0..counts.len()).collect();
        slots.sort_by_key(|&slot| counts[slot] > 0);
        let mut groups: Vec<_> = slots.chunks(4).rev().collect();
        while let Some(group) = groups.pop() {
            let mut wider = counts.clone();
            group.iter().for_each(|&slot| wider[slot] = UNLIMITED);
            if matches!(sequence(&self.pieces, &wider, 0, meter)?, Sequencing::Refuted) {
                counts = wider;
            } else if group.len() > 1 {
                groups.extend(group.chunks(1).rev());
            }
        }

        let mut landmark = 0;
        for (slot, &count) in counts.iter().enumerate().filter(|(_, count)| **count != UNLIMITED) {
            // A goal piece that leaves its home has to come back.
            let is_home = count == 0 && self.pieces[slot].has_goal;
            landmark |= self.number(Literal { slot, count: count + 1 + Count::from(is_home) })?;
        }
        // An empty landmark means that there is no solution. That claim is left to a search of
        // positions.
        if landmark == 0 { Err(Stop::GaveUp) } else { self.landmarks.push(landmark) }
    }

    fn number(&mut self, literal: Literal) -> Result<Literals, Stop> {
        let index = self.literals.iter().position(|&it| it == literal).unwrap_or_else(|| {
            self.literals.push(literal);
            self.literals.len() - 1
        });
        let bit = Literals::checked_shl(1, index as u32).ok_or(Stop::GaveUp)?;
        self.of_slot[literal.slot] |= bit;
        Ok(bit)
    }

    fn path(&self, moves: &[(usize, Cells)]) -> Path {
        let geometry = &self.board.geometry;
        let to_placement = |&(slot, anchor): &(usize, Cells)| {
            let domain = &geometry.domains[geometry.domain_of(self.board.start[slot])];
            let is_there = |&it: &_| anchor == 1 << geometry.placements[it as usize].anchor;
            let to = domain.placements.clone().find(is_there);
            Action { slot, to: to.expect("a piece keeps to its domain") }
        };
        self.board.path_of(&moves.iter().map(to_placement).collect::<Vec<_>>())
    }
}

fn sum(counts: &[Count]) -> Cost {
    counts.iter().copied().map(Cost::from).sum()
}

impl Resumable for LandmarkSearch<'_> {
    fn advance(&mut self, work: Work, context: &mut Context) -> SliceResult {
        let end = context.meter.spent().saturating_add(work);
        while context.meter.spent() < end {
            if let Some(path) = self.step(context)? {
                return Ok(Some(Answer::Shortest(path, self.bound)));
            }
        }
        Ok(None)
    }

    fn lower_bound(&self) -> Option<Cost> {
        Some(self.bound)
    }

    fn describe(&self, _: &Context) -> String {
        format!("{} landmarks, {} counts postponed", self.landmarks.len(), self.postponed.len())
    }
}
