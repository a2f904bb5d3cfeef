//! The two cheapest ways to shorten a solution, which need no search: clean-up and rearrangement.

use ahash::AHashMap;

use super::Pass;
use super::draft::Draft;
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::bits::Cell;
use crate::sokoban::frame::Frame;
use crate::sokoban::position::Step;

/// No walk between two squares is shorter than this.
fn crow_flight(frame: &Frame, from: Cell, to: Cell) -> Cost {
    let (from, to) = (frame.point(from), frame.point(to));
    (from.row.abs_diff(to.row) + from.column.abs_diff(to.column)) as Cost
}

/// Cuts out whatever leads back to an earlier position, and makes every walk a shortest one.
pub fn clean_up<const N: usize>(
    draft: &mut Draft<N>,
    until: Work,
    meter: &mut Meter,
) -> Result<Pass, Stop> {
    let board = draft.board;
    meter.spend(30 * draft.legs().len() as Work)?;
    let mut hashes = vec![0];
    for leg in draft.legs() {
        let change = board.box_key(leg.push.from) ^ board.box_key(board.destination(leg.push));
        hashes.push(hashes[hashes.len() - 1] ^ change);
    }
    // Places are counted from the end, which no cut disturbs.
    let last_seen: AHashMap<u64, usize> =
        hashes.iter().zip((0..hashes.len()).rev()).map(|(&hash, left)| (hash, left)).collect();
    let mut left = draft.legs().len();
    while left > 0 {
        if meter.spent() >= until {
            return Ok(Pass::Cut);
        }
        let (count, again) = (draft.legs().len(), last_seen[&hashes[hashes.len() - 1 - left]]);
        let done = count - left;
        if again < left && draft.replace(done..count - again, &[], meter)? {
            left = again;
            continue;
        }
        let leg = draft.legs()[done];
        if leg.walk > crow_flight(&board.frame, draft.player_after(done), draft.behind(leg.push)) {
            draft.replace(done..done, &[], meter)?;
        }
        left -= 1;
    }
    Ok(Pass::Complete)
}

/// Swaps neighbouring blocks of pushes wherever that is legal and saves walking.
///
/// ```text
/// ... | first | second | ...    ->    ... | second | first | ...
/// ```
///
/// Blocks begin and end at walks, and are at most `span` walks long. The search goes on from leg
/// `resume`, and leaves there the place where the work ran out.
pub fn rearrange<const N: usize>(
    draft: &mut Draft<N>,
    span: usize,
    resume: &mut usize,
    until: Work,
    meter: &mut Meter,
) -> Result<Pass, Stop> {
    let count = draft.legs().len();
    for _ in 0..count {
        *resume %= count;
        while is_joint(draft, *resume) {
            if meter.spent() >= until {
                return Ok(Pass::Cut);
            }
            if !swap_blocks_at(draft, *resume, span, meter)? {
                break;
            }
        }
        *resume += 1;
    }
    Ok(Pass::Complete)
}

fn is_joint<const N: usize>(draft: &Draft<N>, done: usize) -> bool {
    done == 0 || draft.legs().get(done).is_none_or(|leg| leg.walk > 0)
}

/// Makes the first swap that pays of those whose first block begins at `start`.
fn swap_blocks_at<const N: usize>(
    draft: &mut Draft<N>,
    start: usize,
    span: usize,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let (count, frame) = (draft.legs().len(), draft.board.frame);
    let before = draft.position_after(start);
    let joints: Vec<_> =
        (start + 1..=count).filter(|&done| is_joint(draft, done)).take(2 * span).collect();
    for (place, &middle) in joints.iter().enumerate().take(span) {
        meter.spend(10 + N as Work / 4)?;
        let (mut position, mut done) = (before, middle);
        // The moves saved so far by playing the second block first.
        let mut saved = i64::from(draft.legs()[start].walk);
        'ends: for &end in joints[place + 1..].iter().take(span) {
            while done < end {
                let leg = draft.legs()[done];
                let Some(moves) = draft.play(&mut position, leg.push, meter)? else {
                    break 'ends;
                };
                saved += i64::from(leg.walk + 1) - i64::from(moves);
                done += 1;
            }
            let back = draft.behind(draft.legs()[start].push);
            let onward = draft.legs().get(end).map(|leg| (leg.walk, draft.behind(leg.push)));
            let saved_onward = onward.map_or(0, |(walk, to)| {
                i64::from(walk) - i64::from(crow_flight(&frame, draft.player_after(middle), to))
            });
            let mut hope = saved + saved_onward;
            if hope <= i64::from(crow_flight(&frame, position.player, back)) {
                continue;
            }

            let mut later = position;
            for index in start..middle {
                let leg = draft.legs()[index];
                let moves = draft.play(&mut later, leg.push, meter)?;
                hope += i64::from(if index == start { 1 } else { leg.walk + 1 });
                hope -= moves.map_or(hope, i64::from);
                if hope <= 0 {
                    continue 'ends;
                }
            }
            if let Some((_, to)) = onward {
                hope += i64::from(crow_flight(&frame, later.player, to));
                hope -= draft.walk(&later, to, meter)?.map_or(hope, i64::from);
            }
            if hope > 0 {
                let legs = draft.legs()[middle..end].iter().chain(&draft.legs()[start..middle]);
                let pushes: Vec<Step> = legs.map(|leg| leg.push).collect();
                return draft.replace(start..end, &pushes, meter);
            }
        }
    }
    Ok(false)
}
