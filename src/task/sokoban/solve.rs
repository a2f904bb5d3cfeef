//! `solve sokoban`.

use super::certify::{SOLVING_SHARE, SaveCertificate, certify};
use super::improvements::{OnImprovement, watch};
use crate::report::{Answer, Figures, Status};
use crate::task::earlier::Earlier;
use crate::task::job::{Task, hint_signature};
use crate::task::kind::Kind;
use crate::{
    Attempt, Error, Message, Sokoban, SokobanAlgorithm, SokobanEntry as Entry,
    SokobanMetric as Metric, SokobanOptions,
};

/// `solve sokoban`.
#[derive(Default)]
pub struct Solve {
    /// What the other fields are added to.
    pub search: SokobanOptions,
    /// The search to run.
    pub algorithm: SokobanAlgorithm,
    /// The metric in which a solution has to be proved shortest.
    pub optimal: Option<Metric>,
    /// The moves that have been played.
    pub after: String,
    /// Whether to say what to do next.
    pub hint: bool,
    /// Asks for a certificate of the fewest pushes.
    pub certificate: Option<SaveCertificate>,
    /// Hears of each better solution.
    pub on_improvement: Option<OnImprovement>,
}

impl Solve {
    fn options(&self) -> SokobanOptions {
        let options = self.search.clone().algorithm(self.algorithm);
        let options = self.optimal.into_iter().fold(options, SokobanOptions::shortest);
        if self.certificate.is_some() { options.share_of_limits(SOLVING_SHARE) } else { options }
    }
}

impl Task for Solve {
    type Puzzle = Entry;

    fn check(&self) -> Result<(), Error> {
        if self.algorithm == SokobanAlgorithm::Fess && self.optimal.is_some() {
            Err(Error::request("fess proves no optimum: leave out --optimal or --algorithm"))
        } else if self.certificate.is_some() && self.optimal != Some(Metric::Pushes) {
            Err(Error::request("--certificate needs --optimal pushes"))
        } else if let Err(cause) = Sokoban::parse_saved_game(&self.after) {
            Err(Error::request(format!("--after: {cause}")))
        } else {
            Ok(())
        }
    }

    fn signature(&self) -> String {
        format!(
            "sokoban --algorithm {} --optimal {} {}",
            self.algorithm.name(),
            self.optimal.map_or("none", Metric::name),
            hint_signature(&self.after, self.hint),
        )
    }

    fn blank_figures(&self) -> Figures {
        Figures::sokoban(None)
    }

    fn run(&self, entry: &Entry, _: Option<&str>, earlier: &Earlier, attempt: &Attempt) -> Answer {
        Sokoban::with_valid(self, entry, |start| {
            let play = |after: Vec<_>| {
                Ok(((!after.is_empty()).then(|| start.after(&after)).transpose()?, after))
            };
            let (moved, after) = match Sokoban::parse_saved_game(&self.after).and_then(play) {
                Ok(played) => played,
                Err(rejection) => {
                    let cause =
                        Message::new("colon").with("first", "--after").with("second", rejection);
                    return Answer::because(Status::Invalid, Figures::sokoban(None), cause);
                }
            };
            let level = moved.as_ref().unwrap_or(&start);

            let metric = self.optimal.unwrap_or(Metric::Pushes);
            let (solution, bound) = level.known(earlier, metric);
            let options = self.options().known(solution, bound);
            let options = &watch(options, &self.on_improvement, entry, &[]);
            let report = match self.hint {
                true => start.hint(&after, options, attempt).expect("the moves are legal"),
                false => level.solve_with(options, attempt),
            };
            let mut answer = Answer::of_sokoban(&start, &after, &report, metric, attempt);
            if let Some(save) = &self.certificate {
                certify(level, (&report, &mut answer), options, save, attempt);
            }
            match report.solution().filter(|_| self.hint) {
                Some(solution) => answer.with_sokoban_hint(level, solution),
                None => answer,
            }
        })
    }
}
