//! Every share, patience and threshold of the sliding-block searches. Amounts of work are in the
//! counted units of about a nanosecond. No value here can make an answer wrong.

use crate::search::control::{MILLISECOND, Work};
use crate::search::oracle;
use crate::search::params::params;
use crate::search::scheduler::{Share, Slicing};

params! {
    /// The tuning values of the sliding-block searches.
    pub struct Params {
        blocks: Blocks = Blocks::default(),
        patterns: Patterns = Patterns::default(),
        landmarks: Landmarks = Landmarks::default(),
        beam: Beam = Beam::default(),
        quick_blocks: QuickBlocks = QuickBlocks::default(),
        refinement: Refinement = Refinement::default(),
        tiles: Tiles = Tiles::default(),
        quick_tiles: QuickTiles = QuickTiles::default(),
        hints: Hints = Hints::default(),
        evaluate: oracle::Params = Default::default(),
        /// The work of the first round of `optimize`. Each round has twice that of the last.
        optimize_round: Work = 1000 * MILLISECOND,
    }
}

params! {
    /// How the searches of blocks share the work.
    pub struct Blocks {
        /// With more sets of empty cells than this, few recur enough to repay listing their moves.
        most_hole_sets: u32 = 5000,
        /// A search from both ends needs solved positions that can be listed with this much work.
        listing_goals: Work = 2 * MILLISECOND,
        slicing: Slicing = Slicing::default(),
        /// A share is multiplied by the ratio of the search's horizon to the highest bound, to this power.
        lag_exponent: u16 = 4,
        auto: Lineup = Lineup::default(),
        quick: Lineup = Lineup::quick(),
    }
}

params! {
    /// The work that one search of a portfolio gets.
    #[derive(Copy)]
    pub struct Allowance {
        /// It joins when a search with a share of 1 has had this much.
        delay: Work = 0,
        /// Its share at first. With 0 it does not run.
        share: Share = 1.0,
        /// That has halved when it has done this much in vain,
        half_life: Work = Work::MAX,
        /// but nothing brings it below this.
        least_share: Share = 0.02,
        /// It stops after this much.
        most: Work = Work::MAX,
    }
}

impl Allowance {
    fn after(milliseconds: Work) -> Self {
        Self { delay: milliseconds * MILLISECOND, ..Self::default() }
    }

    fn fading(self, share: Share, milliseconds: Work) -> Self {
        Self { share, half_life: milliseconds * MILLISECOND, ..self }
    }

    fn at_least(self, least_share: Share) -> Self {
        Self { least_share, ..self }
    }

    fn until(self, milliseconds: Work) -> Self {
        Self { most: milliseconds * MILLISECOND, ..self }
    }
}

params! {
    /// The searches of a portfolio. The defaults are those of `auto`.
    pub struct Lineup {
        /// What the table-driven search of a small board gets, before any other begins.
        small: Work = 200 * MILLISECOND,
        /// One that ends this soon would not repay a database. After that A* does better.
        bfs: Allowance = Allowance::after(0).until(20),
        bidirectional: Allowance = Allowance::after(1).at_least(0.7),
        astar: Allowance = Allowance::after(5).at_least(0.5),
        landmarks: Allowance = Allowance::after(1),
        beam: Allowance = Allowance::after(5).fading(0.5, 100),
        subgoals: Allowance = Allowance::after(5).fading(0.5, 100),
        /// The novelty searches.
        pieces: Allowance = Allowance::after(500).fading(0.1, 5000),
        pairs: Allowance = Allowance::after(500).fading(0.1, 5000),
        refinement: Allowance = Allowance::after(50).fading(0.3, 300),
        shortening: Allowance = Allowance::after(0).fading(0.2, 50),
    }
}

impl Lineup {
    fn quick() -> Self {
        Self {
            small: 60 * MILLISECOND,
            bfs: Allowance::after(0).until(20),
            bidirectional: Allowance::after(1).at_least(1.0).until(60),
            astar: Allowance::after(5).at_least(1.0).until(60),
            landmarks: Allowance::after(1).fading(1.0, 100).until(300),
            beam: Allowance::after(1).fading(1.0, 300),
            subgoals: Allowance::after(1).fading(1.0, 300),
            pieces: Allowance::after(60),
            pairs: Allowance::after(60),
            refinement: Allowance::after(20).fading(2.0, 500),
            shortening: Allowance::after(0).fading(3.0, 100),
        }
    }
}

params! {
    /// The search over how often each piece moves.
    pub struct Landmarks {
        /// Counts that take more than this to decide are postponed, and then get twice as much.
        first_effort: Work = 2 * MILLISECOND,
        /// Backtracking starts again after this much, and then after half as much more each time.
        first_restart: Work = MILLISECOND / 2,
        /// The order of two moves settles little, so it ranks with a destination that has this many choices.
        order_choices: u16 = 12,
    }
}

params! {
    /// The beam searches of blocks.
    pub struct Beam {
        /// Each attempt is this much wider than the last,
        growth_percent: usize = 50,
        /// up to this many positions.
        widest: usize = 100_000,
        /// The most moves of one piece from one position that it considers.
        destinations: usize = 4,
        /// An attempt is abandoned after this many moves with no progress.
        patience: usize = 30,
        /// A stage that fails is tried this many times more, with a beam four times as wide each time.
        retries: u32 = 3,
        /// For moves, slides and steps.
        tolls: [Tolls; 3] = [1, 4, 8].map(|step| Tolls { step, ..Tolls::default() }),
    }
}

params! {
    /// The prices in a relaxed plan.
    pub struct Tolls {
        /// For each piece that is not home.
        trip: i32 = 16,
        /// For each cell of a route.
        step: i32 = 1,
        /// For crossing a piece that has to move in any case, one that has no goal, and one that is home.
        moving: i32 = 8,
        loose: i32 = 16,
        home: i32 = 32,
    }
}

params! {
    /// Which pattern databases a search of blocks builds, and when.
    pub struct Patterns {
        /// The most that the first may cost.
        first_table: Work = 300 * MILLISECOND,
        /// Each is this much dearer than the last, so that all but the last cost little,
        growth: Work = 4,
        /// and may cost this much in any case.
        least_price: Work = 20 * MILLISECOND,
        /// The search does this many times the work of the next database before it builds that.
        patience: Work = 2,
        /// For one that is in memory or on disk, it does that work divided by this.
        cached_divisor: Work = 20,
        /// A table may take the free memory divided by this.
        memory_divisor: f64 = 3.0,
        /// A build is abandoned at this many times the entries that were forecast,
        overrun_factor: f64 = 4.0,
        /// and this many more.
        overrun_entries: f64 = 1e4,
        /// Where only some of a class are kept, the bound is the best of this many choices of them.
        most_choices: usize = 6,
        /// The tables of the goal pieces that it drops may have this part of a table's entries.
        group_part: f64 = 1.0,
        /// The random positions that forecast a table's size,
        samples: usize = 64,
        /// and those that forecast its branching.
        branching_samples: usize = 8,
        /// A build that takes more than this is written to disk.
        worth_a_file: Work = 1000 * MILLISECOND,
    }
}

params! {
    /// The novelty searches of blocks, and shortening.
    pub struct QuickBlocks {
        /// The most that the database may cost.
        table: Work = 100 * MILLISECOND,
        /// Having been seen twice as often is as bad as being this many moves farther. At most 7.
        staleness_weight: u32 = 4,
        /// A table of counts has an entry for this many free bytes,
        bytes_per_count: usize = 16,
        /// up to this many entries.
        most_counts: usize = 1 << 24,
        /// `--quick` improves its first solution for as long as that took, and for at least this.
        /// Each large gain earns half of this more.
        least_shortening: Work = 1000 * MILLISECOND,
        /// Its first neighbourhood has this many positions for each on the path.
        first_breadth: usize = 8,
        /// That doubles whenever a round saves less than the length divided by this.
        gain_divisor: usize = 50,
    }
}

params! {
    /// The search that takes its subgoals from an abstraction.
    pub struct Refinement {
        /// The abstraction keeps more than the goal pieces only while its database costs less than this.
        table: Work = MILLISECOND,
        /// The work of the first try at a subgoal. It doubles with each failure.
        first_effort: Work = 3 * MILLISECOND,
        /// What one step of abstract distance weighs, and so does one failure. Having tried for
        /// an abstract position twice as often weighs 2.
        distance_weight: u32 = 2,
        /// An empty cell gains this much more by its last step, to where it is needed.
        rim: u32 = 2,
    }
}

params! {
    /// The search for a shortest solution of tiles.
    pub struct Tiles {
        /// The most that the first databases may cost.
        first_tables: Work = 5 * MILLISECOND,
        /// Larger ones are built once a batch has searched for their cost divided by this,
        build_divisor: Work = 2,
        /// or by this if they are on disk.
        cached_divisor: Work = 1000,
        /// The most that those for `astar` may cost.
        astar_tables: Work = 1000 * MILLISECOND,
        /// Those for `astar` or the beam may take the free memory divided by this.
        memory_divisor: usize = 3,
        /// An iteration of IDA* with this many nodes is followed by one that threads can share.
        long_iteration: u64 = 5000,
        /// A build that takes more than this is written to disk. These tables are quick to read.
        worth_a_file: Work = 100 * MILLISECOND,
    }
}

params! {
    /// The search for any solution of tiles.
    pub struct QuickTiles {
        /// Rows are solved one by one until this many cells are left for the beam. At most 36.
        beam_cells: usize = 25,
        beam: Effort = Effort::default(),
        /// A second beam follows where at least this many cells are left.
        wide_beam_cells: usize = 20,
        wide_beam: Effort = Effort { width: 12_000, tables: 300 * MILLISECOND },
        shortening: Work = 200 * MILLISECOND,
        /// The lengths of the stretches that are solved again. Longer ones save more and cost far more.
        stretches: Vec<usize> = vec![8, 16, 24, 32],
        /// After a stretch with no shortcut, the next starts its length divided by this farther on.
        stride_divisor: usize = 4,
        /// The nodes spent on one stretch.
        stretch_nodes: Work = 5000,
    }
}

params! {
    /// One beam search of tiles.
    #[derive(Copy)]
    pub struct Effort {
        /// The positions that it keeps at each depth.
        width: u16 = 1000,
        /// The most that its databases may cost.
        tables: Work = 100 * MILLISECOND,
    }
}

params! {
    /// How hints plan again after a step that was not advised.
    pub struct Hints {
        /// A position gets an exact search if those that are no farther from it than its goal is
        /// have no more than this many pieces in all.
        nearby_pieces: usize = 2_000_000,
        /// The work that each such step earns. A plan that costs more is paid for by the next steps.
        allowance: Work = 30 * MILLISECOND,
        /// These three stand in for the values of the quick searches.
        exact: Work = 5 * MILLISECOND,
        shortening: Work = 10 * MILLISECOND,
        beam_width: u16 = 200,
    }
}
