//! Decides whether there is a solution in which no piece moves more often than its count, by
//! backtracking over partial plans. It branches first on the decisions that have failed most, so
//! that a refutation is not repeated for every choice among the moves that play no part in it.

use super::partial_plan::{MOST_MOVES, Mover, Order, PartialPlan, Skeleton, Waypoint};
use super::piece::{Cells, PieceBits, lowest};
use super::regions::regions;
use crate::klotski::bits::ones;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::Stop;

/// Backtracking restarts after this much, and then after half as much more each time.
const FIRST_RESTART: Work = MILLISECOND / 2;
/// The order of two moves decides little, so it ranks like a destination with this many choices.
const ORDER_CHOICES: f32 = 12.0;

/// The most moves that a piece may make.
pub type Count = u8;

/// The count of a piece that may move any number of times. It only has to be able to reach its end,
/// and blocks others only with the core of its region. This is a relaxation: a refutation is valid,
/// but a plan is not.
pub const UNLIMITED: Count = Count::MAX;

pub enum Sequencing {
    /// The slot of the piece that each move moves, and the anchor that it goes to.
    Plan(Vec<(usize, Cells)>),
    Refuted,
    Undecided,
}

/// Propagates constraints, and then backtracks for about `work`.
pub fn sequence(
    pieces: &[PieceBits],
    counts: &[Count],
    work: Work,
    meter: &mut Meter,
) -> Result<Sequencing, Stop> {
    let movers = counts.iter().rev().fold(0, |set, &count| set << 1 | u64::from(count > 0));
    let regions = regions(pieces, movers, meter)?;
    if pieces.iter().zip(&regions).any(|(piece, region)| piece.ends & region == 0) {
        return Ok(Sequencing::Refuted);
    }
    let (skeleton, plan) = unordered(pieces, counts, &regions);
    let (moves, end) = (plan.orders.len(), meter.spent().saturating_add(work));
    let failures = vec![1; moves * moves];
    let mut search = Backtracking { skeleton, failures, move_failures: vec![1; moves], end, meter };
    let Some(plan) = search.propagated(plan)? else { return Ok(Sequencing::Refuted) };

    // After a restart, the decisions that have failed most are made first.
    let mut patience = FIRST_RESTART;
    while search.meter.spent() < end {
        search.end = end.min(search.meter.spent() + patience);
        match search.complete(&plan)? {
            Sequencing::Undecided => patience += patience / 2,
            decided => return Ok(decided),
        }
    }
    Ok(Sequencing::Undecided)
}

/// The plan in which nothing is decided.
fn unordered<'a>(
    pieces: &'a [PieceBits],
    counts: &[Count],
    regions: &[Cells],
) -> (Skeleton<'a>, PartialPlan) {
    let mut skeleton = Skeleton { walls: 0, movers: Vec::new(), owners: Vec::new() };
    let mut plan = PartialPlan { stops: Vec::new(), orders: Vec::new() };
    for (slot, ((piece, &count), &region)) in pieces.iter().zip(counts).zip(regions).enumerate() {
        if count == 0 || count == UNLIMITED {
            skeleton.walls |= piece.core(region);
            continue;
        }
        let moves = plan.orders.len()..plan.orders.len() + usize::from(count);
        debug_assert!(moves.end <= MOST_MOVES);
        skeleton.owners.resize(moves.end, skeleton.movers.len());
        plan.orders.resize(moves.end, Order::default());
        plan.stops.push(Waypoint::new(piece, piece.start));
        for one in moves.clone().skip(1) {
            plan.put_in_order(one - 1, one);
            plan.stops.push(Waypoint::new(piece, region));
        }
        plan.stops.push(Waypoint::new(piece, region & piece.ends));
        skeleton.movers.push(Mover { slot, piece, moves });
    }
    (skeleton, plan)
}

#[derive(Clone, Copy)]
enum Decision {
    /// Which of two moves is first.
    Order(usize, usize),
    /// Whether a move ends on the first placement that is left to it.
    Destination(usize),
}

struct Backtracking<'a, 'control> {
    skeleton: Skeleton<'a>,
    /// How often each decision has failed in propagation, and how often each move has been left
    /// with no route.
    failures: Vec<u32>,
    move_failures: Vec<u32>,
    end: Work,
    meter: &'a mut Meter<'control>,
}

impl Backtracking<'_, '_> {
    fn propagated(&mut self, mut plan: PartialPlan) -> Result<Option<PartialPlan>, Stop> {
        let mut work = 300 + 2 * self.failures.len() as Work;
        let outcome = plan.propagate(&self.skeleton, &mut work);
        self.meter.spend(work)?;
        Ok(outcome.map_err(|one| self.move_failures[one] += 1).ok().map(|()| plan))
    }

    fn complete(&mut self, plan: &PartialPlan) -> Result<Sequencing, Stop> {
        let Some(decision) = self.choose(plan) else { return Ok(self.read(plan)) };
        for is_first_try in [true, false] {
            if self.meter.spent() >= self.end {
                return Ok(Sequencing::Undecided);
            }
            let mut child = plan.clone();
            match decision {
                Decision::Order(a, b) if is_first_try => child.put_in_order(a, b),
                Decision::Order(a, b) => child.put_in_order(b, a),
                Decision::Destination(one) => {
                    let stop = &mut child.stops[self.destination(one)];
                    let first = lowest(stop.anchors);
                    let kept = if is_first_try { first } else { stop.anchors ^ first };
                    *stop =
                        Waypoint::new(self.skeleton.movers[self.skeleton.owners[one]].piece, kept);
                }
            }
            match self.propagated(child)? {
                Some(child) => match self.complete(&child)? {
                    Sequencing::Refuted => {}
                    other => return Ok(other),
                },
                None => {
                    let index = self.index(decision);
                    self.failures[index] += 1;
                }
            }
        }
        Ok(Sequencing::Refuted)
    }

    fn choose(&self, plan: &PartialPlan) -> Option<Decision> {
        let mut best = (0.0, None);
        let mut consider = |decision, move_failures: u32, choices: f32| {
            let urgency =
                self.failures[self.index(decision)] as f32 * move_failures as f32 / choices;
            if urgency > best.0 {
                best = (urgency, Some(decision));
            }
        };
        for (one, Order { before, after }) in plan.orders.iter().enumerate() {
            let stop = &plan.stops[self.destination(one)];
            if !stop.is_decided() {
                let choices = stop.anchors.count_ones() as f32;
                consider(Decision::Destination(one), 2 * self.move_failures[one], choices);
            }
            for other in ones(!(before | after) & ((1 << one) - 1)) {
                let move_failures = self.move_failures[one] + self.move_failures[other];
                consider(Decision::Order(one, other), move_failures, ORDER_CHOICES);
            }
        }
        best.1
    }

    /// The stop at which a move ends.
    fn destination(&self, one: usize) -> usize {
        one + self.skeleton.owners[one] + 1
    }

    fn index(&self, decision: Decision) -> usize {
        match decision {
            Decision::Order(a, b) => a * self.move_failures.len() + b,
            Decision::Destination(one) => one * self.move_failures.len() + one,
        }
    }

    /// The moves of a complete plan. Propagation has checked each against the exact places of the
    /// other pieces.
    fn read(&self, plan: &PartialPlan) -> Sequencing {
        let mut moves = vec![(0, 0); plan.orders.len()];
        for (one, order) in plan.orders.iter().enumerate() {
            let slot = self.skeleton.movers[self.skeleton.owners[one]].slot;
            moves[order.before.count_ones() as usize] =
                (slot, plan.stops[self.destination(one)].anchors);
        }
        Sequencing::Plan(moves)
    }
}
