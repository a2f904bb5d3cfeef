//! A valid sliding-block puzzle.

use pyo3::prelude::*;
use sokoban_klotski::render::Scene;
use sokoban_klotski::task::Arguments;
use sokoban_klotski::task::values::Choice;
use sokoban_klotski::{Error, Klotski, KlotskiEntry, KlotskiReader};

use crate::convert::{Options, OrValueError, pairs, with_all};
use crate::pictures;

#[pyclass(frozen, module = "sokoban_klotski._native")]
pub struct Layout {
    pub entry: KlotskiEntry,
    pub puzzle: Klotski,
}

/// A layout of a file, or why it is not one.
#[derive(IntoPyObject)]
#[allow(clippy::large_enum_variant, reason = "nearly all are valid")]
enum Read {
    Valid(Layout),
    Invalid(String),
}

impl From<Klotski> for Layout {
    fn from(puzzle: Klotski) -> Self {
        Self { entry: KlotskiEntry::new(&puzzle), puzzle }
    }
}

impl Layout {
    fn of(entry: KlotskiEntry) -> Result<Self, Error> {
        Ok(Self { puzzle: entry.puzzle()?, entry })
    }

    fn scene(&self, moves: &str) -> Scene {
        Scene::of_layout_after(self.puzzle.clone(), moves)
    }
}

#[pymethods]
impl Layout {
    /// Restores a pickle.
    #[new]
    fn new(text: &str, title: Option<String>, solutions: Vec<String>) -> PyResult<Self> {
        let mut entry = KlotskiReader::default().read_argument(text);
        (entry.title, entry.solutions) = (title, solutions);
        Self::of(entry).or_value_error()
    }

    fn __getnewargs__(&self) -> (String, Option<&str>, Vec<String>) {
        (self.text(), self.title(), self.solutions())
    }

    #[staticmethod]
    fn parse(text: &str, options: Options) -> PyResult<Self> {
        Self::of(with_all(options, Arguments::klotski_reader)?.read_argument(text)).or_value_error()
    }

    #[staticmethod]
    fn read(py: Python, text: &str, options: Options) -> PyResult<Vec<Read>> {
        let reader = with_all(options, Arguments::klotski_reader)?;
        let read =
            |entry| Self::of(entry).map_or_else(|it| Read::Invalid(it.to_string()), Read::Valid);
        py.detach(|| {
            reader.stream(text.as_bytes()).map(|it| it.map(read).or_value_error()).collect()
        })
    }

    #[staticmethod]
    fn built_in() -> Vec<(&'static str, &'static str)> {
        Klotski::BUILT_IN.to_vec()
    }

    /// The rules, the board and the goal.
    fn text(&self) -> String {
        self.puzzle.canonical_text()
    }

    fn title(&self) -> Option<&str> {
        self.entry.title.as_deref()
    }

    fn assumed(&self) -> Vec<String> {
        self.entry.assumed.iter().map(ToString::to_string).collect()
    }

    fn solutions(&self) -> Vec<String> {
        self.entry.solutions.clone()
    }

    fn shape(&self) -> (usize, usize) {
        (self.puzzle.height(), self.puzzle.width())
    }

    fn board(&self) -> Vec<String> {
        self.puzzle.rows()
    }

    fn goal(&self) -> Vec<String> {
        self.puzzle.goal_rows()
    }

    fn pieces(&self) -> Vec<(String, Vec<(usize, usize)>)> {
        self.puzzle.pieces().map(|(label, cells)| (label, pairs(cells))).collect()
    }

    fn is_numbered(&self) -> bool {
        self.puzzle.is_numbered()
    }

    fn is_solved(&self) -> bool {
        self.puzzle.is_solved()
    }

    fn legal_moves(&self, options: Options) -> PyResult<Vec<String>> {
        let metric = with_all(options, |it| it.take("metric", Choice::named))?;
        let moves = self.puzzle.legal_moves(metric.unwrap_or(self.puzzle.default_metric()));
        Ok(moves.iter().map(ToString::to_string).collect())
    }

    fn after(&self, moves: &str) -> PyResult<Self> {
        self.puzzle.after(moves).map(Self::from).or_value_error()
    }

    fn with_solutions(&self, solutions: Vec<String>) -> PyResult<String> {
        let all = self.entry.solutions.iter().chain(&solutions);
        let all: Result<Vec<_>, _> = all.map(|moves| self.puzzle.verify(moves)).collect();
        Ok(self.puzzle.to_klo(&all.or_value_error()?))
    }

    fn gif(&self, py: Python, moves: &str, lang: &str) -> PyResult<Vec<u8>> {
        pictures::gif(py, self.scene(moves), lang)
    }

    fn page(&self, moves: &str) -> PyResult<Vec<u8>> {
        pictures::page(self.scene(moves), self.title(), self.puzzle.verify(moves).is_ok())
    }
}
