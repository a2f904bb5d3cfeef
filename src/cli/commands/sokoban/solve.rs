//! `solve sokoban`.

use std::path::PathBuf;
use std::sync::Arc;

use sokoban_klotski::internal::sokoban::format::{Entry, lurd};
use sokoban_klotski::report::{Answer, Figures, Status};
use sokoban_klotski::{
    Attempt, Direction, Sokoban, SokobanAlgorithm as Algorithm, SokobanMetric as Metric,
    SokobanOptions,
};

use super::certify::{self, CertificateFile};
use super::improvements::{self, Improvements};
use super::options::{resumed, tuned};
use crate::cli::args::{SokobanAlgorithm, SokobanArgs};
use crate::cli::batch::{Earlier, Task};
use crate::cli::commands::hints;
use crate::cli::commands::params;
use crate::cli::error::Error;

pub struct Solve {
    options: SokobanOptions,
    /// What bounds count.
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
        if args.certificate.is_some() && args.optimal.map(Metric::from) != Some(Metric::Pushes) {
            return Error::usage("--certificate needs --optimal pushes");
        }
        let after = lurd::read_played(args.hints.after.as_deref().unwrap_or_default());
        let after = after.or_else(|error| Error::usage(format!("--after: {error}")))?;
        let (algorithm, optimal) =
            (Algorithm::from(args.algorithm), args.optimal.map(Metric::from));
        let options =
            optimal.into_iter().fold(tuned()?.algorithm(algorithm), SokobanOptions::shortest);
        let signature = format!(
            "sokoban --algorithm {} --optimal {} {}{}",
            algorithm.name(),
            optimal.map_or("none", Metric::name),
            hints::signature(&args.hints),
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

    fn side_outputs(&self) -> Vec<(&'static str, PathBuf)> {
        let certificate = self.certificate.iter().map(|it| (certify::OPTION, it.path.clone()));
        certificate
            .chain(self.improvements.iter().map(|it| (improvements::OPTION, it.path.clone())))
            .collect()
    }

    fn takes_force(&self) -> bool {
        self.certificate.is_some()
    }

    fn check_side_outputs(&self, entry: &Entry) -> Result<(), Error> {
        let Some(file) = &self.certificate else { return Ok(()) };
        entry.level().map_or(Ok(()), |level| file.old_claim(&level.into()).map(drop))
    }

    fn has_failed_to_write(&self) -> bool {
        self.certificate.as_ref().is_some_and(CertificateFile::has_failed)
            || self.improvements.as_ref().is_some_and(|it| it.has_failed())
    }

    fn open_side_outputs(&self) -> Result<(), Error> {
        self.improvements.iter().try_for_each(|it| it.open())
    }

    fn run(&self, entry: &Entry, _: Option<&str>, earlier: &Earlier, attempt: &Attempt) -> Answer {
        let invalid =
            |cause: String| Answer::because(Status::Invalid, Figures::sokoban(None), cause);
        let start = match entry.level() {
            Ok(level) => Sokoban::from(level),
            Err(error) => return invalid(error.to_string()),
        };
        let moved = match (!self.after.is_empty()).then(|| start.after(&self.after)).transpose() {
            Ok(moved) => moved,
            Err(rejection) => return invalid(format!("--after: {rejection}")),
        };
        let level = moved.as_ref().unwrap_or(&start);

        let resumed = resumed(&self.options, level, self.metric, earlier);
        let options = resumed.as_ref().unwrap_or(&self.options);
        let watched = self.improvements.as_ref().map(|it| it.watch(options.clone(), entry, &[]));
        let options = watched.as_ref().unwrap_or(options);
        let report = match (self.wants_hint, &self.certificate) {
            (true, _) => start.hint(&self.after, options, attempt).expect("the moves are legal"),
            (_, Some(_)) => level.solve_with(options, &attempt.portion(certify::SEARCHING)),
            _ => level.solve_with(options, attempt),
        };
        let mut answer = Answer::of_sokoban(&start, &self.after, &report, self.metric, attempt);
        if let Some(file) = &self.certificate {
            file.write(level, (&report, &mut answer), options, attempt);
        }
        match report.solution().filter(|_| self.wants_hint) {
            Some(solution) => answer.with_sokoban_hint(level, solution),
            None => answer,
        }
    }
}

impl From<SokobanAlgorithm> for Algorithm {
    fn from(algorithm: SokobanAlgorithm) -> Self {
        match algorithm {
            SokobanAlgorithm::Auto => Self::Auto,
            SokobanAlgorithm::Bfs => Self::Bfs,
            SokobanAlgorithm::Bidirectional => Self::Bidirectional,
            SokobanAlgorithm::Astar => Self::AStar,
            SokobanAlgorithm::Ida => Self::Ida,
            SokobanAlgorithm::Fess => Self::Fess,
        }
    }
}
