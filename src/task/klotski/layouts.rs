//! How tasks check and draw sliding-block puzzles.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::render::Scene;
use crate::report::{Answer, Figures, KlotskiLength, Status};
use crate::task::job::{Puzzle, Task};
use crate::task::kind::{Kind, Stored};
use crate::task::verify::Verify;
use crate::{
    Error, Klotski, KlotskiEntry as Entry, KlotskiMetric, KlotskiOptions,
    KlotskiSolution as Solution, Message, ToMessage,
};

/// `solve verify klotski`, for `solution` or else for those that are stored with each layout.
pub fn verify(solution: Option<Arc<str>>) -> impl Task<Puzzle = Entry> {
    Verify::<Klotski>(solution, PhantomData)
}

/// The options that every search starts from. With the feature `system` they name the cache directory.
pub fn default_options() -> KlotskiOptions {
    #[cfg(feature = "system")]
    if let Some(directory) = crate::system::cache_directory() {
        return KlotskiOptions::default().cache_directory(directory);
    }
    KlotskiOptions::default()
}

impl Puzzle for Entry {
    fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    fn assumed(&self) -> Vec<Message> {
        self.assumed.iter().map(ToMessage::to_message).collect()
    }

    fn canonical_text(&self) -> String {
        self.puzzle().map_or_else(|error| error.to_string(), |layout| layout.canonical_text())
    }
}

impl Kind for Klotski {
    type Entry = Entry;
    type Solution = Solution;
    type Metric = KlotskiMetric;

    const NAME: &str = "klotski";
    const NO_SOLUTION: &str = "note-no-solution-line";

    /// Also warns of the assumptions that may have changed the answer.
    fn with_valid(task: &impl Task, entry: &Entry, work: impl FnOnce(Self) -> Answer) -> Answer {
        let invalid = |error| Answer::because(Status::Invalid, task.blank_figures(), error);
        let mut answer = entry.puzzle().map_or_else(invalid, work);
        answer.warn_of(&entry.assumed);
        answer
    }

    fn stored_solutions(entry: &Entry) -> Result<Stored, Error> {
        Ok(entry.solutions.iter().map(|moves| (None, moves.clone())).collect())
    }

    /// These moves have no run-length code, so the weight of their text covers them.
    fn bytes_to_check(_: &str) -> usize {
        0
    }

    fn verify(&self, moves: &str) -> Result<Solution, Error> {
        self.verify(moves)
    }

    fn rank(solution: &Solution, metric: KlotskiMetric) -> (usize, usize) {
        solution.rank(metric)
    }

    fn figures(solved: Option<(&Self, &Solution)>) -> Figures {
        let length = solved.map(|(layout, solution)| KlotskiLength::of(layout, Some(solution)));
        Figures::Klotski(length.unwrap_or_default())
    }

    fn draw(self, moves: Result<&Solution, &str>, mut answer: Answer) -> Answer {
        if let Figures::Klotski(length) | Figures::KlotskiShortened { length, .. } =
            &mut answer.figures
        {
            *length = KlotskiLength::of(&self, moves.ok());
        }
        let scene = match moves {
            Ok(solution) => Scene::of_layout(self, Some(solution)),
            Err(text) => Scene::of_layout_after(self, text),
        };
        Answer { scene: Some(scene), ..answer }
    }
}
