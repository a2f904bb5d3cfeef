//! One relaxed game of all the boxes, with a learner that studies the positions that it expands.

use crate::search::control::{Meter, Work};
use crate::search::outcome::Stop;
use crate::search::problem::Cost;
use crate::sokoban::board::Board;
use crate::sokoban::heuristic::argument::Root;
use crate::sokoban::heuristic::conflicts::DEADLOCK;
use crate::sokoban::heuristic::database::Database;
use crate::sokoban::heuristic::learner::Learner;
use crate::sokoban::heuristic::relaxed::{Advance, Relaxation, Relaxed};

/// The conflict learner's work, in percent of this search's.
const LEARNING_PERCENT: Work = 200;

pub struct Stage<'a, const N: usize> {
    pub search: Relaxed<'a, N>,
    learner: Learner<'a, N>,
    pub roots: Vec<Root<N>>,
    /// The height of the lowest root, from which penalty is counted.
    pub height: Cost,
    penalty: Cost,
    pub spent: Work,
}

impl<'a, const N: usize> Stage<'a, N> {
    pub fn new(
        board: &'a Board<N>,
        database: &'a Database<N>,
        relaxation: Relaxation,
        meter: &mut Meter,
    ) -> Result<Self, Stop> {
        let with_height = |root| Some((root, database.potential.height(&board.push_graph, &root)?));
        let mut roots: Vec<_> =
            board.roots(database.way).into_iter().flat_map(with_height).collect();
        let height = roots.iter().map(|&(_, height)| height).min().unwrap_or(0);
        let mut search = Relaxed::new(board, database, relaxation, meter.memory())?;
        for (root, spent) in &mut roots {
            *spent -= height;
            search.begin(root, *spent, meter)?;
        }
        let learner = Learner::new(board, database, meter.control().seed ^ meter.spent());
        Ok(Self { search, learner, roots, height, penalty: 0, spent: 0 })
    }

    /// Searches for about `work`, and says whether the game goes on.
    pub fn advance(&mut self, work: Work, meter: &mut Meter) -> Result<bool, Stop> {
        let database = self.search.database;
        database.invest(self.search.board, work, meter)?;
        self.spent += work;
        let until = meter.spent() + work;
        while meter.spent() < until {
            let began = meter.spent();
            let advance = self.search.step(meter)?;
            if let Advance::Ended(penalty) = advance {
                self.penalty = penalty;
                return Ok(false);
            }
            self.penalty = self.search.penalty();
            if let Advance::Expanded(position) = advance {
                let learning = (meter.spent() - began) * LEARNING_PERCENT;
                self.learner.keep_pace(&position, learning / 100, meter)?;
            }
        }
        Ok(true)
    }

    /// `None` if the level has no solution.
    pub fn bound(&self) -> Option<Cost> {
        (self.penalty != DEADLOCK).then(|| self.signed_bound().max(0) as Cost)
    }

    /// Poor dual values can put it below 0.
    pub fn signed_bound(&self) -> i64 {
        let floor = self.search.database.potential.dual_sum();
        i64::from(self.height) + i64::from(self.penalty) - i64::from(floor)
    }
}
