//! `solve generate`, from named options.

use std::num::NonZeroUsize;

use super::arguments::Arguments;
use super::limits::CallLimits;
use super::runner::Host;
use super::series::{Series, SeriesTask};
use super::values::{self, TimeLimit};
use super::{klotski, sokoban};
use crate::report::{Record, Subject, json};
use crate::{Error, Generated, Generator, Shortfall, Solver};

/// A series of new puzzles, as the command makes it.
pub struct SeriesCall<T> {
    /// The options for the kind of puzzle.
    pub task: T,
    /// The options for the series.
    pub series: Series,
    /// There is no time limit by default.
    pub limits: CallLimits,
}

impl SeriesCall<sokoban::Generate> {
    /// For the options of `solve generate sokoban`. `room` is the text of a file.
    pub fn sokoban(mut arguments: Arguments) -> Result<Self, Error> {
        Self::new(sokoban::Generate::take(&mut arguments)?, arguments)
    }
}

impl SeriesCall<klotski::Generate> {
    /// For the options of `solve generate klotski`.
    pub fn klotski(mut arguments: Arguments) -> Result<Self, Error> {
        Self::new(klotski::Generate::take(&mut arguments)?, arguments)
    }
}

impl<T: SeriesTask> SeriesCall<T> {
    fn new(task: T, mut arguments: Arguments) -> Result<Self, Error> {
        arguments.refuse_together("hardest", &["rising"])?;
        let series = Series {
            difficulty: arguments.take("difficulty", values::figures)?,
            count: arguments.take("count", values::count)?.unwrap_or(NonZeroUsize::MIN),
            rising: arguments.flag("rising")?,
            hardest: arguments.flag("hardest")?,
            seed: arguments.seed()?,
        };
        let mut limits = CallLimits::take(&mut arguments)?;
        limits.time_limit.get_or_insert(TimeLimit(None));
        arguments.finish().map(|()| Self { task, series, limits })
    }

    /// `solver` should have the call's [`limits`](Self::limits).
    pub fn start(&self, solver: Solver) -> Result<Generator<T::Puzzle, T::Solution>, Error> {
        self.task.start(&self.series.options(&self.task), solver)
    }

    /// The command's line for a new puzzle, which the generator gave at `place`, from 1.
    pub fn json(
        &self,
        made: &Generated<T::Puzzle, T::Solution>,
        place: usize,
        host: &dyn Host,
    ) -> String {
        let level = self.series.level(made.number, place);
        let subject = Subject { level, title: Some(&Series::title(level)), ..Subject::default() };
        let (id, answer) = (self.series.ids(&self.task)(made.number), self.task.answer(made, host));
        json::line(&Record::new(id, &subject, &answer, self.series.seed))
    }

    /// Why the series ended early, and what came nearest.
    pub fn shortfall(&self, shortfall: &Shortfall<T::Puzzle, T::Solution>) -> String {
        match &shortfall.nearest {
            Some(nearest) => format!("{shortfall}\n{}", self.task.nearest(nearest)),
            None => shortfall.to_string(),
        }
    }
}
