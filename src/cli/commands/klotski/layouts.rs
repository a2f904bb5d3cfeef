//! How the command reads, checks and draws sliding-block puzzles.

use std::path::Path;
use std::sync::Arc;

use sokoban_klotski::render::Scene;
use sokoban_klotski::report::{Answer, Figures, KlotskiLength, Status};
use sokoban_klotski::{
    GoalOptions, Klotski, KlotskiEntry as Entry, KlotskiMetric, KlotskiReader as Reader,
    KlotskiSolution as Solution, Message, ToMessage,
};

use crate::cli::args::{EvaluateKlotskiArgs, GoalArgs, Layouts, Questions};
use crate::cli::batch::Task;
use crate::cli::commands::kind::{Kind, Stored};
use crate::cli::error::Error;
use crate::cli::input::{
    Files, Input, Parser, Puzzle, PuzzleArgs, Puzzles, STDIN, STDIN_TWICE, Settings, read_text,
};

impl PuzzleArgs<Entry> for Layouts {
    const IS_SOKOBAN: bool = false;

    fn open(&self, files: &mut Files) -> Result<Input<Entry>, Error> {
        let reader = reader(&self.goal, |path| files.text("--goal", path))?;
        let built_in = |path: &Path| {
            let name =
                path.to_str().filter(|name| !path.exists() && Klotski::named(name).is_some());
            name.map(|name| reader.read_argument(name))
        };
        match &self.layout {
            None => files.puzzles_or_named(&self.files, parser(reader.clone()), &built_in),
            Some(layout) if is_path(layout) => files.puzzles(&[layout.into()], parser(reader)),
            Some(layout) => Ok(files.given(reader.read_argument(layout))),
        }
    }
}

/// `read` gives the text of the file that `--goal` names, if it names one.
fn reader(
    args: &GoalArgs,
    read: impl FnOnce(&Path) -> Result<String, Error>,
) -> Result<Reader, Error> {
    let goal = match &args.goal {
        Some(goal) if is_path(goal) => Some(read(Path::new(goal))?),
        goal => goal.clone(),
    };
    Ok(Reader { options: GoalOptions { blank: args.blank, exit: args.exit, red: args.red }, goal })
}

/// The reader for the lines of `evaluate`.
pub fn line_reader(args: &EvaluateKlotskiArgs) -> Result<Reader, Error> {
    let Questions { encoding, memory_limit, ref files, .. } = args.questions;
    reader(&args.goal, |path| match path == STDIN && files.iter().any(|it| it == STDIN) {
        true => Error::usage(STDIN_TWICE),
        false => read_text("--goal", path, Settings::new(encoding, memory_limit)),
    })
}

fn parser(reader: Reader) -> Parser<Entry> {
    Arc::new(move |text| Ok(Box::new(LayoutFile(reader.stream(text)))))
}

struct LayoutFile<Entries>(Entries);

impl<Entries: Iterator<Item = Result<Entry, sokoban_klotski::Error>> + Send> Puzzles<Entry>
    for LayoutFile<Entries>
{
    fn read_next(&mut self) -> Result<Option<Entry>, Message> {
        self.0.next().transpose().map_err(|error| error.to_message())
    }
}

/// A built-in name means the same in every folder, so it comes before a file of that name.
fn is_path(layout: &str) -> bool {
    let looks_like_one = layout == "-" || layout.ends_with(".klo") || layout.ends_with(".txt");
    looks_like_one || (Path::new(layout).exists() && Klotski::named(layout).is_none())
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

    fn stored_solutions(entry: &Entry) -> Result<Stored, sokoban_klotski::Error> {
        Ok(entry.solutions.iter().map(|moves| (None, moves.clone())).collect())
    }

    /// These moves have no run-length code, so the weight of their text covers them.
    fn bytes_to_check(_: &str) -> usize {
        0
    }

    fn verify(&self, moves: &str) -> Result<Solution, sokoban_klotski::Error> {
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
