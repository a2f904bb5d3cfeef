//! `solve sokoban`.

use std::sync::Arc;

use sokoban_klotski::report::{Answer, Figures, Status};
use sokoban_klotski::{
    Attempt, Direction, Message, Sokoban, SokobanAlgorithm, SokobanEntry as Entry,
    SokobanMetric as Metric, SokobanOptions,
};

use super::certify::{self, CertificateFile};
use super::improvements::Improvements;
use crate::cli::args::SokobanArgs;
use crate::cli::batch::{Earlier, SideOutput, Task};
use crate::cli::commands::kind::Kind;
use crate::cli::commands::{options, params};
use crate::cli::error::Error;

pub struct Solve {
    options: SokobanOptions,
    /// The metric of the lower bound.
    metric: Metric,
    after: Vec<Direction>,
    wants_hint: bool,
    certificate: Option<CertificateFile>,
    improvements: Option<Arc<Improvements>>,
    signature: String,
}

impl Solve {
    pub fn new(args: &SokobanArgs) -> Result<Self, Error> {
        if args.algorithm == SokobanAlgorithm::Fess && args.optimal.is_some() {
            return Error::usage("fess proves no optimum: leave out --optimal or --algorithm");
        }
        if args.certificate.is_some() && args.optimal != Some(Metric::Pushes) {
            return Error::usage("--certificate needs --optimal pushes");
        }
        let after = Sokoban::parse_saved_game(args.hints.after.as_deref().unwrap_or_default());
        let after = after.or_else(|error| Error::usage(format!("--after: {error}")))?;
        let (algorithm, optimal) = (args.algorithm, args.optimal);
        let mut options = optimal
            .into_iter()
            .fold(options::sokoban()?.algorithm(algorithm), SokobanOptions::shortest);
        if args.certificate.is_some() {
            options = options.share_of_limits(certify::SOLVING_SHARE);
        }
        let signature = format!(
            "sokoban --algorithm {} --optimal {} {}{}",
            algorithm.name(),
            optimal.map_or("none", Metric::name),
            args.hints.signature(),
            params::signature()
        );
        let metric = optimal.unwrap_or(Metric::Pushes);
        let wants_hint = args.hints.hint;
        let certificate = args.certificate.clone().map(|it| CertificateFile::new(it, &args.common));
        let improvements = Improvements::new(&args.improvements);
        Ok(Self { options, metric, after, wants_hint, certificate, improvements, signature })
    }
}

impl Task for Solve {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        self.signature.clone()
    }

    fn blank_figures(&self) -> Figures {
        Figures::sokoban(None)
    }

    fn option_for_one_level(&self) -> Option<&'static str> {
        self.certificate.as_ref().map(|_| certify::OPTION)
    }

    fn side_outputs(&self) -> Vec<&dyn SideOutput> {
        let certificate = self.certificate.iter().map(|it| it as _);
        certificate.chain(self.improvements.iter().map(|it| &**it as _)).collect()
    }

    fn check_side_outputs(&self, entry: &Entry) -> Result<(), Error> {
        let Some(file) = &self.certificate else { return Ok(()) };
        entry.puzzle().map_or(Ok(()), |level| file.old_claim(&level).map(drop))
    }

    fn run(&self, entry: &Entry, _: Option<&str>, earlier: &Earlier, attempt: &Attempt) -> Answer {
        Sokoban::with_valid(self, entry, |start| {
            let moved = match (!self.after.is_empty()).then(|| start.after(&self.after)).transpose()
            {
                Ok(moved) => moved,
                Err(rejection) => {
                    let cause =
                        Message::new("colon").with("first", "--after").with("second", rejection);
                    return Answer::because(Status::Invalid, Figures::sokoban(None), cause);
                }
            };
            let level = moved.as_ref().unwrap_or(&start);

            let (solution, bound) = level.known(earlier, self.metric);
            let options = self.options.clone().known(solution, bound);
            let options =
                &self.improvements.iter().fold(options, |all, it| it.watch(all, entry, &[]));
            let report = match self.wants_hint {
                true => start.hint(&self.after, options, attempt).expect("the moves are legal"),
                false => level.solve_with(options, attempt),
            };
            let mut answer = Answer::of_sokoban(&start, &self.after, &report, self.metric, attempt);
            if let Some(file) = &self.certificate {
                file.write(level, (&report, &mut answer), options, attempt);
            }
            match report.solution().filter(|_| self.wants_hint) {
                Some(solution) => answer.with_sokoban_hint(level, solution),
                None => answer,
            }
        })
    }
}
