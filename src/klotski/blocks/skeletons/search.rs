//! A* that takes all the equally promising positions at once, and sorts them by skeleton. Those of
//! one skeleton then share the lookups of its neighbours.
//!
//! A position that is reached more cheaply is opened again, so bounds need not be consistent.

use std::hint::black_box;

use fearless_simd::{Level, dispatch};

use super::singles::{Cells, Singles};
use super::successors::{Child, Successors};
use super::table::{Mark, Skeleton, SkeletonTable, UNSEEN};
use crate::klotski::blocks::actions::{Action, ActionGenerator};
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::problem::SharedBound;
use crate::search::control::{Meter, Work};
use crate::search::engine::{Engine, Verdict};
use crate::search::memory::Arena;
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;
use crate::search::queue::LayerQueue;
use crate::search::store::NodeId;

/// This many positions are expanded together, so that the cache misses of their lookups overlap.
const BATCH: usize = 64;
/// No more are sorted at once, since a sort cannot be stopped.
const MOST_SORTED: usize = 1 << 21;

/// A position that waits to be expanded.
#[derive(Clone, Copy)]
struct Open {
    skeleton: NodeId,
    /// Its place among the marks.
    place: u32,
    singles: Cells,
}

pub struct SkeletonAStar<'a> {
    board: &'a BlockBoard,
    table: SkeletonTable<'a>,
    /// By total, and then by what is left of it.
    open: Vec<LayerQueue<Open>>,
    /// The positions that are being expanded, and their cost.
    layer: Arena<Open>,
    cost: Mark,
    lower_bound: Cost,
    counts: Counts,
    /// The successors of a batch, and the id of each of their skeletons.
    successors: Successors<'a>,
    ids: Vec<NodeId>,
    /// It brings the instruction that counts bits.
    level: Level,
}

impl<'a> SkeletonAStar<'a> {
    /// `bound` has to depend on the skeleton alone.
    pub fn new(
        board: &'a BlockBoard,
        singles: Singles<'a>,
        bound: SharedBound<'a>,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        debug_assert!(bound.slots() <= singles.first_slot);
        let mut search = Self {
            board,
            table: SkeletonTable::new(board, &singles, bound, meter)?,
            open: Vec::new(),
            layer: Arena::new(meter.memory()),
            cost: 0,
            lower_bound: 0,
            counts: Counts::default(),
            successors: Successors::new(board, singles),
            ids: Vec::new(),
            level: Level::new(),
        };
        search.successors.add(&board.start);
        search.reach_successors(0, meter).map(|()| search)
    }

    /// Takes the next layer from the open list, unless that is empty.
    fn begin_layer(&mut self, meter: &mut Meter) -> Result<bool, Stop> {
        let mut totals = self.open.iter_mut().zip(0..).skip(self.lower_bound as usize);
        let next = totals.find_map(|(queue, total)| Some((queue.pop_layer()?, total)));
        let Some(((left, layer), total)) = next else { return Ok(false) };
        (self.lower_bound, self.cost, self.layer) = (total, (total - left) as Mark, layer);
        for part in self.layer.chunks_mut(MOST_SORTED) {
            part.sort_unstable_by_key(|it| it.skeleton);
            meter.spend(100 + 15 * part.len() as Work)?;
        }
        Ok(true)
    }

    /// Lists the successors of a batch, unless it has a solved position.
    #[inline(always)]
    fn expand_batch(&mut self) -> Option<Open> {
        let (SkeletonTable { rows, marks, .. }, rest) =
            (&self.table, self.layer.len().saturating_sub(BATCH));
        let (batch, mark) = (&self.layer[rest..], |it: &Open| marks[it.place as usize]);
        let warm = |it: &Open| rows.state(it.skeleton)[0] ^ u64::from(mark(it));
        black_box(batch.iter().fold(0, |all, it| all ^ warm(it)));
        for positions in batch.chunk_by(|a, b| a.skeleton == b.skeleton) {
            let state = rows.state(positions[0].skeleton);
            if self.board.is_solved(|slot| self.board.packing.placement_in(state, slot)) {
                return Some(positions[0]);
            }
            let current = positions.iter().filter(|it| mark(it) == self.cost);
            let current = current.inspect(|_| self.counts.expanded += 1);
            self.successors.expand(*state, current.map(|it| it.singles));
        }
        self.counts.generated += self.successors.children.len() as u64;
        self.layer.truncate(rest);
        None
    }

    /// Opens those of the successors for which `cost` is the least so far.
    fn reach_successors(&mut self, cost: Mark, meter: &mut Meter) -> Result<(), Stop> {
        let (table, ids) = (&mut self.table, &mut self.ids);
        let Successors { singles, skeletons, children, .. } = &mut self.successors;
        meter.spend((35 * children.len() + 70 * skeletons.len()) as Work)?;
        table.rows.warm(skeletons.iter().map(Skeleton::hash));
        table.rows.warm_nodes(skeletons.iter().map(Skeleton::hash));
        ids.clear();
        for skeleton in skeletons.iter() {
            ids.push(table.insert(skeleton, singles, meter)?);
        }

        let place = |child: &Child| table.rows[ids[child.skeleton as usize]].place(child.rank);
        black_box(children.iter().fold(0, |all, child| all ^ table.marks[place(child)]));
        // Which are new is hard to predict, so they are filtered without a branch.
        let mut kept = 0;
        for index in 0..children.len() {
            children[kept] = children[index];
            kept += usize::from(cost < table.marks[place(&children[index])]);
        }
        for child in &children[..kept] {
            let (skeleton, place) = (ids[child.skeleton as usize], place(child));
            if std::mem::replace(&mut table.marks[place], cost) != cost {
                let total = self.lower_bound.max(Cost::from(cost) + table.rows[skeleton].bound);
                while self.open.len() <= total as usize {
                    self.open.push(LayerQueue::new(meter.memory()));
                }
                let open = Open { skeleton, place: place as u32, singles: child.singles };
                self.open[total as usize].push(total - Cost::from(cost), open)?;
            }
        }
        self.successors.clear();
        Ok(())
    }

    /// No parents are kept. Every action can be taken back, so any cheaper neighbour will do.
    fn path_to(&mut self, Open { skeleton, singles, .. }: Open) -> Verdict<Vec<Placement>> {
        let (board, successors) = (self.board, &mut self.successors);
        let mut position = vec![0; successors.singles.first_slot];
        board.packing.unpack(self.table.rows.state(skeleton), &mut position);
        position.extend(successors.singles.placements(singles));
        let mut mark = |position: &[Placement]| {
            successors.clear();
            let (skeleton, child) = successors.add(position);
            self.table.mark(&skeleton, child.rank)
        };
        let mut generator = ActionGenerator::new(&board.geometry, board.metric);
        let parent = |position: &Vec<Placement>| {
            generator.find_actions(position);
            let mut neighbours = generator.actions.iter().map(|&Action { slot, to }| {
                let mut next = position.clone();
                next[slot] = to;
                board.sort(&mut next);
                next
            });
            let cost = mark(position);
            neighbours.find(|it| mark(it) < cost)
        };
        let mut path: Vec<_> = std::iter::successors(Some(position), parent).collect();
        path.reverse();
        Verdict::Shortest { cost: path.len() as Cost - 1, path }
    }
}

impl Engine for SkeletonAStar<'_> {
    type State = Vec<Placement>;

    /// Expands one batch.
    fn step(&mut self, meter: &mut Meter) -> Result<Option<Verdict<Self::State>>, Stop> {
        if self.layer.is_empty() && !self.begin_layer(meter)? {
            return Ok(Some(Verdict::Unsolvable));
        }
        match dispatch!(self.level, _ => self.expand_batch()) {
            Some(solved) => Ok(Some(self.path_to(solved))),
            None if self.cost + 1 == UNSEEN => Err(Stop::GaveUp),
            None => self.reach_successors(self.cost + 1, meter).map(|()| None),
        }
    }

    fn lower_bound(&self) -> Cost {
        self.lower_bound
    }

    fn counts(&self) -> Counts {
        self.counts
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use super::*;
    use crate::klotski::blocks::problem::{Blocks, Bound};
    use crate::klotski::blocks::route;
    use crate::klotski::{Game, Metric, Reader};
    use crate::search::bfs::Bfs;
    use crate::search::control::Control;

    /// The steps that the first piece has to take, on some skeletons only.
    struct Inconsistent<'a>(&'a BlockBoard);

    impl Bound for Inconsistent<'_> {
        fn at_least(&self, position: &[Placement]) -> Option<Cost> {
            let steps = self.0.geometry.distance(position[0], self.0.classes[0].goals[0]) as Cost;
            let most = if self.0.metric == Metric::Steps { steps } else { steps.min(1) };
            Some(most * ((position[0] + position[1]) % 2))
        }

        fn slots(&self) -> usize {
            2
        }

        fn work(&self) -> Work {
            1
        }
    }

    #[test]
    fn it_agrees_with_breadth_first_search_with_mirrors_gates_and_an_inconsistent_bound() {
        let (control, mut lengths) = (Control::unlimited(), Vec::new());
        let meter = &mut control.meter();
        for (text, has_mirror) in [
            ("BAAC\nBAAC\nDEEF\nDGHF\nI..J\nGoal:\n....\n....\n....\n.AA.\n.AA.", true),
            ("BAAC\nBAAC\nEEDD\nFFGG\nI..J\nGoal:\n....\n....\n....\n.AA.\n.AA.", true),
            ("AAB.\nACCD\n.E..\nFF.G\nGoal:\n....\n....\n..AA\n..A.", false),
            ("AABC\nDEE.\nF..G\n#--#\n....\nGoal:\n....\n....\n....\n#--#\n.AA.", true),
            ("ABB\nACD\n.E.\nGoal:\n..A\n..A\n...", false),
            ("AABC\nAAD.\nEFFG\nGoal:\n..AA\n..AA\n....", false),
        ] {
            let layout = Reader::default().read(text).remove(0).layout.unwrap();
            for metric in Metric::ALL {
                let board = &BlockBoard::new(&layout, metric, meter).unwrap();
                assert_eq!(board.mirror.is_some(), has_mirror, "{text}");
                let plain = Bfs::new(Blocks::<1>::new(board, None), meter).unwrap().run(meter);
                let (singles, bound) = (Singles::of(board).unwrap(), Arc::new(Inconsistent(board)));
                let found = SkeletonAStar::new(board, singles, bound, meter).unwrap().run(meter);
                match (found.unwrap(), plain.unwrap()) {
                    (Verdict::Shortest { path, cost }, Verdict::Shortest { cost: due, .. }) => {
                        let mut game = Game::new(&layout);
                        for step in route::steps(board, &path) {
                            game.step(step.piece, step.direction).unwrap();
                        }
                        assert_eq!(
                            (cost, game.layout().is_solved()),
                            (due, true),
                            "{metric}\n{text}"
                        );
                        lengths.push(Some(cost));
                    }
                    (Verdict::Unsolvable, Verdict::Unsolvable) => lengths.push(None),
                    _ => panic!("only one of them finds a solution: {metric}\n{text}"),
                }
            }
        }
        assert_eq!((lengths[0], lengths[lengths.len() - 1]), (Some(81), None));
    }
}
