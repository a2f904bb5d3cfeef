//! For every box state, the targets that a lone box can get to.
//!
//! All the states of a strongly connected component have the same answer, and an open floor has few
//! components. So the cost is one pass over the graph, however many targets there are.

use super::bits::Bits;
use super::position::Way;
use super::push_graph::{BoxState, PushGraph};
use crate::search::memory::{Arena, Memory};
use crate::search::outcome::Stop;

pub struct Destinations<const N: usize> {
    /// For each box state, its component.
    components: Vec<u32>,
    /// For each component.
    targets: Arena<Bits<N>>,
}

impl<const N: usize> Destinations<N> {
    pub fn new(
        graph: &PushGraph,
        way: Way,
        targets: &Bits<N>,
        memory: &Memory,
    ) -> Result<Self, Stop> {
        let (components, order) = strong_components(graph, way);
        let count = order.last().map_or(0, |last| components[last.index()] as usize + 1);
        let mut reached = Arena::filled(memory, count, Bits::EMPTY)?;
        for state in order {
            let (own, cell) = (components[state.index()] as usize, graph.cell(state));
            if targets.has(cell) {
                reached[own].insert(cell);
            }
            let later = graph.steps(state, way).map(|next| components[next.index()] as usize);
            for other in later.filter(|&other| other != own) {
                let onward = reached[other];
                reached[own] |= onward;
            }
        }
        Ok(Self { components, targets: reached })
    }

    #[inline]
    pub fn of(&self, state: BoxState) -> &Bits<N> {
        &self.targets[self.components[state.index()] as usize]
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&self.components[..]) + size_of_val(&self.targets[..])
    }
}

/// Tarjan's algorithm (1972). Gives each state's component, and the states by component. A step out
/// of a component leads to an earlier one.
fn strong_components(graph: &PushGraph, way: Way) -> (Vec<u32>, Vec<BoxState>) {
    const UNSEEN: u32 = 0;
    const CLOSED: u32 = u32::MAX;
    let mut components = vec![0; graph.state_count()];
    // For each state, the earliest place in `open`, from 1, that it is known to lead to.
    let mut low = vec![UNSEEN; graph.state_count()];
    let (mut open, mut path, mut order, mut count) = (Vec::new(), Vec::new(), Vec::new(), 0);
    for root in graph.states() {
        let mut unseen = Some(root).filter(|root| low[root.index()] == UNSEEN);
        loop {
            if let Some(state) = unseen {
                path.push((state, open.len(), graph.steps(state, way)));
                open.push(state);
                low[state.index()] = open.len() as u32;
            }
            let Some((state, place, steps)) = path.last_mut() else { break };
            unseen = steps.find(|next| low[next.index()] == UNSEEN);
            if unseen.is_none() {
                let lows = graph.steps(*state, way).map(|next| low[next.index()]);
                low[state.index()] = lows.fold(low[state.index()], u32::min);
                if low[state.index()] as usize == *place + 1 {
                    for member in open.drain(*place..) {
                        (low[member.index()], components[member.index()]) = (CLOSED, count);
                        order.push(member);
                    }
                    count += 1;
                }
                path.pop();
            }
        }
    }
    (components, order)
}
