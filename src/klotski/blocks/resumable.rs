//! A search of any kind and width, which can be paused and taken up again.

use super::board::Path;
use crate::klotski::context::{Answer, Context};
use crate::search::control::{MILLISECOND, Work};
use crate::search::outcome::{Counts, Stop};
use crate::search::problem::Cost;

/// `None` while there is more to do. [`Stop::GaveUp`] ends only the search.
pub type SliceResult = Result<Option<Answer<Path>>, Stop>;

pub trait Resumable {
    /// Goes on for about `work`. A solution that it does not prove shortest goes to the context.
    fn advance(&mut self, work: Work, context: &mut Context) -> SliceResult;

    /// What it has proved by itself, once it has begun to.
    fn lower_bound(&self) -> Option<Cost> {
        None
    }

    /// Its own estimate of the solution's length. A search whose estimate is far below the proved
    /// bound has a heuristic that does not suit the board.
    fn horizon(&self) -> Option<Cost> {
        self.lower_bound()
    }

    /// What a trace should add on how far it came.
    fn describe(&self, _context: &Context) -> String {
        String::new()
    }
}

/// Advances a search, and passes on what it has proved.
pub fn run_slice(search: &mut dyn Resumable, work: Work, context: &mut Context) -> SliceResult {
    let result = search.advance(work, context);
    context.note_progress(Counts::default(), search.lower_bound().unwrap_or(0));
    match result {
        Ok(None) if context.is_known_shortest() => Ok(Some(Answer::KnownIsShortest)),
        result => result,
    }
}

/// Runs a search alone. Fails with [`Stop::GaveUp`] after `work`.
pub fn finish(
    search: &mut dyn Resumable,
    name: &'static str,
    work: Work,
    context: &mut Context,
) -> Result<Answer<Path>, Stop> {
    context.stats.algorithm = name;
    let began = context.meter.spent();
    let ending = loop {
        if context.meter.spent() - began >= work {
            break Err(Stop::GaveUp);
        }
        if let Some(ending) = run_slice(search, MILLISECOND, context).transpose() {
            break ending;
        }
    };
    context.trace_end(began, &ending);
    ending
}
