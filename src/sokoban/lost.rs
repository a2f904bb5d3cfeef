//! Says why a position is lost, in a player's terms, and finds the move that lost it.

use super::bits::Bits;
use super::board::Board;
use super::bound::conflicts::DEADLOCK;
use super::bound::database::{Database, WIDEST_BOARD};
use super::bound::learner::Learner;
use super::deadlock::freeze;
use super::frame::with_words;
use super::lone_box::{LoneBox, UNREACHABLE};
use super::position::{Position, Way};
use super::rules::{Game, Rejection};
use super::solve::solve_unexplained;
use super::tables::Tables;
use super::{Level, Options};
use crate::grid::{Direction, Point};
use crate::search::control::{Control, MILLISECOND, Meter};
use crate::search::outcome::{Status, Stop};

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
    // Players notice soon, so the search goes back from the end in growing strides, then bisects.
    let mut stride = 1;
    while !open.is_empty() {
        let stage = open.end.saturating_sub(stride).max((open.start + open.end - 1) / 2);
        stride = stride.saturating_mul(2);
        match solve_unexplained(
            &level.after(&moves[..stages[stage]])?,
            &Options::default(),
            control,
        )
        .status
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

/// Why `level`, which has been proved unsolvable, is so.
pub fn explain(level: &Level, control: &Control) -> String {
    let reason = with_words!(level, N => find_reason::<N>(&Board::new(level, control.seed), &mut control.meter()));
    reason
        .ok()
        .flatten()
        .map_or_else(|| "no order of pushes gets every box to a goal".into(), Reason::words)
}

enum Reason {
    Cornered(Point),
    Stranded(Point),
    Frozen(Point),
    Immovable(Point),
    Unfillable { goal: Point, for_frozen_boxes: bool },
    CutOff(Point),
    Together(Vec<Point>),
}

/// The plainest reason first.
fn find_reason<const N: usize>(
    board: &Board<N>,
    meter: &mut Meter,
) -> Result<Option<Reason>, Stop> {
    let (Position { boxes, player }, frame) = (board.start, board.frame);
    let stray = |set: Bits<N>| (set - board.goals).first().map(|cell| frame.point(cell));
    let stranded =
        |&cell: &_| board.nearest(Way::Push, board.lone_box.stand(cell, player)) == UNREACHABLE;
    if let Some(cell) = boxes.iter().find(stranded) {
        let walled = |side: Direction| {
            [side, side.opposite()].iter().any(|&side| !board.floor.has(frame.next(cell, side)))
        };
        let reason = if walled(Direction::Left) && walled(Direction::Up) {
            Reason::Cornered
        } else {
            Reason::Stranded
        };
        return Ok(Some(reason(frame.point(cell))));
    }
    let frozen = freeze::frozen(board, boxes);
    if let Some(point) = stray(frozen) {
        return Ok(Some(Reason::Frozen(point)));
    }
    for (walls, for_frozen_boxes) in [(Bits::EMPTY, false), (frozen, true)] {
        let lone_box = LoneBox::new(frame, &(board.floor - walls), &board.floor);
        let stands = || (boxes - walls).iter().map(|cell| lone_box.stand(cell, player));
        let from_boxes = lone_box.distances(Way::Pull, stands());
        let unreached =
            |&goal: &_| lone_box.stands_at(goal).all(|it| from_boxes[it.index()] == UNREACHABLE);
        if let Some(goal) = (board.goals - walls).iter().find(unreached) {
            return Ok(Some(Reason::Unfillable { goal: frame.point(goal), for_frozen_boxes }));
        }
        let to_goals = lone_box.distances(
            Way::Push,
            (board.goals - walls).iter().flat_map(|goal| lone_box.stands_at(goal)),
        );
        if let Some(stand) = stands().find(|stand| to_goals[stand.index()] == UNREACHABLE) {
            return Ok(Some(Reason::CutOff(frame.point(lone_box.cell(stand)))));
        }
    }
    if let Some(point) =
        stray(freeze::stuck(board, Way::Push, boxes, &Bits::EMPTY, board.reach(&board.start)))
    {
        return Ok(Some(Reason::Immovable(point)));
    }

    if const { N > WIDEST_BOARD } {
        return Ok(None);
    }
    let tables = Tables::new(board);
    let Some(database) = tables.database(Way::Push, meter)? else {
        let unmatched = tables.distances(Way::Push, meter)?.is_some() && Database::suits(board);
        return Ok(unmatched.then_some(Reason::Together(Vec::new())));
    };
    let learner = Learner::new(board, database, meter.control().seed);
    let (mut group, mut allowance) = (board.start, 40 * MILLISECOND);
    if learner.probe(&group, DEADLOCK, allowance, meter)?.excess != DEADLOCK {
        return Ok(None);
    }
    allowance /= boxes.len() as u64;
    for cell in boxes.iter() {
        let fewer = Position { boxes: group.boxes.without(cell), player };
        if learner.probe(&fewer, DEADLOCK, allowance, meter)?.excess == DEADLOCK {
            group = fewer;
        }
    }
    let points = group.boxes.iter().map(|cell| frame.point(cell));
    Ok((group.boxes.len() <= 6).then(|| Reason::Together(points.collect())))
}

impl Reason {
    fn words(self) -> String {
        match self {
            Self::Cornered(at) => format!("the box at {at} is stuck in a corner, off a goal"),
            Self::Stranded(at) => format!("the box at {at} can never be pushed to a goal"),
            Self::Frozen(at) => format!("the box at {at} is frozen off a goal"),
            Self::Immovable(at) => format!(
                "the box at {at} is off a goal, and the player can never get to make a safe push of it"
            ),
            Self::Unfillable { goal, for_frozen_boxes: false } => {
                format!("no box can ever be pushed to the goal at {goal}")
            }
            Self::Unfillable { goal, .. } => {
                format!("boxes frozen on goals keep every other box from the goal at {goal}")
            }
            Self::CutOff(at) => {
                format!("boxes frozen on goals keep the box at {at} from every other goal")
            }
            Self::Together(boxes) if boxes.is_empty() => {
                "some boxes can reach fewer goals between them than they need".into()
            }
            Self::Together(boxes) => {
                let places: Vec<_> = boxes.iter().map(Point::to_string).collect();
                format!(
                    "the boxes at {} block each other: they cannot all get to goals",
                    places.join("; ")
                )
            }
        }
    }
}
