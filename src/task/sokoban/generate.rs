//! `solve generate sokoban`.

use std::sync::Arc;

use crate::render::Scene;
use crate::report::{Figures, Rows, SokobanLength};
use crate::task::series::{SeriesTask, span_text};
use crate::task::values::Span;
use crate::{
    Error, ErrorKind, GenerateOptions, Generated, Legend, Sokoban, SokobanEntry, SokobanGenerator,
    SokobanReader, SokobanShape, SokobanSolution as Solution, Solver, Tile,
};

/// `solve generate sokoban`.
pub struct Generate {
    shape: SokobanShape,
    pushes: Option<Span<usize>>,
    legend: Option<Arc<Legend>>,
    signature: String,
}

impl Generate {
    /// `size` is the width and the height, and `legend` is for the boards that are written.
    pub fn new(
        size: Option<(usize, usize)>,
        boxes: Option<Span<usize>>,
        pushes: Option<Span<usize>>,
        legend: Option<Legend>,
    ) -> Result<Self, Error> {
        let mut shape = boxes.into_iter().fold(SokobanShape::default(), SokobanShape::boxes);
        let (width, height) = size.unwrap_or_default();
        let signature =
            format!("generate sokoban --size {width}x{height} --boxes {}", span_text(boxes));
        if size.is_some() {
            shape = shape.size(width, height);
        }
        if let Some(legend) = &legend {
            let needed = [Tile::Wall, Tile::Floor, Tile::Goal, Tile::Box, Tile::Player];
            legend
                .cells(&[needed.into()])
                .map_err(|it| Error::request(format!("--legend: {it}")))?;
            if legend.symbol(Tile::BoxOnGoal).is_none() {
                shape = shape.no_box_on_goal();
            }
        }
        Ok(Self { shape, pushes, legend: legend.map(Arc::new), signature })
    }

    /// Keeps the walls of the boards in `text`, and their goals if they have any.
    pub fn in_rooms(mut self, text: &str) -> Result<Self, Error> {
        for entry in rooms(text, &self.legend)? {
            self.shape = self.shape.room(&entry)?;
            self.signature += &format!(" --room {}", entry.board().trim_end());
        }
        Ok(self)
    }

    /// In a legend the board is a full rectangle, with walls on all that is outside.
    fn board(&self, level: &Sokoban) -> String {
        let Some(legend) = &self.legend else { return level.to_string() };
        legend
            .write(&level.solid_tiles())
            .expect("a new level has only tiles that the legend can write")
    }

    fn rows(&self, level: &Sokoban) -> Rows {
        let board = self.board(level);
        let numbers = |row: &str| row.split(' ').map(|cell| cell.parse().ok()).collect();
        let is_numeric = self.legend.as_ref().is_some_and(|legend| legend.is_numeric());
        let numbers = is_numeric.then(|| board.lines().map(numbers).collect()).flatten();
        // Rows of one width make an array.
        let padded = |row| format!("{row:width$}", width = level.width());
        numbers.map_or_else(|| Rows::Text(board.lines().map(padded).collect()), Rows::Numbers)
    }
}

type Entries<'a> = Box<dyn Iterator<Item = Result<SokobanEntry, Error>> + 'a>;

/// The legend is for the output, so a file is read in it only if it starts with a level that way.
fn entries<'a>(text: &'a str, legend: &Option<Arc<Legend>>) -> Entries<'a> {
    let read = |legend| SokobanReader::with_legend(text.as_bytes(), legend);
    let first = || read(legend.clone()).ok()?.next()?.ok()?.puzzle().ok();
    match read(legend.clone().filter(|_| first().is_some())) {
        Ok(reader) => Box::new(reader),
        Err(error) => Box::new(std::iter::once(Err(error))),
    }
}

/// The boards of a file, or if it has none, its drawings of walls alone.
fn rooms(text: &str, legend: &Option<Arc<Legend>>) -> Result<Vec<SokobanEntry>, Error> {
    entries(text, legend).collect::<Result<_, _>>().or_else(|error| {
        let is_row = |line: &str| line.contains('#') && line.chars().all(|it| "# -_".contains(it));
        let lines: Vec<_> = text.lines().collect();
        let drawings = lines.split(|line| !is_row(line)).filter(|rows| rows.len() >= 3);
        let rooms: Vec<_> = drawings.map(|rows| SokobanEntry::of_board(&rows.join("\n"))).collect();
        if rooms.is_empty() || error.kind() != ErrorKind::NoPuzzle { Err(error) } else { Ok(rooms) }
    })
}

impl SeriesTask for Generate {
    type Puzzle = Sokoban;
    type Solution = Solution;

    fn signature(&self) -> String {
        let legend = self.legend.as_ref().map(|legend| format!(" --legend {legend}"));
        self.signature.clone() + &legend.unwrap_or_default()
    }

    fn metric(&self) -> &'static str {
        "pushes"
    }

    fn lengths(&self) -> Option<Span<usize>> {
        self.pushes
    }

    fn start(&self, options: &GenerateOptions, solver: Solver) -> Result<SokobanGenerator, Error> {
        Sokoban::generate(&self.shape, options, solver)
    }

    fn read<'a>(&self, text: &'a str) -> Box<dyn Iterator<Item = Result<Sokoban, Error>> + 'a> {
        Box::new(entries(text, &self.legend).map(|entry| entry?.puzzle()))
    }

    fn figures(&self, made: Option<&Generated<Sokoban, Solution>>) -> Figures {
        Figures::NewLevel {
            length: SokobanLength::of(made.map(|it| &it.solution)),
            board: made.map(|it| self.rows(&it.puzzle)),
            difficulty: made.map(|it| it.difficulty),
        }
    }

    fn scene(&self, made: &Generated<Sokoban, Solution>) -> Scene {
        Scene::of_level(made.puzzle.clone(), made.solution.directions())
    }

    fn entry(&self, made: &Generated<Sokoban, Solution>, title: &str) -> String {
        let notes = format!("Difficulty: {:.2}", made.difficulty);
        let mut entry = SokobanEntry::new(&made.puzzle.clone().with_title(title), &notes);
        entry.add_solution(&made.solution);
        entry.to_sok().replacen(&made.puzzle.to_string(), &self.board(&made.puzzle), 1)
    }

    fn line(&self, level: &Sokoban) -> String {
        level.to_string().replace(' ', "-").replace('\n', "|")
    }
}
