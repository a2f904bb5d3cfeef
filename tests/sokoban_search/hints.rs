//! A player who follows the hints finishes within the pushes of the first answer.

use std::sync::Arc;

use sokoban_klotski::internal::grid::Direction;
use sokoban_klotski::internal::search::control::Control;
use sokoban_klotski::internal::sokoban::{Level, Options, Params, Solution, hint, solve};

use crate::reverse_play::LARGE;

/// With no proof and no polish, a fresh search seldom agrees with the last.
fn rough() -> Options {
    let mut params = Params::default();
    (params.fast.largest_proof, params.fast.least_polish) = (0, 0);
    params.optimize.most_earned = 0;
    Options { params: Arc::new(params), ..Options::default() }
}

/// The moves up to the end of the first straight run of pushes, and how many of them push.
fn first_line(solution: &Solution) -> (&[Direction], usize) {
    let letters = solution.to_string().into_bytes();
    let walk = letters.iter().position(u8::is_ascii_uppercase).unwrap();
    let pushes = letters[walk..].iter().take_while(|&&letter| letter == letters[walk]).count();
    (&solution.directions()[..walk + pushes], pushes)
}

/// Checks every hint, and counts those at which a fresh search would have needed more pushes.
fn follow(level: &Level, mut played: Vec<Direction>, options: &Options) -> usize {
    let control = Control::unlimited();
    let (mut left, mut detours) = (None, 0);
    while left != Some(0) {
        let answer = hint(level, &played, options, &control).unwrap().into_solution().unwrap();
        assert!(left.is_none_or(|left| answer.pushes() == left), "{played:?}\n{level}");
        let fresh =
            solve(&level.after(&played).unwrap(), options, &control).into_solution().unwrap();
        detours += usize::from(fresh.pushes() > answer.pushes());
        let (moves, pushes) = first_line(&answer);
        played.extend(moves);
        left = Some(answer.pushes() - pushes);
    }
    assert!(level.check(&played).is_ok());
    detours
}

#[test]
fn hints_lead_to_the_end_from_the_start_and_from_the_players_own_moves() {
    let mut detours = 0;
    for (number, (level, wandering)) in LARGE.iter().enumerate().take(8) {
        let own = &wandering.directions()[..25 * (number % 4)];
        detours += follow(level, own.to_vec(), &rough());
    }
    assert!(detours > 0, "fresh searches have to go astray for this to test anything");
}

#[test]
fn a_hint_that_could_not_be_retraced_says_so() {
    let (level, wandering) = &LARGE[0];
    let params = Arc::new(Params { hint_work: 1, ..Params::default() });
    let (options, played) = (Options { params, ..rough() }, &wandering.directions()[..200]);
    let outcome = hint(level, played, &options, &Control::unlimited()).unwrap();
    assert!(outcome.note.as_ref().unwrap().contains("may not follow on"));
    assert!(level.check(&[played, outcome.solution().unwrap().directions()].concat()).is_ok());
}
