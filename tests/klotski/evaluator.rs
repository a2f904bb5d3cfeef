//! The oracle: distances, and what each move does, whether its table or a search answers.

use std::collections::{BTreeSet, HashMap};

use rand::SeedableRng;
use rand::seq::{IteratorRandom, SliceRandom};
use rand_chacha::ChaCha8Rng;
use sokoban_klotski::internal::klotski::{Layout, Metric, Params};
use sokoban_klotski::internal::search::oracle;
use sokoban_klotski::{
    Distance, Evaluation, Klotski, KlotskiEvaluator, KlotskiOptions, Limits, Solver,
};

use crate::naive::{Space, key};
use crate::named;
use crate::random::puzzles;

fn evaluator(metric: Metric, evaluate: oracle::Params, limits: Limits) -> KlotskiEvaluator {
    let options = KlotskiOptions::default().params(Params { evaluate, ..Params::default() });
    KlotskiEvaluator::new(Solver::new(&limits.threads(1)), &options.metric(metric))
}

/// Says whether the answer for position `at` is whole. Any part that is not open has to be true.
fn check(space: &Space, at: usize, metric: Metric, answer: &Evaluation) -> bool {
    let (position, mut is_whole) = (Klotski::from(space.positions[at].clone()), true);
    let mut compare = |found, at: usize| {
        let due = space.distances[at].map_or(Distance::Lost, Distance::Exact);
        is_whole &= found != Distance::Open;
        assert!(found == due || found == Distance::Open, "{metric}\n{position}\n{answer:?}");
    };
    compare(answer.distance(), at);
    let links: HashMap<_, _> =
        space.links[at].iter().map(|&next| (key(&space.positions[next]), next)).collect();
    for (name, distance) in answer.next() {
        compare(distance, links[&key(&Layout::from(position.after(name).unwrap()))]);
    }
    let names: BTreeSet<_> = answer.next().map(|(name, _)| name.to_owned()).collect();
    if is_whole || !names.is_empty() {
        assert_eq!(names.len(), space.links[at].len(), "{metric}\n{position}\n{answer:?}");
        assert_eq!(names, position.legal_moves(metric).iter().map(ToString::to_string).collect());
    }
    assert_eq!(answer.stop().is_none(), is_whole);
    is_whole
}

/// Asks about some positions of many puzzles, interleaved. Gives the share of whole answers.
fn examine(metric: Metric, evaluator: &mut KlotskiEvaluator) -> f64 {
    let random = &mut ChaCha8Rng::seed_from_u64(1);
    let space_of = |puzzle| Space::of(&puzzle, metric, usize::MAX).unwrap();
    let spaces: Vec<_> = puzzles(20 + metric as u64).take(40).map(space_of).collect();
    let mut questions = Vec::new();
    for space in &spaces {
        let chosen = (0..space.positions.len()).choose_multiple(random, 5);
        questions.extend(chosen.into_iter().map(|at| (space, at)));
    }
    questions.shuffle(random);
    let whole = questions.iter().filter(|&&(space, at)| {
        check(space, at, metric, evaluator.evaluate(&space.positions[at].clone().into()))
    });
    whole.count() as f64 / questions.len() as f64
}

#[test]
fn every_answer_agrees_with_a_naive_search() {
    let usual = oracle::Params::default();
    let no_table = oracle::Params { head_start: 0, table_shares: [0.0; 2], ..usual };
    let slow_table = oracle::Params { head_start: 300, table_shares: [0.02; 2], ..usual };
    for metric in Metric::ALL {
        for params in [usual, no_table, slow_table] {
            assert_eq!(examine(metric, &mut evaluator(metric, params, Limits::default())), 1.0);
        }
    }
}

#[test]
fn a_limit_leaves_distances_open_and_spoils_no_later_answer() {
    for limits in [Limits::default().work(100), Limits::default().memory(9000)] {
        let mut evaluator = evaluator(Metric::Moves, oracle::Params::default(), limits.clone());
        let whole = examine(Metric::Moves, &mut evaluator);
        assert!(whole > 0.0 && whole < 1.0, "{whole} are whole within {limits:?}");
    }
}

#[test]
fn layouts_with_other_labels_and_the_same_pieces_are_answered_in_their_own_labels() {
    let mut evaluator = evaluator(Metric::Moves, oracle::Params::default(), Limits::default());
    for (text, single) in [("BAAC/BAAC/DEEF/DGHF/I..J", 'G'), ("AZZB/AZZB/CDDE/CQRE/S..T", 'Q')] {
        let answer = evaluator.evaluate(&named(text).into());
        assert_eq!((answer.distance(), answer.next().count()), (Distance::Exact(81), 8));
        assert!(answer.next().any(|next| next == (&format!("{single}:D"), Distance::Exact(80))));
    }
}
