//! A valid Sokoban level.

use pyo3::prelude::*;
use sokoban_klotski::render::Scene;
use sokoban_klotski::task::{Puzzle, sokoban};
use sokoban_klotski::{Error, Sokoban, SokobanEntry};

use crate::arrays::{self, Layers};
use crate::convert::{OrValueError, pairs};
use crate::pictures;

#[pyclass(frozen, module = "sokoban_klotski._native")]
pub struct Level {
    pub entry: SokobanEntry,
    pub puzzle: Sokoban,
}

/// A level of a file, or why it is not one.
#[derive(IntoPyObject)]
#[allow(clippy::large_enum_variant, reason = "nearly all are valid")]
enum Read {
    Valid(Level),
    Invalid(String),
}

impl From<Sokoban> for Level {
    fn from(puzzle: Sokoban) -> Self {
        Self { entry: SokobanEntry::new(&puzzle, ""), puzzle }
    }
}

impl Level {
    fn of(entry: SokobanEntry) -> Result<Self, Error> {
        Ok(Self { puzzle: entry.puzzle()?, entry })
    }

    fn scene(&self, moves: &str) -> PyResult<Scene> {
        Ok(Scene::of_level(self.puzzle.clone(), &Sokoban::parse_moves(moves).or_value_error()?))
    }
}

#[pymethods]
impl Level {
    /// Restores a pickle.
    #[new]
    fn new(board: &str, title: Option<String>, notes: &str) -> PyResult<Self> {
        let puzzle = SokobanEntry::of_board(board).puzzle().or_value_error()?;
        let puzzle = title.into_iter().fold(puzzle, Sokoban::with_title);
        Ok(Self { entry: SokobanEntry::new(&puzzle, notes), puzzle })
    }

    fn __getnewargs__(&self) -> (String, Option<&str>, &str) {
        (self.text(), self.title(), self.notes())
    }

    #[staticmethod]
    fn read(py: Python, text: &str, legend: Option<&str>) -> PyResult<Vec<Read>> {
        let legend = legend.map(arrays::legend).transpose()?;
        let read =
            |entry| Self::of(entry).map_or_else(|it| Read::Invalid(it.to_string()), Read::Valid);
        py.detach(|| {
            Ok(sokoban::read(text, legend).or_value_error()?.into_iter().map(read).collect())
        })
    }

    #[staticmethod]
    fn built_in() -> Vec<(&'static str, &'static str)> {
        Sokoban::BUILT_IN.to_vec()
    }

    #[staticmethod]
    fn from_layers(layers: Layers, legend: &str) -> PyResult<Self> {
        layers.boards(&arrays::number_legend(legend)?)?.level(0).map(Self::from).or_value_error()
    }

    /// The symbols of the squares, row by row. `None` if the legend has numbers.
    fn characters(&self, legend: &str) -> PyResult<Option<Vec<String>>> {
        let legend = arrays::legend(legend)?;
        let squares = || Ok(legend.cells(&self.puzzle.solid_tiles()).or_value_error()?.concat());
        let owned = |squares: Vec<&str>| squares.into_iter().map(str::to_owned).collect();
        (!legend.is_numeric()).then(|| squares().map(owned)).transpose()
    }

    fn numbers(&self, legend: &str) -> PyResult<Vec<i64>> {
        arrays::number_legend(legend)?.write(&self.puzzle).or_value_error()
    }

    /// The state and the fixed layer.
    fn layers(&self, legend: &str) -> PyResult<(Vec<i64>, Vec<i64>)> {
        arrays::number_legend(legend)?.write_layers(&self.puzzle).or_value_error()
    }

    fn text(&self) -> String {
        self.puzzle.to_string()
    }

    fn title(&self) -> Option<&str> {
        self.entry.title()
    }

    fn notes(&self) -> &str {
        self.entry.notes()
    }

    fn assumed(&self) -> Vec<String> {
        Puzzle::assumed(&self.entry).iter().map(ToString::to_string).collect()
    }

    fn solutions(&self) -> PyResult<Vec<String>> {
        Ok(self.entry.stored_solutions().or_value_error()?.into_iter().map(|it| it.moves).collect())
    }

    fn shape(&self) -> (usize, usize) {
        (self.puzzle.height(), self.puzzle.width())
    }

    fn player(&self) -> (usize, usize) {
        pairs(&[self.puzzle.player()])[0]
    }

    fn boxes(&self) -> Vec<(usize, usize)> {
        pairs(self.puzzle.boxes())
    }

    fn goals(&self) -> Vec<(usize, usize)> {
        pairs(self.puzzle.goals())
    }

    fn dead_squares(&self) -> Vec<(usize, usize)> {
        pairs(&self.puzzle.dead_squares())
    }

    fn fingerprint(&self) -> u128 {
        self.puzzle.fingerprint()
    }

    fn is_solved(&self) -> bool {
        self.puzzle.is_solved()
    }

    fn legal_moves(&self) -> Vec<char> {
        self.puzzle.legal_moves().into_iter().map(|it| it.letter()).collect()
    }

    fn after(&self, moves: &str) -> PyResult<Self> {
        let moves = Sokoban::parse_saved_game(moves).or_value_error()?;
        self.puzzle.after(&moves).map(Self::from).or_value_error()
    }

    fn with_solutions(&self, solutions: Vec<String>) -> PyResult<String> {
        let mut entry = self.entry.clone();
        for moves in solutions {
            entry.add_solution(&self.puzzle.verify(&moves).or_value_error()?);
        }
        Ok(entry.to_sok())
    }

    fn gif(&self, py: Python, moves: &str, lang: &str) -> PyResult<Vec<u8>> {
        pictures::gif(py, self.scene(moves)?, lang)
    }

    fn page(&self, moves: &str) -> PyResult<Vec<u8>> {
        pictures::page(self.scene(moves)?, self.title(), self.puzzle.verify(moves).is_ok())
    }
}
