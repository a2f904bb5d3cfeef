//! A packing plan: the order in which to fill the goals, with any parking on the way.

use crate::search::control::Meter;
use crate::search::memory::Arena;
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::board::bits::{Bits, Cell, UNROLLED_WORDS};
use crate::sokoban::board::position::{Position, Way};
use crate::sokoban::board::push_graph::{PushGraph, UNREACHABLE};

pub struct Plan<const N: usize> {
    /// The first stage may be filled in any order. Each later one moves or adds a single box.
    stages: Arena<PlanStage<N>>,
    /// How many boxes the first stage has, and the squares that any stage fills.
    first_len: usize,
    pub squares: Bits<N>,
}

pub struct PlanStage<const N: usize> {
    /// The squares that have to hold boxes.
    pub filled: Bits<N>,
    /// Other squares, whose boxes are about to be cut off from the rest of the plan.
    pub out_of_plan: Bits<N>,
    /// The squares that are filled and emptied since the stage before.
    added: Option<Cell>,
    removed: Option<Cell>,
}

/// Finding what a stage cuts off takes a pass over the board. A long plan on a large board makes
/// only so many passes, and each stands for the stages just before it.
const MOST_PASSES: usize = 48;

/// The squares to fill, stage by stage, from the positions of a backward search.
pub fn stages_of<const N: usize>(trail: &[Position<N>]) -> Vec<Bits<N>> {
    let mut stages: Vec<Bits<N>> = Vec::new();
    for Position { boxes, .. } in trail.iter().rev() {
        // Moves of one box in a row are one stage.
        if let [.., before, last] = stages[..]
            && !(last - before).is_empty()
            && !(last - before).meets(boxes)
        {
            stages.pop();
        }
        if stages.last() != Some(boxes) {
            stages.push(*boxes);
        }
    }
    // If no box ever left the board, parking was aimless: only the order of the goals is of use.
    if stages.first().map(Bits::len) == stages.last().map(Bits::len) {
        stages = for_good(&stages);
        stages.dedup();
    }
    stages
}

/// For each stage, the squares that stay filled from then on.
fn for_good<const N: usize>(stages: &[Bits<N>]) -> Vec<Bits<N>> {
    let mut kept = stages.to_vec();
    for later in (1..kept.len()).rev() {
        kept[later - 1] = kept[later - 1] & kept[later];
    }
    kept
}

impl<const N: usize> Plan<N> {
    pub fn new(board: &Board<N>, stages: &[Bits<N>], meter: &mut Meter) -> Result<Self, Stop> {
        let (count, kept) = (stages.len() - 1, for_good(stages));
        let stride = if N > UNROLLED_WORDS { count.div_ceil(MOST_PASSES) } else { 1 };
        let (mut cut_off, mut wanted) = (vec![Bits::EMPTY; count], stages[count]);
        for stage in (0..count).rev() {
            wanted |= stages[stage];
            if !(count - 1 - stage).is_multiple_of(stride) {
                cut_off[stage] = cut_off[stage + 1];
                continue;
            }
            let walls = kept[stage];
            let push_graph = PushGraph::new(board.frame, &(board.floor - walls), &board.live);
            meter.spend(3 * push_graph.work())?;
            let distances = push_graph.cell_distances(Way::Push, &(wanted - walls).to_vec());
            let lost = |cell: &Cell| distances[cell.index()] == UNREACHABLE;
            cut_off[stage] = (board.live - walls).iter().filter(lost).collect();
        }
        // A box has to leave before it is cut off, so each stage looks to the next new zone.
        let out_of_plan = |stage: usize| {
            let now = cut_off.get(stage)?;
            let mut later = cut_off[stage..].iter().step_by(stride);
            later.find(|zone| !zone.is_subset(now)).or(Some(now)).copied()
        };
        let mut plan = Arena::with_capacity(meter.memory(), stages.len())?;
        for (place, &filled) in stages.iter().enumerate() {
            let before = stages[place.saturating_sub(1)];
            plan.push(PlanStage {
                filled,
                out_of_plan: out_of_plan(place).unwrap_or_default() - filled,
                added: (filled - before).first(),
                removed: (before - filled).first(),
            })?;
        }
        Ok(Self { stages: plan, first_len: stages[0].len(), squares: wanted })
    }

    /// The progress of a finished plan. Each box of the first stage counts 1, as does each stage after.
    pub fn length(&self) -> usize {
        self.first_len + self.stages.len() - 1
    }

    /// The last stage that has been reached with this much progress.
    #[inline]
    pub fn stage(&self, progress: usize) -> &PlanStage<N> {
        &self.stages[progress.saturating_sub(self.first_len)]
    }

    /// The stage that would take the plan on from there.
    pub fn next_stage(&self, progress: usize) -> &PlanStage<N> {
        self.stage((progress + 1).min(self.length()))
    }

    /// The progress that `boxes` have made. `gains` gets each square on which one more box would
    /// add to it, with the progress then, best first.
    pub fn progress(&self, boxes: &Bits<N>, gains: &mut Vec<(Bits<N>, usize)>) -> usize {
        gains.clear();
        let (first, first_len) = (self.stages[0].filled, self.first_len);
        let is_missing = |cell: Option<Cell>| usize::from(cell.is_some_and(|it| !boxes.has(it)));
        let mut missing = (self.stage(self.length()).filled - *boxes).len();
        for (place, stage) in self.stages.iter().enumerate().rev() {
            match missing {
                0 => return first_len + place,
                1 => gains.push((stage.filled - *boxes, first_len + place)),
                _ => {}
            }
            missing = missing + is_missing(stage.removed) - is_missing(stage.added);
        }
        let placed = (first & *boxes).len();
        gains.push((first - *boxes, placed + 1));
        placed
    }
}
