//! `solve verify sokoban --certificate`.

use std::hash::Hasher;
use std::sync::Arc;

use crate::report::{Answer, Figures, Status};
use crate::task::earlier::Earlier;
use crate::task::given::{argument, with_replayed};
use crate::task::job::{GivenMoves, Task};
use crate::task::kind::Kind;
use crate::{Attempt, ErrorKind, Message, Sokoban, SokobanEntry as Entry, SokobanMetric as Metric};

/// `solve verify sokoban --certificate`.
pub struct VerifyCertificate {
    /// The certificate.
    pub text: String,
    /// The moves to check, in place of the certificate's own.
    pub solution: Option<Arc<str>>,
}

impl Task for VerifyCertificate {
    type Puzzle = Entry;

    fn signature(&self) -> String {
        let mut hasher = fnv::FnvHasher::default();
        hasher.write(self.text.as_bytes());
        format!("verify sokoban --certificate {:016x}", hasher.finish())
    }

    fn blank_figures(&self) -> Figures {
        Figures::sokoban(None)
    }

    fn given_moves(&self, _: &Entry) -> Vec<GivenMoves> {
        argument::<Sokoban>(&self.solution).into_iter().collect()
    }

    fn run(&self, entry: &Entry, moves: Option<&str>, _: &Earlier, attempt: &Attempt) -> Answer {
        let check = |level: Sokoban, given: Option<_>| {
            let certified = match level.check_certificate(&self.text, attempt) {
                Ok(certified) => certified,
                Err(error) => {
                    let ErrorKind::Stopped(stop) = error.kind() else {
                        return Answer::because(Status::Rejected, Figures::sokoban(None), error);
                    };
                    let answer = Answer::because(Status::Limit, Figures::sokoban(None), error);
                    return Answer { stop: Some(stop), ..answer };
                }
            };
            let (solution, bound) = (given.or(certified.solution), certified.lower_bound);
            let is_shortest = solution.as_ref().is_some_and(|it| it.pushes() == bound);
            let status = if solution.is_some() { Status::Solved } else { Status::Valid };
            let shown =
                Message::new("certificate-shows").with("length", Message::length(bound, "pushes"));
            let answer = Answer {
                solution: solution.as_ref().map(ToString::to_string),
                optimal: is_shortest.then(|| Metric::Pushes.to_string()),
                lower_bound: Some(bound as u32),
                message: (!is_shortest).then_some(shown),
                metric: Metric::Pushes.to_string(),
                ..Answer::new(status, Figures::sokoban(solution.as_ref()))
            };
            level.draw(solution.as_ref().ok_or(""), answer)
        };
        Sokoban::with_valid(self, entry, |level| with_replayed(self, level, moves, check))
    }
}
