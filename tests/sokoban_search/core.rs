use std::collections::HashSet;

use proptest::bool::weighted;
use proptest::collection::vec;
use sokoban_klotski::internal::search::control::Control;
use sokoban_klotski::internal::search::memory::Arena;
use sokoban_klotski::internal::search::problem::Problem;
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::articulation::Articulation;
use sokoban_klotski::internal::sokoban::board::bits::Bits;
use sokoban_klotski::internal::sokoban::board::destinations::Destinations;
use sokoban_klotski::internal::sokoban::board::position::{Position, Step, Way};
use sokoban_klotski::internal::sokoban::board::push_graph::{PushGraph, UNREACHABLE};
use sokoban_klotski::internal::sokoban::exact::problem::SokobanProblem;
use sokoban_klotski::internal::sokoban::tables::Tables;

use crate::property::for_all;
use crate::random::SAMPLES;
use sokoban_klotski::internal::grid::Direction;
use sokoban_klotski::internal::sokoban::Metric;
use sokoban_klotski::internal::sokoban::fast::fess::macros::{Macro, MacroGenerator, Range};

/// Calls `check` with a sample of the positions of every level.
fn for_some_positions(check: impl FnMut(&Board<1>, Position<1>)) {
    for_some_positions_in(check);
}

fn for_some_positions_in<const N: usize>(mut check: impl FnMut(&Board<N>, Position<N>)) {
    for (level, space) in SAMPLES.iter() {
        let board = Board::new(level, 1);
        let states = space.states.iter().step_by(space.states.len() / 40 + 1);
        states.filter_map(|state| state.on(&board)).for_each(|position| check(&board, position));
    }
}

#[test]
fn a_pull_undoes_a_push() {
    for_some_positions(|board, position| {
        for push in board.steps(Way::Push, &position.boxes, &board.reach(&position)).iter() {
            let pushed = board.after(Way::Push, &position.boxes, push);
            let pull = Step { from: board.destination(push), direction: push.direction.opposite() };
            let pulls = board.steps(Way::Pull, &pushed.boxes, &Bits::only(pushed.player));
            assert!(pulls.iter().any(|legal| legal == pull));
            let back = board.after(Way::Pull, &pushed.boxes, pull);
            assert_eq!(board.normalised(&back), board.normalised(&position));
        }
    });
}

#[test]
fn incremental_hashes_equal_recomputed_ones() {
    let control = Control::unlimited();
    for_some_positions(|board, position| {
        let (tables, mut successors) = (Tables::untuned(board), Arena::new(control.memory()));
        let mut problem = SokobanProblem::new(&tables, Metric::Pushes, Way::Push, control.memory());
        problem.successors(&position, &mut successors, &mut control.meter()).unwrap();
        successors.iter().for_each(|next| assert_eq!(next.hash, board.hash(&next.state)));
    });
}

/// On a hall `width` squares wide that fills `N` words, with obstacles at random.
fn check_floods<const N: usize>(width: usize) {
    let (wall, rows) = (format!("{}#", width + 2), 64 * N / (width + 1));
    let (first, other) = (format!("#@$.{}-#|", width - 3), format!("#{width}-#|"));
    let level = format!("{wall}|{first}{}{wall}", other.repeat(rows - 1));
    let Board::<N> { frame, floor, .. } = Board::new(&level.parse().unwrap(), 1);
    let subset = |bits: Vec<bool>| {
        floor
            .iter()
            .zip(bits)
            .filter_map(|(cell, is_in)| is_in.then_some(cell))
            .collect::<Bits<N>>()
    };
    let cases = (vec(weighted(0.65), floor.len()), vec(weighted(0.02), floor.len()));
    for_all(50, cases, |(free, seeds)| {
        let free = subset(free);
        let seeds = subset(seeds) & free;
        let (mut walked, mut edge) = (Bits::EMPTY, seeds.iter().collect::<Vec<_>>());
        while let Some(cell) = edge.pop() {
            if free.has(cell) && !walked.has(cell) {
                walked.insert(cell);
                edge.extend(frame.neighbours(cell));
            }
        }
        assert_eq!(frame.flood(seeds, &free), walked);
        assert_eq!(frame.region_count(&free), frame.regions(free).count());
        for direction in Direction::ALL {
            let moved = free.iter().map(|cell| frame.next(cell, direction));
            let moved: Bits<N> = moved.filter(|&cell| floor.has(cell)).collect();
            assert_eq!(frame.shift(&free, direction) & floor, moved);
        }
    });
}

#[test]
fn floods_cross_words_as_a_walk_does() {
    for width in [5, 12, 15, 31, 62] {
        check_floods::<2>(width);
        check_floods::<4>(width);
        check_floods::<8>(width);
        check_floods::<16>(width);
    }
    [20, 63, 64, 150].into_iter().for_each(check_floods::<64>);
}

#[test]
fn articulation_squares_agree_with_floods() {
    for_some_positions(|board, position| {
        let (frame, free) = (board.frame, board.floor - position.boxes);
        let mut articulation = Articulation::new(frame);
        articulation.survey(&free);
        for cell in free.iter() {
            let rest = frame.region(cell, &free).without(cell);
            assert_eq!(articulation.region_count(cell) as usize, frame.regions(rest).count());
            for player in rest.iter() {
                let (found, region) =
                    (articulation.region(cell, player), frame.region(player, &rest));
                assert_eq!(Some(found.least), region.first());
                assert_eq!(found.sides, board.sides_in(cell, &region));
            }
        }
    });
}

#[test]
fn destinations_are_the_targets_at_some_distance() {
    let control = Control::unlimited();
    for_some_positions(|board, position| {
        let graph = PushGraph::new(board.frame, &(board.floor - position.boxes), &board.live);
        for way in Way::BOTH {
            let found = Destinations::new(&graph, way, &board.floor, control.memory()).unwrap();
            for target in board.floor.iter() {
                for (state, distance) in graph.states().zip(graph.distances(way, &[target], None)) {
                    assert_eq!(found.of(state).has(target), distance != UNREACHABLE);
                }
            }
        }
    });
}

#[test]
fn macro_moves_are_where_one_box_can_go() {
    check_macro_moves::<1>();
    check_macro_moves::<16>();
}

/// Every macro move, against single steps of one box.
fn check_macro_moves<const N: usize>() {
    let (control, mut splitting, mut cut) = (Control::unlimited(), 0, 0);
    for_some_positions_in::<N>(|board, position| {
        let (tables, mut generator) = (Tables::untuned(board), MacroGenerator::new(board));
        for position in [board.start, position] {
            let regions = board.frame.region_count(&(board.floor - position.boxes));
            generator.set_position(&position.boxes, &board.reach(&position), regions as u16);
        }
        for (way, from) in
            Way::BOTH.into_iter().flat_map(|way| position.boxes.iter().map(move |it| (way, it)))
        {
            let (filter, others) = (tables.deadlocks.filter(way), position.boxes.without(from));
            let (mut due, mut done) = (vec![board.normalised(&position)], 0);
            while let Some(&here) = due.get(done) {
                for step in board
                    .steps(way, &here.boxes, &board.reach(&here))
                    .of(&(here.boxes - others))
                    .iter()
                {
                    let next = board.normalised(&board.after(way, &here.boxes, step));
                    due.extend(Some(next).filter(|next| !due.contains(next)));
                }
                done += 1;
            }
            let is_live = |it: &&Position<N>| {
                !filter.is_deadlock(&others, (it.boxes - others).first().unwrap(), Direction::Up)
            };
            let mut found = HashSet::new();
            let emit = |motion: Macro| {
                let next = motion.applied_to(&position.boxes);
                assert_eq!(
                    usize::from(motion.regions),
                    board.frame.regions(board.floor - next.boxes).count()
                );
                splitting += usize::from(motion.regions > 2);
                assert!(found.insert(next));
            };
            let (from, meter) = (Bits::only(from), &mut control.meter());
            assert!(generator.generate(&filter, &from, Range::ALL, emit, meter).unwrap());
            assert_eq!(found, due[1..].iter().filter(is_live).copied().collect());

            let (mut some, range) =
                (HashSet::new(), Range { shortest: 2, wanted: Some(&board.goals) });
            let emit = |motion: Macro| assert!(some.insert(motion.applied_to(&position.boxes)));
            let is_complete = generator.generate(&filter, &from, range, emit, meter).unwrap();
            assert!(some.is_subset(&found) && (some == found || !is_complete));
            cut += usize::from(some != found);
        }
    });
    assert!(splitting > 100 && cut > 100);
}
