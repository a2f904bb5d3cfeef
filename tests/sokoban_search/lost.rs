use sokoban_klotski::internal::grid::Direction;
use sokoban_klotski::internal::search::control::{Control, Resources};
use sokoban_klotski::internal::sokoban::{Level, Metric, Options, last_solvable, solve};

use crate::naive::State;
use crate::property::for_all;
use crate::random::{SAMPLES, sample_and_directions};

fn why(rows: &[&str]) -> String {
    let level: Level = rows.join("\n").parse().unwrap();
    solve(&level, &Options::default(), &Control::unlimited()).note.unwrap()
}

#[test]
fn a_lost_level_is_explained_by_the_plainest_rule() {
    assert_eq!(
        why(&["#####", "#$ .#", "# @ #", "#####"]),
        "the box at row 2, column 2 is stuck in a corner, off a goal"
    );
    assert_eq!(
        why(&["#####", "# $ #", "#@ .#", "#####"]),
        "the box at row 2, column 3 can never be pushed to a goal"
    );
    assert_eq!(
        why(&["#######", "# $$..#", "#@    #", "#######"]),
        "the box at row 2, column 3 is frozen off a goal"
    );
    assert_eq!(
        why(&["########", "#.**   #", "#### $ #", "   # @ #", "   #####"]),
        "boxes frozen on goals keep every other box from the goal at row 2, column 2"
    );
    assert_eq!(
        why(&["########", "# $ $ .#", "#   $  #", "#@ . . #", "########"]),
        "some boxes can reach fewer goals between them than they need"
    );
    assert_eq!(
        why(&["##########", "#@ $ $ ..#", "##########"]),
        "the boxes at row 2, column 4; row 2, column 6 block each other: they cannot all get to goals"
    );
}

#[test]
fn the_turning_point_agrees_with_exhaustive_search() {
    let mut turned = 0;
    for_all(SAMPLES.len() as u32 / 2, sample_and_directions(40), |(sample, directions)| {
        let ((level, space), mut moves) = (&SAMPLES[sample], Vec::new());
        for direction in directions {
            moves.push(direction);
            moves.truncate(moves.len() - usize::from(level.after(&moves).is_err()));
        }
        let costs = space.costs_to_finish(Metric::Pushes);
        let is_lost = |&done: &usize| {
            let after = level.after(&moves[..done]).unwrap();
            let state =
                State { boxes: after.boxes().iter().copied().collect(), player: after.player() };
            costs[space.states.iter().position(|known| *known == state).unwrap()].is_none()
        };
        let lost_after = (0..=moves.len()).find(is_lost);
        let solvable_after = lost_after.map_or(Some(moves.len()), |lost| lost.checked_sub(1));
        let found = last_solvable(level, &moves, &Control::unlimited()).unwrap();
        assert_eq!(
            (found.solvable_after, found.lost_after),
            (solvable_after, lost_after),
            "{level}"
        );
        turned += usize::from(solvable_after.and(lost_after).is_some());
    });
    assert!(turned > SAMPLES.len() / 20);
}

#[test]
fn a_limit_leaves_the_turning_point_unclaimed() {
    let level: Level = "######\n#@$ .#\n######".parse().unwrap();
    let control = Control::new(&Resources::new(usize::MAX, 0), Some(std::time::Duration::ZERO));
    let found = last_solvable(&level, &[Direction::Right], &control).unwrap();
    assert_eq!((found.solvable_after, found.lost_after), (None, None));
}
