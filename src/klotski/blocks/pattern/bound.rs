//! Looks a position up in a pattern database.

use std::sync::Arc;

use super::groups::Group;
use super::table::{Abstraction, MOST_PIECES, Table, WORDS};
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::class::Class;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::blocks::problem::{Bound, state_of};
use crate::klotski::context::Context;
use crate::klotski::metric::Metric;
use crate::search::control::Work;
use crate::search::hash::hash_words;
use crate::search::outcome::Stop;
use crate::search::problem::Cost;

/// Where only some of a class are kept, the bound is the best of this many subsets of the class.
const MOST_CHOICES: usize = 6;

pub struct PatternBound {
    abstraction: BlockBoard,
    table: Arc<Table>,
    /// Where only some pieces of the last class are kept, any of them will do. These are the slots
    /// of a few such choices, of which the bound is the best.
    choices: Vec<Vec<usize>>,
    /// The goal pieces that it drops: those in groups, and the rest.
    groups: Vec<Group>,
    dropped_goal_classes: Vec<Class>,
}

impl PatternBound {
    pub fn new(
        board: &BlockBoard,
        abstraction: Abstraction,
        context: &mut Context,
    ) -> Result<Self, Stop> {
        let table = context.table(&abstraction, context.params.worth_a_file)?;
        let abstraction = abstraction.board;
        let kept = abstraction.classes.len();
        let mut choices = vec![Vec::new()];
        if let Some(last) = abstraction.classes.last() {
            let all = board.classes[kept - 1].slots.clone();
            for to_follow in (0..last.slots.len()).rev() {
                let longer = choices.iter().flat_map(|choice: &Vec<usize>| {
                    let first = choice.last().map_or(all.start, |slot| slot + 1);
                    (first..all.end - to_follow).map(move |slot| [choice, &[slot][..]].concat())
                });
                choices = longer.take(MOST_CHOICES).collect();
            }
        }
        let entries = (table.len() as f64 * context.params.group_entries) as usize;
        let groups = Group::all(board, abstraction.slots(), entries, context)?;
        let grouped = groups.last().map_or(abstraction.slots(), |group| group.slots.end);
        let dropped = board.goal_classes().filter(|class| class.slots.start >= grouped);
        let dropped_goal_classes = dropped.cloned().collect();
        Ok(Self { abstraction, table, choices, groups, dropped_goal_classes })
    }

    /// Each goal needs a piece of its own, which has to come at least from the nearest one's place.
    fn travel(&self, class: &Class, position: &[Placement]) -> Cost {
        let BlockBoard { geometry, metric, .. } = &self.abstraction;
        let distance = |from: Placement, to: Placement| {
            let (from, to) = (geometry.anchor(from), geometry.anchor(to));
            let (rows, columns) = (from.row.abs_diff(to.row), from.column.abs_diff(to.column));
            match metric {
                Metric::Moves => (rows + columns).min(1),
                Metric::Slides => rows.min(1) + columns.min(1),
                Metric::Steps => rows + columns,
            }
        };
        let placements = &position[class.slots.clone()];
        let nearest =
            |&goal: &Placement| placements.iter().map(|&placement| distance(placement, goal)).min();
        class.goals.iter().filter_map(nearest).sum::<usize>() as Cost
    }
}

impl Bound for PatternBound {
    fn at_least(&self, position: &[Placement]) -> Option<Cost> {
        let slots = self.abstraction.slots();
        let (mut kept, mut image) = ([0; MOST_PIECES], [0; MOST_PIECES]);
        kept[..slots].copy_from_slice(&position[..slots]);
        let mut best = 0;
        for choice in &self.choices {
            for (placement, &slot) in kept[slots - choice.len()..].iter_mut().zip(choice) {
                *placement = position[slot];
            }
            let state = state_of::<WORDS>(&self.abstraction, &kept[..slots], &mut image[..slots]);
            best = best.max(self.table.distance(&state, hash_words(&state))?);
        }
        for group in &self.groups {
            best += group.distance(position)?;
        }
        let travel = self.dropped_goal_classes.iter().map(|class| self.travel(class, position));
        Some(best + travel.sum::<Cost>())
    }

    fn slots(&self) -> usize {
        let chosen = self.choices.iter().flatten().map(|slot| slot + 1);
        let travelling = self.dropped_goal_classes.iter().map(|class| class.slots.end);
        let grouped = self.groups.iter().map(|group| group.slots.end);
        chosen.chain(grouped).chain(travelling).max().unwrap_or(0)
    }

    fn work(&self) -> Work {
        let pairs = self.dropped_goal_classes.iter().map(|c| c.goals.len() * c.slots.len());
        let lookups = self.choices.len() + self.groups.len();
        (lookups * (60 + 4 * self.abstraction.slots()) + 5 * pairs.sum::<usize>()) as Work
    }
}
