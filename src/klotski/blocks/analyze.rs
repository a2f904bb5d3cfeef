//! Describes the whole space that a layout can reach, by one search outwards from the start and one
//! back from the solved positions that it met.

use super::board::BlockBoard;
use super::packing::{Packed, with_words};
use super::problem::Blocks;
use crate::klotski::layout::Layout;
use crate::klotski::metric::Metric;
use crate::search::control::{Control, Meter, Progress};
use crate::search::memory::Arena;
use crate::search::outcome::{Counts, Stats, Stop};
use crate::search::problem::{Cost, Problem, Successors};
use crate::search::store::{Entry, NodeId, Store};

/// The whole space of positions that a layout can reach.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Analysis {
    /// Like pieces are interchangeable, and mirror images count separately.
    pub reachable: u64,
    pub solved_positions: u64,
    /// The length of a shortest solution, if there is one.
    pub shortest: Option<u32>,
    /// How many sequences of positions are that short. It stops at `u128::MAX`.
    pub shortest_solutions: u128,
    /// A reachable start that is farthest from being solved, and how far that is.
    pub hardest: Option<(Layout, u32)>,
    pub stats: Stats,
}

pub fn analyze(layout: &Layout, metric: Metric, control: &Control) -> Result<Analysis, Stop> {
    let meter = &mut control.meter();
    let board = BlockBoard { mirror: None, ..BlockBoard::new(layout, metric, meter)? };
    with_words!(board.packing.words(board.slots()), WORDS => {
        Enumeration::<WORDS>::new(&board, meter)?.analyze(layout, meter)
    })
}

struct Enumeration<'a, const WORDS: usize> {
    blocks: Blocks<'a, WORDS>,
    /// Whether the search back from the solved positions has come to each state.
    store: Store<Packed<WORDS>, bool>,
    successors: Successors<Packed<WORDS>>,
    counts: Counts,
}

impl<'a, const WORDS: usize> Enumeration<'a, WORDS> {
    fn new(board: &'a BlockBoard, meter: &mut Meter) -> Result<Self, Stop> {
        let (store, successors) = (Store::new(meter.memory())?, Arena::new(meter.memory()));
        Ok(Self { blocks: Blocks::new(board, None), store, successors, counts: Counts::default() })
    }

    fn analyze(mut self, layout: &Layout, meter: &mut Meter) -> Result<Analysis, Stop> {
        let mut solved = Arena::new(meter.memory());
        let shortest = self.outwards(&mut solved, meter)?;
        let solved_positions = solved.len() as u64;
        let hardest = self.farthest_from(solved, meter)?.map(|(id, distance)| {
            let board = self.blocks.board;
            let position = &board.packing.unpack_all(self.store.state(id), WORDS)[0];
            (board.layout_at(layout, position), distance)
        });
        Ok(Analysis {
            reachable: self.store.len() as u64,
            solved_positions,
            shortest: shortest.map(|(length, _)| length),
            shortest_solutions: shortest.map_or(0, |(_, count)| count),
            hardest,
            stats: Stats { algorithm: "bfs", counts: self.counts, ..Stats::default() },
        })
    }

    /// Fills the store. Gives the length of the shortest solutions, and their number.
    fn outwards(
        &mut self,
        solved: &mut Arena<NodeId>,
        meter: &mut Meter,
    ) -> Result<Option<(Cost, u128)>, Stop> {
        let start = self.blocks.start();
        self.store.insert(start, self.blocks.hash(&start), false, meter)?;
        // The number of shortest paths to each state of the layer.
        let mut paths = Arena::filled(meter.memory(), 1, 1_u128)?;
        let (mut depth, mut shortest) = (0, None);
        while !paths.is_empty() {
            let (mut next_paths, end) = (Arena::new(meter.memory()), self.store.len());
            for (id, &count) in (end - paths.len()..).map(|id| NodeId(id as u32)).zip(paths.iter())
            {
                if self.blocks.is_goal(self.store.state(id)) {
                    solved.push(id)?;
                    let (length, total) = shortest.get_or_insert((depth, 0_u128));
                    *total = total.saturating_add(if *length == depth { count } else { 0 });
                }
                self.expand(id, meter)?;
                for next in self.successors.iter() {
                    match self.store.insert(next.state, next.hash, false, meter)? {
                        Entry::New(_) => next_paths.push(count)?,
                        Entry::Known(known) if known.index() >= end => {
                            let total = &mut next_paths[known.index() - end];
                            *total = count.saturating_add(*total);
                        }
                        Entry::Known(_) => {}
                    }
                }
            }
            (paths, depth) = (next_paths, depth + 1);
        }
        Ok(shortest)
    }

    fn farthest_from(
        &mut self,
        mut layer: Arena<NodeId>,
        meter: &mut Meter,
    ) -> Result<Option<(NodeId, Cost)>, Stop> {
        layer.iter().for_each(|&id| self.store[id] = true);
        let mut farthest = None;
        while let Some(&first) = layer.first() {
            farthest = Some((first, farthest.map_or(0, |(_, distance)| distance + 1)));
            for &id in std::mem::replace(&mut layer, Arena::new(meter.memory())).iter() {
                self.expand(id, meter)?;
                for next in self.successors.iter() {
                    if let Some(id) = self.store.find(&next.state, next.hash)
                        && !std::mem::replace(&mut self.store[id], true)
                    {
                        layer.push(id)?;
                    }
                }
            }
        }
        Ok(farthest)
    }

    fn expand(&mut self, id: NodeId, meter: &mut Meter) -> Result<(), Stop> {
        const REPORT_EVERY: u64 = 4096;
        self.successors.clear();
        self.blocks.successors(self.store.state(id), &mut self.successors, meter)?;
        self.store.warm(self.successors.iter().map(|next| next.hash));
        self.counts += Counts { expanded: 1, generated: self.successors.len() as u64 };
        if self.counts.expanded.is_multiple_of(REPORT_EVERY) {
            meter
                .control()
                .report(Progress { expanded: self.counts.expanded, ..Progress::default() });
        }
        Ok(())
    }
}
