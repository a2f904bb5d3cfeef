//! Makes the Sokoban tasks from named options.

use std::sync::Arc;

use super::analyze::Analyze;
use super::combine::Combine;
use super::generate::Generate;
use super::levels::verify;
use super::optimize::Optimize;
use super::solve::Solve;
use super::verify_certificate::VerifyCertificate;
use crate::task::arguments::Arguments;
use crate::task::job::Task;
use crate::task::values;
use crate::{Error, SokobanEntry as Entry, SokobanMetric as Metric, SokobanOptions};

/// `None` if there is no such `command`.
pub fn task(
    command: &str,
    arguments: &mut Arguments,
) -> Result<Option<Box<dyn Task<Puzzle = Entry>>>, Error> {
    Ok(Some(match command {
        "solve" | "hint" => Box::new(solve(command == "hint", arguments)?),
        "verify" => match (arguments.text("certificate"), arguments.solution()) {
            (Some(text), solution) => Box::new(VerifyCertificate { text, solution }),
            (None, solution) => Box::new(verify(solution)),
        },
        "optimize" => {
            let optimize = Optimize {
                search: SokobanOptions::default(),
                solution: arguments.solution(),
                metric: arguments.choice("metric")?.unwrap_or(Metric::Pushes),
                on_improvement: None,
            };
            if arguments.flag("combine")? {
                Box::new(Combine(optimize))
            } else {
                Box::new(optimize)
            }
        }
        "analyze" => Box::new(analyze(arguments)?),
        _ => return Ok(None),
    }))
}

fn solve(hint: bool, arguments: &mut Arguments) -> Result<Solve, Error> {
    arguments.refuse_together("certificate", &["after"])?;
    let wants_certificate = !hint && arguments.flag("certificate")?;
    Ok(Solve {
        algorithm: arguments.choice("algorithm")?.unwrap_or_default(),
        optimal: arguments.choice("optimal")?,
        after: arguments.text("after").unwrap_or_default(),
        hint,
        // The answer holds the text.
        certificate: wants_certificate.then(|| Arc::new(|_: &_, _: &_| Ok(())) as _),
        ..Solve::default()
    })
}

fn analyze(arguments: &mut Arguments) -> Result<Analyze, Error> {
    arguments.refuse_together("no_solve", &["metric", "optimal", "max_positions"])?;
    arguments.refuse_together("optimal", &["metric"])?;
    let optimal = arguments.choice("optimal")?;
    let metric = optimal.or(arguments.choice("metric")?).unwrap_or(Metric::Pushes);
    Ok(Analyze {
        search: SokobanOptions::default(),
        metric: (!arguments.flag("no_solve")?).then_some(metric),
        wants_proof: optimal.is_some(),
        max_positions: arguments.take("max_positions", values::positions)?,
        wants_board: false,
        wants_scene: false,
    })
}

impl Generate {
    pub(crate) fn take(arguments: &mut Arguments) -> Result<Self, Error> {
        arguments.refuse_together("room", &["size"])?;
        let task = Self::new(
            arguments.take("size", values::size)?,
            arguments.take("boxes", values::counts)?,
            arguments.take("pushes", values::counts)?,
            arguments.legend()?,
        )?;
        match arguments.text::<String>("room") {
            Some(text) => {
                task.in_rooms(&text).map_err(|it| Error::request(format!("--room: {it}")))
            }
            None => Ok(task),
        }
    }
}
