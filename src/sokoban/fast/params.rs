//! The tuning values of the default search.

use crate::search::control::{MILLISECOND, Work};
use crate::search::params::{choices, params};
use crate::search::scheduler::{Share, Slicing};
use crate::sokoban::board::Board;

params! {
    pub struct Params {
        /// The work spent on trying to prove the fewest pushes before the portfolio starts.
        proof_work: Work = 4 * MILLISECOND,
        /// No proof is tried beyond this many boxes times words, where one expansion could take it all.
        largest_proof: usize = 4096,
        /// The optimiser gets the search's work divided by this, and at least `least_polish`.
        polish_divisor: Work = 6,
        least_polish: Work = 8 * MILLISECOND,
        lanes: Vec<LaneParams> = lanes(),
        slicing: Slicing = Slicing::default(),
        /// Threads that find every lane taken start copies of these, in turn, with other variants.
        copied_lanes: Vec<String> = ["converge", "aim-roaming", "converge-roaming", "fess-roaming"].map(String::from).into(),
        /// A run may go on for its lane's patience, plus all its earlier runs divided by this.
        restart_divisor: Work = 6,
        compartments: CompartmentParams = CompartmentParams::default(),
        remainder: RemainderParams = RemainderParams::default(),
        /// Moves are made in stages from this many boxes times live squares.
        least_staged: usize = 4000,
        /// The converging lanes have their plain share with this many boxes, and otherwise in proportion.
        converge_boxes: usize = 25,
        staging: Staging = Staging::default(),
        greedy: GreedyParams = GreedyParams::default(),
        /// After the scout has made progress, its round goes on for this much work for each box.
        scout_grace: Work = 15_000,
        plan: PlanParams = PlanParams::default(),
        aim: AimParams = AimParams::default(),
        converge: ConvergeParams = ConvergeParams::default(),
    }
}

impl Params {
    pub fn staging_for<const N: usize>(&self, board: &Board<N>) -> Option<Staging> {
        (board.goals.len() * board.live.len() >= self.least_staged).then_some(self.staging)
    }
}

choices! {
    pub enum LaneKind {
        Delivery,
        Plan,
        Aim,
        AimBackward,
        Converge,
        Greedy,
        GreedyBackward,
    }
}

impl LaneKind {
    pub fn is_backward(self) -> bool {
        matches!(self, Self::AimBackward | Self::GreedyBackward)
    }

    /// Its name in results and traces.
    pub fn name(self) -> &'static str {
        match self {
            Self::Delivery => "porter",
            Self::Plan => "fess",
            Self::Aim => "aim",
            Self::AimBackward => "aim-backward",
            Self::Converge => "converge",
            Self::Greedy => "greedy",
            Self::GreedyBackward => "greedy-backward",
        }
    }
}

params! {
    pub struct LaneParams {
        name: String = String::new(),
        enabled: bool = true,
        kind: LaneKind = LaneKind::Plan,
        /// Its share of the work on a cramped board, on a roomy one, and on a roomy one whose boxes
        /// mostly begin on goals.
        cramped: Share = 1.0,
        roomy: Share = 1.0,
        placed: Share = 1.0,
        /// How long a lane with a share of 1 has run when this one joins.
        delay: Work = 0,
        /// For a lane that keeps starting afresh, the work that its first run gets.
        patience: Option<Work> = None,
        /// The variant of its first run, and what each restart adds to that.
        variant: u64 = 0,
        stride: u64 = 1,
    }
}

fn lanes() -> Vec<LaneParams> {
    use LaneKind::*;
    let steady = |kind: LaneKind, [cramped, roomy, placed]: [Share; 3]| LaneParams {
        name: kind.name().to_owned(),
        kind,
        cramped,
        roomy,
        placed,
        ..LaneParams::default()
    };
    // The time that feature-space search needs varies wildly with its variant, so it keeps trying
    // others: in one lane seldom, and in another often. A long stride keeps the two apart.
    let patient = |kind, shares, patience| LaneParams {
        stride: 11,
        patience: Some(patience * MILLISECOND),
        ..steady(kind, shares)
    };
    let roaming = |kind: LaneKind, shares, patience| LaneParams {
        name: format!("{}-roaming", kind.name()),
        variant: 1,
        delay: 4 * MILLISECOND,
        patience: Some(patience * MILLISECOND),
        ..steady(kind, shares)
    };
    vec![
        steady(Delivery, [1.0; 3]),
        patient(Plan, [1.5, 2.5, 0.5], 1000),
        steady(GreedyBackward, [2.0, 0.3, 0.5]),
        steady(Greedy, [1.5, 0.2, 0.2]),
        patient(Aim, [4.0, 4.0, 3.0], 500),
        patient(AimBackward, [4.0, 4.0, 3.0], 500),
        patient(Converge, [5.0, 5.0, 6.0], 1000),
        roaming(Plan, [1.0, 1.5, 0.3], 300),
        roaming(Aim, [2.0, 3.0, 2.0], 40),
        roaming(Converge, [3.0, 3.5, 4.0], 100),
    ]
}

params! {
    pub struct GreedyParams {
        /// After the first variant, each square has a random penalty below this.
        noise: u16 = 3,
    }
}

params! {
    /// How a feature-space search orders its moves.
    pub struct Weighting {
        name: String = String::new(),
        /// Whether unadvised moves weigh more for being far from the last, or poor for their box.
        graded: bool = false,
        /// Whether a path's weight is reset when it enters a better cell. If not, a new node there
        /// waits behind all the descendants of the cell's first node, even if that one is lost.
        forgiving: bool = false,
        /// Whether a node goes to the cell of its own score, and not of the best on its path. That
        /// gives setbacks their own turns, which a level may need if it must get worse to get better.
        setbacks_count: bool = false,
        /// Moves that have often been tried have a penalty, until one of this many of the foremost
        /// features changes. With 0 there is no move history.
        history: usize = 0,
        /// The weight of each bit by which the learned policy finds a move unlikely. With 0 there is
        /// no policy. A plain unadvised move weighs 4.
        per_bit: u32 = 0,
        /// What a unit of each feature costs, in quarters of a weight. With these the search is
        /// best-first, and has no cells or advisors.
        evaluation: Option<[u32; 6]> = None,
    }
}

fn best_first(name: &str, evaluation: [u32; 6]) -> Weighting {
    let (name, evaluation) = (name.to_owned(), Some(evaluation));
    Weighting { name, history: 2, per_bit: 4, evaluation, ..Weighting::default() }
}

fn cell_weightings() -> Vec<Weighting> {
    let cells = |name: &str, [graded, forgiving, setbacks_count]: [bool; 3], history| {
        let name = name.to_owned();
        Weighting { name, graded, forgiving, setbacks_count, history, ..Weighting::default() }
    };
    vec![
        cells("graded", [true, true, false], 2),
        cells("graded-long-history", [true, true, false], 1),
        cells("flat-setbacks", [false, true, true], 2),
        cells("flat-setbacks-no-history", [false, true, true], 0),
        cells("graded-setbacks", [true, true, true], 2),
        cells("graded-setbacks-no-history", [true, true, true], 0),
        cells("plain", [false, false, false], 0),
    ]
}

choices! {
    /// Which way a distance is preferred.
    pub enum Preference {
        Near,
        Far,
    }
}

params! {
    /// Each new plan takes the next value of each list, wrapping around.
    pub struct PlanParams {
        /// The scout's work before the main search first starts.
        first_round: Work = 20 * MILLISECOND,
        /// The plain plan is the best more often than any other, so only one variant in this many
        /// makes another. The rest change only how it is followed.
        new_plan_every: u64 = 2,
        /// A shorter pull within one room does not show that a box has got clear of the goals.
        least_sinking_pulls: Vec<u16> = vec![6, 3, 6, 6, 3],
        /// Whether any start square may be used, or only the largest group that a box can go round.
        any_sink: Vec<bool> = vec![false, true, false, true, false],
        weightings: Vec<Weighting> = cell_weightings(),
        /// Plans differ by a random distance below this on each square.
        noise: u16 = 6,
        /// Which start squares are used up first.
        sinks: Vec<Preference> = vec![Preference::Near, Preference::Near, Preference::Far],
        /// Whether boxes that wait are gathered near the goals, or kept out of the way.
        waiting_boxes: Vec<Preference> = vec![Preference::Near, Preference::Far],
    }
}

choices! {
    /// What counts as progress towards a waypoint, after connectivity.
    pub enum Ranking {
        /// More boxes on it, then less distance.
        Placed,
        /// More boxes on it, then fewer of the rest against a wall or a box.
        Roomy,
        /// Less distance.
        Near,
    }
}

params! {
    /// Each variant takes the next value of each list, wrapping around.
    pub struct AimParams {
        /// The scout's work before the main search first starts.
        first_round: Work = 4 * MILLISECOND,
        /// Waypoints differ by a random distance below this on each square.
        noise: u16 = 6,
        /// For the search that loosens, and for the one that aims.
        loosening: Vec<Weighting> = vec![best_first("open", [96, 32, 32, 32, 0, 12])],
        weightings: Vec<Weighting> = vec![
            best_first("balanced", [64, 32, 0, 0, 0, 8]),
            Weighting { history: 1, ..best_first("open", [128, 32, 0, 0, 0, 8]) },
            best_first("placed", [64, 56, 0, 0, 0, 3]),
        ],
    }
}

params! {
    pub struct ConvergeParams {
        /// Whether a run begins by loosening both ends. Each variant takes the next value. Most levels
        /// are solved sooner and shorter without, but some dense ones need it.
        loosens: Vec<bool> = vec![false, true],
        /// Every other pair of rounds is best-first, as in the aiming lanes. The rest pick from these two.
        weightings: Vec<Weighting> =
            cell_weightings().into_iter().map(|it| Weighting { per_bit: 2, ..it }).collect(),
        rankings: Vec<Ranking> = vec![Ranking::Placed, Ranking::Near, Ranking::Roomy],
        /// The work of a round, for each box: one that loosens, and one that aims.
        loosening_per_box: Work = 100_000,
        round_per_box: Work = 8000,
        /// A round also gets all the earlier ones' work divided by this.
        round_divisor: Work = 128,
        /// A round goes on for at least this much work for each box after its last progress.
        grace_per_box: Work = 8000,
        /// Each round has its own random distance below this on each square.
        noise: u16 = 4,
        /// The stages on a board that is too small for the other lanes to have any.
        staging: Staging = Staging { local: false, weight: 2, shortest: 1 << 16, ..Staging::default() },
        /// This many steps of matching distance widen the gap as much as one box out of place does.
        steps_per_width: usize = 3,
        /// After this many rounds in which the gap has not narrowed, moves are taken back.
        most_stalled_rounds: u64 = 2,
        /// The radius of the window in which moves are taken back.
        least_radius: usize = 2,
        most_radius: usize = 8,
        /// The chance that they are taken back all along a trail, and not from a random point on.
        from_the_root: f64 = 0.3,
        /// Another window is tried if more moves than this are lost outside one. That doubles with
        /// every second try.
        most_lost: usize = 4,
        /// How much wider than before the gap may come out, on average, and still be kept.
        tolerance: usize = 2,
    }
}

params! {
    /// Which moves the first stage has.
    #[derive(Copy)]
    pub struct Staging {
        /// Whether all work is kept near the last move. If not, there are two stages, and only after a
        /// move that made no progress.
        local: bool = true,
        /// About this many boxes that are near the last move, and this many that could make progress.
        near: usize = 3,
        suppliers: usize = 2,
        /// How many moves of each box, before the last stage.
        shortest: usize = 10,
        /// How many unadvised moves it weighs as much as, to go on to the next stage.
        weight: u8 = 3,
    }
}

params! {
    pub struct CompartmentParams {
        /// The compartments' work, relative to that of all the lanes. With 0 a level is never taken apart.
        share: Share = 0.6,
        /// The lanes' head start.
        delay: Work = 10 * MILLISECOND,
    }
}

params! {
    pub struct RemainderParams {
        /// The remainder's work, relative to that of all the lanes. With 0 it never runs.
        share: Share = 0.15,
        /// The lanes' head start. Until then they gain more from the work themselves.
        delay: Work = 6000 * MILLISECOND,
        /// An attempt gets all the work so far, divided by this.
        divisor: Work = 24,
    }
}
