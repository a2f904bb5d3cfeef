//! Shortens a valid solution.
//!
//! Several techniques take turns. Each has an allowance of work, which doubles whenever it gains
//! nothing and falls when any gains, and the one with the least allowance goes next. So cheap
//! techniques come first, and come back after each success of a dear one.

mod detour;
mod draft;
mod shortcuts;
mod sweep;
mod tidy;
mod vicinity;

use self::detour::Aim;
use self::draft::Draft;
pub use self::draft::Length;
use self::sweep::{Company, Shape, Sweeper};
use super::Metric;
use super::board::Board;
use crate::grid::Direction;
use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::Stop;

/// Lowers the pushes of a solution, and then its moves, for about `work`. At a limit of time or
/// memory it returns the best so far.
pub fn polish<const N: usize>(
    board: &Board<N>,
    moves: Vec<Direction>,
    work: Work,
    meter: &mut Meter,
) -> Vec<Direction> {
    let mut optimiser = Optimiser::new(board, Metric::Pushes, moves);
    // Saving pushes leaves the walks in disorder, so the last of the work is kept for them.
    let _stopped = optimiser.advance(work - work / 4, meter).and_then(|_| {
        optimiser.settle();
        optimiser.advance(work / 4, meter)
    });
    optimiser.moves().to_vec()
}

/// Whether a technique tried all that it could.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Pass {
    Complete,
    Cut,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Technique {
    CleanUp,
    Rearrange,
    Shortcuts,
    Windows(Aim),
    Reroute(Aim),
    Vicinity(Aim),
}

struct Turn {
    technique: Technique,
    allowance: Work,
    /// It has nothing more to try on the solution as it stands.
    exhausted: bool,
}

/// A resumable effort to shorten one solution.
pub struct Optimiser<'a, const N: usize> {
    draft: Draft<'a, N>,
    turns: Vec<Turn>,
    sweeper: Sweeper,
    rearranged_to: usize,
    /// No more pushes are to be saved for their own sake.
    settled: bool,
}

impl<'a, const N: usize> Optimiser<'a, N> {
    const LEAST_ALLOWANCE: Work = MILLISECOND / 8;
    /// A technique that gains nothing with this much work is given up.
    const MOST_ALLOWANCE: Work = 16_000 * MILLISECOND;

    /// `moves` have to solve the board.
    pub fn new(board: &'a Board<N>, metric: Metric, moves: Vec<Direction>) -> Self {
        use Technique::*;
        let (pushes, length) = (Aim::Pushes, Aim::Length);
        let techniques = [
            CleanUp,
            Windows(pushes),
            Rearrange,
            Reroute(pushes),
            Shortcuts,
            Windows(length),
            Reroute(length),
            Vicinity(pushes),
            Vicinity(length),
        ];
        let turn =
            |technique| Turn { technique, allowance: Self::LEAST_ALLOWANCE, exhausted: false };
        let (draft, turns) = (Draft::new(board, metric, moves), techniques.map(turn).into());
        Self { draft, turns, sweeper: Sweeper::new(), rearranged_to: 0, settled: false }
    }

    pub fn moves(&self) -> &[Direction] {
        self.draft.moves()
    }

    pub fn length(&self) -> Length {
        self.draft.length()
    }

    /// Leaves off the techniques that look only for fewer pushes.
    pub fn settle(&mut self) {
        self.settled = true;
    }

    /// Takes turns until `work` is spent, and says whether there is anything left to try.
    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<bool, Stop> {
        let until = meter.spent().saturating_add(work);
        while meter.spent() < until {
            if !self.take_turn(until, meter)? {
                return Ok(false);
            }
        }
        Ok(true)
    }

    /// Gives one technique its turn, unless none has anything left to try.
    pub fn take_turn(&mut self, until: Work, meter: &mut Meter) -> Result<bool, Stop> {
        let due = |&place: &usize| {
            let turn = &self.turns[place];
            self.rarity(turn.technique)
                .filter(|_| !turn.exhausted)
                .map(|r| (r * turn.allowance, place))
        };
        let Some((_, place)) = (0..self.turns.len()).filter_map(|place| due(&place)).min() else {
            return Ok(false);
        };
        let Turn { technique, allowance, .. } = self.turns[place];
        let before = self.length().by(self.draft.metric);
        let pass = match self.apply(technique, allowance, until, meter) {
            Err(Stop::Memory) => Pass::Complete,
            pass => pass?,
        };
        let after = self.length().by(self.draft.metric);
        if after == before {
            let turn = &mut self.turns[place];
            turn.exhausted = pass == Pass::Complete || allowance >= Self::MOST_ALLOWANCE;
            turn.allowance *= if turn.exhausted { 1 } else { 2 };
            return Ok(true);
        }
        for (other, turn) in self.turns.iter_mut().enumerate() {
            turn.exhausted = false;
            if after.0 < before.0 && other != place {
                turn.allowance = Self::LEAST_ALLOWANCE.max(turn.allowance / 2);
            }
        }
        if after.0 == before.0 && pass == Pass::Cut {
            self.turns[place].allowance += allowance / 2;
        }
        Ok(true)
    }

    /// How many times less work than the others a technique deserves, if it deserves any.
    fn rarity(&self, technique: Technique) -> Option<Work> {
        use Technique::*;
        let moves_matter = self.settled || self.draft.metric == Metric::Moves;
        match technique {
            CleanUp => Some(0),
            Rearrange => Some(1),
            Shortcuts | Windows(Aim::Pushes) | Reroute(Aim::Pushes) | Vicinity(Aim::Pushes)
                if self.settled =>
            {
                None
            }
            Shortcuts | Windows(Aim::Pushes) | Reroute(Aim::Pushes) => {
                Some(if moves_matter { 8 } else { 1 })
            }
            Vicinity(Aim::Pushes) => Some(if moves_matter { 8 } else { 2 }),
            Windows(Aim::Length) | Reroute(Aim::Length) => Some(if moves_matter { 1 } else { 8 }),
            Vicinity(Aim::Length) => Some(if moves_matter { 2 } else { 16 }),
        }
    }

    fn apply(
        &mut self,
        technique: Technique,
        allowance: Work,
        limit: Work,
        meter: &mut Meter,
    ) -> Result<Pass, Stop> {
        let (draft, until) = (&mut self.draft, limit.min(meter.spent() + allowance));
        let (shapes, aim, each) = match technique {
            Technique::CleanUp => return tidy::clean_up(draft, limit, meter),
            Technique::Shortcuts => return shortcuts::search(draft, until, meter),
            Technique::Rearrange => {
                let span =
                    (allowance / 2000 / draft.legs().len().max(1) as Work).max(6) as usize * 4;
                let pass = tidy::rearrange(draft, span, &mut self.rearranged_to, until, meter)?;
                return Ok(if span < draft.legs().len() { Pass::Cut } else { pass });
            }
            Technique::Windows(aim) => (windows(draft.board.goals.len()), aim, allowance / 8),
            Technique::Reroute(aim) => (reroutes(draft.board.goals.len()), aim, allowance / 8),
            Technique::Vicinity(aim) => (vicinities(allowance), aim, allowance),
        };
        let (mut pass, before) = (Pass::Complete, draft.length().by(draft.metric).0);
        for shape in shapes {
            if self.sweeper.sweep(draft, (shape, aim), each, until, meter)? == Pass::Cut {
                pass = Pass::Cut;
            }
            if meter.spent() >= until || draft.length().by(draft.metric).0 < before {
                return Ok(Pass::Cut);
            }
        }
        let grows = matches!(technique, Technique::Vicinity(_)) && allowance < 64 * MILLISECOND;
        Ok(if grows { Pass::Cut } else { pass })
    }
}

/// Permutation windows of ever more boxes.
fn windows(all: usize) -> Vec<Shape> {
    const MOST_BOXES: usize = 64;
    let more = |&boxes: &usize| (boxes < all.min(MOST_BOXES)).then(|| boxes + 1 + boxes / 3);
    std::iter::successors(Some(1), more).map(|boxes| Shape::Window { boxes }).collect()
}

fn reroutes(all: usize) -> Vec<Shape> {
    const SPAN: usize = 96;
    let mut shapes = Vec::new();
    for boxes in 1..all.min(7) {
        for (boxes, any_time) in [(boxes, false), (boxes - 1, true)] {
            let companies = [Company::NextInTime, Company::Nearest].into_iter().take(boxes);
            shapes.extend(companies.map(|company| Shape::Reroute {
                boxes,
                company,
                span: SPAN,
                any_time,
            }));
        }
    }
    shapes
}

fn vicinities(allowance: Work) -> Vec<Shape> {
    const WIDTHS: [&[usize]; 8] =
        [&[4], &[16], &[200], &[4, 2], &[10, 4], &[20, 10], &[6, 4, 2], &[12, 8, 4]];
    let layouts = (allowance / 100) as usize;
    WIDTHS.map(|widths| Shape::Vicinity { widths, layouts }).into()
}
