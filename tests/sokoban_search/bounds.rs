//! Every lower bound, at every position of every sample level.

use std::sync::OnceLock;

use rand::{Rng, SeedableRng};
use rand_chacha::ChaCha8Rng;
use sokoban_klotski::internal::search::control::{Control, MILLISECOND, Meter, Work};
use sokoban_klotski::internal::search::problem::{Bounded, Cost};
use sokoban_klotski::internal::sokoban::Metric;
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::position::{Position, Way};
use sokoban_klotski::internal::sokoban::exact::estimator::Estimator;
use sokoban_klotski::internal::sokoban::exact::problem::SokobanProblem;
use sokoban_klotski::internal::sokoban::heuristic::conflicts::DEADLOCK;
use sokoban_klotski::internal::sokoban::heuristic::database::Database;
use sokoban_klotski::internal::sokoban::heuristic::learner::Learner;
use sokoban_klotski::internal::sokoban::heuristic::matching::Distances;
use sokoban_klotski::internal::sokoban::heuristic::relaxed::Relaxation;
use sokoban_klotski::internal::sokoban::heuristic::walking::WalkingBound;
use sokoban_klotski::internal::sokoban::optimal::PricingParams;
use sokoban_klotski::internal::sokoban::optimal::pricing::Pricing;
use sokoban_klotski::internal::sokoban::optimal::relaxed_bound::RelaxedBoundSearch;
use sokoban_klotski::internal::sokoban::tables::Tables;

use crate::naive::Space;
use crate::random::SAMPLES;

/// The positions that a search in `way` can meet, each with the true cost of finishing.
fn truths(board: &Board<1>, space: &Space, way: Way) -> Vec<(Position<1>, Option<Cost>)> {
    let to_finish = space.costs_to_finish(Metric::Pushes);
    let from_start = space.costs_from_start(Metric::Pushes);
    let truth = |number: usize| {
        let position = space.states[number].on(board)?;
        match way {
            Way::Push => Some((position, to_finish[number])),
            // Pulls from the goals only ever make positions that can be finished.
            Way::Pull => to_finish[number].map(|_| (position, from_start[number])),
        }
    };
    (0..space.states.len()).filter_map(truth).collect()
}

/// `None` stands for a lost position.
fn is_sound(bound: Option<Cost>, truth: Option<Cost>) -> bool {
    truth.is_none() || bound.is_some() && bound <= truth
}

/// Calls `check` for both ways of searching every level that has a database.
fn for_each_database(
    mut check: impl for<'a> FnMut(&'a Tables<'a, 1>, &Database<1>, &Space, &mut Meter) -> bool,
) {
    let (control, mut checked) = (Control::unlimited(), [0; 2]);
    let meter = &mut control.meter();
    for (level, space) in SAMPLES.iter() {
        let board = Board::new(level, 1);
        let tables = Tables::untuned(&board);
        for way in Way::BOTH.into_iter().filter(|_| board.hopeless.is_empty()) {
            if let Some(database) = tables.database(way, meter).unwrap() {
                assert!(check(&tables, database, space, meter), "{way:?}\n{level}");
                checked[way as usize] += 1;
            }
        }
    }
    assert!(checked.iter().all(|&it| it > SAMPLES.len() / 4), "only {checked:?} have a database");
}

fn build_every_table(board: &Board<1>, database: &Database<1>, meter: &mut Meter) {
    (2..=4).for_each(|_| database.invest(board, Work::MAX / 8, meter).unwrap());
}

/// Whether both bounds hold everywhere. It counts the expensive bounds that beat the cheap ones.
fn estimates_hold<'a>(
    tables: &'a Tables<'a, 1>,
    way: Way,
    space: &Space,
    raised: &mut usize,
    meter: &mut Meter,
) -> bool {
    let mut estimator = Estimator::new(tables, way);
    truths(tables.board, space, way).iter().all(|(position, truth)| {
        let cheap = estimator.cheap(position, meter).unwrap();
        let expensive = estimator.expensive(position, meter).unwrap();
        estimator.focus(position, meter).unwrap();
        *raised += usize::from(truth.is_some() && expensive > cheap);
        is_sound(cheap, *truth) && is_sound(expensive, *truth)
    })
}

#[test]
fn matching_walls_and_pattern_tables_never_overestimate() {
    let mut raised = 0;
    for_each_database(|tables, database, space, meter| {
        build_every_table(tables.board, database, meter);
        estimates_hold(tables, database.way, space, &mut raised, meter)
    });
    assert!(raised > 1000);
}

#[test]
fn learned_conflicts_never_overestimate() {
    let mut raised = 0;
    for_each_database(|tables, database, space, meter| {
        let mut learner = Learner::new(tables.board, database, 1);
        let truths = truths(tables.board, space, database.way);
        for (position, _) in truths.iter().step_by(truths.len() / 50 + 1) {
            learner.keep_pace(position, Work::MAX, meter).unwrap();
        }
        estimates_hold(tables, database.way, space, &mut raised, meter)
    });
    assert!(raised > 1000);
}

/// The cost of the relaxed game from `position`.
fn relaxed_bound(
    board: &Board<1>,
    database: &Database<1>,
    position: &Position<1>,
    meter: &mut Meter,
) -> Option<Cost> {
    let (learner, potential) = (Learner::new(board, database, 1), &database.potential);
    let penalty = learner.probe(position, DEADLOCK, Work::MAX, meter).unwrap().penalty;
    let height = potential.height(&board.push_graph, position).filter(|_| penalty != DEADLOCK)?;
    Some((height + penalty).saturating_sub(potential.dual_sum()))
}

#[test]
fn the_relaxed_game_is_never_harder_than_the_real_one() {
    let (mut exact, mut lost) = (0, 0);
    for_each_database(|tables, database, space, meter| {
        let (board, potential) = (tables.board, &database.potential);
        let truths = truths(board, space, database.way);
        truths.iter().step_by(truths.len() / 30 + 1).all(|(position, truth)| {
            let bound = relaxed_bound(board, database, position, meter);
            let height = potential.height(&board.push_graph, position).unwrap_or(0);
            let has_penalty = bound > Some(height.saturating_sub(potential.dual_sum()));
            exact += usize::from(has_penalty && bound == *truth);
            lost += usize::from(bound.is_none());
            is_sound(bound, *truth)
        })
    });
    assert!(exact > 10 && lost > 10, "{exact} exact, {lost} lost");
}

#[test]
fn any_dual_values_give_a_relaxed_game_that_never_overestimates() {
    let (mut random, mut exact) = (ChaCha8Rng::seed_from_u64(1), 0);
    for_each_database(|tables, origin, space, meter| {
        let (board, way) = (tables.board, origin.way);
        let (distances, targets) =
            (Distances::new(board, way, meter).unwrap(), board.targets(way).to_vec());
        let shifts: [i32; 64] = std::array::from_fn(|_| random.random_range(-4..=4));
        let potential =
            origin
                .potential
                .shifted(&board.push_graph, &distances, &targets, &|target| shifts[target.index()]);
        let database = origin.with_potential(potential, meter).unwrap();
        build_every_table(board, &database, meter);
        truths(board, space, way).iter().all(|(position, truth)| {
            let bound = relaxed_bound(board, &database, position, meter);
            exact += usize::from(truth.is_some() && bound == *truth);
            is_sound(bound, *truth)
        })
    });
    assert!(exact > 1000, "{exact}");
}

#[test]
fn tuned_dual_values_raise_some_bounds_and_never_pass_the_optimum() {
    let (params, mut raised) = (PricingParams { trials: 12, ..PricingParams::default() }, 0);
    for_each_database(|tables, origin, space, meter| {
        let (home, pricing) = (OnceLock::new(), Pricing::new(&params, 1, &|| true));
        let searches = [
            RelaxedBoundSearch::new(tables.board, origin, Relaxation::RemoveBoxes, meter),
            RelaxedBoundSearch::repriced(tables.board, origin, pricing, &home, meter),
        ];
        let [plain, tuned] = searches.map(|search| {
            let mut search = search.unwrap();
            while search.advance(MILLISECOND, meter).unwrap() {}
            search.lower_bound()
        });
        raised += usize::from(tuned > plain);
        is_sound(tuned, space.costs_to_finish(Metric::Pushes)[0])
    });
    assert!(raised > 0);
}

#[test]
fn bounds_on_moves_never_overestimate() {
    let mut exact = 0;
    for_each_database(|tables, database, space, meter| {
        let mut problem = SokobanProblem::new(tables, Metric::Moves, Way::Push, meter.memory());
        let costs = space.costs_to_finish(Metric::Moves);
        let mut states = space.states.iter().zip(costs).filter(|_| database.way == Way::Push);
        states.all(|(state, truth)| {
            let Some(position) = state.on(tables.board) else { return true };
            let cheap = problem.estimate(&position, meter).unwrap().map(|estimate| estimate.cost);
            exact += usize::from(truth.is_some() && cheap == truth);
            is_sound(cheap, truth) && is_sound(problem.refine(&position, meter).unwrap(), truth)
        })
    });
    assert!(exact > 1000);
}

#[test]
fn the_walking_bound_never_overestimates_and_sees_more_than_pushes() {
    let mut beyond_pushes = 0;
    for_each_database(|tables, database, space, meter| {
        let (board, mut bound) = (tables.board, WalkingBound::new(tables.board, meter).unwrap());
        let [moves, pushes] = [Metric::Moves, Metric::Pushes].map(|it| space.costs_to_finish(it));
        (0..space.states.len()).filter(|_| database.way == Way::Push).all(|number| {
            let Some(position) = space.states[number].on(board) else { return true };
            let walked = bound.of(board, &position, meter).unwrap();
            beyond_pushes += usize::from(pushes[number].is_some() && walked > pushes[number]);
            is_sound(walked, moves[number])
        })
    });
    assert!(beyond_pushes > 1000, "{beyond_pushes}");
}

#[test]
fn stages_add_up_to_more_than_the_first_and_never_pass_the_optimum() {
    let mut raised = 0;
    for_each_database(|tables, database, space, meter| {
        let mut search =
            RelaxedBoundSearch::new(tables.board, database, Relaxation::RemoveBoxes, meter)
                .unwrap();
        let mut first_stage = search.lower_bound();
        while search.advance(MILLISECOND, meter).unwrap() {
            if database.stages().count() == 1 {
                first_stage = search.lower_bound();
            }
        }
        raised += usize::from(database.stages().count() > 1 && search.lower_bound() > first_stage);
        is_sound(search.lower_bound(), space.costs_to_finish(Metric::Pushes)[0])
    });
    assert!(raised > 0);
}
