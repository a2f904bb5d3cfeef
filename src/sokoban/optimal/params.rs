//! Which searches close in on a shortest solution, and their shares of the work.

use crate::search::control::{MILLISECOND, Work};
use crate::search::params::{choices, params};
use crate::search::scheduler::{Share, Slicing};
use crate::sokoban::fast::LaneKind;

choices! {
    /// What a component does.
    pub enum Role {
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
    pub struct ComponentParams {
        name: Role = Role::Bidirectional,
        /// With 0 it does not run.
        share: Share = 1.0,
        /// It joins this much later than the rest.
        delay: Work = 0,
    }
}

params! {
    pub struct Params {
        /// The components for each purpose. The first has a head start.
        prove_pushes: Vec<ComponentParams> = lineup(&[
            (Role::Fast, 1.0),
            (Role::Bidirectional, 1.0 / 2.0),
            (Role::Relaxed, 1.0 / 2.0),
            (Role::Packing, 1.0 / 4.0),
            (Role::RelaxedBackward, 1.0 / 8.0),
            (Role::Astar, 1.0 / 4.0),
            (Role::AstarBackward, 1.0 / 4.0),
            (Role::Optimize, 1.0 / 6.0),
            (Role::Afresh, 1.0 / 2.0),
            (Role::Repriced, 1.0 / 2.0),
        ]),
        prove_moves: Vec<ComponentParams> = lineup(&[
            (Role::Bidirectional, 1.0),
            (Role::Astar, 1.0 / 4.0),
            (Role::Fast, 1.0),
            (Role::Optimize, 1.0 / 16.0),
        ]),
        shorten_pushes: Vec<ComponentParams> = lineup(&[
            (Role::Optimize, 1.0 / 2.0),
            (Role::Relaxed, 1.0 / 16.0),
            (Role::Packing, 1.0 / 8.0),
            (Role::Afresh, 1.0 / 2.0),
        ]),
        shorten_moves: Vec<ComponentParams> =
            lineup(&[(Role::Optimize, 1.0 / 2.0), (Role::Bidirectional, 1.0 / 8.0)]),
        /// Threads that find every component taken start these, in turn, for a proof of pushes, for
        /// one of moves, and for shortening pushes.
        spare_for_proofs: Vec<Role> = vec![Role::Study, Role::Study, Role::Afresh, Role::Packing],
        spare_for_moves: Vec<Role> = vec![Role::Study],
        spare_for_shortening: Vec<Role> = vec![Role::Afresh],
        spare_share: Share = 1.0 / 16.0,
        /// Most small levels are over in this much work, before any table would have paid.
        head_start: Work = 3 * MILLISECOND,
        slicing: Slicing = Slicing { divisor: 16, ..Slicing::default() },
        /// An engine whose own bound is under this part of the best is unlikely to be the one that
        /// finishes, and its share is multiplied by `lagging_share`.
        lagging_bound: f64 = 0.75,
        lagging_share: Share = 0.25,
        /// Bidirectional search raises its bound the most steadily, so it is likely to finish once
        /// it has this part of the best.
        closing_bound: f64 = 0.75,
        closing_share: Share = 2.0,
        /// The optimiser can run dry at once on a small level, which an exact search would soon
        /// settle, so shortening goes on for at least this long.
        least_shortening: Work = 50 * MILLISECOND,
        /// After a proof the default search may finish, so that the result has no more moves than
        /// it would give. It gets as much work as the proof took, and at least this.
        least_fast_finish: Work = 2000 * MILLISECOND,
        /// How often a component that runs out of memory starts again, and the work that earns it
        /// once more.
        most_restarts: u32 = 8,
        work_per_restart: Work = 1000 * MILLISECOND,
        /// The work of the packing search's shortest attempts.
        shortest_packing_attempt: Work = 20 * MILLISECOND,
        afresh: AfreshParams = Default::default(),
        pricing: PricingParams = Default::default(),
    }
}

params! {
    pub struct PricingParams {
        /// How many dual values are tried for each stage, and the work of each one's game.
        trials: u32 = 50,
        trial_work: Work = 2 * MILLISECOND,
        /// The most work for all the stages of one attempt.
        attempt_work: Work = 1000 * MILLISECOND,
        /// It ends after this many attempts in a row that leave the bound where it was.
        patience: u32 = 6,
    }
}

params! {
    pub struct AfreshParams {
        /// Each attempt takes one of these.
        lanes: Vec<LaneKind> = vec![LaneKind::Plan, LaneKind::Aim, LaneKind::AimBackward, LaneKind::Converge],
        shortest_attempt: Work = 120 * MILLISECOND,
        /// It rests after this many attempts on a solution of one length.
        most_attempts: u32 = 1024,
        /// The parts of the best solution that an attempt may replace.
        stretches: Vec<f64> = vec![1.0, 1.0, 0.6, 0.3],
        /// While what it finds is within the next of these of the stretch, it is polished for longer.
        slacks: Vec<f64> = vec![0.12, 0.04],
    }
}

fn lineup(shares: &[(Role, Share)]) -> Vec<ComponentParams> {
    // Their attempts cannot be paused, and would hold up the proof of an easier level.
    let delay = |name| match name {
        Role::Afresh => 200 * MILLISECOND,
        Role::Repriced => 2000 * MILLISECOND,
        _ => 0,
    };
    shares
        .iter()
        .map(|&(name, share)| ComponentParams { name, share, delay: delay(name) })
        .collect()
}

impl Role {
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
