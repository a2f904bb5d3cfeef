//! How tasks read, check and draw Sokoban levels.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::render::Scene;
use crate::report::{Answer, Figures, Status};
use crate::task::job::{Puzzle, Task};
use crate::task::kind::{Kind, Stored};
use crate::task::verify::Verify;
use crate::{
    Error, ErrorKind, Klotski, Legend, Message, Sokoban, SokobanEntry as Entry, SokobanMetric,
    SokobanReader as Reader, SokobanSolution as Solution, ToMessage,
};

/// `solve verify sokoban`, for `solution` or else for those that are stored with each level.
pub fn verify(solution: Option<Arc<str>>) -> impl Task<Puzzle = Entry> {
    Verify::<Sokoban>(solution, PhantomData)
}

/// The levels of a text, invalid ones included. There is at least one.
pub fn read(text: &str, legend: Option<Legend>) -> Result<Vec<Entry>, Error> {
    let mut reader = Reader::with_legend(text.as_bytes(), legend.map(Arc::new))?;
    std::iter::from_fn(|| read_next(&mut reader).transpose()).collect()
}

/// The next level. If the text holds sliding blocks instead, the error says so.
pub fn read_next(reader: &mut Reader) -> Result<Option<Entry>, Error> {
    reader.next().transpose().map_err(|error| match error.kind() {
        kind @ ErrorKind::NoPuzzle if starts_with_layout(reader.notes()) => {
            let cause = Message::new("file-sliding-blocks");
            Error::new(kind, Message::new("file-no-level").with("cause", cause))
        }
        _ => error,
    })
}

fn starts_with_layout(text: &str) -> bool {
    const HEAD_BYTES: usize = 16 << 10;
    let head = &text[..text.floor_char_boundary(HEAD_BYTES)];
    Klotski::parse_all(head).is_ok_and(|layouts| layouts[0].is_ok())
}

impl Puzzle for Entry {
    fn title(&self) -> Option<&str> {
        self.title()
    }

    fn canonical_text(&self) -> String {
        self.puzzle().map_or_else(|_| self.board().to_owned(), |level| level.to_string())
    }

    fn assumed(&self) -> Vec<Message> {
        self.assumed().iter().map(ToMessage::to_message).collect()
    }

    fn fingerprint(&self) -> Option<u128> {
        Some(self.puzzle().ok()?.fingerprint())
    }

    fn as_sokoban(&self) -> Option<&Entry> {
        Some(self)
    }
}

impl Kind for Sokoban {
    type Entry = Entry;
    type Solution = Solution;
    type Metric = SokobanMetric;

    const NAME: &str = "sokoban";
    const NO_SOLUTION: &str = "note-no-stored-solution";

    fn with_valid(task: &impl Task, entry: &Entry, work: impl FnOnce(Self) -> Answer) -> Answer {
        let invalid = |error| Answer::because(Status::Invalid, task.blank_figures(), error);
        entry.puzzle().map_or_else(invalid, work)
    }

    fn stored_solutions(entry: &Entry) -> Result<Stored, Error> {
        Ok(entry.stored_solutions()?.into_iter().map(|it| (it.title, it.moves)).collect())
    }

    fn bytes_to_check(moves: &str) -> usize {
        /// For one move, in all the copies that are replayed and written.
        const MOVE_BYTES: usize = 10;
        MOVE_BYTES * Self::count_moves(moves)
    }

    fn verify(&self, moves: &str) -> Result<Solution, Error> {
        self.verify(moves)
    }

    fn rank(solution: &Solution, metric: SokobanMetric) -> (usize, usize) {
        solution.rank(metric)
    }

    fn figures(solved: Option<(&Self, &Solution)>) -> Figures {
        Figures::sokoban(solved.map(|(_, solution)| solution))
    }

    fn draw(self, moves: Result<&Solution, &str>, answer: Answer) -> Answer {
        let scene = match moves {
            Ok(solution) => Some(Scene::of_level(self, solution.directions())),
            Err(text) => Self::parse_moves(text).ok().map(|moves| Scene::of_level(self, &moves)),
        };
        Answer { scene, ..answer }
    }
}
