//! Drops the moves that a solution can do without (after Nakhost and Müller's action elimination,
//! 2010). On a board with many empty cells, this finds savings that are too far away for a
//! neighbourhood search.

use crate::klotski::blocks::actions::{Action, ActionGenerator};
use crate::klotski::blocks::board::BlockBoard;
use crate::klotski::blocks::geometry::Placement;
use crate::klotski::metric::Metric;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;

/// Pieces keep their slots in `moves`. A limit only stops it early.
pub fn eliminate(board: &BlockBoard, mut moves: Vec<Action>, meter: &mut Meter) -> Vec<Action> {
    let mut generator = ActionGenerator::new(&board.geometry, Metric::Moves);
    while pass(board, &mut moves, &mut generator, meter) == Ok(true) {}
    moves
}

/// One pass over the solution. Returns whether it dropped any move.
fn pass(
    board: &BlockBoard,
    moves: &mut Vec<Action>,
    generator: &mut ActionGenerator,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let (mut position, mut at, before) = (board.start.clone(), 0, moves.len());
    'moves: while let Some(&Action { slot, to }) = moves.get(at) {
        let next = (at + 1..moves.len()).find(|&later| moves[later].slot == slot);
        let end = next.map_or(moves.len(), |next| next + 1);
        // Try dropping this move, and then try making the piece's next move now in its place.
        let mut shortcuts = vec![moves[at + 1..end].to_vec()];
        shortcuts.extend(next.map(|next| [&[moves[next]], &moves[at + 1..next]].concat()));
        for shortcut in shortcuts {
            if let Some(mut reached) = play(&position, &shortcut, generator, meter)? {
                board.sort(&mut reached);
                if next.is_some() || board.is_solved(|slot| reached[slot]) {
                    moves.splice(at..end, shortcut);
                    continue 'moves;
                }
            }
        }
        position[slot] = to;
        at += 1;
    }
    Ok(moves.len() < before)
}

/// The position after `moves`, if they are legal. A move to where the piece already is counts as
/// legal.
fn play(
    position: &[Placement],
    moves: &[Action],
    generator: &mut ActionGenerator,
    meter: &mut Meter,
) -> Result<Option<Vec<Placement>>, Stop> {
    let mut position = position.to_vec();
    for &Action { slot, to } in moves {
        generator.find_actions_of(&position, slot);
        meter.spend((50 + 8 * position.len() + 15 * generator.actions.len()) as Work)?;
        if position[slot] != to && generator.actions.iter().all(|action| action.to != to) {
            return Ok(None);
        }
        position[slot] = to;
    }
    Ok(Some(position))
}
