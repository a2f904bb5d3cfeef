//! Makes the sliding-block tasks from named options.

use super::analyze::Analyze;
use super::generate::Generate;
use super::layouts::{default_options, verify};
use super::optimize::Optimize;
use super::solve::Solve;
use crate::task::arguments::Arguments;
use crate::task::job::Task;
use crate::task::limits::CallLimits;
use crate::task::values;
use crate::{Error, KlotskiEntry as Entry};

/// `None` if there is no such `command`.
pub fn task(
    command: &str,
    arguments: &mut Arguments,
    limits: &CallLimits,
) -> Result<Option<Box<dyn Task<Puzzle = Entry>>>, Error> {
    arguments.refuse_together("optimal", &["quick"])?;
    let count = |text: &str| text.parse().or(Err("write a whole number from 0"));
    Ok(Some(match command {
        "solve" | "hint" => Box::new(Solve {
            search: limits.spend(default_options()),
            algorithm: arguments.choice("algorithm")?.unwrap_or_default(),
            metric: arguments.choice("metric")?,
            quick: arguments.flag("quick")?,
            optimal: arguments.flag("optimal")?,
            pattern_pieces: arguments.take("pattern_pieces", count)?,
            moves_as: arguments.choice("moves_as")?.unwrap_or_default(),
            after: arguments.text("after").unwrap_or_default(),
            hint: command == "hint",
        }),
        "verify" => Box::new(verify(arguments.solution())),
        "optimize" => Box::new(Optimize {
            search: limits.spend(default_options()),
            solution: arguments.solution(),
            metric: arguments.choice("metric")?,
            moves_as: arguments.choice("moves_as")?.unwrap_or_default(),
        }),
        "analyze" => {
            Box::new(Analyze { search: default_options(), metric: arguments.choice("metric")? })
        }
        _ => return Ok(None),
    }))
}

impl Generate {
    pub(crate) fn take(arguments: &mut Arguments) -> Result<Self, Error> {
        Self::new(
            arguments.choice("kind")?.unwrap_or_default(),
            arguments.take("size", values::size)?,
            arguments.take("moves", values::counts)?,
        )
    }
}
