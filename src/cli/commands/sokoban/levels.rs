//! How the command reads, checks and draws Sokoban levels.

use std::sync::Arc;

use sokoban_klotski::render::Scene;
use sokoban_klotski::report::{Answer, Figures, Status};
use sokoban_klotski::{
    ErrorKind, Klotski, Message, Sokoban, SokobanEntry as Entry, SokobanMetric,
    SokobanReader as Reader, SokobanSolution as Solution, ToMessage,
};

use crate::cli::args::SokobanFiles;
use crate::cli::batch::Task;
use crate::cli::commands::kind::{Kind, Stored};
use crate::cli::error::Error;
use crate::cli::input::{Files, Input, Puzzle, PuzzleArgs, Puzzles, Text};

impl PuzzleArgs<Entry> for SokobanFiles {
    const IS_SOKOBAN: bool = true;

    fn open(&self, files: &mut Files) -> Result<Input<Entry>, Error> {
        let legend = self.notation.legend.clone().map(Arc::new);
        let parse = move |text: Text| match Reader::with_legend(text, legend.clone()) {
            Ok(reader) => Ok(Box::new(reader) as _),
            Err(error) => Err(error.to_message()),
        };
        files.puzzles(&self.files, Arc::new(parse))
    }
}

impl Puzzles<Entry> for Reader<'static> {
    fn read_next(&mut self) -> Result<Option<Entry>, Message> {
        self.next().transpose().map_err(|error| match error.kind() {
            ErrorKind::NoPuzzle if starts_with_layout(self.notes()) => {
                Message::new("file-no-level").with("cause", Message::new("file-sliding-blocks"))
            }
            _ => error.to_message(),
        })
    }

    fn notes(&self) -> &str {
        self.notes()
    }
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

    fn stored_solutions(entry: &Entry) -> Result<Stored, sokoban_klotski::Error> {
        Ok(entry.stored_solutions()?.into_iter().map(|it| (it.title, it.moves)).collect())
    }

    fn bytes_to_check(moves: &str) -> usize {
        /// For one move, in all the copies that are replayed and written.
        const MOVE_BYTES: usize = 10;
        MOVE_BYTES * Self::count_moves(moves)
    }

    fn verify(&self, moves: &str) -> Result<Solution, sokoban_klotski::Error> {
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
