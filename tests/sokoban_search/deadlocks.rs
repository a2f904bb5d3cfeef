//! No rule may call a position lost that can be finished, and each has to catch something.

use std::collections::HashMap;

use sokoban_klotski::internal::search::control::{Control, Meter};
use sokoban_klotski::internal::search::memory::Memory;
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::bits::Bits;
use sokoban_klotski::internal::sokoban::board::position::{Position, Step, Way};
use sokoban_klotski::internal::sokoban::deadlock::corral::CorralProofs;
use sokoban_klotski::internal::sokoban::deadlock::detector::{DeadlockDetector, LastMove};
use sokoban_klotski::internal::sokoban::deadlock::groups::DeadGroups;
use sokoban_klotski::internal::sokoban::deadlock::{Params, freeze, pi_corral};
use sokoban_klotski::internal::sokoban::tables::Tables;
use sokoban_klotski::internal::sokoban::{Level, Metric, Options, solve};

use crate::random::SAMPLES;

/// The fewest pushes to finish from each position that can be reached, or `None` where it is lost.
type Costs<const N: usize> = HashMap<Position<N>, Option<u32>>;

fn for_each_level(check: impl FnMut(&Level, &Board<4>, &Costs<4>, &mut Meter)) {
    for_each_level_in(check);
}

fn for_each_level_in<const N: usize>(
    mut check: impl FnMut(&Level, &Board<N>, &Costs<N>, &mut Meter),
) {
    let control = Control::unlimited();
    for (level, space) in SAMPLES.iter() {
        let board = Board::new(level, 1);
        let costs = space.states.iter().zip(space.costs_to_finish(Metric::Pushes));
        let costs =
            costs.filter_map(|(state, cost)| Some((board.normalised(&state.on(&board)?), cost)));
        check(level, &board, &costs.collect(), &mut control.meter());
    }
}

#[test]
fn frozen_boxes_are_only_found_in_lost_positions() {
    check_frozen_boxes::<4>();
    // A large board looks only at the boxes nearby.
    check_frozen_boxes::<16>();
}

fn check_frozen_boxes<const N: usize>() {
    let mut caught = 0;
    for_each_level_in::<N>(|level, board, costs, _| {
        for (position, cost) in costs {
            let frozen =
                position.boxes.iter().any(|it| freeze::is_deadlock(board, &position.boxes, it));
            assert!(!frozen || cost.is_none(), "{position:?}\n{level}");
            caught += usize::from(frozen);
        }
    });
    assert!(caught > 100);
}

#[test]
fn dead_groups_are_only_found_in_lost_positions() {
    let mut caught = [0; 3];
    for_each_level(|level, board, costs, meter| {
        for (size, caught) in (2..=board.goals.len()).zip(&mut caught) {
            let [pushes, pulls] =
                Way::BOTH.map(|way| DeadGroups::new(board, way, size, meter).unwrap());
            for (position, cost) in costs {
                let reach = board.reach(position);
                for moved in position.boxes.iter() {
                    for side in board.sides_in(moved, &reach) {
                        let dead = |groups: &DeadGroups<4>| {
                            groups.is_deadlock(&position.boxes.without(moved), moved, side)
                        };
                        assert!(
                            cost.is_none() || !dead(&pushes) && !dead(&pulls),
                            "{position:?}\n{level}"
                        );
                        // A group of all the boxes leaves nothing out.
                        assert!(size < board.goals.len() || dead(&pushes) == cost.is_none());
                        *caught += usize::from(dead(&pushes));
                    }
                }
            }
        }
    });
    assert!(caught.iter().all(|&count| count > 100));
}

#[test]
fn late_tests_only_reject_lost_positions() {
    let (mut caught, mut by_corrals) = (0, 0);
    for_each_level(|level, board, costs, meter| {
        let tables = Tables::untuned(board);
        let mut detector = DeadlockDetector::new(&tables.deadlocks, meter.memory());
        let mut corrals = CorralProofs::new(meter.memory());
        // Asking again and again makes the proofs try harder.
        for (position, cost) in (0..8).flat_map(|_| costs) {
            let (reach, all) = (board.reach(position), &position.boxes);
            for way in Way::BOTH {
                let dead = detector.is_deadlock(way, position, &reach, all, meter).unwrap();
                assert!(!dead || cost.is_none(), "{way:?} {position:?}\n{level}");
                caught += usize::from(dead);
            }
            let dead = corrals
                .is_deadlock(&tables.deadlocks, position, &reach, &Bits::EMPTY, all, meter)
                .unwrap();
            assert!(!dead || cost.is_none(), "{position:?}\n{level}");
            by_corrals += usize::from(dead);
        }
    });
    assert!(by_corrals > 1000 && caught > by_corrals);
}

#[test]
fn a_corral_that_one_thread_proves_dead_is_known_to_another_at_once() {
    let mut shared = 0;
    for_each_level(|level, board, costs, meter| {
        let tables = Tables::new(board, Params { corral_nodes: 1, ..Params::default() });
        tables.deadlocks.share_proofs(&Memory::new(4 << 20));
        for (position, cost) in costs.iter().filter(|(it, _)| board.hash(it) % 8 == 0) {
            let [mut one, mut other] = [(); 2].map(|()| CorralProofs::new(meter.memory()));
            let (reach, all) = (board.reach(position), &position.boxes);
            let mut ask = |proofs: &mut CorralProofs<4>| {
                let none = &Bits::EMPTY;
                proofs.is_deadlock(&tables.deadlocks, position, &reach, none, all, meter).unwrap()
            };
            // Only a question that keeps coming up gets a longer search.
            let is_hard = !ask(&mut one) && (0..8).any(|_| ask(&mut one));
            let is_known = ask(&mut other);
            assert!(!is_known || cost.is_none(), "{position:?}\n{level}");
            shared += usize::from(is_hard && is_known);
        }
    });
    assert!(shared > 10, "{shared}");
}

#[test]
fn testing_what_a_push_changed_only_rejects_lost_positions_and_finds_the_same_stuck_boxes() {
    let (mut caught, mut newly_stuck) = (0, 0);
    for_each_level(|level, board, costs, meter| {
        let tables = Tables::untuned(board);
        let mut detector = DeadlockDetector::new(&tables.deadlocks, meter.memory());
        let stuck_in = |way, it: &Position<4>| {
            freeze::stuck(board, way, it.boxes, &Bits::EMPTY, board.reach(it))
        };
        for (parent, way) in costs.keys().flat_map(|it| Way::BOTH.map(|way| (it, way))) {
            for step in board.steps(way, &parent.boxes, &board.reach(parent)).iter() {
                let child = board.normalised(&board.after(way, &parent.boxes, step));
                let (from, to) = (step.from, board.destination(step));
                let (last, mut stuck) =
                    (LastMove { from, to, player: parent.player }, stuck_in(way, parent));
                let (position, near) = ((&child, &board.reach(&child)), Bits::only(to));
                let dead = detector
                    .is_deadlock_after(way, position, last, &mut stuck, &near, meter)
                    .unwrap();
                let is_lost = costs.get(&child).is_none_or(Option::is_none);
                assert!(!dead || is_lost, "{way:?} {child:?}\n{level}");
                assert_eq!(stuck, stuck_in(way, &child), "{way:?} {child:?}\n{level}");
                caught += usize::from(dead);
                newly_stuck += usize::from(stuck != stuck_in(way, parent));
            }
        }
    });
    assert!(caught > 1000 && newly_stuck > 1000);
}

#[test]
fn a_box_frozen_on_a_goal_walls_off_only_lost_positions() {
    let mut caught = 0;
    for_each_level(|level, board, costs, meter| {
        let tables = Tables::untuned(board);
        let mut detector = DeadlockDetector::new(&tables.deadlocks, meter.memory());
        for (&Position { boxes, player }, cost) in costs {
            for player in board.reach(&Position { boxes, player }).iter() {
                let dead =
                    detector.is_newly_walled_off(&Position { boxes, player }, meter).unwrap();
                assert!(!dead || cost.is_none(), "{boxes:?} {player:?}\n{level}");
                caught += usize::from(dead && freeze::frozen(board, boxes).is_subset(&board.goals));
            }
        }
    });
    assert!(caught > 100, "{caught}");
}

#[test]
fn a_corral_that_no_push_opens_is_only_found_in_lost_positions() {
    let mut caught = 0;
    for_each_level(|level, board, costs, meter| {
        for (position, cost) in costs {
            let (boxes, reach) = (&position.boxes, board.reach(position));
            let is_viable = |&push: &Step| {
                let to = board.destination(push);
                !freeze::is_deadlock(board, &boxes.moved(push.from, to), to)
            };
            let pushes = board.steps(Way::Push, boxes, &reach);
            let viable: Bits<4> = pushes.iter().filter(is_viable).map(|push| push.from).collect();
            let dead = pi_corral::is_deadlock(board, boxes, &reach, &viable, meter).unwrap();
            assert!(!dead || cost.is_none(), "{position:?}\n{level}");
            caught += usize::from(dead && !viable.is_empty());
        }
    });
    assert!(caught > 100, "{caught}");
}

#[test]
fn corral_pruning_keeps_a_shortest_solution() {
    let mut pruned = 0;
    for_each_level(|level, board, costs, _| {
        for (position, &cost) in costs {
            let Some(cost @ 1..) = cost else { continue };
            let (boxes, reach) = (&position.boxes, board.reach(position));
            let kept = pi_corral::pushes(board, boxes, &reach);
            let cost_after = |push| costs[&board.normalised(&board.after(Way::Push, boxes, push))];
            assert!(
                kept.iter().any(|push| cost_after(push) == Some(cost - 1)),
                "{position:?}\n{level}"
            );
            pruned += board.steps(Way::Push, boxes, &reach).count() - kept.count();
        }
    });
    assert!(pruned > 100);
}

#[test]
fn the_push_of_a_box_in_a_gate_is_forced() {
    let level: Level = "\
#############
#    ###    #
# $.@ $  $. #
#    ###  . #
#############"
        .parse()
        .unwrap();
    let board = Board::<4>::new(&level, 1);
    let (boxes, reach) = (&board.start.boxes, board.reach(&board.start));
    let kept = pi_corral::pushes(&board, boxes, &reach);
    let kept: Vec<_> = kept.iter().map(|push| board.frame.point(push.from).column).collect();
    assert_eq!(kept, [6]);
    assert!(board.steps(Way::Push, boxes, &reach).count() > 1);
}

/// The random levels are tiny, so the rules also meet every position of some real solutions.
#[test]
fn no_rule_rejects_a_position_on_a_known_solution() {
    let control = Control::unlimited();
    let meter = &mut control.meter();
    let solved = crate::fast::own_levels("rooms").into_iter().map(|level| {
        let solution = solve(&level, &Options::default(), &control).into_solution().unwrap();
        (level, solution)
    });
    for (level, solution) in solved.chain(crate::reverse_play::LARGE.iter().cloned()) {
        let board = Board::<4>::new(&level, 1);
        let tables = Tables::untuned(&board);
        let mut detector = DeadlockDetector::new(&tables.deadlocks, control.memory());
        let groups = Way::BOTH.map(|way| DeadGroups::new(&board, way, 2, meter).unwrap());
        let mut now = level.clone();
        for &direction in solution.directions() {
            now = now.after(&[direction]).unwrap();
            let boxes: Bits<4> = now.boxes().iter().map(|&point| board.frame.cell(point)).collect();
            let position = Position { boxes, player: board.frame.cell(now.player()) };
            if !board.floor.has(position.player) {
                continue;
            }
            let reach = board.reach(&position);
            for (way, groups) in Way::BOTH.into_iter().zip(&groups) {
                assert!(
                    !detector.is_deadlock(way, &position, &reach, &boxes, meter).unwrap(),
                    "{now}"
                );
                for moved in boxes.iter() {
                    let mut sides = board.sides_in(moved, &reach);
                    assert!(!sides.any(|side| groups.is_deadlock(
                        &boxes.without(moved),
                        moved,
                        side
                    )));
                    assert!(!freeze::is_deadlock(&board, &boxes, moved), "{now}");
                }
            }
        }
    }
}
