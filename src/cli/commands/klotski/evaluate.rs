//! `solve evaluate klotski`.

use sokoban_klotski::internal::klotski::Entry;
use sokoban_klotski::{Evaluation, Klotski, KlotskiEvaluator};

use super::layouts::line_reader;
use super::options::tuned;
use crate::cli::args::EvaluateKlotskiArgs;
use crate::cli::batch::ExitStatus;
use crate::cli::error::Error;
use crate::cli::input::Puzzle;
use crate::cli::stream::{self, Evaluator};

pub fn evaluate(args: &EvaluateKlotskiArgs) -> Result<ExitStatus, Error> {
    let read = line_reader(args)?;
    let options = tuned()?.metric(args.metric.into());
    let evaluator = KlotskiEvaluator::new(stream::solver(&args.questions), &options);
    stream::run(&args.questions, Box::new(Layouts { read, evaluator }))
}

struct Layouts<Read> {
    read: Read,
    evaluator: KlotskiEvaluator,
}

impl<Read: Fn(&str) -> Entry + Send> Evaluator for Layouts<Read> {
    fn answer(&mut self, line: &str, assumed: &mut Vec<String>) -> Result<&Evaluation, String> {
        let entry = (self.read)(line);
        assumed.extend(entry.assumed());
        let layout = entry.layout.map_err(|error| error.to_string())?;
        Ok(self.evaluator.evaluate(&Klotski::from(layout)))
    }
}
