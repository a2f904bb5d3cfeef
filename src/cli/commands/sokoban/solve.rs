//! `solve sokoban`.

use std::path::PathBuf;
use std::sync::Arc;

use sokoban_klotski::internal::sokoban::format::{Entry, lurd};
use sokoban_klotski::{
    Attempt, Direction, Sokoban, SokobanAlgorithm as Algorithm, SokobanMetric as Metric,
    SokobanOptions, SokobanSolution as Solution, TurningPoint,
};

use super::certify::{self, CertificateFile};
use super::improvements::{self, Improvements};
use super::lengths::{figures, name};
use super::options::{resumed, tuned};
use crate::cli::args::{SokobanAlgorithm, SokobanArgs};
use crate::cli::batch::{Earlier, Task};
use crate::cli::commands::hints::{self, ALREADY_SOLVED};
use crate::cli::commands::params;
use crate::cli::error::Error;
use crate::cli::report::record::{Answer, Figures, Hint, Status};
use crate::cli::report::words::counted;
use crate::render::Scene;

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
        figures(None)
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
        let invalid = |cause: String| Answer::because(Status::Invalid, figures(None), cause);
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
        let solution = report.solution();
        let mut answer = Answer::of_search(&report, figures(solution), self.metric, name);
        answer.is_rest = moved.is_some();
        if let Some(file) = &self.certificate {
            file.write(level, (&report, &mut answer), options, attempt);
        }
        if answer.status == Status::Unsolvable && moved.is_some() {
            let point = start.last_solvable(&self.after, attempt).unwrap_or_default();
            turning_point(point).iter().for_each(|note| answer.add_note(note));
        }
        let mut shown = solution.map_or(&[][..], Solution::directions);
        if let Some(solution) = solution {
            if moved.is_some() {
                let whole = start.check(&[&self.after, solution.directions()].concat());
                answer.whole_solution = whole.ok().map(|whole| whole.to_string());
            } else if solution.moves() == 0 && answer.message.is_none() {
                answer.add_note("the level starts solved");
            }
            if self.wants_hint {
                (shown, answer.hint) = (solution.first_line(), Some(hint(level, solution)));
            }
        }
        Answer { scene: Some(Scene::of_level(moved.unwrap_or(start), shown)), ..answer }
    }
}

/// How far back a player has to go.
fn turning_point(point: TurningPoint) -> Option<String> {
    Some(match (point.solvable_after, point.lost_after) {
        (Some(0), Some(1)) => "it could be solved at the start, and move 1 lost it".to_owned(),
        (Some(last), Some(lost)) if lost == last + 1 => {
            format!("it could still be solved after move {last}, and move {lost} lost it")
        }
        (_, Some(0)) => "the level has no solution from its start either".to_owned(),
        (Some(last), _) => format!("it could still be solved after move {last}, and perhaps later"),
        (None, lost) => format!("it was already lost after move {}, and perhaps sooner", lost?),
    })
}

/// The first box that the solution pushes, for as far as it goes in a straight line.
fn hint(level: &Sokoban, solution: &Solution) -> Hint {
    let (line, mut moves) = (solution.first_line(), solution.to_string());
    moves.truncate(line.len());
    let Some(walk) = moves.find(|letter: char| letter.is_ascii_uppercase()) else {
        return Hint { words: ALREADY_SOLVED.to_owned(), moves };
    };
    let pushed = level.after(&line[..=walk]).expect("a solution replays").player();
    let (direction, pushes) = (line[walk], line.len() - walk);
    let words = format!("Push the box at {pushed} {direction} by {}", counted(pushes, "square"));
    Hint { words, moves }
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
