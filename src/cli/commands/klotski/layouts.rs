//! Sliding-block puzzles, read from files or from `--layout`.

use std::io::BufRead;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use sokoban_klotski::internal::klotski::{Blank, Entry, GoalOptions, Layout, Reader, catalogue};
use sokoban_klotski::report::{Answer, SolutionName, Status};
use sokoban_klotski::{Direction, Klotski};

use crate::cli::args::{BlankPlace, EvaluateKlotskiArgs, GoalArgs, Layouts, Questions, Side};
use crate::cli::batch::{GivenMoves, Task};
use crate::cli::error::Error;
use crate::cli::input::{
    Files, Input, Parser, Puzzle, PuzzleArgs, Puzzles, STDIN, STDIN_TWICE, Settings, Text,
    read_text,
};

impl PuzzleArgs<Entry> for Layouts {
    const IS_SOKOBAN: bool = false;

    fn open(&self, files: &mut Files) -> Result<Input<Entry>, Error> {
        let reader = reader(&self.goal, |path| files.text("--goal", path))?;
        let built_in = |path: &Path| {
            let name =
                path.to_str().filter(|name| !path.exists() && catalogue::find(name).is_some());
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
    let exit = args.exit.map(Direction::from);
    Ok(Reader { options: GoalOptions { blank: args.blank.into(), exit, red: args.red }, goal })
}

/// Reads one layout from a line, with the goal that the options give.
pub fn line_reader(args: &EvaluateKlotskiArgs) -> Result<impl Fn(&str) -> Entry + use<>, Error> {
    let Questions { encoding, memory_limit, ref files, .. } = args.questions;
    let reader =
        reader(&args.goal, |path| match path == STDIN && files.iter().any(|it| it == STDIN) {
            true => Error::usage(STDIN_TWICE),
            false => read_text("--goal", path, Settings::new(encoding, memory_limit)),
        })?;
    Ok(move |line: &str| reader.read_argument(line))
}

fn parser(reader: Reader) -> Parser<Entry> {
    Arc::new(move |text| {
        let failure = Arc::<OnceLock<String>>::default();
        let entries = Box::new(reader.entries(lines(text, failure.clone())));
        Ok(Box::new(LayoutFile { entries, failure, is_empty: true }))
    })
}

/// They end early if there is a `failure`.
fn lines(text: Text, failure: Arc<OnceLock<String>>) -> impl Iterator<Item = String> + Send {
    text.lines().map_while(move |line| line.map_err(|error| failure.set(error.to_string())).ok())
}

struct LayoutFile {
    entries: Box<dyn Iterator<Item = Entry> + Send>,
    failure: Arc<OnceLock<String>>,
    is_empty: bool,
}

impl Puzzles<Entry> for LayoutFile {
    fn read_next(&mut self) -> Result<Option<Entry>, String> {
        let entry = self.entries.next();
        self.is_empty &= entry.is_none();
        match self.failure.get() {
            // The entry may be only the start of a puzzle.
            Some(cause) => Err(cause.clone()),
            None if self.is_empty => Err("no layout found".to_owned()),
            None => Ok(entry),
        }
    }
}

/// A built-in name means the same in every folder, so it comes before a file of that name.
fn is_path(layout: &str) -> bool {
    let looks_like_one = layout == "-" || layout.ends_with(".klo") || layout.ends_with(".txt");
    looks_like_one || (Path::new(layout).exists() && catalogue::find(layout).is_none())
}

/// Goes on to `work` if the layout is valid, and warns of the assumptions that may matter.
pub fn with_layout(
    task: &impl Task,
    entry: &Entry,
    work: impl FnOnce(Klotski) -> Answer,
) -> Answer {
    let invalid = |error| Answer::because(Status::Invalid, task.blank_figures(), error);
    let mut answer = entry.layout.as_ref().map_or_else(invalid, |it| work(it.clone().into()));
    for assumption in &entry.assumed {
        if let Some(remedy) = assumption.remedy(answer.status == Status::Unsolvable) {
            answer.add_note(&format!("it was assumed that {assumption}, which {remedy} changes"));
        }
    }
    answer
}

/// The solutions to work on: the `given` one, or else those that the file has with the layout.
pub fn solutions(given: &Option<Arc<str>>, entry: &Entry) -> Vec<GivenMoves> {
    let stored = |(number, moves): (_, &String)| GivenMoves {
        name: Some(SolutionName { number, title: None }),
        ..Arc::<str>::from(moves.as_str()).into()
    };
    match given {
        Some(moves) => vec![moves.clone().into()],
        None => (1..).zip(&entry.solutions).map(stored).collect(),
    }
}

/// The text of a file that holds `layout`.
pub fn to_klo(layout: &Klotski, title: &str) -> String {
    Layout::from(layout.clone()).to_klo(title)
}

impl Puzzle for Entry {
    fn title(&self) -> Option<&str> {
        self.title.as_deref()
    }

    fn assumed(&self) -> Vec<String> {
        self.assumed.iter().map(ToString::to_string).collect()
    }

    fn canonical_text(&self) -> String {
        self.layout.as_ref().map_or_else(ToString::to_string, Layout::canonical_text)
    }
}

impl From<BlankPlace> for Blank {
    fn from(place: BlankPlace) -> Self {
        match place {
            BlankPlace::First => Self::First,
            BlankPlace::Last => Self::Last,
        }
    }
}

impl From<Side> for Direction {
    fn from(side: Side) -> Self {
        match side {
            Side::Left => Self::Left,
            Side::Right => Self::Right,
            Side::Top => Self::Up,
            Side::Bottom => Self::Down,
        }
    }
}
