//! Which lanes run, when each joins in, and what share of the work it gets.

use crate::search::control::{MILLISECOND, Meter, Work};
use crate::search::outcome::Stop;
use crate::sokoban::board::Board;
use crate::sokoban::bound::matching::Distances;
use crate::sokoban::fess::aim::Ranking;

use crate::sokoban::lanes::greedy::Greedy;
use crate::sokoban::lanes::porter::Porter;
use crate::sokoban::lanes::scouted::{Scouted, Strategy};
use crate::sokoban::lanes::{Lane, Post};
use crate::sokoban::position::Way::{self, Pull, Push};
use crate::sokoban::tables::Tables;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lineup {
    All,
    /// Feature-space search on a packing plan, alone.
    Fess,
}

#[derive(Clone, Copy, Debug)]
pub enum Kind {
    Porter,
    Scouted { strategy: Strategy, variant: u64 },
    Greedy(Way),
}

#[derive(Clone, Copy, Debug)]
pub struct Entrant {
    pub kind: Kind,
    pub share: Work,
    /// How long a lane with a share of 1 has run when this one joins.
    pub delay: Work,
}

impl Lineup {
    pub fn entrants<const N: usize>(self, board: &Board<N>) -> Vec<Entrant> {
        let entrant = |kind, share, delay| Entrant { kind, share, delay: delay * MILLISECOND };
        let scouted = |strategy, variant| Kind::Scouted { strategy, variant };
        if self == Self::Fess {
            return vec![entrant(scouted(Strategy::Plan, 0), 1, 0)];
        }
        let all = [
            entrant(Kind::Porter, 16, 0),
            entrant(scouted(Strategy::Plan, 0), 2, 0),
            entrant(Kind::Greedy(Pull), 1, 0),
            entrant(Kind::Greedy(Push), 1, 0),
            entrant(scouted(Strategy::Aim(Push, Ranking::Placed), 0), 1, 0),
            entrant(scouted(Strategy::Aim(Pull, Ranking::Placed), 0), 1, 0),
        ];
        let suits = |entrant: &Entrant| match entrant.kind {
            Kind::Porter => N > 8,
            Kind::Scouted { strategy: Strategy::Plan, .. } => N <= 32,
            Kind::Scouted { .. } => Distances::suit(board),
            Kind::Greedy(_) => true,
        };
        all.into_iter().filter(suits).collect()
    }
}

impl Entrant {
    /// When, on a clock that all lanes share, a lane that has `spent` this much is next due.
    pub fn due(&self, spent: Work) -> Work {
        self.delay + spent / self.share
    }

    pub fn name(&self) -> &'static str {
        match self.kind {
            Kind::Porter => "porter",
            Kind::Scouted { strategy: Strategy::Plan, .. } => "fess",
            Kind::Scouted { strategy: Strategy::Aim(Push, _), .. } => "aim-forward",
            Kind::Scouted { strategy: Strategy::Aim(Pull, _), .. } => "aim-backward",
            Kind::Greedy(Push) => "greedy-forward",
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
        Ok(match self.kind {
            Kind::Porter => Box::new(Porter::new(tables.board, meter)?),
            Kind::Scouted { strategy, variant } => {
                Box::new(Scouted::new(tables, strategy, variant + restarts, post, meter)?)
            }
            Kind::Greedy(way) => Box::new(Greedy::new(tables, way, post, meter)?),
        })
    }
}
