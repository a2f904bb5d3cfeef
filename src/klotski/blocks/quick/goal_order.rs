//! Orders the goals so that the pieces already on theirs block little.

use std::cmp::Reverse;

use rand::seq::SliceRandom;
use rand_chacha::ChaCha8Rng;

use crate::klotski::blocks::actions::ActionGenerator;
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::metric::Metric;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;

/// A placement that some piece of a class has to fill.
#[derive(Clone, Copy)]
pub struct Subgoal {
    pub class: usize,
    pub home: Placement,
}

pub fn subgoals(board: &BlockBoard) -> Vec<Subgoal> {
    let classes = board.goal_classes().enumerate();
    classes
        .flat_map(|(class, it)| it.goals.iter().map(move |&home| Subgoal { class, home }))
        .collect()
}

/// Builds the order backwards, by removing pieces from the solved board. It prefers a piece with
/// more than half the moves of the most mobile one, then a small one, then the one with most moves.
/// Ties are broken at random.
pub fn ordered(
    board: &BlockBoard,
    random: &mut ChaCha8Rng,
    meter: &mut Meter,
) -> Result<Vec<Subgoal>, Stop> {
    let (mut left, mut order) = (subgoals(board), Vec::new());
    left.shuffle(random);
    let mut generator = ActionGenerator::new(&board.geometry, Metric::Moves);
    while !left.is_empty() {
        generator.find_actions(&left.iter().map(|it| it.home).collect::<Vec<_>>());
        meter.spend((30 * left.len() + 15 * generator.actions.len()) as Work)?;
        let mut room = vec![0; left.len()];
        generator.actions.iter().for_each(|action| room[action.slot] += 1);
        let most = room.iter().copied().max().unwrap_or(0);
        let ease = |&index: &usize| {
            let area = board.area(&board.classes[left[index].class]);
            (2 * room[index] > most, Reverse(area), room[index])
        };
        order.push(left.swap_remove((0..left.len()).max_by_key(ease).unwrap_or(0)));
    }
    order.reverse();
    Ok(order)
}
