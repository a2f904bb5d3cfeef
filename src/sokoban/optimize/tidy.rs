//! The two cheapest ways to shorten a solution, which need no search: clean-up and rearrangement.

use ahash::HashMap;

use super::incumbent::{Incumbent, Pass};
use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::board::bits::Cell;
use crate::sokoban::board::frame::Frame;
use crate::sokoban::board::position::Step;

/// No walk between two squares is shorter than this.
fn manhattan(frame: &Frame, from: Cell, to: Cell) -> Cost {
    let (from, to) = (frame.point(from), frame.point(to));
    from.manhattan_distance(to) as Cost
}

/// Cuts out whatever leads back to an earlier position, and makes every walk a shortest one.
pub fn clean_up<const N: usize>(
    incumbent: &mut Incumbent<N>,
    until: Work,
    meter: &mut Meter,
) -> Result<Pass, Stop> {
    let board = incumbent.board;
    meter.spend(30 * incumbent.legs().len() as Work)?;
    let mut hashes = vec![0];
    for leg in incumbent.legs() {
        let change = board.box_key(leg.push.from) ^ board.box_key(board.destination(leg.push));
        hashes.push(hashes[hashes.len() - 1] ^ change);
    }
    // Pushes are counted from the end, so that a cut does not renumber those after it.
    let last_seen: HashMap<u64, usize> =
        hashes.iter().zip((0..hashes.len()).rev()).map(|(&hash, left)| (hash, left)).collect();
    let mut left = incumbent.legs().len();
    while left > 0 {
        if meter.spent() >= until {
            return Ok(Pass::Partial);
        }
        let (count, again) = (incumbent.legs().len(), last_seen[&hashes[hashes.len() - 1 - left]]);
        let done = count - left;
        if again < left && incumbent.replace(done..count - again, &[], meter)? {
            left = again;
            continue;
        }
        let leg = incumbent.legs()[done];
        if leg.walk
            > manhattan(&board.frame, incumbent.player_after(done), incumbent.behind(leg.push))
        {
            incumbent.replace(done..done, &[], meter)?;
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
/// Blocks begin and end at walks, and contain at most `span` walks. The search starts at leg
/// `resume`, and stores there the leg at which its work ran out.
pub fn rearrange<const N: usize>(
    incumbent: &mut Incumbent<N>,
    span: usize,
    resume: &mut usize,
    until: Work,
    meter: &mut Meter,
) -> Result<Pass, Stop> {
    let count = incumbent.legs().len();
    for _ in 0..count {
        *resume %= count;
        while is_boundary(incumbent, *resume) {
            if meter.spent() >= until {
                return Ok(Pass::Partial);
            }
            if !swap_blocks_at(incumbent, *resume, span, meter)? {
                break;
            }
        }
        *resume += 1;
    }
    Ok(Pass::Complete)
}

fn is_boundary<const N: usize>(incumbent: &Incumbent<N>, done: usize) -> bool {
    done == 0 || incumbent.legs().get(done).is_none_or(|leg| leg.walk > 0)
}

/// Makes the first swap that saves moves, among those whose first block begins at `start`.
fn swap_blocks_at<const N: usize>(
    incumbent: &mut Incumbent<N>,
    start: usize,
    span: usize,
    meter: &mut Meter,
) -> Result<bool, Stop> {
    let (count, frame) = (incumbent.legs().len(), incumbent.board.frame);
    let before = incumbent.position_after(start);
    let boundaries: Vec<_> =
        (start + 1..=count).filter(|&done| is_boundary(incumbent, done)).take(2 * span).collect();
    for (place, &middle) in boundaries.iter().enumerate().take(span) {
        meter.spend(10 + N as Work / 4)?;
        let (mut position, mut done) = (before, middle);
        // The moves saved so far by playing the second block first.
        let mut saved = i64::from(incumbent.legs()[start].walk);
        'ends: for &end in boundaries[place + 1..].iter().take(span) {
            while done < end {
                let leg = incumbent.legs()[done];
                let Some(moves) = incumbent.play(&mut position, leg.push, meter)? else {
                    break 'ends;
                };
                saved += i64::from(leg.walk + 1) - i64::from(moves);
                done += 1;
            }
            let back = incumbent.behind(incumbent.legs()[start].push);
            let onward =
                incumbent.legs().get(end).map(|leg| (leg.walk, incumbent.behind(leg.push)));
            let saved_onward = onward.map_or(0, |(walk, to)| {
                i64::from(walk) - i64::from(manhattan(&frame, incumbent.player_after(middle), to))
            });
            let mut best_saving = saved + saved_onward;
            if best_saving <= i64::from(manhattan(&frame, position.player, back)) {
                continue;
            }

            let mut later = position;
            for index in start..middle {
                let leg = incumbent.legs()[index];
                let moves = incumbent.play(&mut later, leg.push, meter)?;
                best_saving += i64::from(if index == start { 1 } else { leg.walk + 1 });
                best_saving -= moves.map_or(best_saving, i64::from);
                if best_saving <= 0 {
                    continue 'ends;
                }
            }
            if let Some((_, to)) = onward {
                best_saving += i64::from(manhattan(&frame, later.player, to));
                best_saving -= incumbent.walk(&later, to, meter)?.map_or(best_saving, i64::from);
            }
            if best_saving > 0 {
                let legs =
                    incumbent.legs()[middle..end].iter().chain(&incumbent.legs()[start..middle]);
                let pushes: Vec<Step> = legs.map(|leg| leg.push).collect();
                return incumbent.replace(start..end, &pushes, meter);
            }
        }
    }
    Ok(false)
}
