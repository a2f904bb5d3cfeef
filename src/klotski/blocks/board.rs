//! A puzzle as the searches see it: classes of pieces that need not be told apart.
//!
//! A *position* is a slice of placements with one *slot* for each piece. The slots of a class are
//! side by side and in rising order, so positions that only swap like pieces are equal.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::actions::Action;
use super::class::Class;
use super::geometry::{Geometry, Placement};
use super::mirror::Mirror;
use super::packing::Packing;
use crate::klotski::layout::{Label, Layout};
use crate::klotski::metric::Metric;
use crate::search::control::Meter;
use crate::search::outcome::Stop;

/// The positions that a solution passes through, from the start.
pub type Path = Vec<Vec<Placement>>;

pub struct BlockBoard {
    /// Shared with its abstractions.
    pub geometry: Arc<Geometry>,
    pub metric: Metric,
    /// Those with goals come first, and larger pieces before smaller.
    pub classes: Vec<Class>,
    pub packing: Packing,
    /// A reflection that keeps the goal, so that a position and its image are one state.
    pub mirror: Option<Mirror>,
    pub start: Vec<Placement>,
    /// The piece of the layout that starts in each slot.
    pub pieces: Vec<usize>,
    /// A goal piece that the walls alone keep from its goal.
    pub stranded: Option<Label>,
}

impl BlockBoard {
    pub fn new(layout: &Layout, metric: Metric, meter: &mut Meter) -> Result<Self, Stop> {
        let geometry = &Arc::new(Geometry::new(layout, meter)?);
        let by_shape = layout.rules().by_shape;
        let mut groups: Vec<(Class, Vec<usize>)> = Vec::new();
        for (piece, &placement) in geometry.starts.iter().enumerate() {
            let domain = geometry.domain_of(placement);
            let own = layout.goals().iter().filter(|goal| by_shape || goal.piece == piece);
            let goals =
                || own.clone().filter_map(|goal| geometry.placement_covering(domain, &goal.cells));
            let is_like = |class: &Class| {
                class.domain == domain && (by_shape || goals().eq(class.goals.clone()))
            };
            match groups.iter_mut().find(|(class, _)| is_like(class)) {
                Some((_, pieces)) => pieces.push(piece),
                None => groups
                    .push((Class { domain, slots: 0..0, goals: goals().collect() }, vec![piece])),
            }
        }
        // The order depends on no piece's start, so that like puzzles can share a pattern database.
        groups.sort_by_key(|(class, _)| {
            let domain = &geometry.domains[class.domain];
            let first = geometry.anchor(domain.placements.start);
            (class.goals.is_empty(), Reverse(domain.shape.len()), &domain.shape, first)
        });

        let (mut classes, mut pieces) = (Vec::new(), Vec::new());
        for (mut class, mut members) in groups {
            members.sort_by_key(|&piece| geometry.starts[piece]);
            class.goals.sort_unstable();
            class.slots = pieces.len()..pieces.len() + members.len();
            pieces.extend(members);
            classes.push(class);
        }
        let stranded = layout.goals().iter().find(|goal| {
            !classes.iter().any(|class| {
                let placement = geometry.placement_covering(class.domain, &goal.cells);
                class.goals.len() <= class.slots.len()
                    && placement.is_some_and(|placement| class.goals.contains(&placement))
            })
        });
        Ok(Self {
            start: pieces.iter().map(|&piece| geometry.starts[piece]).collect(),
            pieces,
            stranded: stranded.map(|goal| layout.pieces()[goal.piece].label),
            ..Self::of_classes(geometry, classes, metric)
        })
    }

    /// The same puzzle with only the pieces in its first `slots` slots.
    pub fn abstraction(&self, slots: usize) -> Self {
        self.part(0..slots)
    }

    /// The same puzzle with only the pieces in `slots`, which has to start at the first slot of a
    /// class.
    pub fn part(&self, slots: Range<usize>) -> Self {
        let Range { start, end } = slots;
        let kept = self.classes.iter().filter(|class| slots.contains(&class.slots.start));
        let kept = kept.map(|class| Class {
            slots: class.slots.start - start..class.slots.end.min(end) - start,
            ..class.clone()
        });
        Self {
            start: self.start[start..end].to_vec(),
            pieces: self.pieces[start..end].to_vec(),
            ..Self::of_classes(&self.geometry, kept.collect(), self.metric)
        }
    }

    fn of_classes(geometry: &Arc<Geometry>, classes: Vec<Class>, metric: Metric) -> Self {
        Self {
            geometry: geometry.clone(),
            metric,
            packing: Packing::new(geometry, &classes),
            mirror: Mirror::find(geometry, &classes),
            classes,
            start: Vec::new(),
            pieces: Vec::new(),
            stranded: None,
        }
    }

    pub fn slots(&self) -> usize {
        self.start.len()
    }

    /// How many words a packed position takes.
    pub fn words(&self) -> usize {
        self.packing.words(self.slots())
    }

    /// How many of the first slots hold goal pieces.
    pub fn goal_slots(&self) -> usize {
        self.goal_classes().last().map_or(0, |class| class.slots.end)
    }

    pub fn goal_classes(&self) -> impl Iterator<Item = &Class> {
        self.classes.iter().take_while(|class| !class.goals.is_empty())
    }

    /// How many cells a piece of `class` covers.
    pub fn area(&self, class: &Class) -> usize {
        self.geometry.domains[class.domain].shape.len()
    }

    /// Whether the position that has `placement_in(slot)` in each slot is solved.
    #[inline]
    pub fn is_solved(&self, placement_in: impl Fn(usize) -> Placement) -> bool {
        self.goal_classes().all(|class| {
            let mut placements = class.slots.clone().map(&placement_in);
            // Both are in rising order, so one pass finds them all.
            class.goals.iter().all(|&goal| placements.any(|placement| placement == goal))
        }) && self.stranded.is_none()
    }

    /// A copy of the board's own `layout` with its pieces at `position`. Pieces of one class may
    /// swap.
    pub fn layout_at(&self, layout: &Layout, position: &[Placement]) -> Layout {
        let mut layout = layout.clone();
        for (&piece, &placement) in self.pieces.iter().zip(position) {
            layout.pieces[piece].cells = self.geometry.points_of(placement).collect();
        }
        layout
    }

    /// The positions that `actions` pass through. In `actions`, each piece keeps its slot from the
    /// start.
    pub fn path_of(&self, actions: &[Action]) -> Path {
        let (mut actual, mut path) = (self.start.clone(), vec![self.start.clone()]);
        for &Action { slot, to } in actions {
            actual[slot] = to;
            let mut position = actual.clone();
            self.sort(&mut position);
            path.push(position);
        }
        path.dedup();
        path
    }

    /// Brings each class of `position` back into rising order.
    pub fn sort(&self, position: &mut [Placement]) {
        for class in &self.classes {
            position[class.slots.clone()].sort_unstable();
        }
    }
}
