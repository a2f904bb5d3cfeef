//! Finds the move that lost a level.

use super::level::Level;
use super::options::Options;
use super::rules::{Game, Rejection};
use super::solve::search;
use crate::grid::Direction;
use crate::search::control::Control;
use crate::search::outcome::Status;

/// How far along some moves a level could still be solved. Both counts are proved.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TurningPoint {
    /// It can be solved after this many of the moves, and after any fewer.
    pub solvable_after: Option<usize>,
    /// It is lost after this many of the moves, and after any more. Unless a limit cut the search
    /// short, that is one more than `solvable_after`, or 0.
    pub lost_after: Option<usize>,
}

/// Finds the last of `moves` after which `level` could still be solved.
///
/// # Errors
/// If one of the moves is illegal.
pub fn last_solvable(
    level: &Level,
    moves: &[Direction],
    control: &Control,
) -> Result<TurningPoint, Rejection> {
    // A walk can be undone, so only a push can lose. Stage n lasts from push n until the next.
    let (mut game, mut stages) = (Game::new(level), vec![0]);
    for (done, &direction) in moves.iter().enumerate() {
        stages.extend(game.step(direction)?.map(|_| done + 1));
    }
    let (mut found, mut open) = (TurningPoint::default(), 0..stages.len());
    // The losing move is usually recent, so search back from the end in doubling strides, then
    // bisect.
    let mut stride = 1;
    while !open.is_empty() {
        let stage = open.end.saturating_sub(stride).max((open.start + open.end - 1) / 2);
        stride = stride.saturating_mul(2);
        match search(&level.after(&moves[..stages[stage]])?, &Options::default(), control).status()
        {
            Status::Solved => {
                found.solvable_after =
                    Some(stages.get(stage + 1).map_or(moves.len(), |next| next - 1));
                open.start = stage + 1;
            }
            Status::Unsolvable => (found.lost_after, open.end) = (Some(stages[stage]), stage),
            Status::Limit(_) => break,
        }
    }
    Ok(found)
}
