//! Which lanes run, when each joins in, and what share of the work it gets.

use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::Stop;
use crate::sokoban::bits::UNROLLED_WORDS;
use crate::sokoban::board::Board;
use crate::sokoban::bound::matching::Distances;
use crate::sokoban::lanes::greedy::Greedy;
use crate::sokoban::lanes::porter::Porter;
use crate::sokoban::lanes::scouted::{Scouted, Strategy};
use crate::sokoban::lanes::{Lane, Post};
use crate::sokoban::position::Way::{self, Pull, Push};
use crate::sokoban::tables::Tables;

/// A board with this many floor squares gives its lanes other shares than a smaller one.
const ROOMY: usize = 90;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lineup {
    All,
    /// Feature-space search alone: on a packing plan, unless the board is too large for one.
    Fess,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Porter,
    Scouted(Strategy),
    Greedy(Way),
}

#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    pub kind: Kind,
    /// Varies the choices of the first run.
    pub variant: u64,
    /// What each new start adds to the variant.
    pub stride: u64,
    pub share: Work,
    /// How long a lane with a share of 1 has run when this one joins.
    pub delay: Work,
    /// For a lane that keeps starting afresh, the work that its first run gets.
    pub patience: Option<Work>,
}

impl Lineup {
    pub fn entrants<const N: usize>(self, board: &Board<N>) -> Vec<Entrant> {
        let steady =
            |kind, share| Entrant { kind, variant: 0, stride: 1, share, delay: 0, patience: None };
        // The time that feature-space search needs varies wildly with its variant, so it keeps trying
        // others: in one lane seldom, and in another often. A long stride keeps the two apart.
        let patient = |kind, share| Entrant {
            stride: 11,
            patience: Some(2000 * MILLISECOND),
            ..steady(kind, share)
        };
        let roaming = |kind, share, patience| Entrant {
            variant: 1,
            delay: 4 * MILLISECOND,
            patience: Some(patience * MILLISECOND),
            ..steady(kind, share)
        };
        let (plan, aim) = (Kind::Scouted(Strategy::Plan), |way| Kind::Scouted(Strategy::Aim(way)));
        // One expansion has up to a macro move for each box and square.
        let can_aim = Distances::suit(board) && board.goals.len() * board.live.len() <= 1 << 18;
        // A plan needs several sets of squares for each square.
        let can_plan = N <= 32;
        if self == Self::Fess {
            let kind = if can_plan { Some(plan) } else { can_aim.then_some(aim(Push)) };
            return kind.map(|kind| patient(kind, 1)).into_iter().collect();
        }
        // Single steps win most often on cramped boards, and seldom where boxes have far to go.
        let share = |cramped, roomy| if board.floor.len() < ROOMY { cramped } else { roomy };
        let all = [
            steady(Kind::Porter, 64),
            patient(plan, share(3, 4)),
            steady(Kind::Greedy(Pull), share(4, 1)),
            steady(Kind::Greedy(Push), share(3, 1)),
            patient(aim(Push), share(2, 3)),
            patient(aim(Pull), 1),
            roaming(plan, share(3, 6), 600),
            roaming(aim(Push), 2, 40),
            roaming(aim(Pull), 1, 40),
        ];
        let suits = |entrant: &Entrant| match entrant.kind {
            Kind::Porter => N > UNROLLED_WORDS,
            Kind::Scouted(Strategy::Plan) => can_plan,
            Kind::Scouted(Strategy::Aim(_)) => can_aim,
            Kind::Greedy(_) => true,
        };
        // On a large board a single step of another lane can cost more than the porter's whole run.
        let errands = (2000 * board.goals.len() + 400 * board.floor.len()) as Work;
        let head_start = if N > UNROLLED_WORDS { errands } else { 0 };
        let held_back = |entrant: Entrant| match entrant.kind {
            Kind::Porter => entrant,
            _ => Entrant { delay: entrant.delay + head_start, ..entrant },
        };
        all.into_iter().filter(suits).map(held_back).collect()
    }
}

impl Entrant {
    /// When, on a clock that all lanes share, a lane that has `spent` this much is next due.
    pub fn due(&self, spent: Work) -> Work {
        self.delay + spent / self.share
    }

    /// Whether the `present` run has had its chance. Runs get longer as the `earlier` ones add up.
    pub fn is_stale(&self, earlier: Work, present: Work) -> bool {
        self.patience.is_some_and(|first| present > first + earlier / 6)
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Porter => "porter",
            Kind::Scouted(Strategy::Plan) => "fess",
            Kind::Scouted(Strategy::Aim(Push)) => "aim",
            Kind::Scouted(Strategy::Aim(Pull)) => "aim-backward",
            Kind::Greedy(Push) => "greedy",
            Kind::Greedy(Pull) => "greedy-backward",
        }
    }

    pub fn start<'a, const N: usize>(
        &self,
        tables: &'a Tables<'a, N>,
        post: Post,
        restarts: u64,
        meter: &mut Meter,
    ) -> Result<Box<dyn Lane<'a, N> + 'a>, Stop> {
        let variant = self.variant + self.stride * restarts;
        Ok(match self.kind {
            Kind::Porter => Box::new(Porter::new(tables.board, meter)?),
            Kind::Scouted(strategy) => {
                Box::new(Scouted::new(tables, strategy, variant, post, meter)?)
            }
            Kind::Greedy(way) => Box::new(Greedy::new(tables, way, variant, post, meter)?),
        })
    }
}
