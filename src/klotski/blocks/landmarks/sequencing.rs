//! Decides whether there is a solution in which no piece moves more often than its count, by
//! backtracking over partial plans. Decisions that have failed most are taken first, so that a
//! refutation does not repeat itself for every way to make the moves that have no part in it.

use super::partial_plan::{MOST_MOVES, Mover, Order, Outline, PartialPlan, Place};
use super::piece::{Cells, Piece, lowest};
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

/// Such a piece only has to be able to reach its end, and is in nobody's way but with the core of
/// its region. So a refutation holds however often it moves, and a plan means nothing.
pub const UNLIMITED: Count = Count::MAX;

pub enum Sequencing {
    /// The slot that each move takes, and the anchor that it takes it to.
    Plan(Vec<(usize, Cells)>),
    Refuted,
    Undecided,
}

/// Makes its deductions, and then backtracks for about `work`.
pub fn sequence(
    pieces: &[Piece],
    counts: &[Count],
    work: Work,
    meter: &mut Meter,
) -> Result<Sequencing, Stop> {
    let movers = counts.iter().rev().fold(0, |set, &count| set << 1 | u64::from(count > 0));
    let regions = regions(pieces, movers, meter)?;
    if pieces.iter().zip(&regions).any(|(piece, region)| piece.ends & region == 0) {
        return Ok(Sequencing::Refuted);
    }
    let (outline, plan) = unordered(pieces, counts, &regions);
    let (moves, end) = (plan.orders.len(), meter.spent().saturating_add(work));
    let failures = vec![1; moves * moves];
    let mut search = Backtracking { outline, failures, blame: vec![1; moves], end, meter };
    let Some(plan) = search.propagated(plan)? else { return Ok(Sequencing::Refuted) };

    // A restart brings the decisions that have proved to matter to the top.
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
    pieces: &'a [Piece],
    counts: &[Count],
    regions: &[Cells],
) -> (Outline<'a>, PartialPlan) {
    let mut outline = Outline { walls: 0, movers: Vec::new(), owners: Vec::new() };
    let mut plan = PartialPlan { stops: Vec::new(), orders: Vec::new() };
    for (slot, ((piece, &count), &region)) in pieces.iter().zip(counts).zip(regions).enumerate() {
        if count == 0 || count == UNLIMITED {
            outline.walls |= piece.core(region);
            continue;
        }
        let moves = plan.orders.len()..plan.orders.len() + usize::from(count);
        debug_assert!(moves.end <= MOST_MOVES);
        outline.owners.resize(moves.end, outline.movers.len());
        plan.orders.resize(moves.end, Order::default());
        plan.stops.push(Place::new(piece, piece.start));
        for one in moves.clone().skip(1) {
            plan.put_in_order(one - 1, one);
            plan.stops.push(Place::new(piece, region));
        }
        plan.stops.push(Place::new(piece, region & piece.ends));
        outline.movers.push(Mover { slot, piece, moves });
    }
    (outline, plan)
}

#[derive(Clone, Copy)]
enum Decision {
    /// Which of two moves is first.
    Order(usize, usize),
    /// Whether a move ends on the first placement that is left to it.
    Destination(usize),
}

struct Backtracking<'a, 'control> {
    outline: Outline<'a>,
    /// How often each decision has failed at once, and each move has been the one to fail.
    failures: Vec<u32>,
    blame: Vec<u32>,
    end: Work,
    meter: &'a mut Meter<'control>,
}

impl Backtracking<'_, '_> {
    fn propagated(&mut self, mut plan: PartialPlan) -> Result<Option<PartialPlan>, Stop> {
        let mut work = 300 + 2 * self.failures.len() as Work;
        let outcome = plan.propagate(&self.outline, &mut work);
        self.meter.spend(work)?;
        Ok(outcome.map_err(|one| self.blame[one] += 1).ok().map(|()| plan))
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
                    *stop = Place::new(self.outline.movers[self.outline.owners[one]].piece, kept);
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
        let mut consider = |decision, blame: u32, choices: f32| {
            let urgency = self.failures[self.index(decision)] as f32 * blame as f32 / choices;
            if urgency > best.0 {
                best = (urgency, Some(decision));
            }
        };
        for (one, Order { before, after }) in plan.orders.iter().enumerate() {
            let stop = &plan.stops[self.destination(one)];
            if !stop.is_decided() {
                let choices = stop.anchors.count_ones() as f32;
                consider(Decision::Destination(one), 2 * self.blame[one], choices);
            }
            for other in ones(!(before | after) & ((1 << one) - 1)) {
                let blame = self.blame[one] + self.blame[other];
                consider(Decision::Order(one, other), blame, ORDER_CHOICES);
            }
        }
        best.1
    }

    /// The stop at which a move ends.
    fn destination(&self, one: usize) -> usize {
        one + self.outline.owners[one] + 1
    }

    fn index(&self, decision: Decision) -> usize {
        match decision {
            Decision::Order(a, b) => a * self.blame.len() + b,
            Decision::Destination(one) => one * self.blame.len() + one,
        }
    }

    /// With everything decided, each move has been checked against the true places of the others.
    fn read(&self, plan: &PartialPlan) -> Sequencing {
        let mut moves = vec![(0, 0); plan.orders.len()];
        for (one, order) in plan.orders.iter().enumerate() {
            let slot = self.outline.movers[self.outline.owners[one]].slot;
            moves[order.before.count_ones() as usize] =
                (slot, plan.stops[self.destination(one)].anchors);
        }
        Sequencing::Plan(moves)
    }
}
