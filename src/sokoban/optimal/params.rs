//! The lanes of the search for a shortest solution, and their shares of the work.

use crate::search::control::{MILLISECOND, Work};
use crate::search::params::{choices, params};
use crate::search::scheduler::{Share, Slicing};
use crate::sokoban::exact::ExactEngine;

choices! {
    /// What a lane does.
    pub enum LaneKind {
        /// An exact engine raises the lower bound until it finds a solution.
        Bfs,
        Bidirectional,
        Astar,
        AstarBackward,
        Ida,
        /// The relaxed search only raises the lower bound.
        Relaxed,
        RelaxedBackward,
        /// Plays the relaxed games again, with tuned dual values.
        Repriced,
        /// Learns conflicts for the other searches, on a thread that would be idle.
        Study,
        /// The default search finds a first solution.
        Fast,
        /// Finds solutions close to the lower bound.
        Packing,
        /// Finds other solutions, for the optimiser to begin from.
        Afresh,
        /// Shortens the best solution.
        Optimize,
    }
}

params! {
    #[derive(Copy)]
    pub struct LaneParams {
        name: LaneKind = LaneKind::Bidirectional,
        /// With 0 it does not run.
        share: Share = 1.0,
        /// It joins this much later than the rest.
        delay: Work = 0,
    }
}

params! {
    pub struct Params {
        /// The lanes for each purpose. The first has a head start.
        prove_pushes: Vec<LaneParams> = lanes(&[
            (LaneKind::Fast, 1.0),
            (LaneKind::Bidirectional, 1.0 / 2.0),
            (LaneKind::Relaxed, 1.0 / 2.0),
            (LaneKind::Packing, 1.0 / 4.0),
            (LaneKind::RelaxedBackward, 1.0 / 8.0),
            (LaneKind::Astar, 1.0 / 4.0),
            (LaneKind::AstarBackward, 1.0 / 4.0),
            (LaneKind::Optimize, 1.0 / 6.0),
            (LaneKind::Afresh, 1.0 / 2.0),
            (LaneKind::Repriced, 1.0 / 2.0),
        ]),
        prove_moves: Vec<LaneParams> = lanes(&[
            (LaneKind::Bidirectional, 1.0),
            (LaneKind::Astar, 1.0 / 4.0),
            (LaneKind::Fast, 1.0),
            (LaneKind::Optimize, 1.0 / 16.0),
        ]),
        shorten_pushes: Vec<LaneParams> = lanes(&[
            (LaneKind::Optimize, 1.0 / 2.0),
            (LaneKind::Relaxed, 1.0 / 16.0),
            (LaneKind::Packing, 1.0 / 8.0),
            (LaneKind::Afresh, 1.0 / 2.0),
        ]),
        shorten_moves: Vec<LaneParams> =
            lanes(&[(LaneKind::Optimize, 1.0 / 2.0), (LaneKind::Bidirectional, 1.0 / 8.0)]),
        /// Most small levels are over in this much work, before any table would have paid.
        head_start: Work = 3 * MILLISECOND,
        slicing: Slicing = Slicing { divisor: 16, ..Slicing::default() },
        pricing: PricingParams = Default::default(),
    }
}

params! {
    pub struct PricingParams {
        /// How many dual values are tried for each stage, and the work of each one's game.
        trials: u32 = 50,
        trial_work: Work = 2 * MILLISECOND,
    }
}

fn lanes(shares: &[(LaneKind, Share)]) -> Vec<LaneParams> {
    // Their attempts cannot be paused, and would hold up the proof of an easier level.
    let delay = |name| match name {
        LaneKind::Afresh => 200 * MILLISECOND,
        LaneKind::Repriced => 2000 * MILLISECOND,
        _ => 0,
    };
    shares.iter().map(|&(name, share)| LaneParams { name, share, delay: delay(name) }).collect()
}

impl LaneKind {
    pub fn of(engine: ExactEngine) -> Self {
        match engine {
            ExactEngine::Bfs => Self::Bfs,
            ExactEngine::Bidirectional => Self::Bidirectional,
            ExactEngine::AStar => Self::Astar,
            ExactEngine::Ida => Self::Ida,
        }
    }

    /// Whether it works on the best solution, and so has more to do whenever that changes.
    pub fn shortens(self) -> bool {
        matches!(self, Self::Optimize | Self::Afresh)
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Bfs => "bfs",
            Self::Bidirectional => "bidirectional",
            Self::Astar => "astar",
            Self::AstarBackward => "astar-backward",
            Self::Ida => "ida",
            Self::Relaxed => "relaxed",
            Self::RelaxedBackward => "relaxed-backward",
            Self::Repriced => "repriced",
            Self::Study => "study",
            Self::Fast => "fast",
            Self::Packing => "packing",
            Self::Afresh => "afresh",
            Self::Optimize => "optimize",
        }
    }
}
