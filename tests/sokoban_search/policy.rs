//! The learned policy of the default search.

use sokoban_klotski::internal::search::control::Control;
use sokoban_klotski::internal::search::store::NodeId;
use sokoban_klotski::internal::sokoban::board::Board;
use sokoban_klotski::internal::sokoban::board::bits::Bits;
use sokoban_klotski::internal::sokoban::board::position::{Position, Way};
use sokoban_klotski::internal::sokoban::fast::fess::aim::{Aim, Waypoint};
use sokoban_klotski::internal::sokoban::fast::fess::expansion::{Expander, Request};
use sokoban_klotski::internal::sokoban::fast::fess::guide::View;
use sokoban_klotski::internal::sokoban::fast::fess::policy::inputs::{
    Encoder, Inputs, Situation, mirrored,
};
use sokoban_klotski::internal::sokoban::fast::fess::policy::network::Network;
use sokoban_klotski::internal::sokoban::fast::fess::stages::Stage;
use sokoban_klotski::internal::sokoban::fast::params::Ranking;
use sokoban_klotski::internal::sokoban::optimize::Incumbent;
use sokoban_klotski::internal::sokoban::tables::Tables;
use sokoban_klotski::internal::sokoban::{Level, Metric, Options, solve};

use crate::fast::own_levels;

/// Each move from the end of `trail`, as its result and its inputs.
fn moves(board: &Board<4>, way: Way, trail: &[Position<4>]) -> Vec<(Position<4>, Inputs)> {
    let (tables, control, targets) =
        (Tables::untuned(board), Control::unlimited(), *board.targets(way));
    let waypoint = Waypoint::new(board, way, targets, &mut control.meter()).unwrap();
    let aim = Box::new(Aim::new(board, waypoint, Ranking::Placed));
    let (mut expander, mut encoder) = (Expander::new(&tables, way, aim, None), Encoder::new(board));
    let [here, earlier @ ..] = [1, 2, 3].map(|age| &trail[trail.len().saturating_sub(age)]);
    let regions = board.frame.region_count(&(board.floor - here.boxes));
    let view = View { node: NodeId::NONE, boxes: here.boxes, reach: board.reach(here), regions };
    let request = Request { stage: Stage::LAST, persists: false, focus: Bits::EMPTY };
    let own = expander.expand(&view, request, &mut control.meter()).unwrap().score;
    encoder.set_position(board, &Situation { view: &view, own, targets, earlier });
    expander
        .candidates
        .iter()
        .map(|it| (it.motion.applied_to(&here.boxes), encoder.inputs(it)))
        .collect()
}

#[test]
fn a_board_flipped_on_its_diagonal_gives_the_mirrored_inputs() {
    // The box has one way to go, so no route is a matter of ties.
    let rows = ["#########", "#@$    .#", "# ##### #", "#       #", "#########"];
    let column = |column| rows.iter().map(|row| &row[column..=column]).collect::<String>();
    let flipped: Vec<_> = (0..rows[0].len()).map(column).collect();
    let inputs = |text: String, change: fn(Inputs) -> Inputs| {
        let board = Board::new(&text.parse::<Level>().unwrap(), 1);
        let pushes = moves(&board, Way::Push, &[board.root(Way::Push)]);
        let mut all: Vec<_> = pushes.into_iter().map(|it| change(it.1)).collect();
        all.sort_unstable();
        all
    };
    let plain = inputs(rows.join("\n"), |it| it);
    assert!(plain.len() >= 4);
    assert_eq!(plain, inputs(flipped.join("\n"), mirrored));
}

/// The weights have to match the inputs. By chance, half of the rivals would be preferred.
#[test]
fn the_moves_of_solutions_are_preferred_to_most_of_their_rivals() {
    for way in Way::BOTH {
        let (mut preferred, mut rivals) = (0, 0);
        for level in own_levels("rooms") {
            let (board, report) =
                (Board::new(&level, 1), solve(&level, &Options::default(), &Control::unlimited()));
            let solution = report.solution().unwrap().directions().to_vec();
            let mut trail = Incumbent::new(&board, Metric::Pushes, solution).trail();
            if way == Way::Pull {
                trail.reverse();
            }
            for made in 1..trail.len() {
                let (all, logit) =
                    (moves(&board, way, &trail[..made]), |it| Network::of(way).logit(it));
                if let Some((_, own)) = all.iter().find(|it| it.0 == trail[made]) {
                    preferred += all.iter().filter(|it| logit(&it.1) > logit(own)).count();
                    rivals += all.len() - 1;
                }
            }
        }
        assert!(rivals > 500 && 5 * preferred < rivals, "{way}: {preferred} of {rivals}");
    }
}
