//! How the command reads sliding-block puzzles.

use std::path::Path;
use std::sync::Arc;

use sokoban_klotski::{
    GoalOptions, Klotski, KlotskiEntry as Entry, KlotskiReader as Reader, Message, ToMessage,
};

use crate::cli::args::{EvaluateKlotskiArgs, GoalArgs, Layouts, Questions};
use crate::cli::error::Error;
use crate::cli::input::{
    Files, Input, Parser, PuzzleArgs, Puzzles, STDIN, STDIN_TWICE, Settings, read_text,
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
    // Windows resolves `..` by the text alone, so there the layout `AB/..` names a folder.
    let is_file = Path::new(layout).metadata().is_ok_and(|it| !it.is_dir());
    looks_like_one || (is_file && Klotski::named(layout).is_none())
}
